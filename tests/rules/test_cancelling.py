"""Section 5 of the rules: matching, and cancelling on one's own turn."""

import pytest

from colunas import Allow, Cancel, Place, Rules, phases, why_illegal
from tests.rules.support import (
    BOTH,
    CRAZY,
    RESPONSE,
    codes,
    columns,
    hand,
    legal,
    play,
    refused,
)
from tests.support import position


def against(pile, cards, **layout):
    return position(hands=(cards, "KC"), columns=([], ["", pile]), **layout)


@pytest.mark.parametrize(("card", "target"), [("7S", "7H"), ("7C", "7D"), ("7H", "7C")])
def test_a_card_matches_the_same_rank_in_the_opposite_colour(card, target):
    assert columns(play(against(target, card), Cancel(card, target)), 1) == ["", "", ""]


def test_the_same_colour_does_not_match():
    assert refused(against("7H", "7D"), Cancel("7D", "7H")) == "no_match"


def test_another_rank_does_not_match():
    assert refused(against("7H", "8S"), Cancel("8S", "7H")) == "no_match"


def test_a_joker_from_the_hand_matches_anything():
    state = against("2H JK2=9H KH", "JK1")
    assert codes(action.target for action in legal(state, Cancel)) == "2H JK2 KH"
    assert codes(play(state, Cancel("JK1", "JK2")).discard) == "JK2 JK1"


def test_a_joker_in_a_column_is_matched_by_its_declared_face():
    state = against("JK1=7H", "7S 7H 7D 7C 8S")
    assert legal(state, Cancel) == [Cancel("7S", "JK1"), Cancel("7C", "JK1")]


def test_the_target_is_the_physical_card_and_not_its_face():
    assert refused(against("JK1=7H", "7S"), Cancel("7S", "7H")) == "not_in_opponent_column"
    state = play(against("7H JK1=7H 7D", "7S"), Cancel("7S", "JK1"))
    assert columns(state, 1)[1] == "7H 7D"


@pytest.mark.parametrize(
    ("card", "target", "left"),
    [("5S", "5H", "6H 7H"), ("6S", "6H", "5H 7H"), ("7S", "7H", "5H 6H")],
)
def test_a_cancel_reaches_anywhere_in_a_column(card, target, left):
    assert columns(play(against("5H 6H 7H", card), Cancel(card, target)), 1) == ["", left, ""]


def test_with_top_card_only_a_cancel_reaches_only_the_newest_card():
    state = against("9H 6H 7H", "6S 7S 9S", rules=Rules(top_card_only=True))
    assert legal(state, Cancel) == [Cancel("7S", "7H")]
    assert refused(state, Cancel("6S", "6H")) == "not_top_card"
    assert columns(play(state, Cancel("7S", "7H"), Cancel("6S", "6H")), 1)[1] == "9H"


def test_a_card_in_ones_own_column_cannot_be_cancelled():
    state = position(hands=("7S", ""), columns=(["7H"], []))
    assert refused(state, Cancel("7S", "7H")) == "not_in_opponent_column"


def test_a_card_in_a_shielded_column_cannot_be_cancelled():
    state = against("7H JK1=7D", "7S JK2", rules=CRAZY, shields={(1, 1): 2})
    assert refused(state, Cancel("7S", "7H")) == "shielded_column"
    assert refused(state, Cancel("JK2", "JK1")) == "shielded_column"


def test_the_refusal_names_the_shielded_column_and_its_owner():
    state = position(
        hands=("", "7S"), columns=(["JK1=7D"], []), shields={(0, 0): 2}, active=1, rules=CRAZY
    )
    assert why_illegal(state, Cancel("7S", "JK1")).details == {"player": 0, "column": 0}


def test_the_target_then_the_cancelling_card_go_to_the_discard_pile():
    assert codes(play(against("7H", "7S", discard="2C"), Cancel("7S", "7H")).discard) == "2C 7H 7S"


def test_a_cancel_brings_no_draw_and_no_effect():
    state = against("JH 5H", "JS")
    after = play(state, Cancel("JS", "JH"))
    assert (after.phase, hand(after, 0), after.deck) == (phases.Main(), "", state.deck)


def test_with_own_turn_timing_no_play_waits_for_an_answer():
    state = play(position(hands=("7S", "7H")), Place("7S", 0))
    assert (state.phase, state.to_act, columns(state, 0)[0]) == (phases.Main(), 0, "7S")


def test_with_response_timing_nothing_in_a_column_can_be_cancelled():
    assert refused(against("7H", "7S", rules=RESPONSE), Cancel("7S", "7H")) == "response_only"


def test_with_both_timings_a_card_in_a_column_can_be_cancelled():
    state = play(against("7H", "7S", rules=BOTH), Cancel("7S", "7H"), Allow())
    assert (columns(state, 1)[1], codes(state.discard)) == ("", "7H 7S")
