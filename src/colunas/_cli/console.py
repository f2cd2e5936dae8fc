"""What the commands share: exit codes, input files, complaints and progress."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator
from typing import Final, TextIO

from colunas._model.errors import ArgumentError, ProtocolError
from colunas._model.report import LogEntry, Origin
from colunas._model.text import printable
from colunas._protocol.logs import read_logs

OK: Final = 0
INVALID: Final = 1
UNREADABLE: Final = 2


def complain(message: str) -> None:
    try:
        print(f"colunas: {printable(message)}", file=sys.stderr)
    except OSError:  # the exit code must still say what went wrong
        drop(sys.stderr)


def drop(stream: TextIO) -> None:
    """Python flushes a stream again at exit, and would report the same failure."""
    with contextlib.suppress(OSError, AttributeError):
        target = stream.fileno()
        os.dup2(os.open(os.devnull, os.O_WRONLY), target)


def entries(name: str) -> Iterator[LogEntry]:
    """The logs of a file, or of standard input for ``-``. A file that won't open is one error."""
    try:
        if name != "-":
            yield from read_logs(name)
        elif sys.stdin is None:
            yield _unopened(name, "standard input is closed")
        else:
            yield from read_logs(sys.stdin.buffer)
    except OSError as error:
        yield _unopened(name, error.strerror)
    except ArgumentError:  # it may be a log's text, so none of it is repeated
        yield _unopened("<argument>", "that is no file name; give - to read standard input")


def _unopened(name: str, cause: str | None) -> LogEntry:
    error = ProtocolError(f"cannot open the file: {cause}")
    return LogEntry(origin=Origin(file=name, line=1, game=1), log=None, error=error)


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
