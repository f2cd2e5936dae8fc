"""The documented order of ``legal_actions``, written out for each phase."""

from colunas import (
    Allow,
    Cancel,
    DestroyCard,
    DestroyColumn,
    Discard,
    EndTurn,
    Place,
    PlayEffect,
    legal_actions,
    phases,
)
from tests.rules.support import CRAZY, RESPONSE, full_suit
from tests.support import position


def test_placings_then_cancels_then_effects_then_the_end_of_the_turn():
    state = position(
        hands=("KS 7H 7D AS", ""), columns=(["", "7S", "2C 3C"], ["KH 5H AH", "7C"]), discard="9D"
    )
    assert legal_actions(state) == (
        Place("AS", 0),
        Place("7H", 0),
        Place("7D", 0),
        Place("KS", 0),
        Place("AS", 1),
        Place("AS", 1, draw=False),
        Place("7H", 1),
        Place("7H", 1, draw=False),
        Place("7D", 1),
        Place("7D", 1, draw=False),
        Place("KS", 1),
        Place("KS", 1, draw=False),
        Cancel("KS", "KH"),
        Cancel("AS", "AH"),
        Cancel("7H", "7C"),
        Cancel("7D", "7C"),
        PlayEffect("AS", "draw_two"),
        PlayEffect("AS", "revive"),
        PlayEffect("KS", "destroy"),
        EndTurn(),
    )


def test_a_jokers_faces_come_in_card_order_each_with_the_draw_first():
    piles = [full_suit("S"), "7D 7C", full_suit("H")]
    state = position(columns=(piles, []), phase=phases.Shielding("JK2"), rules=CRAZY)
    assert legal_actions(state) == tuple(
        Place("JK2", 1, face, draw) for face in ("7S", "7H", "7D", "7C") for draw in (True, False)
    )


def test_revivals_come_in_card_order_and_not_in_the_order_of_the_discard_pile():
    state = position(discard="9D 3C", phase=phases.Reviving("2S"))
    assert legal_actions(state) == tuple(
        Place(card, column) for column in range(3) for card in ("3C", "9D")
    )


def test_answers_come_before_allow():
    phase = phases.Responding(Place("7H", 0), ())
    state = position(hands=("", "JK1 7C 7S"), phase=phase, rules=RESPONSE)
    assert legal_actions(state) == (
        Cancel("7S", "7H"),
        Cancel("7C", "7H"),
        Cancel("JK1", "7H"),
        Allow(),
    )


def test_discards_come_in_card_order():
    state = position(hands=("JK1 10S 2C", ""), phase=phases.Discarding("JS", 0, 2))
    assert legal_actions(state) == (Discard("2C"), Discard("10S"), Discard("JK1"))


def test_columns_to_destroy_ascend():
    state = position(columns=([], ["KH", "", "2H"]), phase=phases.DestroyingColumn("KS"))
    assert legal_actions(state) == (DestroyColumn(0), DestroyColumn(2))


def test_cards_to_destroy_come_by_column_from_the_bottom_up():
    phase = phases.DestroyingCards("JK1", [0, 2])
    state = position(columns=([], ["KH 3H", "5C", "2H"]), phase=phase, rules=CRAZY)
    assert legal_actions(state) == (DestroyCard("KH"), DestroyCard("3H"), DestroyCard("2H"))
