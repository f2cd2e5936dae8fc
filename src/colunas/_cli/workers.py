"""Choosing where the games are played.

The command's own process never calls a user's bot. A bot that is stuck in C, or that catches
every exception, could not be stopped there, and the report would be lost with it.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager

from attrs import frozen

from colunas._cli.bot_names import ImportedLater, import_bot, our_bot
from colunas._cli.cluster import cluster
from colunas._cli.streams import stdout_to_stderr
from colunas._cli.watch import in_one_line
from colunas.bots import Bot


@frozen
class Workers:
    """The arguments of ``simulate`` that say who plays, and where."""

    bots: list[Callable[..., Bot]]
    executor: Executor | None = None
    max_pending: int = 1
    batch_size: int | None = None


@contextmanager
def workers(
    names: list[str], jobs: int, scheduler: str | None, afterwards: ExitStack
) -> Iterator[Workers]:
    """Find the bots and start the workers, or raise ArgumentError.

    Our own processes end when `afterwards` closes, so that the report need not wait for them.
    """
    found = {name: bot for name in names if (bot := our_bot(name))}
    if scheduler is not None:
        with stdout_to_stderr():
            bots = [found.get(name) or import_bot(name).build for name in names]
        with cluster(scheduler) as (executor, slots):
            yield Workers(bots, executor, 4 * slots)
    elif jobs == 1 and found.keys() == set(names):
        yield Workers([found[name] for name in names])
    else:
        from colunas._cli.pool import StoppablePool  # Pyodide cannot import it

        with in_one_line("the process pool failed"):
            executor = afterwards.enter_context(StoppablePool(jobs))
            for name in names:
                if name not in found:
                    importing = executor.submit(ImportedLater, name, jobs > 1)
                    executor.wait([importing])
                    found[name] = importing.result()
            bots = [found[name] for name in names]
            if jobs > 1:
                yield Workers(bots, executor, 4 * jobs)
            else:  # one game at a time, so that stopping loses no finished game
                yield Workers(bots, executor, max_pending=1, batch_size=1)
