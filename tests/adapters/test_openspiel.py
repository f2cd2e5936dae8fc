"""The OpenSpiel game."""

import copy
import pickle
import random

import attrs
import pytest

import colunas
from colunas.adapters import ACTIONS, VIEW_SHAPES, action_number, encode_view
from tests.adapters.games import varied_action
from tests.support import ALL_RULES

pytestmark = pytest.mark.integration

END_TURN = action_number(colunas.EndTurn())
EVERYTHING = {"crazy_odds": True, "cancel_timing": "both"}
VERSION_2 = EVERYTHING | {"max_draws": 1, "answer_effects_only": True, "joker_rolls_only": True}

under_various_rules = pytest.mark.parametrize(
    "switches",
    [{}, {"crazy_odds": True}, {"cancel_timing": "response"}, EVERYTHING, VERSION_2],
    ids=["plain", "crazy_odds", "response", "everything", "version_2"],
)


@pytest.fixture
def pyspiel():
    module = pytest.importorskip("pyspiel")
    import colunas.adapters.openspiel  # noqa: F401

    return module


@pytest.fixture
def load(pyspiel):
    return lambda **parameters: pyspiel.load_game("python_colunas", parameters)


def settled(state, choose=random.choice):
    while state.is_chance_node():
        state.apply_action(choose(state.legal_actions()))
    return state


def dealt(game, mine, theirs):
    state = game.new_initial_state()
    for name in ["player 0 starts", *(f"draw {code}" for code in f"{mine} {theirs}".split())]:
        state.apply_action(state.string_to_action(name))
    return state


def decisions(game, seed):
    """The states of a random game in which a player is to act."""
    choose = random.Random(seed).choice
    state = game.new_initial_state()
    while not settled(state, choose).is_terminal():
        yield state
        legal = [ACTIONS[number] for number in state.legal_actions()]
        state = state.child(action_number(varied_action(legal, choose)))


def known_to(state, player):
    strings = state.information_state_string(player), state.observation_string(player)
    return *strings, state.observation_tensor(player), state.legal_actions(player), repr(state)


@pytest.mark.parametrize("max_moves", [3, 1000])
@under_various_rules
def test_openspiel_s_own_test_passes(pyspiel, load, switches, max_moves):
    game = load(max_moves=max_moves, **switches)
    pyspiel.random_sim_test(game, num_sims=15, serialize=True, verbose=False)


@under_various_rules
def test_the_python_ismcts_bot_plays_a_whole_game(pyspiel, load, switches):
    import numpy as np
    from open_spiel.python.algorithms import ismcts, mcts

    game, rng = load(**switches), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(random_state=rng)
    bot = ismcts.ISMCTSBot(game, evaluator, uct_c=1.4, max_simulations=20, random_state=rng)
    sampler = pyspiel.UniformProbabilitySampler(0, 0.0, 1.0)  # the bot's own has no seed
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, sampler))
    state = game.new_initial_state()
    while not settled(state, rng.choice).is_terminal():
        state.apply_action(bot.step(state))
    winner = state.view(None).winner
    assert (state.returns()[winner], state.returns()[1 - winner]) == (1, -1)


def test_the_ismcts_bot_needs_no_resampler_of_ours(load):
    from open_spiel.python.algorithms import ismcts, mcts

    game = load(max_moves=20)
    state = settled(game.new_initial_state())
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(), uct_c=1.4, max_simulations=50)
    assert bot.step(state) in state.legal_actions()


def test_outcome_sampling_cfr_runs(load):
    """It fails if two states with one information-state string differ in their legal actions."""
    from open_spiel.python.algorithms import outcome_sampling_mccfr

    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(load(max_moves=12, **EVERYTHING))
    for _ in range(10):
        solver.iteration()
    state = settled(solver._game.new_initial_state())
    assert sum(solver.average_policy().action_probabilities(state).values()) == pytest.approx(1)


def test_the_parameters_are_the_switches(pyspiel, load):
    for rules in ALL_RULES:
        given = {name: -1 if each is None else each for name, each in attrs.asdict(rules).items()}
        game = pyspiel.load_game(str(load(**given)))
        state = settled(game.new_initial_state())
        assert state.view(0).rules == rules
        assert state.view(0).deck_size == len(colunas.new_game(rules=rules).deck)
        assert bytes(map(int, state.observation_tensor(0))) == encode_view(state.view(0))
        assert game.observation_tensor_shape() == [len(state.observation_tensor(0))]


def test_a_game_s_string_names_a_later_switch_only_where_it_is_set(load):
    released = (
        "python_colunas(ace_high=False,both_skip_first_draw=False,cancel_timing=own_turn,"
        "crazy_odds=False,max_moves=2000,top_card_only=False)"
    )
    assert str(load()) == str(load(max_draws=-1, jokers_alone=False)) == released
    assert load(max_draws=0).get_parameters() == load().get_parameters() | {"max_draws": 0}


@pytest.mark.parametrize(
    "parameters",
    [{"cancel_timing": "never"}, {"max_moves": 0}, {"max_draws": -2}, {"max_draws": 100}],
)
def test_a_bad_parameter_is_refused_at_once(load, parameters):
    with pytest.raises(colunas.ArgumentError):
        load(**parameters)


def test_games_get_different_deals_and_starters(load):
    game, choose = load(), random.Random(0).choice
    views = [settled(game.new_initial_state(), choose).view(0) for _ in range(20)]
    assert len({view.hand for view in views}) == 20
    assert {view.active for view in views} == {0, 1}


def test_the_history_replays_to_the_same_state(load):
    game = load(**EVERYTHING)
    *_, last = decisions(game, 1)
    again = game.new_initial_state()
    for action in last.history():
        again.apply_action(action)
    assert [known_to(again, player) for player in (0, 1)] == [known_to(last, n) for n in (0, 1)]


def test_truncation_is_no_win_even_for_a_player_who_leads(load):
    game = load(max_moves=2)
    state = dealt(game, "5S 6S 7S 8S 9S", "5H 6H 7H 8H 9H")
    for action in (colunas.Place("5S", 0), colunas.Place("6S", 1)):
        state.apply_action(action_number(action))
    assert (state.view(0).leader, state.is_terminal(), state.returns()) == (0, True, [0, 0])
    assert state.legal_actions() == []
    assert len(state.history()) <= game.max_history_length() == game.max_move_number()
    with pytest.raises(colunas.ArgumentError, match="ended"):
        state.apply_action(END_TURN)


def test_a_win_on_the_last_move_allowed_is_a_win(load):
    state = dealt(load(max_moves=4), "5S 6S 7S 8S 9S", "5H 6H 7H 8H 9H")
    for action in (colunas.Place("5S", 0), colunas.Place("6S", 1), *[colunas.EndTurn()] * 2):
        settled(state).apply_action(action_number(action))
    assert state.returns() == [1, -1]


def test_an_illegal_action_is_refused_and_changes_nothing(load):
    state = settled(load().new_initial_state())
    before = state.history(), known_to(state, 0)
    with pytest.raises(colunas.IllegalAction):
        state.apply_action(action_number(colunas.Allow()))
    assert (state.history(), known_to(state, 0)) == before


def test_a_clone_moves_alone(load):
    state = settled(load().new_initial_state())
    clone, before = state.clone(), known_to(state, 0)
    clone.apply_action(END_TURN)
    assert settled(clone).view(0).turn == 2
    assert known_to(state, 0) == before


def test_a_clone_does_not_foretell_a_draw(load):
    state = dealt(load(), "5S 6S 7S 8S 9S", "5H 6H 7H 8H 9H").child(END_TURN)
    assert [odds for _, odds in state.clone().chance_outcomes()] == [1 / 44] * 44


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_games_and_states_survive_pickling(load, duplicate):
    state = settled(duplicate(load(**VERSION_2)).new_initial_state())
    assert state.view(0).rules == colunas.Rules(**VERSION_2)
    assert known_to(duplicate(state), 1) == known_to(state, 1)


def test_the_opponent_s_cards_reach_no_string_or_tensor(load):
    states = [
        dealt(load(), "5S 6S 7S 8S 9S", hand) for hand in ("5H 6H 7H 8H 9H", "5H 2D 3D 4D KD")
    ]
    for state, drawn in zip(states, ("draw AC", "draw JK1"), strict=True):
        state.apply_action(END_TURN)
        state.apply_action(state.string_to_action(drawn))
        state.apply_action(action_number(colunas.Place("5H", 2)))
    assert known_to(states[0], 0) == known_to(states[1], 0)
    assert known_to(states[0], 1)[:4] != known_to(states[1], 1)[:4]


@under_various_rules
def test_a_resampled_state_is_the_same_to_that_player(pyspiel, load, switches):
    sampler, differing = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0), 0
    for seed in range(5):
        for state in decisions(load(**switches), seed):
            for player in (0, 1):
                other = state.resample_from_infostate(player, sampler)
                assert known_to(other, player) == known_to(state, player)
                differing += other.view(1 - player) != state.view(1 - player)
    assert differing > 20


def test_a_player_never_meets_the_same_information_state_twice(load):
    keys = [state.information_state_string() for state in decisions(load(**EVERYTHING), 2)]
    assert len(set(keys)) == len(keys) > 5


@pytest.mark.parametrize("switches", [{}, VERSION_2])
def test_observers_show_a_view_in_named_parts(pyspiel, load, switches):
    from open_spiel.python.observation import make_observation

    def kind(private):
        return pyspiel.IIGObservationType(perfect_recall=False, private_info=private)

    game = load(**switches)
    state = dealt(game, "AS 6S 7S 8S 9S", "5H 6H 7H 8H 9H")
    for observed, viewer in [(None, 0), (kind(pyspiel.PrivateInfoType.NONE), None)]:
        observer = make_observation(game, observed)
        observer.set_from(state, 0)
        assert observer.tensor.astype("int8").tobytes() == encode_view(state.view(viewer))
        assert {name: part.shape for name, part in observer.dict.items()} == VIEW_SHAPES
        assert observer.dict["hand"][0] == ("AS" in observer.string_from(state, 0)) == (viewer == 0)
    with pytest.raises(colunas.ArgumentError, match="one player"):
        make_observation(game, kind(pyspiel.PrivateInfoType.ALL_PLAYERS))


def test_a_private_observer_shows_the_players_own_hand(pyspiel, load):
    from open_spiel.python.algorithms.generate_playthrough import playthrough

    text = playthrough(str(load(max_moves=20)), None, seed=1)
    assert "PrivateObservationString(1)" in text

    game = load()
    kind = pyspiel.IIGObservationType(perfect_recall=False, public_info=False)
    state = dealt(game, "AS 6S 7S 8S 9S", "5H 6H 7H 8H 9H")
    assert game.make_py_observer(kind).string_from(state, 1) == "hand [5H 6H 7H 8H 9H] shown [] []"
