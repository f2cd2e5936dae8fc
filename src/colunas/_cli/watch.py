"""Watching the workers while the command waits for a result, so that it never waits in vain."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, Final, ParamSpec, TypeVar

from colunas._model.errors import ColunasError
from colunas.simulation._batches import Batch

P = ParamSpec("P")
T = TypeVar("T")

_LOOK_SECONDS: Final = 1
#: How long a bot's failure waits for an earlier batch, in which a bot may fail first.
_PATIENCE_SECONDS: Final = 10


class Watched(Executor):
    """Results are gathered in order, so one stuck task would hide every failure after it.

    A subclass can watch for more, by overriding `_look`.
    """

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        #: The tasks whose results have not been asked for, in order.
        self._tasks: dict[Future[Any], None] = {}

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        task = self._executor.submit(fn, *args, **kwargs)
        self._tasks[task] = None
        return _Ticket(task, self._wait_for)

    def _wait_for(self, task: Future[Any]) -> None:
        del self._tasks[task]
        deadline = time.monotonic() + _PATIENCE_SECONDS
        # Short waits also let Ctrl-C in on Windows.
        while not _ends_soon(task):
            self._look(task)
            # Asking for a result raises at once if its worker died.
            for later in [each.result() for each in self._tasks if each.done()]:
                if isinstance(later, Batch) and later.error and time.monotonic() > deadline:
                    raise later.error

    def _look(self, awaited: Future[Any]) -> None:
        """This is called about once a second during a wait. An exception ends the wait."""


def _ends_soon(task: Future[Any]) -> bool:
    try:
        task.exception(_LOOK_SECONDS)
    except TimeoutError:
        return False
    return True


class _Ticket(Future[T]):
    """Stands for a task, as far as a simulation uses one."""

    def __init__(self, task: Future[T], wait_for: Callable[[Future[T]], None]) -> None:
        super().__init__()
        self._task, self._wait_for = task, wait_for

    def result(self, timeout: float | None = None) -> T:
        self._wait_for(self._task)
        return self._task.result()

    def cancel(self) -> bool:
        return self._task.cancel()


def explains_itself(error: Exception) -> bool:
    return isinstance(error, ColunasError) or bool(getattr(error, "filename", None))


@contextmanager
def in_one_line(what: str) -> Iterator[None]:
    """A dead worker or a bot that cannot be sent can raise an error of any type."""
    try:
        yield
    except Exception as error:
        if explains_itself(error):
            raise
        raise ColunasError(f"{what}: {type(error).__name__}: {error}") from error
