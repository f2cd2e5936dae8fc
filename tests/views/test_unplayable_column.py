"""Why a card does not go in one column."""

import pytest

import colunas
from tests.support import position
from tests.views.corpus import every_phase


def test_a_joker_needs_no_face_to_be_told_that_a_pile_is_full():
    spades = [card for card in colunas.Card if card.suit == "S"]
    state = position(hands=("JK1", ""), columns=([spades, "7H"], []))
    first, *others = (colunas.why_unplayable(state, "JK1", column=n) for n in range(3))
    assert (first.reason, others) == ("repeated_rank", [None, None])


def test_there_is_a_refusal_exactly_where_there_is_no_placing():
    for state in every_phase():
        places = [each for each in colunas.legal_actions(state) if type(each) is colunas.Place]
        for card in colunas.Card:
            for column in range(3):
                fits = any((each.card, each.column) == (card, column) for each in places)
                assert (colunas.why_unplayable(state, card, column=column) is None) == fits


def test_a_joker_is_refused_with_the_face_of_the_top_card():
    spades = [card for card in colunas.Card if card.suit == "S"]
    state = position(hands=("JK1", ""), columns=([spades], []))
    refusal = colunas.why_unplayable(state, "JK1", column=0)
    assert refusal.details == {"card": "JK1", "face": "KS", "column": 0}


def test_a_joker_is_not_refused_while_any_face_fits():
    state = position(hands=("JK1", ""), columns=(["2S 3S"], []))
    assert colunas.why_unplayable(state, "JK1", column=0) is None


@pytest.mark.parametrize("card", ["JK1", "7H"])
def test_something_that_is_not_a_game_is_refused(card):
    with pytest.raises(colunas.ArgumentError, match="expected a GameState or a View, not text"):
        colunas.why_unplayable("seed", card, column=0)
