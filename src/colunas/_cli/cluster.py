"""The Dask cluster behind ``--scheduler``."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from typing import Any, Final, TypeVar

from colunas._cli.console import complain
from colunas._cli.watch import Watched, explains_itself, in_one_line
from colunas._model.errors import ArgumentError, ColunasError, brief

T = TypeVar("T")

_CONNECT_SECONDS: Final = 10


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor for the cluster, and how many tasks it runs at once."""
    if not address.strip():  # Dask would start a cluster of its own
        raise ArgumentError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        import distributed
    except ImportError:
        raise ArgumentError('--scheduler needs the extra "dask": pip install ".[dask]"') from None

    class Client(distributed.Client):
        def __del__(self) -> None:
            """Do nothing. Dask's own hangs if the client failed to start; we close any other."""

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
    with in_one_line("the Dask cluster failed"), client:
        try:
            # Workers may still be joining, so there is always some work for them.
            slots = max(sum(client.nthreads().values()), 4)
            yield WatchedCluster(client, scheduler), slots
        except Exception as error:
            # Dask cancels all tasks when the connection goes, and then refuses new ones.
            lost = isinstance(error, CancelledError) or client.status != "running"
            if not lost or explains_itself(error):
                raise
            raise ColunasError(f"lost the connection to {scheduler}") from error


class WatchedCluster(Watched):
    """Says when the cluster has no workers, and stops waiting when its scheduler goes."""

    def __init__(self, client: Any, scheduler: str) -> None:
        self._executor: Executor = client.get_executor(pure=False)
        self._client, self._scheduler = client, scheduler
        #: The task that we were waiting for at the last look, if there were no workers then.
        self._stranded: Future[Any] | None = None

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return self._executor.submit(fn, *args, **kwargs)

    def _look(self, awaited: Future[Any]) -> None:
        # Dask's own executor would wait for ever for a task whose result it was fetching.
        if self._client.status != "running":
            raise CancelledError
        try:
            workers = self._client.nthreads()
        except Exception as error:
            raise CancelledError from error
        if not workers and self._stranded is not awaited:
            complain(f"{self._scheduler} has no workers; waiting for one")
        self._stranded = None if workers else awaited
