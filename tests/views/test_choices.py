from collections import Counter

import pytest

import colunas
from colunas import Card, Place, phases
from tests.support import position
from tests.views.corpus import every_phase, every_phase_and_rule_set


def unfold(choice):
    for face in choice.faces or [None]:
        yield choice.pick(face=face)
        if choice.optional_draw:
            yield choice.pick(face=face, draw=False)


def test_choices_cover_exactly_the_legal_actions():
    for state in every_phase_and_rule_set():
        offered = [action for choice in colunas.choices(state) for action in unfold(choice)]
        assert Counter(offered) == Counter(colunas.legal_actions(state))


def test_a_cards_choices_are_its_share_of_them_all():
    for state in every_phase():
        everything = colunas.choices(state)
        for card in Card:
            mine = tuple(choice for choice in everything if choice.card is card)
            assert colunas.choices(state, card) == mine


def test_only_the_player_to_act_has_choices():
    for state in every_phase():
        for viewer in (0, 1, None):
            expected = colunas.choices(state) if viewer == state.to_act else ()
            assert colunas.choices(colunas.view(state, viewer)) == expected


def test_a_jokers_faces_are_gathered_under_each_column():
    state = position(hands=("JK1", ""), columns=(["7S 7H", "2C 9C"], []))
    placings = [each for each in colunas.choices(state, "JK1") if isinstance(each.action, Place)]
    assert [(each.action.column, len(each.faces), each.optional_draw) for each in placings] == [
        (0, 4, True),
        (1, 11, True),
        (2, 52, False),
    ]


@pytest.mark.parametrize(
    ("card", "column", "options"),
    [
        ("JK1", 0, {}),
        ("JK1", 0, {"face": "8H"}),
        ("7D", 0, {"face": "7C"}),
        ("7D", 1, {"draw": False}),
    ],
)
def test_a_choice_gives_nothing_that_it_does_not_offer(card, column, options):
    state = position(hands=("JK1 7D", ""), columns=(["7S 7H"], []))
    with pytest.raises(colunas.ArgumentError):
        colunas.choices(state, card)[column].pick(**options)


@pytest.mark.parametrize(
    ("phase", "card", "reason"),
    [
        (phases.Main(), "9D", "fits_no_column"),
        (phases.Main(), "JK2", "not_in_hand"),
        (phases.Main(), "5H", None),
        (phases.Responding(colunas.PlayEffect("AS", "draw_two"), ["AH"]), "9D", "no_match"),
        (phases.Discarding("JS", 0, 1), "QC", "not_in_hand"),
        (phases.Reviving("AS"), "5H", "not_in_discard"),
        (phases.Trading("QS"), "QC", "not_in_hand"),
        (phases.DestroyingCards("JK1", [0]), "9D", "not_in_opponent_column"),
        (phases.Shielding("JK1"), "5H", "not_the_rolled_joker"),
        (phases.DestroyingColumn("KS"), "5H", "wrong_phase"),
    ],
)
def test_a_card_without_choices_has_a_refusal_that_says_why(phase, card, reason):
    state = position(
        hands=("5H 9D", "QC"),
        shown=("", "QC"),
        columns=(["2H", "3S", "4C"], ["8C"]),
        discard="6H",
        phase=phase,
        rules=colunas.Rules(crazy_odds=True, cancel_timing="both"),
    )
    for game in state, colunas.view(state, 0):
        assert getattr(colunas.why_unplayable(game, card), "reason", None) == reason
    assert colunas.why_unplayable(colunas.view(state, 1), card).reason == "not_your_move"
