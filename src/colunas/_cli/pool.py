"""A process pool that can always be stopped, whatever its tasks are doing.

The standard pool and loky send all results through one pipe, and wait for ever if a worker is
killed while it writes there. Here each worker has a pipe of its own, which closes when it dies.
"""

import atexit
import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, Final, TypeVar

from colunas._cli.signals import Stopped, hold_signals, stop_on_signals
from colunas._cli.streams import stdout_to_stderr
from colunas._cli.watch import Watched
from colunas._model.errors import ArgumentError

T = TypeVar("T")

#: How long a task has to end, once it is told to stop, before its worker is killed.
_GRACE_SECONDS: Final = 2


class StoppablePool(Watched):
    """Leaving its ``with`` block ends whatever is still running."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._tasks: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._threads = ThreadPoolExecutor(jobs)
        #: The workers. Each one's key is the future of the `_feed` call that hands it tasks.
        self._workers: dict[Future[None], BaseProcess] = {}
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # starting it later would let held signals in

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if len(self._workers) < self._jobs:
            self._start_worker()
        future: Future[T] = Future()
        self._tasks.put((future, partial(fn, *args, **kwargs)))
        return future

    def __exit__(self, *_: object) -> None:
        try:
            for _each in range(self._jobs):
                self._tasks.put(None)
            for busy in wait(self._workers, 0.1).not_done:
                self._workers[busy].terminate()
            for stuck in wait(self._workers, _GRACE_SECONDS).not_done:
                self._workers[stuck].kill()
            # A bot that is not stuck may take its time to save what it has learned.
            for process in self._workers.values():
                while process.is_alive():
                    process.join(1)  # on Windows, Ctrl-C cannot break into a wait
        finally:
            for process in self._workers.values():
                process.kill()
            self._threads.shutdown()

    def _start_worker(self) -> None:
        # Spawning works alike on every system, and is safe whatever threads have started.
        context: Any = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs,))
        # A new worker must not get a signal before it can handle it, and our threads never should.
        hold_signals(True)
        try:
            process.start()
            self._workers[self._threads.submit(self._feed, process, ours)] = process
        finally:
            theirs.close()
            hold_signals(False)

    def _feed(self, process: BaseProcess, pipe: Connection) -> None:
        with pipe:
            for future, task in iter(self._tasks.get, None):
                if future.set_running_or_notify_cancel():
                    answer = _ask(process, pipe, task)
                    failed = isinstance(answer, BaseException)
                    (future.set_exception if failed else future.set_result)(answer)


def _ask(process: BaseProcess, pipe: Connection, task: Callable[[], object]) -> Any:
    try:
        pipe.send(task)
        # A program that a bot started can keep a dead worker's pipe open.
        while not pipe.poll(1):
            if not process.is_alive():
                raise EOFError
        return pipe.recv()
    except (EOFError, OSError):
        return BrokenProcessPool("a worker process ended abruptly")
    except Exception as error:
        return error


def _work(pipe: Connection) -> None:
    """The life of a worker: it runs tasks until its pipe closes or a signal comes."""
    _end_with_parent()
    stdout_to_stderr()
    # Like any program, a bot may choose its own start method and read standard input.
    multiprocessing.set_start_method(None, force=True)
    if (given := sys.__stdin__) is not None:
        sys.stdin = open(0, encoding=given.encoding, errors=given.errors, closefd=False)  # noqa: SIM115
    # The terminal and the parent may both send a signal, and only the first one counts.
    with pipe, contextlib.suppress(Stopped, EOFError, OSError):
        stop_on_signals(insist=lambda: None)
        hold_signals(False)
        while True:
            pipe.send(_answer(pipe.recv()))
    hold_signals(True)
    # End as any program does. Otherwise multiprocessing would first wait for the processes that
    # a bot started, and only then run the code that tells them to stop.
    threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()


def _answer(task: Callable[[], object]) -> object:
    """The result, or a new exception: the original may hold things that cannot be pickled."""
    try:
        return task()
    except Stopped:
        raise
    except KeyboardInterrupt:
        return KeyboardInterrupt()
    except ArgumentError as error:
        return ArgumentError(str(error))
    except Exception as error:
        return BrokenProcessPool(f"{type(error).__name__}: {error}")


def _end_with_parent() -> None:
    """End this worker when its parent dies. A parent that is killed cannot tell it to stop."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    if sys.platform == "linux":
        # A bot that is stuck in C can keep that thread from running, but not the kernel.
        with contextlib.suppress(ImportError):
            import ctypes

            set_parent_death_signal = 1
            ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)
