"""The executors behind ``--jobs`` and ``--scheduler``."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, Final

from colunas._cli.watch import WatchedCluster
from colunas._model.errors import ArgumentError, ColunasError
from colunas._model.text import brief

#: An executor, and how many tasks it runs at once.
Workers = tuple[Executor | None, int]

_CONNECT_SECONDS: Final = 10


def workers(
    jobs: int | None, scheduler: str | None, warn: Callable[[str], None]
) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        return _cluster(scheduler, warn)
    return nullcontext((None, 1)) if jobs is None or jobs == 1 else _processes(jobs)


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    from colunas._cli.pool import StoppablePool

    with _in_one_line("the process pool failed"), StoppablePool(jobs) as pool:
        yield pool, jobs


@contextmanager
def _cluster(address: str, warn: Callable[[str], None]) -> Iterator[Workers]:
    if not address.strip():  # Dask would start a cluster of its own
        raise ArgumentError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        import distributed
    except ImportError:
        raise ArgumentError('--scheduler needs the extra "dask": pip install ".[dask]"') from None

    class Client(distributed.Client):
        def __del__(self) -> None:
            """Dask's own hangs for a client that failed to start, and we close any other."""

    connect: Any = Client  # its methods have no annotations
    # Dask logs a traceback for each failure that we report, and for tasks that we cancel.
    for name in ("distributed", "tornado", "concurrent.futures"):
        for each in list(logging.root.manager.loggerDict):
            if each.startswith(f"{name}."):  # Dask gives some a level of their own
                logging.getLogger(each).setLevel(logging.NOTSET)
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise ArgumentError(f"cannot reach a Dask scheduler at {brief(address)}: {error}") from None
    scheduler = f"the scheduler at {brief(address)}"
    idle = f"{scheduler} has no workers; waiting for one"
    with _in_one_line("the Dask cluster failed"), client:
        try:
            # Workers may still be joining, so there is always some work for them.
            slots = max(sum(client.nthreads().values()), 4)
            with WatchedCluster(client, lambda: warn(idle)) as executor:
                yield executor, slots
        except Exception as error:
            # Dask cancels all tasks when the connection goes, and then refuses new ones.
            lost = isinstance(error, CancelledError) or client.status != "running"
            if not lost or _explains_itself(error):
                raise
            raise ColunasError(f"lost the connection to {scheduler}") from error


def _explains_itself(error: Exception) -> bool:
    return isinstance(error, ColunasError) or bool(getattr(error, "filename", None))


@contextmanager
def _in_one_line(what: str) -> Iterator[None]:
    """A dead worker or a bot that cannot be sent can raise an error of any type."""
    try:
        yield
    except Exception as error:
        if _explains_itself(error):
            raise
        raise ColunasError(f"{what}: {type(error).__name__}: {error}") from error
