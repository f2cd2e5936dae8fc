"""The result is the same wherever the games are played, and work in flight is bounded."""

import io
import multiprocessing
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from colunas import Rules
from colunas.bots import GreedyBot, RandomBot
from colunas.simulation import BotError, simulate
from tests.simulation.players import Raiser
from tests.support import ROOT


def run(**options):
    file = io.StringIO()
    rules = Rules(crazy_odds=True)
    report = simulate([GreedyBot, RandomBot], games=23, seed=1, rules=rules, logs=file, **options)
    return report, file.getvalue()


def fail(**options):
    file, reports = io.StringIO(), []
    with pytest.raises(BotError) as caught:
        simulate(
            [Raiser, RandomBot], games=99, seed=1, logs=file, progress=reports.append, **options
        )
    return caught.value, reports[-1], file.getvalue()


@pytest.fixture(scope="module")
def expected():
    return run()


@pytest.mark.parametrize("batch_size", [None, 5, 100])
def test_threads_and_batches_change_nothing(expected, batch_size):
    with ThreadPoolExecutor(3) as threads:
        assert run(executor=threads, batch_size=batch_size) == expected
        assert fail(executor=threads, batch_size=batch_size) == fail()
    assert run(batch_size=batch_size) == expected


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_processes_change_nothing(expected, method, monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        assert fail(executor=pool) == fail()
        assert run(executor=pool) == expected  # it is still open


class Lazy(Executor):
    """Runs a task only when its result is asked for."""

    def __init__(self):
        self.futures, self.most = [], 0

    def submit(self, task, *arguments):
        future = Future()

        def result():
            future.set_result(task(*arguments))
            return Future.result(future)

        future.result = result
        self.futures.append(future)
        self.most = max(self.most, sum(not each.done() for each in self.futures))
        return future


class Losing(Lazy):
    """Fails some tasks as Dask does when it loses a worker whose result it has just fetched."""

    def __init__(self, lost):
        super().__init__()
        self.lost = lost

    def submit(self, task):
        def unpack():
            _kind, _error, _traceback = task()

        return super().submit(unpack if len(self.futures) in self.lost else task)


def test_a_batch_that_is_lost_with_its_worker_is_played_again(expected):
    executor = Losing({0, 3, 4, 14})  # the fourth task is the first one again
    assert run(executor=executor, batch_size=2, max_pending=3) == expected
    assert len(executor.futures) == 12 + 4


def test_a_batch_that_always_fails_ends_the_run():
    with pytest.raises(TypeError):
        run(executor=Losing(range(99)))


def test_work_in_flight_is_bounded(expected):
    executor = Lazy()
    assert run(executor=executor, batch_size=2, max_pending=3) == expected
    assert (executor.most, len(executor.futures)) == (3, 12)


def test_batches_grow_when_games_are_quick():
    executor = Lazy()
    simulate([RandomBot, RandomBot], games=200, seed=1, executor=executor, max_pending=2)
    assert len(executor.futures) < 100


def test_a_huge_run_starts_at_once_and_cancels_what_is_pending_when_it_stops():
    executor = Lazy()
    with pytest.raises(BotError):
        simulate([Raiser, RandomBot], games=10**15, seed=1, executor=executor, max_pending=4)
    assert all(future.done() for future in executor.futures)
    assert sum(future.cancelled() for future in executor.futures) == 3


def test_a_run_with_logs_works_off_the_main_thread(expected):
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(run).result() == expected
