"""The workers of ``colunas simulate``: processes of our own, or a Dask cluster.

No bot ever plays in the command's own process. So nothing that a bot prints can reach the
report, and no stuck bot can keep the command from stopping.
"""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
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

#: These all mean Ctrl-C. Windows has no SIGHUP.
_STOPS: Final = [each for each in signal.Signals if each.name in {"SIGINT", "SIGTERM", "SIGHUP"}]
#: Wrappers such as ``timeout`` signal both the command and its group. That is one request.
_ECHO_SECONDS: Final = 0.25
#: No wait is longer, so that we notice signals and lost workers.
_LOOK_SECONDS: Final = 0.1
_CONNECT_SECONDS: Final = 10
#: A worker's program. Its arguments are the handles of its two pipes, and our ``sys.path``.
_WORKER: Final = f"import sys; sys.path[:] = sys.argv[3:]; import {__name__} as it; it.work()"

#: When each signal to stop came.
_signals: Final[list[float]] = []


def start(jobs: int, scheduler: str | None) -> AbstractContextManager["_Processes | _Cluster"]:
    return _Processes(jobs) if scheduler is None else _cluster(scheduler)


@contextmanager
def stoppable() -> Iterator[None]:
    """In this block, a signal to stop raises KeyboardInterrupt only where we wait for workers.

    So it cannot cut a log's line or the report. A second one breaks in, in case a write hangs.
    """

    def handle(_number: int, _frame: object) -> None:
        _signals.append(time.monotonic())
        if _signals[-1] > _signals[0] + _ECHO_SECONDS:
            raise KeyboardInterrupt

    _signals.clear()
    with ExitStack() as stack:
        stack.callback(_stop_if_asked)
        for number in _STOPS:
            if signal.getsignal(number) != signal.SIG_IGN:  # as SIGHUP is under nohup
                stack.callback(signal.signal, number, signal.signal(number, handle))
        yield


def _stop_if_asked() -> None:
    if _signals:
        raise KeyboardInterrupt


class _Task(Future[T]):
    """Whoever waits for the result attends to the workers meanwhile, so that needs no thread."""

    def __init__(self, attend: Callable[[Future[T]], None]) -> None:
        super().__init__()
        self._attend = attend

    def result(self, timeout: float | None = None) -> T:
        while not self.done():
            _stop_if_asked()
            self._attend(self)
        return super().result()


class _Processes(Executor):
    """``shutdown`` lets the workers exit in peace, and leaving the ``with`` block kills the rest.

    The standard pool cannot do that. Its workers share one pipe, so it may wait for ever for one
    that was killed. And they do not exit as programs do, so a bot with a pool of its own hangs.
    """

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        #: Each worker by its pipe for tasks, with a second pipe that tells it when we are gone.
        self._workers: dict[Any, tuple[subprocess.Popen[bytes], object]] = {}
        self._busy: dict[Any, Future[Any]] = {}
        self._waiting: deque[tuple[Future[Any], Callable[[], Any]]] = deque()
        self._terminal = termios.tcgetattr(0) if sys.platform != "win32" and os.isatty(0) else None

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if len(self._workers) < self.jobs:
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
            flags = subprocess._args_from_interpreter_flags()  # type: ignore[attr-defined]
            process = subprocess.Popen(
                [sys.executable, *flags, "-u", "-c", _WORKER, *map(str, [*handles, *sys.path])],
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

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for pipe in self._workers:
            pipe.close()
        while any(process.poll() is None for process, _ in self._workers.values()):
            _stop_if_asked()
            time.sleep(_LOOK_SECONDS / 10)

    def __exit__(self, *_: object) -> None:
        for process, _lifeline in self._workers.values():
            if sys.platform != "win32":
                with suppress(OSError):  # the group may be empty already
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
        # A worker that is killed at a debugger's prompt leaves the terminal without echo. Only a
        # command in the foreground may mend that.
        if sys.platform != "win32" and self._terminal and self._busy:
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

    def watch(seconds: float | None) -> None:
        if connection.wait([lifeline], seconds):
            os._exit(1)

    if sys.platform == "linux":
        # A bot that is stuck in C keeps any thread from running. So the kernel is asked to kill
        # our whole group as soon as anything happens on the pipe.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
        watch(0)  # it may have happened already
    else:
        threading.Thread(target=watch, args=[None], daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator["_Cluster"]:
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
    try:
        yield _Cluster(client, scheduler)
    except Exception as error:  # a lost worker or scheduler can raise an error of any type
        if isinstance(error, ColunasError | BrokenPipeError) or getattr(error, "filename", None):
            raise
        if isinstance(error, CancelledError) or client.status != "running":
            raise ColunasError(f"lost the connection to {scheduler}") from error
        raise ColunasError(f"a worker failed: {type(error).__name__}: {error}") from error
    finally:
        with suppress(Exception):  # without a scheduler, even this may fail
            client.close()


class _Cluster(Executor):
    """Says when the cluster has no workers, and stops waiting when its scheduler goes."""

    def __init__(self, client: Any, scheduler: str) -> None:
        self._executor: Executor = client.get_executor(pure=False)
        self._client, self._scheduler, self._had_workers = client, scheduler, True
        # Workers may still be joining, so there is always some work for them.
        self.jobs: int = max(self._threads(), 4)

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return _Task(partial(self._attend, self._executor.submit(fn, *args, **kwargs)))

    def _attend(self, remote: Future[T], awaited: Future[T]) -> None:
        with suppress(TimeoutError):
            remote.exception(_LOOK_SECONDS)
        if remote.done():
            awaited.set_result(remote.result())
            return
        had_workers, self._had_workers = self._had_workers, bool(self._threads())
        if had_workers and not self._had_workers:
            complain(f"{self._scheduler} has no workers; waiting for one")

    def _threads(self) -> int:
        # Dask would wait for ever for a result that it was fetching when the scheduler went.
        with suppress(Exception):
            if self._client.status == "running":
                return sum(self._client.nthreads().values())
        raise CancelledError
