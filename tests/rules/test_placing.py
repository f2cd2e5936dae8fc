"""Section 4 of the rules: placing."""

import pytest

from colunas import Cancel, EndTurn, Place, PlayEffect
from tests.rules.support import (
    FACES,
    codes,
    columns,
    full_suit,
    hand,
    legal,
    play,
    refused,
)
from tests.support import position


def onto(pile, cards, **layout):
    return position(hands=(cards, ""), columns=([pile], []), **layout)


def kind(state):
    return state.players[0].columns[0].kind


@pytest.mark.parametrize("card", ["AS", "7D", "JH", "QD", "KC"])
def test_any_card_may_start_a_column_court_cards_included(card):
    state = play(onto("", card), Place(card, 0))
    assert (columns(state, 0), kind(state), hand(state, 0)) == ([card, "", ""], "single", "")


def test_a_card_goes_to_the_named_column_of_its_own_player():
    state = play(position(hands=("", "7D"), active=1), Place("7D", 2))
    assert (columns(state, 0), columns(state, 1)) == (["", "", ""], ["", "", "7D"])


def test_cards_of_one_rank_make_a_rank_pile_with_the_newest_on_top():
    state = play(onto("QD", "QS QC"), Place("QC", 0), Place("QS", 0))
    assert (columns(state, 0)[0], kind(state)) == ("QD QC QS", "rank_pile")


def test_cards_of_one_suit_make_a_suit_pile_in_any_order():
    state = play(onto("7D", "2D KD"), Place("KD", 0), Place("2D", 0))
    assert (columns(state, 0)[0], kind(state)) == ("7D KD 2D", "suit_pile")


def test_a_card_of_another_rank_and_suit_does_not_stack_even_in_the_same_colour():
    assert refused(onto("7D", "8H"), Place("8H", 0)) == "mixed_pile"


def test_a_rank_pile_does_not_take_the_suit_of_its_top_card():
    assert refused(onto("7D 7S", "8S"), Place("8S", 0)) == "mixed_pile"


def test_a_suit_pile_does_not_take_the_rank_of_its_top_card():
    assert refused(onto("7D 8D", "8S"), Place("8S", 0)) == "mixed_pile"


def test_a_suit_pile_takes_no_rank_twice():
    assert refused(onto("7D 8D", "JK1"), Place("JK1", 0, "7D")) == "repeated_rank"
    assert refused(onto("JK1=7D 8D", "7D"), Place("7D", 0)) == "repeated_rank"


def test_a_full_suit_pile_takes_nothing():
    assert {action.column for action in legal(onto(full_suit("S"), "JK1 5H"), Place)} == {1, 2}


@pytest.mark.parametrize(
    ("pile", "card", "becomes"), [("7D 7S", "9D", "suit_pile"), ("7D 7S", "7C", "rank_pile")]
)
def test_a_rank_pile_cut_back_to_one_card_is_free_again(pile, card, becomes):
    state = position(hands=(card, "7H"), columns=([pile], []), active=1)
    state = play(state, Cancel("7H", "7S"), EndTurn())
    assert kind(state) == "single"
    assert kind(play(state, Place(card, 0))) == becomes


def test_a_suit_pile_cut_back_to_one_card_is_free_again():
    state = position(hands=("7S", "9C"), columns=(["7D 9D"], []), active=1)
    assert kind(play(state, Cancel("9C", "9D"), EndTurn(), Place("7S", 0))) == "rank_pile"


def test_stacking_earns_one_card_at_once():
    assert hand(play(onto("7D", "7S", deck="2C 3C"), Place("7S", 0)), 0) == "2C"


def test_starting_a_column_earns_nothing():
    state = onto("", "7S")
    assert play(state, Place("7S", 0)).deck == state.deck


def test_the_stack_draw_may_be_declined():
    state = onto("7D", "7S")
    after = play(state, Place("7S", 0, draw=False))
    assert (columns(after, 0)[0], hand(after, 0), after.deck) == ("7D 7S", "", state.deck)


def test_on_an_empty_column_there_is_no_draw_to_decline():
    assert refused(onto("", "7S"), Place("7S", 0, draw=False)) == "no_draw_to_decline"


def test_a_joker_is_declared_as_any_of_the_52_cards():
    faces = [action.face for action in legal(onto("", "JK2"), Place) if action.column == 0]
    assert codes(faces).split() == FACES


def test_a_joker_must_be_declared():
    assert refused(onto("", "JK1"), Place("JK1", 0)) == "face_required"


@pytest.mark.parametrize("face", ["7S", "7H"])
def test_no_other_card_is_declared_not_even_as_itself(face):
    assert refused(onto("", "7S"), Place("7S", 0, face)) == "face_not_allowed"


def test_a_joker_stacks_as_its_face_and_earns_the_draw():
    state = onto("7D", "JK1", deck="2C")
    assert refused(state, Place("JK1", 0, "8S")) == "mixed_pile"
    state = play(state, Place("JK1", 0, "8D"))
    assert (columns(state, 0)[0], kind(state), hand(state, 0)) == ("7D JK1=8D", "suit_pile", "2C")


def test_a_joker_stays_its_face_when_it_is_left_alone():
    state = position(hands=("9C", "7S"), columns=(["7D JK1=8D"], []), active=1)
    state = play(state, Cancel("7S", "7D"), EndTurn())
    assert columns(state, 0)[0] == "JK1=8D"
    assert refused(state, Place("9C", 0)) == "mixed_pile"


def test_a_joker_loses_its_face_when_it_leaves_the_table():
    state = position(hands=("2S 8S", ""), columns=([], ["JK1=8D"]))
    state = play(state, Cancel("8S", "JK1"), PlayEffect("2S", "revive"), Place("JK1", 0, "KC"))
    assert columns(state, 0)[0] == "JK1=KC"


@pytest.mark.parametrize("face", ["2S", "3S", "4S", "5S", "6S", "7S"])
def test_a_joker_may_copy_a_card_that_is_anywhere_else(face):
    state = position(hands=("JK1 2S", "3S"), columns=(["", "4S"], ["5S"]), discard="6S", deck="7S")
    assert columns(play(state, Place("JK1", 0, face)), 0)[0] == f"JK1={face}"


def test_five_and_six_of_a_kind_exist():
    state = play(onto("7S 7H 7D 7C", "JK1 JK2"), Place("JK1", 0, "7H"), Place("JK2", 0, "7H"))
    assert (columns(state, 0)[0], kind(state)) == ("7S 7H 7D 7C JK1=7H JK2=7H", "rank_pile")


def test_a_card_with_a_joker_as_its_copy_is_a_rank_pile():
    state = play(onto("7H", "JK1 7S 8H"), Place("JK1", 0, "7H"))
    assert kind(state) == "rank_pile"
    assert refused(state, Place("8H", 0)) == "mixed_pile"
    assert columns(play(state, Place("7S", 0)), 0)[0] == "7H JK1=7H 7S"


@pytest.mark.parametrize("bottom", ["7S", "JK1=7S", "JK2=7S", "JK2=7D"])
def test_a_second_card_leaves_the_first_as_it_was(bottom):
    assert columns(play(onto(bottom, "7H"), Place("7H", 0)), 0)[0] == f"{bottom} 7H"
