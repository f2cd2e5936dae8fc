"""joker_rolls_only: with Crazy Odds, a joker's only effect is the roll."""

import pytest

import colunas
from colunas import Cancel, Place, PlayEffect, Rules, phases
from tests.rules.support import legal, play, refused
from tests.support import position

RULES = Rules(joker_rolls_only=True, crazy_odds=True, cancel_timing="both")
OTHERS = ["draw_two", "revive", "draw_three", "trade", "destroy"]


def table(rules=RULES, **layout):
    return position(
        hands=("JK1 AS", "5C 6C"), columns=([], ["7S"]), discard="9H", rules=rules, **layout
    )


def effects_of(card, state):
    return [action.effect for action in legal(state, PlayEffect) if action.card.value == card]


def test_a_joker_only_rolls_and_other_cards_keep_their_effects():
    assert effects_of("JK1", table()) == ["roll"]
    assert effects_of("AS", table()) == ["draw_two", "revive"]
    assert {refused(table(), PlayEffect("JK1", effect)) for effect in OTHERS} == {"no_such_effect"}


def test_a_joker_is_placed_and_cancels_as_before():
    for action in Place("JK1", 0, "7H"), Cancel("JK1", "7S"):
        assert play(table(), action).phase == phases.Responding(action, [])


def test_without_crazy_odds_nothing_changes():
    assert effects_of("JK1", table(Rules(joker_rolls_only=True))) == OTHERS


@pytest.mark.parametrize(
    "phase",
    [
        phases.Reviving("JK2"),
        phases.DestroyingColumn("JK2"),
        phases.Discarding("JK2", 0, 1),
        phases.Trading("JK2"),
    ],
    ids=lambda phase: phase.type,
)
def test_no_valid_state_holds_a_joker_for_another_effect(phase):
    with pytest.raises(colunas.InvalidState) as raised:
        table(phase=phase, shown=("", "5C 6C"))
    assert list(map(str, raised.value.violations)) == [
        f"phase_fits_rules: these rules do not let JK2 lead to this phase {phase.type}"
    ]


def test_no_valid_state_waits_to_answer_another_effect_of_a_joker():
    with pytest.raises(colunas.InvalidState, match="no_such_effect"):
        table(phase=phases.Responding(PlayEffect("JK2", "draw_two"), []))


@pytest.mark.parametrize("phase", [phases.Discarding("JK2", 1, 2), phases.Reviving("2S")])
def test_a_roll_and_the_effects_of_other_cards_still_fit(phase):
    assert table(phase=phase).phase == phase
