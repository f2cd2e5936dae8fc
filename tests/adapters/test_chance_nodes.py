"""The OpenSpiel game's explicit chance gives the engine's games and odds."""

import random
from itertools import combinations

import attrs
import pytest

import colunas
from colunas.adapters import ACTIONS, action_number
from tests.adapters.games import varied_action
from tests.support import ALL_RULES

pytestmark = pytest.mark.integration

END_TURN = colunas.EndTurn()
ROLL = colunas.PlayEffect("JK1", "roll")
MINE, THEIRS = "JS JK1 5C 6D 7H", "2C 3C 4C 8D 9S"


def root(**parameters):
    pyspiel = pytest.importorskip("pyspiel")
    import colunas.adapters.openspiel  # noqa: F401

    return pyspiel.load_game("python_colunas", parameters).new_initial_state()


def offered(state):
    return [state.action_to_string(outcome) for outcome, _ in state.chance_outcomes()]


def after(state, *steps):
    """Each step is an action, or the name of a chance outcome."""
    for each in steps:
        is_name = isinstance(each, str)
        state = state.child(state.string_to_action(each) if is_name else action_number(each))
    return state


def draws(cards):
    return [f"draw {card}" for card in cards.split()]


def dealt(theirs=THEIRS, **parameters):
    start = root(crazy_odds=True, **parameters)
    return after(start, "player 0 starts", *draws(MINE), *draws(theirs))


def settled(state):
    while state.is_chance_node():
        state = state.child(state.legal_actions()[0])
    return state


def passed_until(state, deck_size):
    while state.view(None).deck_size > deck_size:
        state = settled(after(state, END_TURN))
    return state


def test_the_deal_picks_the_starter_and_then_each_card_from_those_left():
    assert offered(root()) == ["player 0 starts", "player 1 starts"]
    state = after(root(), "player 1 starts")
    for left in range(54, 44, -1):
        assert len(offered(state)) == left
        state = state.child(state.legal_actions()[0])
    assert (state.current_player(), state.view(None).turn) == (1, 1)
    hands = [" ".join(state.view(player).hand) for player in (0, 1)]
    assert hands == ["AS AH AD AC 2S", "2H 2D 2C 3S 3H"]


def test_a_draw_empties_the_deck_before_it_takes_from_the_discard_pile():
    state = settled(after(dealt(), colunas.PlayEffect("JK1", "draw_two")))
    state = after(passed_until(state, 2), colunas.PlayEffect("JS", "draw_three"))
    assert offered(state) == draws("KC JK2")
    assert offered(after(state, "draw JK2")) == draws("KC")
    assert offered(after(state, *draws("JK2 KC"))) == draws("JK1")
    assert {"KC", "JK1", "JK2"} <= set(after(state, *draws("JK2 KC JK1")).view(0).hand)


def test_a_lost_draw_has_no_chance_node():
    assert after(passed_until(dealt(), 0), END_TURN).current_player() == 1


@pytest.mark.parametrize(("die", "count"), [(1, 1), (2, 0), (3, 0), (4, 0), (5, 5), (6, 0)])
def test_a_roll_comes_before_the_draws_that_it_earns(die, count):
    state = after(dealt(max_moves=1), ROLL)
    assert offered(state) == [f"roll {n}" for n in range(1, 7)]
    cards = ["AS", "KD", "JK2", "7D", "3S"][:count]
    state = after(state, f"roll {die}", *draws(" ".join(cards)))
    start = colunas.position(hands=(MINE, THEIRS), rules=colunas.Rules(crazy_odds=True))
    expected = colunas.step(start, ROLL, chance=colunas.Chance(die, cards)).state
    assert [state.view(n) for n in (0, 1)] == [colunas.view(expected, n) for n in (0, 1)]
    assert state.is_terminal()
    assert len(state.history()) <= state.get_game().max_history_length()


@pytest.mark.parametrize("cards", ["", "AS", "AS KD"])
@pytest.mark.parametrize("steps", [[colunas.PlayEffect("JS", "draw_three")], [ROLL, "roll 5"]])
def test_a_draw_beyond_the_limit_has_no_chance_node(steps, cards):
    state = after(dealt(max_draws=len(cards.split())), *steps, *draws(cards))
    assert (state.current_player(), state.view(0).draws_left) == (0, 0)
    assert set(state.view(0).hand) - set(MINE.split()) == set(cards.split())
    assert "draw_limited" in state.information_state_string(1)


def test_the_turn_s_own_draw_is_a_chance_node_under_any_limit():
    assert len(offered(after(dealt(max_draws=0), END_TURN))) == 44


@pytest.mark.parametrize("size", [1, 20])
def test_the_deal_has_a_chance_node_for_each_card_of_the_starting_hands(size):
    state = settled(root(starting_hand=size))
    assert len(state.history()) == 1 + 2 * size
    assert state.view(0).hand + state.view(1).hand == tuple(colunas.Card)[: 2 * size]


@pytest.mark.parametrize("count", [0, 5])
@pytest.mark.parametrize("steps", [[END_TURN], [ROLL, "roll 1"]])
def test_a_turn_starts_with_a_chance_node_for_each_of_its_draws(steps, count):
    passed = after(dealt(turn_draws=count), *steps)
    state = settled(passed)
    assert len(state.history()) - len(passed.history()) == count
    assert (state.current_player(), len(state.view(1).hand)) == (1, 5 + count)


def test_over_the_hand_limit_a_discard_is_legal_in_place_of_ending_the_turn():
    over = dealt(hand_limit=4)
    assert action_number(END_TURN) not in over.legal_actions()
    assert action_number(END_TURN) in after(over, colunas.Discard("5C")).legal_actions()


@pytest.mark.parametrize("outcome", [54, 62, list(colunas.Card).index("2C")])
def test_an_outcome_that_is_not_on_offer_is_refused(outcome):
    with pytest.raises(colunas.ArgumentError):
        after(dealt(), END_TURN).apply_action(outcome)


def test_random_walks_stay_valid_under_all_rules_and_unequal_views_have_unequal_strings():
    for seed, rules in enumerate(ALL_RULES):
        given = {name: -1 if each is None else each for name, each in attrs.asdict(rules).items()}
        state, choose, views = root(max_moves=60, **given), random.Random(seed).choice, {}
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(choose(state.legal_actions()))
            else:
                assert views.setdefault(state.observation_string(0), state.view(0)) == state.view(0)
                legal = [ACTIONS[number] for number in state.legal_actions()]
                state.apply_action(action_number(varied_action(legal, choose)))
        assert colunas.violations(colunas.sample_state(state.view(0), seed)) == ()


def test_unequal_actions_have_unequal_strings():
    state = dealt()
    assert len({state.action_to_string(0, n) for n in range(len(ACTIONS))}) == len(ACTIONS)


def test_the_string_of_a_view_has_the_draws_left():
    assert dealt(max_draws=3).observation_string(0) != dealt(max_draws=4).observation_string(0)


def test_a_player_recalls_their_own_draws_and_not_the_other_s():
    one = after(dealt("AH 2H 3H 4H 5H"), END_TURN, "draw 6H")
    other = after(dealt("AH 2H 3H 4H 6H"), END_TURN, "draw 5H")
    assert one.view(1) == other.view(1)
    assert one.information_state_string(0) == other.information_state_string(0)
    assert one.information_state_string(1) != other.information_state_string(1)


def test_a_resampled_state_depends_on_nothing_but_what_the_player_knows():
    def resampled(theirs, player, number=0.5):
        state = dealt(theirs).resample_from_infostate(player, lambda: number)
        return [state.information_state_string(n) for n in (0, 1)]

    assert resampled(THEIRS, 0) == resampled("AD 2D 3D 4D 5D", 0)
    assert resampled(THEIRS, 1) != resampled("AD 2D 3D 4D 5D", 1)
    for one, other in combinations([resampled(THEIRS, 0, n) for n in (0.1, 0.2, 0.3)], 2):
        assert (one[0] == other[0], one[1] == other[1]) == (True, False)


def test_a_chance_node_is_not_resampled():
    for state in (root(), after(dealt(), END_TURN)):
        with pytest.raises(colunas.ArgumentError):
            state.resample_from_infostate(0, random.random)
