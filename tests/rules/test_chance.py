"""Chance from the seed, and a real deck's and die's in its place."""

import pytest

import colunas
from colunas import Allow, Chance, EndTurn, Place, PlayEffect, Rng, Rules, events, step
from tests.rules.support import CRAZY, codes, hand, number, play, short_deck, shuffle
from tests.support import position

ROLL = PlayEffect("JK1", "roll")
DRAW_TWO = PlayEffect("AS", "draw_two")


def die_of(result):
    [die] = [event.die for event in result.events if isinstance(event, events.Rolled)]
    return die


def misfit(state, action, chance):
    with pytest.raises(colunas.IllegalAction) as raised:
        step(state, action, chance=chance)
    return raised.value.reason, dict(raised.value.details)


def test_the_die_follows_from_the_seed_and_the_counter():
    rolls = [step(position(hands=("JK1", ""), rules=CRAZY, seed=n), ROLL) for n in range(40)]
    assert list(map(die_of, rolls)) == [number(n, 1, "die", 6) + 1 for n in range(40)]
    assert set(map(die_of, rolls)) == {1, 2, 3, 4, 5, 6}


def test_a_roll_and_a_reshuffle_in_one_move_each_advance_the_counter():
    pile = "2S 3S 4S 5S 6S 7S 8S 9S 10S"
    state = short_deck(hands=("JK1", ""), discard=pile, rules=CRAZY, seed="s")
    state = step(state, ROLL, chance=Chance(die=5)).state
    assert (codes(state.deck).split(), state.rng) == (
        shuffle("s", 2, pile.split())[5:],
        Rng("s", 3),
    )


def test_a_shuffle_does_not_depend_on_the_order_of_the_discard_pile():
    first, second = (short_deck(discard=pile) for pile in ("2S 3S 4S 5S", "5S 3S 2S 4S"))
    assert play(first, EndTurn()) == play(second, EndTurn())


@pytest.mark.parametrize("die", range(1, 7))
def test_a_given_die_is_rolled_and_the_counter_still_goes_up(die):
    result = step(position(hands=("JK1", ""), rules=CRAZY, seed="s"), ROLL, chance=Chance(die=die))
    assert (die_of(result), result.state.rng) == (die, Rng("s", 2))


def test_an_empty_chance_leaves_everything_to_the_seed():
    state = position(hands=("AS JK1", ""), rules=CRAZY)
    for action in (ROLL, DRAW_TWO):
        assert step(state, action, chance=Chance()) == step(state, action)


def test_given_draws_are_taken_from_wherever_they_lie_and_the_rest_keeps_its_order():
    state = short_deck("2S 3S 4S 5S 6S", hands=("AS", ""))
    result = step(state, DRAW_TWO, chance=Chance(draws=["6S", "3S"]))
    assert (hand(result.state, 0), codes(result.state.deck)) == ("3S 6S", "2S 4S 5S")
    assert events.Drew(player=0, count=2, cards=["6S", "3S"]) in result.events


def test_given_draws_go_on_after_a_reshuffle():
    state = short_deck("2S", hands=("AS", ""), discard="3S 4S 5S", seed="s")
    for card in ("3S", "4S", "5S"):
        after = step(state, DRAW_TWO, chance=Chance(draws=["2S", card])).state
        rest = shuffle("s", 1, {"3S", "4S", "5S"} - {card})
        assert (hand(after, 0), codes(after.deck).split()) == (f"2S {card}", rest)


def test_a_discarded_card_cannot_be_drawn_before_the_reshuffle():
    state = short_deck("2S", hands=("AS", ""), discard="3S")
    chance = Chance(draws=["3S", "2S"])
    assert misfit(state, DRAW_TWO, chance) == ("draw_not_in_deck", {"card": "3S"})


def test_no_card_can_be_drawn_twice():
    chance = Chance(draws=["3S", "3S"])
    state = position(hands=("AS", ""))
    assert misfit(state, DRAW_TWO, chance) == ("draw_not_in_deck", {"card": "3S"})


def test_a_die_and_draws_go_together():
    state = position(hands=("JK1", ""), rules=CRAZY)
    assert hand(step(state, ROLL, chance=Chance(die=1, draws=["KC"])).state, 1) == "KC"


def test_a_move_with_a_given_die_must_roll():
    assert misfit(position(), EndTurn(), Chance(die=4)) == ("die_not_rolled", {"die": 4})


def test_a_move_must_name_every_card_that_it_draws():
    state = position(hands=("AS", ""))
    assert misfit(state, DRAW_TWO, Chance(draws=["2S"])) == ("too_few_draws", {"named": 1})
    assert misfit(state, DRAW_TWO, Chance(draws=[])) == ("too_few_draws", {"named": 0})


def test_a_move_must_draw_every_card_that_it_names():
    chance = Chance(draws=["2S", "3S", "4S"])
    assert misfit(position(hands=("AS", "")), DRAW_TWO, chance) == (
        "too_many_draws",
        {"named": 3, "drawn": 2},
    )


def test_no_draws_fit_a_move_that_draws_nothing():
    state, action = position(hands=("AS", "")), Place("AS", 0)
    assert step(state, action, chance=Chance(draws=[])) == step(state, action)


def test_a_lost_draw_is_not_named():
    state = short_deck("2S", hands=("AS", ""))
    assert step(state, DRAW_TWO, chance=Chance(draws=["2S"])) == step(state, DRAW_TWO)


def test_chance_goes_on_the_move_that_settles_a_play():
    state = position(hands=("JK1", "5S"), rules=Rules(crazy_odds=True, cancel_timing="response"))
    assert misfit(state, ROLL, Chance(die=6))[0] == "die_not_rolled"
    assert die_of(step(play(state, ROLL), Allow(), chance=Chance(die=6))) == 6


def test_an_illegal_action_is_refused_before_its_chance():
    assert misfit(position(), DRAW_TWO, Chance(die=4))[0] == "not_in_hand"


def test_chance_must_be_a_chance():
    with pytest.raises(colunas.ArgumentError, match="expected a Chance"):
        step(position(), EndTurn(), chance={"die": 4})
