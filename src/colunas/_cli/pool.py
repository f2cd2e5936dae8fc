"""A process pool that can always be stopped, whatever its tasks are doing.

The standard pool and loky send all results through one pipe, and wait for ever if a worker is
killed while it writes there. Here each worker has a pipe of its own, which closes when it dies.
A thread hands each task to an idle worker, and waits for the answer.
"""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, Final, ParamSpec, TypeVar

from colunas._cli.signals import Stopped, hold_signals, stop_on_signals
from colunas._cli.streams import stdout_to_stderr
from colunas._model.errors import ArgumentError

P = ParamSpec("P")
T = TypeVar("T")

#: How long a worker has to tidy up, once it is told to stop, before it is killed.
_GRACE_SECONDS: Final = 2


class StoppablePool(Executor):
    """An exception that leaves its ``with`` block ends whatever is still running."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._workers: list[tuple[BaseProcess, Connection]] = []
        self._idle: SimpleQueue[tuple[BaseProcess, Connection]] = SimpleQueue()
        self._threads = ThreadPoolExecutor(jobs)
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # starting it later would let held signals in

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        # A new worker must not get a signal before it can handle it, and our threads never should.
        hold_signals(True)
        try:
            if len(self._workers) < self._jobs:
                self._start_worker()
            return self._threads.submit(self._ask, partial(fn, *args, **kwargs))
        finally:
            hold_signals(False)

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            if kind is None:
                self._dismiss()
            else:
                self._interrupt()
        finally:
            for process, _pipe in self._workers:
                process.kill()
            self._threads.shutdown(cancel_futures=True)
            for process, pipe in self._workers:
                process.join()
                pipe.close()

    def _start_worker(self) -> None:
        # Spawning works alike on every system, and is safe whatever threads have started.
        context: Any = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_work, args=(theirs,))
            process.start()
        self._workers.append((process, ours))
        self._idle.put((process, ours))

    def _ask(self, task: Callable[[], T]) -> T:
        process, pipe = worker = self._idle.get()
        try:
            pipe.send(task)
            # A program that a bot started can keep a dead worker's pipe open.
            while not pipe.poll(1):
                if not process.is_alive():
                    raise EOFError
            answer: T | BaseException = pipe.recv()
        except (EOFError, OSError):
            raise BrokenProcessPool("a worker process ended abruptly") from None
        finally:
            self._idle.put(worker)
        if isinstance(answer, BaseException):
            raise answer
        return answer

    def _dismiss(self) -> None:
        """All work is done, so a bot may take its time to save what it has learned."""
        for _process, pipe in self._workers:
            pipe.close()
        for process, _pipe in self._workers:
            while process.is_alive():
                process.join(1)  # on Windows, Ctrl-C cannot break into a wait

    def _interrupt(self) -> None:
        for process, _pipe in self._workers:
            process.terminate()
        deadline = time.monotonic() + _GRACE_SECONDS
        for process, _pipe in self._workers:
            process.join(max(0, deadline - time.monotonic()))


def _work(pipe: Connection) -> None:
    """The life of a worker: it runs tasks until its pipe closes or a signal comes."""
    _end_with_parent()
    stdout_to_stderr()
    # A bot finds what any program would: a free choice of start method, and standard input.
    multiprocessing.set_start_method(None, force=True)
    if sys.__stdin__ is not None:
        sys.stdin = open(0, closefd=False)  # noqa: SIM115
    # The terminal and the parent may both send a signal, and only the first one counts.
    with contextlib.suppress(Stopped, EOFError, OSError):
        stop_on_signals(insist=lambda: None)
        hold_signals(False)
        while True:
            pipe.send(_answer(pipe.recv()))
    hold_signals(True)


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
    """A parent that is killed tells nobody, and a busy worker would play on."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def wait() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
    if sys.platform == "linux":
        # A bot that is stuck in C can keep that thread from running, but not the kernel.
        with contextlib.suppress(ImportError):
            import ctypes

            set_parent_death_signal = 1
            ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)
