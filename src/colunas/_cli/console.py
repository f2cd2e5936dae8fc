"""What the commands share: exit codes, complaints and progress."""

import contextlib
import os
import sys
import time
from typing import Final, TextIO

from colunas._model.errors import printable

OK: Final = 0
INVALID: Final = 1
UNREADABLE: Final = 2


def complain(message: str) -> None:
    try:
        print(f"colunas: {printable(message)}", file=sys.stderr)
    except OSError:  # the exit code must still say what went wrong
        drop(sys.stderr)


def drop(stream: TextIO) -> None:
    """Point a failed stream at the null device, so that Python's flush at exit cannot fail too."""
    with contextlib.suppress(OSError, AttributeError):
        target = stream.fileno()
        os.dup2(os.open(os.devnull, os.O_WRONLY), target)


class Progress:
    """A count on a terminal's standard error, once a run has taken a moment."""

    _INTERVAL: Final = 0.5

    def __init__(self) -> None:
        self._enabled = sys.stderr is not None and sys.stderr.isatty()
        self._due = time.monotonic() + self._INTERVAL
        self._width = 0

    def show(self, logs: int) -> None:
        if self._enabled and time.monotonic() >= self._due:
            self._due = time.monotonic() + self._INTERVAL
            line = f"{logs:,} logs checked..."
            self._width = len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0
