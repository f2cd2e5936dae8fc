"""Bots that fail, and calls that are wrong."""

import io
import pickle
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import pytest

from colunas import ArgumentError, ColunasError
from colunas.bots import GreedyBot, RandomBot, SearchBot
from colunas.simulation import BotError, play_game, simulate
from tests.simulation import players


@pytest.mark.parametrize(
    ("bot", "words", "raised"),
    [
        (players.Raiser, r"it raised KeyError: 'joker \\x1b\[2J' \(.*players.py, line \d+\)", True),
        (players.Quitter, "it raised SystemExit: 3", True),
        (players.Cancelled, "it raised asyncio.*CancelledError", True),
        (players.CancelledAtOnce, "before the first move .*CancelledError", True),
        (players.Cheat, r"it chose Allow\(\), which is illegal: \w+", False),
        (players.Mute, "it returned None, which is no action", False),
        (players.Unbuildable, "before the first move .* it raised OSError: no weights", True),
    ],
)
def test_a_failure_names_the_seed_that_repeats_it(bot, words, raised):
    with pytest.raises(BotError, match=words) as caught:
        simulate([RandomBot, bot], games=200, seed=1)
    error = caught.value
    assert isinstance(error, ColunasError)
    assert (error.bot, error.player) == (bot.__name__, 1)
    assert error.seed in str(error)
    assert error.seed not in repr(error)
    assert str(error).isprintable()
    assert ("players.py" in (error.traceback or "")) == raised
    assert pickle.loads(pickle.dumps(error)) == error

    with pytest.raises(BotError) as again:
        play_game([RandomBot, bot], seed=error.seed, first_player=error.first_player)
    assert again.value == error
    assert again.value.__cause__ is not None


def test_the_games_before_a_failure_are_kept():
    file, reports = io.StringIO(), []
    bots = [players.Raiser, RandomBot]
    with pytest.raises(BotError):
        simulate(bots, games=200, seed=1, batch_size=200, logs=file, progress=reports.append)
    games = reports[-1].games
    assert games == file.getvalue().count("\n") > 0
    assert simulate(bots, games=games, seed=1).bots == reports[-1].bots


def test_each_bot_has_a_seed_of_its_own_that_is_not_the_games():
    seeds = []

    def build(seed):
        seeds.append(seed)
        return RandomBot(seed=seed)

    file = io.StringIO()
    simulate([build, build], games=4, seed=1, logs=file)
    assert len(set(seeds)) == 8
    assert all(0 <= seed < 2**32 and f"{seed:08x}" not in file.getvalue() for seed in seeds)


def test_bots_are_named_alike_in_every_run():
    bots = [partial(SearchBot, iterations=1), partial(lambda weights: GreedyBot(), object())]
    names = [bot.name for bot in simulate(bots, games=1, max_moves=1).bots]
    assert names == ["SearchBot(iterations=1)", "<lambda>(...)"]


def closed():
    file = io.StringIO()
    file.close()
    return file


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"bots": [RandomBot]}, "expected 2 bots, not 1"),
        ({"bots": RandomBot}, "expected a list of bots"),
        ({"bots": [RandomBot(), RandomBot]}, "every game needs a new bot"),
        ({"bots": ["greedy", "random"]}, "expected a bot's class"),
        ({"bots": [dict, RandomBot]}, "no method choose"),
        ({"bots": [players.CrashesOnce, RandomBot]}, "cannot be built from seed= alone"),
        ({"bots": [partial(RandomBot, seed=1), RandomBot]}, "seed the run instead"),
        ({"games": 0}, "number of games"),
        ({"games": 2.0}, "number of games"),
        ({"seed": ""}, "a seed has"),
        ({"rules": {}}, "expected Rules"),
        ({"max_moves": 100_001}, "move limit"),
        ({"executor": 4}, "Executor"),
        ({"batch_size": 0}, "batch_size"),
        ({"max_pending": 0}, "max_pending"),
        ({"logs": "games.jsonl"}, "text file"),
        ({"logs": io.BytesIO()}, "text file"),
        ({"logs": closed()}, "text file"),
        ({"progress": True}, "progress"),
    ],
)
def test_a_bad_argument_is_refused(options, words):
    with pytest.raises(ArgumentError, match=words):
        simulate(**{"bots": [RandomBot, RandomBot], "games": 1} | options)


@pytest.mark.parametrize("mode", ["wb", "r"])
@pytest.mark.parametrize("wrapper", [tempfile.NamedTemporaryFile, tempfile.TemporaryFile])
def test_a_wrapped_file_that_takes_no_text_is_refused_before_any_game(wrapper, mode):
    with wrapper(mode) as file, pytest.raises(ArgumentError, match="text file"):
        simulate([players.Unbuildable, RandomBot], games=1, logs=file)


def test_ctrl_c_is_no_failure_of_the_bot():
    with pytest.raises(KeyboardInterrupt):
        simulate([players.Interrupted, RandomBot], games=200, seed=1)


def test_only_a_process_pool_needs_bots_that_can_be_pickled():
    bots = [RandomBot, lambda: RandomBot()]
    with ProcessPoolExecutor(1) as pool, pytest.raises(ArgumentError, match="another process"):
        simulate(bots, games=2, executor=pool)
    with ThreadPoolExecutor(1) as pool:
        assert simulate(bots, games=2, executor=pool).games == 2
