"""Section 3 of the rules: drawing."""

import colunas
from colunas import EndTurn, Place, PlayEffect, Rng, phases
from tests.rules.support import CODES, codes, columns, hand, play, short_deck, shuffle
from tests.support import position

DRAW_TWO = PlayEffect("AS", "draw_two")
PILE = "5S 6H 7D 8C 9S 10H"


def test_cards_come_from_the_top_of_the_deck_into_a_hand_in_card_order():
    state = play(position(hands=("AS 7D", ""), deck="KC 2H 9S"), DRAW_TWO)
    assert (hand(state, 0), codes(state.deck[:1])) == ("2H 7D KC", "9S")


def test_the_whole_discard_pile_is_shuffled_when_a_card_is_needed_from_an_empty_deck():
    state = play(short_deck(discard=PILE, active=1, seed="s"), EndTurn())
    top, *rest = shuffle("s", 1, PILE.split())
    assert (hand(state, 0), codes(state.deck).split(), state.discard) == (top, rest, ())
    assert state.rng == Rng("s", 2)


def test_taking_the_last_card_does_not_shuffle_yet():
    state = play(short_deck("2H 3H", hands=("AS", ""), discard=PILE, seed="s"), DRAW_TWO)
    assert (state.deck, codes(state.discard), state.rng) == ((), f"{PILE} AS", Rng("s", 1))


def test_a_draw_goes_on_across_a_reshuffle():
    state = play(short_deck("2H", hands=("AS", ""), discard=PILE, seed="s"), DRAW_TWO)
    top, *rest = shuffle("s", 1, PILE.split())
    assert hand(state, 0).split() == sorted(["2H", top], key=CODES.index)
    assert (codes(state.deck).split(), codes(state.discard)) == (rest, "AS")


def test_a_declined_draw_does_not_shuffle():
    state = short_deck(hands=("2H", ""), columns=(["2S"], []), discard=PILE)
    assert codes(play(state, Place("2H", 0, draw=False)).discard) == PILE


def test_with_both_piles_empty_nothing_is_shuffled_and_play_goes_on():
    state = play(short_deck(hands=("2H", ""), columns=(["2S"], []), seed="s"), Place("2H", 0))
    assert (hand(state, 0), columns(state, 0)[0]) == ("", "2S 2H")
    assert (state.phase, state.rng) == (phases.Main(), Rng("s", 1))


def test_the_rest_of_a_draw_is_lost_and_never_made_up():
    state = play(short_deck("2H", hands=("AS", "")), DRAW_TWO)
    assert (hand(state, 0), codes(state.discard)) == ("2H", "AS")
    assert hand(play(state, Place("2H", 0)), 0) == ""


def test_a_turn_starts_even_when_its_draw_is_lost():
    state = play(short_deck(active=1), EndTurn())
    assert (state.turn, state.to_act, hand(state, 0)) == (2, 0, "")


def test_a_turn_with_no_card_anywhere_loses_its_one_draw():
    events = colunas.step(short_deck(), colunas.EndTurn()).events
    assert events[-1] == colunas.events.DrawLost(player=1, count=1)
