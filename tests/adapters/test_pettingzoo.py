"""The PettingZoo environment."""

import copy
import pickle
import random

import pytest

import colunas
from colunas.adapters import ACTIONS, action_number, encode_view
from colunas.simulation import simulate
from tests.support import random_game

pytestmark = pytest.mark.integration

AGENTS = ("player_0", "player_1")
END_TURN = action_number(colunas.EndTurn())

under_various_rules = pytest.mark.parametrize(
    "rules",
    [
        colunas.Rules(crazy_odds=crazy_odds, cancel_timing=timing)
        for crazy_odds in (False, True)
        for timing in ("own_turn", "response", "both")
    ]
    + [colunas.Rules(crazy_odds=True, cancel_timing="both", max_draws=1, no_revive_draw=True)]
    + [colunas.Rules(starting_hand=20, turn_draws=0, hand_limit=4)],
    ids=lambda rules: f"{rules.crazy_odds}-{rules.cancel_timing}-{rules.max_draws}",
)


@pytest.fixture
def make():
    pytest.importorskip("pettingzoo")
    from colunas.adapters.pettingzoo import env

    return env


def endings(env):
    """Step the finished agents out, and give each one's reward, termination and truncation."""
    found = {}
    for agent in env.agent_iter():
        found[agent] = env.last()[1:4]
        env.step(None)
    assert env.agents == []
    return found


# The agent selected when a game is over has no legal action, and api_test warns of that.
@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("max_moves", [1, 7, 1000])
@under_various_rules
def test_pettingzoo_s_own_tests_pass(make, rules, max_moves):
    from pettingzoo.test import api_test, seed_test

    api_test(make(rules=rules, max_moves=max_moves))
    seed_test(lambda: make(rules=rules, max_moves=max_moves))


@under_various_rules
def test_it_plays_the_engine_s_game_and_shows_each_agent_only_its_view(make, rules):
    states, actions = random_game(3, rules)
    env = make(rules=rules, max_moves=len(actions))  # a win on the last move allowed is a win
    env.reset(seed=3)
    for state, action in zip(states, actions, strict=False):
        assert env.agent_selection == AGENTS[state.to_act]
        assert env.last(observe=False)[1:] == (0, False, False, {})
        for player, agent in enumerate(AGENTS):
            view, seen = colunas.view(state, player), env.observe(agent)
            assert env.view(agent) == view
            assert seen["observation"].tobytes() == encode_view(view)
            masked = {ACTIONS[number] for number in seen["action_mask"].nonzero()[0]}
            assert masked == set(colunas.legal_actions(view))
        assert env.state() in env.state_space
        assert env.state().tobytes() == b"".join(
            encode_view(colunas.view(state, n)) for n in (0, 1)
        )
        env.step(action_number(action))
    winner = states[-1].winner
    assert endings(env) == {AGENTS[winner]: (1, True, False), AGENTS[1 - winner]: (-1, True, False)}


def test_truncation_is_no_win_even_for_a_player_who_leads(make):
    env = make(max_moves=2)
    env.reset(seed=0)
    agent = env.agent_selection
    cards = [card for card in env.view(agent).hand if not card.is_joker]
    for column in (0, 1):
        env.step(action_number(colunas.Place(cards[column], column)))
    assert env.view(agent).leader == AGENTS.index(agent)
    assert endings(env) == dict.fromkeys(AGENTS, (0, False, True))
    env.reset()
    assert env.last(observe=False)[1:4] == (0, False, False)


@pytest.mark.parametrize(
    ("flags", "ending"), [("terminations", (0, True, False)), ("truncations", (0, False, True))]
)
@pytest.mark.parametrize("marked", [AGENTS, AGENTS[:1], AGENTS[1:]], ids="+".join)
def test_a_wrapper_can_end_the_game_for_one_agent_or_for_both(make, flags, ending, marked):
    env = make()
    env.reset(seed=0)
    getattr(env, flags).update(dict.fromkeys(marked, True))
    if env.agent_selection not in marked:
        env.step(END_TURN)
    assert endings(env) == {each: ending if each in marked else (0, False, True) for each in AGENTS}
    assert env.state() in env.state_space
    env.reset()
    env.step(END_TURN)
    assert env.last(observe=False)[1:4] == (0, False, False)


def test_pettingzoo_s_wrapper_can_make_an_illegal_action_lose(make):
    from pettingzoo.utils.wrappers import TerminateIllegalWrapper

    env = TerminateIllegalWrapper(make(), illegal_reward=-1)
    env.reset()
    agent = env.agent_selection
    env.step(action_number(colunas.Allow()))
    assert endings(env)[agent] == (-1, True, True)


def test_the_agent_who_moves_last_is_the_loser(make):
    """The guide warns of this, since a wrapper that pays only the mover never pays a win."""
    env = make()
    for seed in range(10):
        env.reset(seed=seed)
        for action in random_game(seed)[1]:
            mover = env.agent_selection
            env.step(action_number(action))
        assert env.rewards[mover] == -1


def test_endless_passing_stops_at_the_default_limit(make):
    env = make()
    env.reset()
    for _ in range(1999):
        env.step(END_TURN)
    assert env.last(observe=False)[1:4] == (0, False, False)
    env.step(END_TURN)
    assert endings(env) == dict.fromkeys(AGENTS, (0, False, True))


def deals(env, *seeds):
    hands = []
    for seed in seeds:
        env.reset(seed=seed)
        hands.append(tuple(env.view(agent).hand for agent in AGENTS))
    return hands


def test_every_reset_deals_anew_and_a_seed_fixes_all_that_follow(make):
    seeded = deals(make(), 0, None, None, 0, None, 1, None)
    assert seeded == deals(make(), 0, None, None, 0, None, 1, None)
    assert seeded[3:5] == seeded[:2]
    assert len({*seeded, *deals(make(), None, None), *deals(make(), None)}) == 5 + 3


def test_it_leaves_the_global_generator_alone(make):
    before = random.getstate()
    deals(make(), None, 1, None)
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (action_number(colunas.Allow()), colunas.IllegalAction),
        *[(bad, colunas.ArgumentError) for bad in (-1, len(ACTIONS), None, True, 1294.0)],
    ],
)
def test_a_bad_action_is_refused_and_costs_no_move(make, action, error):
    env = make(max_moves=1)
    env.reset()
    before = env.view(env.agent_selection)
    with pytest.raises(error):
        env.step(action)
    assert env.view(env.agent_selection) == before
    env.step(END_TURN)
    assert env.view("player_0").turn == 2


@pytest.mark.parametrize(
    "options", [{"rules": {"crazy_odds": True}}, {"max_moves": 0}, {"render_mode": "rgb_array"}]
)
def test_a_bad_option_is_refused_at_once(make, options):
    with pytest.raises(colunas.ArgumentError):
        make(**options)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_is_independent(make, duplicate):
    env = make()
    env.reset(seed=1)
    other = duplicate(env)
    other.step(END_TURN)
    assert (env.view("player_0").turn, other.view("player_0").turn) == (1, 2)


def test_rendering_shows_the_spectator_s_board(make, capsys):
    from pettingzoo.test import render_test

    state = colunas.new_game(5)
    boards = [
        str(colunas.board(colunas.view(each, None)))
        for each in (state, colunas.apply(state, colunas.EndTurn()))
    ]
    for mode, returned, printed in [("ansi", boards[1], []), ("human", None, [*boards, boards[1]])]:
        env = make(render_mode=mode)
        env.reset(seed=5)
        env.step(END_TURN)
        assert env.render() == returned
        assert capsys.readouterr().out == "".join(board + "\n" for board in printed)
    render_test(make)


def test_rendering_without_a_mode_warns(make):
    env = make()
    env.reset()
    with pytest.warns(UserWarning, match="render_mode"):
        assert env.render() is None


def test_there_is_no_view_before_the_first_reset(make):
    with pytest.raises(colunas.ArgumentError, match=r"call reset\(\) first"):
        make().view("player_0")


def test_the_move_limit_is_that_of_a_simulation(make):
    assert make.__kwdefaults__["max_moves"] == simulate.__kwdefaults__["max_moves"] == 2000
    with pytest.raises(colunas.ArgumentError, match="from 1 to 100000"):
        make(max_moves=100_001)
