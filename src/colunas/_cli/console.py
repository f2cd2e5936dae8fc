"""What the commands share: exit codes and complaints."""

import contextlib
import os
import sys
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
    with contextlib.suppress(OSError):
        target = stream.fileno()
        os.dup2(os.open(os.devnull, os.O_WRONLY), target)
