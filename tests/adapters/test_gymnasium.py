"""The Gymnasium environment, in which one learner plays against a bot."""

import copy
import pickle
import random
from functools import partial

import pytest

import colunas
from colunas.adapters import ACTIONS, action_number, encode_view
from colunas.bots import GreedyBot, RandomBot
from tests.adapters.games import varied_action

pytestmark = pytest.mark.integration

END_TURN = action_number(colunas.EndTurn())
ALLOW = action_number(colunas.Allow())
EVERYTHING = colunas.Rules(crazy_odds=True, cancel_timing="both")
VERSION_2 = colunas.Rules(crazy_odds=True, cancel_timing="both", max_draws=1)


class Passer:
    def choose(self, view):
        return colunas.EndTurn()


class Discarder:
    """Passes, after any discards that the hand limit asks for."""

    def choose(self, view):
        return colunas.legal_actions(view)[-1]


class Leader:
    """Takes two lanes, and then passes."""

    def choose(self, view):
        for lane in (0, 1):
            if not view.players[view.viewer].columns[lane].cards:
                return colunas.Place(next(card for card in view.hand if not card.is_joker), lane)
        return colunas.EndTurn()


@pytest.fixture
def gymnasium():
    return pytest.importorskip("gymnasium")


@pytest.fixture
def make(gymnasium):
    from colunas.adapters.gymnasium import env

    return lambda opponent=RandomBot, **options: env(opponent, **options)


def play(env, learner, seed=None):
    """Every step of one game, as its observation, reward, termination and truncation."""
    steps = [(env.reset(seed=seed)[0].tobytes(), 0, False, False)]
    while not any(steps[-1][2:]):
        observation, *rest, _ = env.step(action_number(learner.choose(env.view())))
        steps.append((observation.tobytes(), *rest))
    return steps


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [{}, {"opponent": GreedyBot, "rules": VERSION_2, "seat": 1, "render_mode": "ansi"}],
)
def test_gymnasium_s_own_check_passes_without_a_warning(make, options):
    from gymnasium.utils.env_checker import check_env

    check_env(make(**options))


@pytest.mark.parametrize("rules", [EVERYTHING, VERSION_2], ids=["everything", "version_2"])
def test_it_plays_the_engine_s_game_and_asks_the_learner_for_each_of_its_moves(make, rules):
    class Mirrored:
        """Plays each of its moves in a second game too, which is kept by the engine alone."""

        def choose(self, view):
            nonlocal state
            assert view == colunas.view(state, state.to_act)
            legal = colunas.legal_actions(view)
            # Only the die can make a player discard in the other's turn.
            rolls = [action for action in legal if getattr(action, "effect", None) == "roll"]
            action = varied_action(rolls or legal, choose)
            state = colunas.apply(state, action)
            return action

    env, out_of_turn, rewards = make(Mirrored, rules=rules), set(), set()
    for seed in range(50):
        state, choose = colunas.new_game(seed, rules=rules), random.Random(seed).choice
        (observation, info), reward, ended = env.reset(seed=seed), 0, False
        seat = env.view().viewer
        while not ended:
            view = colunas.view(state, seat)
            assert (state.to_act, reward, observation.tobytes()) == (seat, 0, encode_view(view))
            assert observation in env.observation_space
            masked = {ACTIONS[number] for number in env.action_masks().nonzero()[0]}
            assert masked == set(colunas.legal_actions(view))
            assert (info["action_mask"] == env.action_masks()).all()
            if state.active != seat:
                out_of_turn.add(type(state.phase))
            action = action_number(Mirrored().choose(view))
            observation, reward, ended, truncated, info = env.step(action)
            assert (ended, truncated) == (state.is_over, False)
        assert reward == (1 if state.winner == seat else -1)
        assert not env.action_masks().any()
        rewards.add((seat, reward))
    assert rewards == {(0, 1), (0, -1), (1, 1), (1, -1)}
    assert out_of_turn == {colunas.phases.Responding, colunas.phases.Discarding}


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("first_player", [0, 1])
@pytest.mark.parametrize(
    ("learner", "opponent", "reward"), [(Leader, Passer, 1), (Passer, Leader, -1)]
)
def test_the_winner_is_paid_although_the_loser_moves_last(
    make, seat, first_player, learner, opponent, reward
):
    env = make(opponent, seat=seat, first_player=first_player)
    env.reset()
    assert (env.view().viewer, env.view().turn) == (seat, 1 if seat == first_player else 2)
    *earlier, last = [step[1:] for step in play(env, learner())]
    assert (set(earlier), last) == ({(0, False, False)}, (reward, True, False))


def test_by_default_the_learner_gets_either_seat_and_either_turn(make):
    env, seen = make(Passer), set()
    env.reset(seed=0)
    for _ in range(40):
        env.reset()
        seen.add((env.view().viewer, env.view().turn))
    assert seen == {(0, 1), (0, 2), (1, 1), (1, 2)}


def test_a_seed_repeats_the_deal_the_bot_and_all_later_games(make):
    def games(*seeds):
        env = make(RandomBot)
        return [tuple(play(env, RandomBot(seed=0), seed)) for seed in seeds]

    before = random.getstate()
    seeded = games(0, None, None, 0, None, 1)
    assert seeded == games(0, None, None, 0, None, 1)
    assert seeded[3:5] == seeded[:2]
    assert len({*seeded, *games(None), *games(None)}) == 4 + 2
    assert random.getstate() == before


def test_every_game_gets_a_new_bot_with_a_seed_of_its_own(make):
    seeds = []
    env = make(lambda seed: seeds.append(seed) or Passer())
    for seed in (7, None, None):
        env.reset(seed=seed)
    assert len({7, *seeds}) == 4


@pytest.mark.parametrize(
    ("max_moves", "steps", "ending"),
    [(2, 2, (0, False, True)), (3, 3, (0, False, True)), (4, 3, (1, True, False))],
)
def test_the_limit_counts_both_players_moves_and_pays_no_leader(make, max_moves, steps, ending):
    env = make(Passer, seat=0, first_player=0, max_moves=max_moves)
    _, *played = play(env, Leader())
    assert (len(played), played[-1][1:], env.view().leader) == (steps, ending, 0)


def test_a_bot_that_uses_up_the_limit_at_once_makes_the_first_step_truncate(make):
    env = make(Leader, seat=0, first_player=1, max_moves=2)
    observation, _ = env.reset()
    assert env.action_masks().all()
    after, *ending, _ = env.step(ALLOW)
    assert (after.tobytes(), ending) == (observation.tobytes(), [0, False, True])


def test_an_illegal_action_loses_the_game_and_says_why(gymnasium, make):
    env = make()
    env.reset()
    reason = colunas.why_illegal(env.view(), colunas.Allow()).reason
    _, *ending, info = env.step(ALLOW)
    assert (ending, info["illegal"]) == ([-1, True, False], reason.value)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(END_TURN)


@pytest.mark.parametrize("action", [-1, len(ACTIONS), None, True, 1294.0, colunas.EndTurn()])
def test_what_is_no_action_s_number_is_refused_and_changes_nothing(make, action):
    env = make(Passer, seat=0, first_player=0)
    env.reset()
    with pytest.raises(colunas.ArgumentError, match="an action's number"):
        env.step(action)
    assert env.step(END_TURN)[1:4] == (0, False, False)
    assert env.view().turn == 3


def test_a_bot_s_illegal_move_is_an_error_and_not_the_learner_s_loss(gymnasium, make):
    class Stubborn:
        def choose(self, view):
            return colunas.Allow()

    env = make(Stubborn, seat=0, first_player=0)
    env.reset()
    with pytest.raises(colunas.IllegalAction, match="the opponent, Stubborn"):
        env.step(END_TURN)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(END_TURN)


def test_nothing_is_played_before_a_reset_or_after_the_end(gymnasium, make):
    env = make()
    with pytest.raises(colunas.ArgumentError, match=r"call reset\(\) first"):
        env.view()
    for _ in range(2):
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(END_TURN)
        play(env, RandomBot())


@pytest.mark.parametrize(
    "options",
    [
        {"opponent": RandomBot()},
        {"opponent": "random"},
        {"opponent": partial(RandomBot, seed=1)},
        {"rules": {"crazy_odds": True}},
        {"seat": 2},
        {"first_player": "learner"},
        {"max_moves": 0},
        {"render_mode": "rgb_array"},
    ],
)
def test_a_bad_option_is_refused_at_once(make, options):
    with pytest.raises(colunas.ArgumentError):
        make(**options)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original_does(make, duplicate):
    env = make(seat=0, first_player=0)
    env.reset(seed=1)
    other = duplicate(env)
    other.step(END_TURN)
    assert env.view().turn == 1
    env.step(END_TURN)
    assert env.view() == other.view()


def test_rendering_shows_the_learner_s_board(make, capsys):
    env = make(render_mode="ansi")
    env.reset(seed=5)
    board = str(colunas.board(env.view()))
    assert (env.render(), capsys.readouterr().out) == (board, "")
    make(render_mode="human").reset(seed=5)
    assert capsys.readouterr().out == board + "\n"


@pytest.fixture
def registered(gymnasium):
    gymnasium.register("Colunas-v0", entry_point="colunas.adapters.gymnasium:env")
    yield
    del gymnasium.registry["Colunas-v0"]


@pytest.mark.filterwarnings("error")
def test_make_collects_the_boards_as_a_list(gymnasium, registered):
    env = gymnasium.make("Colunas-v0", opponent=Passer, render_mode="ansi_list")
    env.reset(seed=0)
    boards = [str(colunas.board(env.unwrapped.view()))]
    env.step(END_TURN)
    assert env.render() == [*boards, str(colunas.board(env.unwrapped.view()))]


def test_the_mask_can_be_reached_through_wrappers(gymnasium, registered):
    env = gymnasium.make("Colunas-v0", opponent=Passer, max_episode_steps=5)
    _, info = env.reset(seed=0)
    mask = env.get_wrapper_attr("action_masks")()
    legal = colunas.legal_actions(env.get_wrapper_attr("view")())
    assert {ACTIONS[number] for number in mask.nonzero()[0]} == set(legal)
    assert (mask == info["action_mask"]).all()


def test_one_vector_can_mix_rules(gymnasium, make):
    makers = [partial(make, rules=rules) for rules in (colunas.Rules(), VERSION_2)]
    envs = gymnasium.vector.SyncVectorEnv(makers)
    observations, info = envs.reset(seed=0)
    assert [each.tobytes() for each in observations] == list(map(encode_view, envs.call("view")))
    assert (info["action_mask"] == envs.call("action_masks")).all()


@pytest.mark.filterwarnings("error")
def test_it_can_be_run_as_a_vector(gymnasium, registered):
    envs = gymnasium.make_vec("Colunas-v0", 3, "sync", opponent=GreedyBot)
    (_, info), endings = envs.reset(seed=0), 0
    envs.action_space.seed(0)
    for _ in range(60):
        actions = envs.action_space.sample(tuple(info["action_mask"]))
        _, _, terminated, _, info = envs.step(actions)
        assert "illegal" not in info
        endings += terminated.sum()
    assert endings >= 3


def test_the_deal_the_turn_s_draw_and_the_mask_follow_the_rules_numbers(make):
    rules = colunas.Rules(starting_hand=20, turn_draws=0, hand_limit=19)
    env = make(Discarder, rules=rules, seat=0, first_player=1)
    env.reset(seed=1)
    assert (len(env.view().hand), env.action_masks()[END_TURN]) == (20, False)
    observation, *_, info = env.step(action_number(colunas.Discard(env.view().hand[0])))
    assert info["action_mask"][END_TURN]
    assert env.observation_space.contains(observation)
