"""Watching a Dask cluster, so that the command line never waits in silence."""

import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, Final, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_SECONDS: Final = 2


class WatchedCluster(Executor):
    """Calls `when_idle` whenever the cluster is left without workers.

    If the scheduler goes, all tasks are cancelled. Dask's own executor would wait for ever for
    one whose result it was fetching.
    """

    def __init__(self, client: Any, when_idle: Callable[[], None]) -> None:
        self._client, self._when_idle = client, when_idle
        self._executor: Executor = client.get_executor(pure=False)
        self._open: list[Future[Any]] = []
        self._done = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future = self._executor.submit(fn, *args, **kwargs)
        # A new list, since the other thread may be reading the old one.
        self._open = [*[each for each in self._open if not each.done()], future]
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._done.set()

    def _watch(self) -> None:
        before = None
        while not self._done.wait(_SECONDS):
            workers = self._count_workers()
            if workers is None:
                for future in self._open:
                    future.cancel()
            elif workers == 0 != before and not self._done.is_set():
                self._when_idle()
            before = workers

    def _count_workers(self) -> int | None:
        """None if the scheduler cannot be reached."""
        try:
            return len(self._client.nthreads()) if self._client.status == "running" else None
        except Exception:
            return None
