"""max_draws: the most cards that a player draws in one turn, besides the turn's own draw."""

import attrs
import pytest

import colunas
from colunas import Chance, Discard, EndTurn, Place, PlayEffect, Rules, phases
from colunas.events import DrawLimited, DrawLost, Drew, Reshuffled
from tests.rules.support import codes, hand, play, roll, short_deck
from tests.support import position

TWO = Rules(max_draws=2, crazy_odds=True)


def drawing(state, action, **options):
    """The events of a move that are about the deck, each as its class and its count."""
    kinds = Drew | DrawLost | DrawLimited | Reshuffled
    events = colunas.step(state, action, **options).events
    assert {getattr(event, "player", 0) for event in events if isinstance(event, kinds)} <= {0}
    return [(type(event), event.count) for event in events if isinstance(event, kinds)]


def test_a_game_and_a_position_start_with_the_whole_allowance():
    assert colunas.new_game(rules=TWO).draws_left == position(rules=TWO).draws_left == 2
    assert position(rules=TWO, draws_left=0).draws_left == 0
    assert colunas.new_game().draws_left is position().draws_left is None


@pytest.mark.parametrize("value", [-1, 100, True, "3", 1.0])
def test_the_limit_is_a_whole_number_from_0_to_99(value):
    with pytest.raises(colunas.ArgumentError, match="from 0 to 99"):
        Rules(max_draws=value)


def test_each_card_earned_by_stacking_takes_one_off_and_a_declined_one_does_not():
    state = position(hands=("7H 7D 7C", ""), columns=(["7S"], []), deck="9C", rules=TWO)
    state = play(state, Place("7H", 0, draw=False))
    assert state.draws_left == 2
    state = play(state, Place("7D", 0))
    assert (state.draws_left, hand(state, 0)) == (1, "7C 9C")


@pytest.mark.parametrize("draw", [True, False])
def test_at_0_stacking_is_legal_either_way_and_gives_nothing(draw):
    state = position(hands=("7H", ""), columns=(["7S"], []), rules=TWO, draws_left=0)
    after = play(state, Place("7H", 0, draw=draw))
    assert (hand(after, 0), after.draws_left, after.deck) == ("", 0, state.deck)
    assert drawing(state, Place("7H", 0, draw=draw)) == ([(DrawLimited, 1)] if draw else [])


def test_die_face_5_is_cut_short():
    state = position(hands=("JK1", ""), deck="5C 6C 7C", rules=TWO)
    after = roll(state, 5)
    assert (hand(after, 0), after.draws_left, codes(after.deck[:1])) == ("5C 6C", 0, "7C")
    seen = drawing(state, PlayEffect("JK1", "roll"), chance=Chance(die=5))
    assert seen == [(Drew, 2), (DrawLimited, 3)]


def test_a_jack_still_demands_its_discards():
    state = position(hands=("JS 5C 6C 7C", ""), rules=TWO, draws_left=0)
    state = play(state, PlayEffect("JS", "draw_three"))
    assert state.phase == phases.Discarding("JS", 0, 2)
    assert hand(play(state, Discard("5C"), Discard("6C")), 0) == "7C"


@pytest.mark.parametrize(
    ("left", "deck", "discard", "events", "then_left"),
    [
        (0, "", "5C", [(DrawLimited, 3)], 0),  # nothing is reshuffled for a lost card
        (1, "6C", "5C", [(Drew, 1), (DrawLimited, 2)], 0),
        (0, "", "", [(DrawLimited, 3)], 0),  # where both apply, the limit comes first
        (1, "6C", "", [(Drew, 1), (DrawLimited, 2)], 0),
        (2, "6C", "", [(Drew, 1), (DrawLost, 2)], 1),  # only a card really drawn counts
        (2, "6C", "5C 7C", [(Drew, 1), (Reshuffled, 2), (Drew, 1), (DrawLimited, 1)], 0),
    ],
)
def test_the_limit_and_the_deck_are_looked_at_card_by_card(left, deck, discard, events, then_left):
    state = short_deck(deck, hands=("JS", ""), discard=discard, rules=TWO, draws_left=left)
    assert drawing(state, PlayEffect("JS", "draw_three")) == events
    assert play(state, PlayEffect("JS", "draw_three")).draws_left == then_left


@pytest.mark.parametrize("most", [0, 2])
def test_a_new_turn_refills_the_counter_and_its_own_draw_is_free(most):
    state = play(position(deck="9C", rules=Rules(max_draws=most), draws_left=0), EndTurn())
    assert (state.draws_left, hand(state, 1)) == (most, "9C")


def test_the_counter_is_refilled_on_the_last_turn_too():
    state = play(position(columns=([], ["5C", "6C"]), rules=TWO, draws_left=0), EndTurn())
    assert (state.winner, state.draws_left) == (1, 2)


def test_a_real_deck_names_only_the_cards_that_came():
    state = position(hands=("AS", ""), rules=TWO, draws_left=1)
    action = PlayEffect("AS", "draw_two")
    assert hand(colunas.step(state, action, chance=Chance(draws=["9C"])).state, 0) == "9C"
    with pytest.raises(colunas.IllegalAction) as raised:
        colunas.step(state, action, chance=Chance(draws=["9C", "8C"]))
    assert (raised.value.reason, raised.value.details) == (
        "too_many_draws",
        {"named": 2, "drawn": 1},
    )


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_the_counter_is_public_and_survives_sampling(viewer):
    view = colunas.view(position(rules=TWO, draws_left=1), viewer)
    assert view.draws_left == colunas.sample_state(view).draws_left == 1


@pytest.mark.parametrize(
    ("most", "left", "message"),
    [
        (None, 0, "draws_left is 0 with max_draws null"),
        (2, None, "draws_left is null with max_draws 2"),
        (2, 3, "draws_left is 3 with max_draws 2"),
    ],
)
def test_the_counter_must_fit_the_switch(most, left, message):
    state = attrs.evolve(position(), rules=Rules(max_draws=most), draws_left=left)
    assert colunas.violations(state) == (colunas.Violation("draws_left_fits_rules", message),)
