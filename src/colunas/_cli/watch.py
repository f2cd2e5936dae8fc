"""Watching the workers while the command waits for a result, so that it never waits in vain."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, Final

from colunas._model.errors import ColunasError
from colunas.simulation._runner import Supervised

_LOOK_SECONDS: Final = 1
#: How long a bot's failure waits for an earlier batch, in which a bot may fail first.
_PATIENCE_SECONDS: Final = 10


class Watched(Supervised):
    """Results are gathered in order, so one stuck task would hide every failure after it."""

    def wait(self, pending: Sequence[Future[Any]]) -> None:
        awaited, *later = pending
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            with suppress(TimeoutError):  # short waits also let Ctrl-C in on Windows
                awaited.exception(_LOOK_SECONDS)
                return
            self._look(awaited)
            # Asking for a result raises at once if its worker died.
            for batch in [task.result() for task in later if task.done()]:
                if batch.error and time.monotonic() > deadline:
                    raise batch.error

    def _look(self, awaited: Future[Any]) -> None:
        """A subclass can watch for more here, about once a second. An exception ends the wait."""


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
