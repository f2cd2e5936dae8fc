"""answer_effects_only: only a card played for its effect waits for an answer."""

import pytest

import colunas
from colunas import Cancel, Place, PlayEffect, Rules, phases
from tests.rules.support import codes, columns, play, refused
from tests.support import position


def table(timing="both", **layout):
    rules = Rules(cancel_timing=timing, answer_effects_only=True)
    return position(hands=("AS 7H", "AH 7C"), columns=([], ["7S"]), rules=rules, **layout)


@pytest.mark.parametrize("timing", ["response", "both"])
def test_an_effect_waits_and_a_placing_does_not(timing):
    effect = PlayEffect("AS", "draw_two")
    assert play(table(timing), effect).phase == phases.Responding(effect, [])
    state = play(table(timing), Place("7H", 0))
    assert (state.phase, columns(state, 0)[0]) == (phases.Main(), "7H")


def test_a_cancel_is_carried_out_at_once_from_the_hand():
    after = colunas.step(table(), Cancel("7H", "7S"))
    assert (after.state.phase, codes(after.state.discard)) == (phases.Main(), "7S 7H")
    assert [(event.type, event.source) for event in after.events] == [("cancelled", "hand")]


def test_it_allows_no_cancel_and_no_answer_that_the_timing_forbids():
    assert refused(table("response"), Cancel("7H", "7S")) == "response_only"
    assert play(table("own_turn"), PlayEffect("AS", "draw_two")).phase == phases.Main()


@pytest.mark.parametrize("waiting", [Place("9H", 0), Cancel("7D", "7S")])
def test_no_valid_state_holds_another_waiting_play(waiting):
    with pytest.raises(colunas.InvalidState) as raised:
        table(phase=phases.Responding(waiting, []))
    assert list(map(str, raised.value.violations)) == [
        "phase_fits_rules: phase responding with answer_effects_only, and no effect"
    ]
