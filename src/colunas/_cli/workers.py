"""Choosing where the games are played.

The command's own process never calls a user's bot. A bot that is stuck in C, or that catches
every exception, could not be stopped there, and the report would be lost with it.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from attrs import frozen

from colunas._cli.bot_names import ImportedLater, import_bot, our_bot
from colunas._cli.cluster import cluster
from colunas._cli.streams import stdout_to_stderr
from colunas._cli.watch import Watched, in_one_line
from colunas.bots import Bot


@frozen
class Workers:
    """The arguments of ``simulate`` that say who plays, and where."""

    bots: list[Callable[..., Bot]]
    executor: Executor | None = None
    max_pending: int = 1
    batch_size: int | None = None


@contextmanager
def workers(names: list[str], jobs: int, scheduler: str | None) -> Iterator[Workers]:
    """Find the bots and start the workers, or raise ArgumentError."""
    ours = {name: bot for name in names if (bot := our_bot(name))}
    if scheduler is not None:
        with stdout_to_stderr():
            bots = [ours.get(name) or import_bot(name).build for name in names]
        with cluster(scheduler) as (executor, slots):
            yield Workers(bots, executor, 4 * slots)
    elif jobs == 1 and ours.keys() == set(names):
        yield Workers([ours[name] for name in names])
    else:
        from colunas._cli.pool import StoppablePool  # Pyodide cannot import it

        with in_one_line("the process pool failed"), StoppablePool(jobs) as pool:
            executor = Watched(pool)
            bots = [
                ours.get(name) or executor.submit(ImportedLater, name, jobs > 1).result()
                for name in names
            ]
            if jobs > 1:
                yield Workers(bots, executor, 4 * jobs)
            else:  # one game at a time, so that stopping loses no finished game
                yield Workers(bots, executor, max_pending=1, batch_size=1)
