"""Handing out batches of games, and gathering them in order."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from typing import Any, Final, SupportsIndex, TextIO, TypeVar

from attrs import asdict, frozen

import colunas
from colunas import ArgumentError, PlayEffect, Rules, new_game
from colunas._engine.chance import first_rng
from colunas._model.coerce import MAX_INTEGER, to_instance, to_integer
from colunas._model.errors import brief
from colunas._model.rules import DEFAULT_RULES, to_rules
from colunas._statistics import DEFAULT_MAX_MOVES, SimulationReport, to_max_moves
from colunas.bots import Bot
from colunas.simulation._games import BotError, derive, play, to_log
from colunas.simulation._makers import Maker, check_sendable, to_makers
from colunas.simulation._tally import Outcome, Tally, length

T = TypeVar("T")

#: Long enough to hide the cost of a task, and short enough that Ctrl-C loses little.
_BATCH_SECONDS: Final = 0.25
_LARGEST_BATCH: Final = 250
_RETRIES: Final = 3


@frozen(kw_only=True, repr=False)
class Plan:
    makers: tuple[Maker, ...]
    games: int
    seed: str
    rules: Rules
    max_moves: int
    logged: bool


@frozen(repr=False)
class Batch:
    """The games of a range, up to the first in which a bot failed."""

    #: Each game's outcome and its line for the logs, which is empty if no logs are kept.
    games: list[tuple[Outcome, str]]
    error: BotError | None
    seconds: float

    def __reduce__(self) -> tuple[Any, ...]:
        # The error travels as plain values. Once Dask is imported, pickling an exception also
        # pickles its cause, and a bot's own exception may hold a lock or an open file.
        return _received, (self.games, self.error and asdict(self.error), self.seconds)


def _received(
    games: list[tuple[Outcome, str]], error: dict[str, Any] | None, seconds: float
) -> Batch:
    return Batch(games, BotError(**error) if error else None, seconds)


def simulate(
    bots: Iterable[Callable[..., Bot]],
    *,
    games: SupportsIndex,
    seed: str | SupportsIndex | None = None,
    rules: Rules = DEFAULT_RULES,
    max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
    executor: Executor | None = None,
    batch_size: SupportsIndex | None = None,
    max_pending: SupportsIndex | None = None,
    logs: TextIO | None = None,
    progress: Callable[[SimulationReport], object] | None = None,
) -> SimulationReport:
    """Play many games between two bots, which take turns to start, and report on them.

    The same seed gives the same report and the same logs whatever the executor and the
    batches, as long as the bots are repeatable. Memory does not grow with the number of games.
    It sets no signal handler, and changes nothing else in your process.

    :param bots: players 0 and 1: each a bot's class, or any callable that returns a bot. It is
        called for every game, with a whole number as ``seed=`` if it takes one, so a
        ``functools.partial`` may not set ``seed``.
    :param games: how many games to play.
    :param seed: as in :func:`~colunas.new_game`; the report names it. **A guessable seed gives
        every deck away**, which matters if you do not trust the bots.
    :param rules: the expansion and the house rules.
    :param max_moves: a game still open after this many moves is counted as unfinished.
    :param executor: where to play; it is left open. Without one, games are played in this process.
    :param batch_size: how many games one task plays. Without one, a task takes about a quarter of a
        second.
    :param max_pending: the most tasks submitted and not yet gathered. The default is four for
        each core of this machine; raise it for a cluster.
    :param logs: an open text file, which gets one log a line, in the order of the games. It
        is flushed after each line.
    :param progress: called with the report so far, before the first batch and after each.
        If the run stops early, the last report counts the games that the logs hold, unless Ctrl-C
        comes while they are written.
    :raises BotError: for the first game in which a bot raises or plays illegally.
    :raises ArgumentError: for a bad argument, before any game is played.

    >>> from colunas.bots import GreedyBot, RandomBot
    >>> from colunas.simulation import simulate
    >>> report = simulate([GreedyBot, RandomBot], games=20, seed="demo")  # a guessable seed
    >>> report.games, report.bots[0].wins.low > 0.5
    (20, True)
    """
    plan = Plan(
        makers=to_makers(bots),
        games=to_integer(games, "the number of games", 1, MAX_INTEGER),
        seed=first_rng(seed).seed,
        rules=to_rules(rules),
        max_moves=to_max_moves(max_moves),
        logged=logs is not None,
    )
    size = None if batch_size is None else to_integer(batch_size, "batch_size", 1)
    if max_pending is None:
        max_pending = 4 * (os.cpu_count() or 1)
    window = to_integer(max_pending, "max_pending", 1)
    to_instance(executor, Executor | None, "a concurrent.futures.Executor")
    check_sendable(plan.makers, executor)
    try:
        if logs is not None:  # a wrapper such as a temporary file hides its mode, so try it
            logs.write("")
            logs.flush()
    except (AttributeError, TypeError, ValueError):
        raise ArgumentError(f"logs is a text file open for writing, not {brief(logs)}") from None
    if progress is not None and not callable(progress):
        raise ArgumentError(f"progress is a function that takes a report, not {brief(progress)}")

    tally = Tally()

    def tell() -> None:
        if progress is not None:
            progress(_report(plan, tally))

    tell()
    if executor is None:
        size = size or 1
        batches = (play_batch(plan, first, size) for first in range(0, plan.games, size))
    else:
        batches = _on(executor, plan, size, window)
    with closing(batches):
        for batch in batches:
            try:
                for game, line in batch.games:
                    if logs is not None:
                        logs.write(line)
                        logs.flush()
                    tally.count(game)
            finally:  # if a write fails, the games before it are in the logs
                tell()
            if batch.error is not None:
                raise batch.error
    return _report(plan, tally)


def _on(
    executor: Executor, plan: Plan, size: int | None, window: int
) -> Generator[Batch, None, None]:
    pending: deque[tuple[Future[Batch], Callable[[], Batch]]] = deque()
    submitted, played, seconds = 0, 0, 0.0
    try:
        while pending or submitted < plan.games:
            while submitted < plan.games and len(pending) < window:
                paced = int(_BATCH_SECONDS * played / seconds) if seconds else 1
                # Batches shrink towards the end, so that the workers finish together.
                most = min(_LARGEST_BATCH, (plan.games - submitted) // window)
                count = size or max(1, min(paced, most))
                task = partial(play_batch, plan, submitted, count)
                pending.append((executor.submit(task), task))
                submitted += count
            batch = result(executor, *pending[0])
            pending.popleft()
            played, seconds = played + len(batch.games), seconds + batch.seconds
            yield batch
    finally:
        for future, _ in pending:
            future.cancel()


def result(executor: Executor, future: Future[T], task: Callable[[], T]) -> T:
    """The result of a submitted task, which must be safe to run again.

    If Dask loses a worker just after fetching a result from it, it takes that result for an
    exception, and raises TypeError as it unpacks it.
    """
    for _ in range(_RETRIES):
        try:
            return future.result()
        except TypeError as error:
            if type(error) is not TypeError:  # an ArgumentError is one too
                raise
        future = executor.submit(task)
    return future.result()


def _report(plan: Plan, tally: Tally) -> SimulationReport:
    return SimulationReport(
        seed=plan.seed,
        rules=plan.rules,
        max_moves=plan.max_moves,
        games_planned=plan.games,
        games=tally.games,
        bots=tuple(tally.score(player, maker.name) for player, maker in enumerate(plan.makers)),
        wins_first=tally.share((0, 0), (1, 1)),
        wins_second=tally.share((0, 1), (1, 0)),
        unfinished=tally.share((0, None), (1, None)),
        moves=length(tally.moves),
        turns=length(tally.turns),
        effects=tally.effects(),
    )


def play_batch(plan: Plan, first: int, count: int) -> Batch:
    began = time.perf_counter()
    games, failure = [], None
    for number in range(first, min(first + count, plan.games)):
        # Each game has a deal of its own, since the intervals assume independent games.
        seed = derive(plan.seed, f"game {number}")[:16].hex()
        start = new_game(seed, rules=plan.rules, first_player=number % 2)
        try:
            actions, end = play(plan.makers, start, plan.max_moves)
        except BotError as error:
            failure = error
            break
        # The JSON layer loads on first use, which spares the workers of a run without logs.
        line = colunas.dumps(to_log(plan.makers, start, actions, end)) + "\n" if plan.logged else ""
        effects = [action.effect for action in actions if type(action) is PlayEffect]
        games.append((Outcome(start.active, end.winner, len(actions), end.turn, effects), line))
    return Batch(games, failure, time.perf_counter() - began)
