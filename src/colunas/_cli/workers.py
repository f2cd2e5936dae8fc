"""The workers of ``colunas simulate``: processes of our own, or a Dask cluster.

The command's own process never imports a user's bot. So nothing that a bot prints can reach the
report, and no stuck bot can keep the command from stopping.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import connection
from typing import Any, Final, TypeVar

from colunas._cli.console import complain
from colunas._model.errors import ArgumentError, ColunasError, brief

if sys.platform == "win32":
    _Pipe, _set_inheritable = connection.PipeConnection, os.set_handle_inheritable
else:
    import fcntl
    import termios

    _Pipe, _set_inheritable = connection.Connection, os.set_inheritable

T = TypeVar("T")

#: No wait is longer, so that we notice lost workers, and Ctrl-C on Windows.
_LOOK_SECONDS: Final = 0.5
_CONNECT_SECONDS: Final = 10
#: A worker's program. Its arguments are the handles of its two pipes, and our ``sys.path``.
_WORKER: Final = f"import sys; sys.path[:] = sys.argv[3:]; import {__name__} as it; it.work()"


class _Task(Future[T]):
    """Whoever waits for the result attends to the workers meanwhile, so that needs no thread."""

    def __init__(self, attend: Callable[[Future[T]], None]) -> None:
        super().__init__()
        self._attend = attend

    def result(self, timeout: float | None = None) -> T:
        while not self.done():
            self._attend(self)
        return super().result()


class Processes(Executor):
    """Leaving its ``with`` block by an exception kills the workers; otherwise they exit in peace.

    The standard pool cannot do that. Its workers share one pipe, so it may wait for ever for one
    that was killed. And they do not exit as programs do, so a bot with a pool of its own hangs.
    """

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        #: Each worker by its pipe for tasks, with a second pipe that tells it when we are gone.
        self._workers: dict[Any, tuple[subprocess.Popen[bytes], object]] = {}
        self._busy: dict[Any, Future[Any]] = {}
        self._waiting: deque[tuple[Future[Any], Callable[[], Any]]] = deque()
        self._terminal = None
        if sys.platform != "win32" and os.isatty(0):
            self._terminal = termios.tcgetattr(0)

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if len(self._workers) < self._jobs:
            self._start_worker()
        task: Future[T] = _Task(self._attend)
        self._waiting.append((task, partial(fn, *args, **kwargs)))
        return task

    def _start_worker(self) -> None:
        (pipe, theirs), (lifeline, our_end) = connection.Pipe(), connection.Pipe(duplex=False)
        with theirs, lifeline:
            handles = theirs.fileno(), lifeline.fileno()
            for handle in handles:
                _set_inheritable(handle, True)
            process = subprocess.Popen(
                [sys.executable, "-u", "-c", _WORKER, *map(str, [*handles, *sys.path])],
                stdout=sys.__stderr__ or subprocess.DEVNULL,
                close_fds=False,
                start_new_session=True,  # Ctrl-C is for us, and a group can be killed as one
            )
            self._workers[pipe] = process, our_end

    def _attend(self, _awaited: Future[Any]) -> None:
        try:
            for pipe in self._workers:
                if self._waiting and pipe not in self._busy:
                    self._busy[pipe], call = self._waiting.popleft()
                    pipe.send(call)
            ready: list[Any] = connection.wait(self._busy, _LOOK_SECONDS)
            for pipe in ready:
                task, answer = self._busy.pop(pipe), pipe.recv()
                failed = isinstance(answer, BaseException)
                (task.set_exception if failed else task.set_result)(answer)
            # A process that a bot started can keep a dead worker's pipe open.
            if any(process.poll() is not None for process, _ in self._workers.values()):
                raise EOFError
        except (EOFError, OSError):
            raise ColunasError("a worker process ended abruptly") from None

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        try:
            if failure is None:
                for pipe in self._workers:
                    pipe.close()
                for process, _lifeline in self._workers.values():
                    while process.poll() is None:
                        with suppress(subprocess.TimeoutExpired):
                            process.wait(_LOOK_SECONDS)
        finally:
            for process, _lifeline in self._workers.values():
                if sys.platform != "win32":
                    with suppress(OSError):  # the group may be empty already
                        os.killpg(process.pid, signal.SIGKILL)
                process.kill()
                process.wait()
            # A worker that is killed at a debugger's prompt leaves the terminal without echo. Only
            # a command in the foreground may mend that.
            if sys.platform != "win32" and failure and self._terminal:
                with suppress(OSError, termios.error):  # the terminal may have hung up
                    if os.tcgetpgrp(0) == os.getpgrp():
                        termios.tcsetattr(0, termios.TCSANOW, self._terminal)


def work() -> None:
    """The life of a worker: it runs tasks until their pipe closes."""
    pipe, lifeline = [_Pipe(int(handle)) for handle in sys.argv[1:3]]
    del sys.argv[1:]
    _set_inheritable(pipe.fileno(), False)
    _end_with_parent(lifeline)
    with suppress(EOFError, OSError, KeyboardInterrupt):  # on Windows, Ctrl-C comes here too
        while True:
            call = pipe.recv()
            try:
                answer = call()
            except (ArgumentError, KeyboardInterrupt) as error:
                answer = error
            except Exception as error:  # it may hold things that cannot be pickled
                answer = ColunasError(f"a worker failed: {type(error).__name__}: {error}")
            pipe.send(answer)


def _end_with_parent(lifeline: Any) -> None:
    """A parent that is killed cannot tell us to stop, but its end of the lifeline closes."""

    def watch() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(1)

    if sys.platform == "linux":
        # A bot that is stuck in C keeps that thread from running. So the kernel is asked to kill
        # our whole group as soon as anything happens on the pipe.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor for a Dask cluster, and how many tasks it runs at once."""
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
    scheduler = f"the Dask scheduler at {brief(address)}"
    logging.disable()  # Dask logs a traceback for each failure that we report in a line
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise ArgumentError(f"cannot reach {scheduler}: {error}") from None
    with client:
        try:
            # Workers may still be joining, so there is always some work for them.
            yield _Cluster(client, scheduler), max(sum(client.nthreads().values()), 4)
        except Exception as error:  # a lost worker or scheduler can raise an error of any type
            if isinstance(error, ColunasError) or getattr(error, "filename", None):
                raise
            if isinstance(error, CancelledError) or client.status != "running":
                raise ColunasError(f"lost the connection to {scheduler}") from error
            raise ColunasError(f"a worker failed: {type(error).__name__}: {error}") from error


class _Cluster(Executor):
    """Says when the cluster has no workers, and stops waiting when its scheduler goes."""

    def __init__(self, client: Any, scheduler: str) -> None:
        self._executor: Executor = client.get_executor(pure=False)
        self._client, self._scheduler, self._had_workers = client, scheduler, True

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return _Task(partial(self._attend, self._executor.submit(fn, *args, **kwargs)))

    def _attend(self, remote: Future[T], awaited: Future[T]) -> None:
        with suppress(TimeoutError):
            remote.exception(_LOOK_SECONDS)
        if remote.done():
            awaited.set_result(remote.result())
            return
        # Dask would wait for ever for a result that it was fetching when the scheduler went.
        try:
            workers = self._client.nthreads()
        except Exception as error:
            raise CancelledError from error
        if self._client.status != "running":
            raise CancelledError
        if self._had_workers and not workers:
            complain(f"{self._scheduler} has no workers; waiting for one")
        self._had_workers = bool(workers)
