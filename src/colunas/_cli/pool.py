"""A process pool that stops at once and without tracebacks, for the command line."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

from colunas.simulation._interrupts import HANGUP, heeded

P = ParamSpec("P")
T = TypeVar("T")

# In a worker. Killing one could cut a result short, and the pool would wait for the rest for
# ever; so SIGINT ends only the task that is running, and refuses all later ones.
_working = False
_stopped = False


class StoppablePool(ProcessPoolExecutor):
    """Leaving its ``with`` block abandons whatever is still running."""

    def __init__(self, jobs: int) -> None:
        self._strangers = set(multiprocessing.active_children())
        # Spawning works alike on every system, and is safe whatever threads a bot has started.
        context = multiprocessing.get_context("spawn")
        with _masked():  # Python's resource tracker starts here, and must survive a hang-up
            super().__init__(jobs, context, initializer=_start_worker)

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        # Workers start here, and inherit the mask: Ctrl-C must wait until they can take it.
        with _masked():
            return super().submit(_run, fn, *args, **kwargs)

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is not None:
            for worker in set(multiprocessing.active_children()) - self._strangers:
                with contextlib.suppress(OSError):
                    assert worker.pid is not None
                    os.kill(worker.pid, signal.SIGINT)
        self.shutdown(cancel_futures=True)


@contextlib.contextmanager
def _masked() -> Iterator[None]:
    _mask_interrupt(blocked=True)
    try:
        yield
    finally:
        _mask_interrupt(blocked=False)


def _mask_interrupt(*, blocked: bool) -> None:
    if sys.platform != "win32":
        how = signal.SIG_BLOCK if blocked else signal.SIG_UNBLOCK
        signal.pthread_sigmask(how, [signal.SIGINT, *HANGUP])


def _start_worker() -> None:
    sys.stdout = sys.stderr  # what a bot prints must not mix with the report
    for number in signal.SIGINT, *heeded(*HANGUP):
        signal.signal(number, _stop)
    # The thread inherits the mask, so that signals go to the one that plays.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _mask_interrupt(blocked=False)


def _end_with_parent() -> None:
    """A parent that is killed tells nobody, and its workers would wait for ever."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _stop(_number: int, _frame: object) -> None:
    global _stopped
    _stopped = True
    if _working:
        raise KeyboardInterrupt


def _run(task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    global _working
    try:
        _working = True
        if _stopped:
            raise KeyboardInterrupt
        return task(*args, **kwargs)
    finally:
        _working = False
