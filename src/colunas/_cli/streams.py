"""Keeping what a bot prints out of the report."""

import os
import sys
from contextlib import ExitStack, redirect_stdout


def stdout_to_stderr() -> ExitStack:
    """Send standard output to standard error, until the result is closed.

    The file descriptor moves too, since C code and other programs write straight to it.
    """
    undo = ExitStack()
    if sys.__stdout__ is not None:
        with open(os.devnull, "wb") as nowhere:
            saved = os.dup(1)
            os.dup2(nowhere.fileno() if sys.__stderr__ is None else 2, 1)
        undo.callback(os.close, saved)
        undo.callback(os.dup2, saved, 1)
        undo.callback(sys.__stdout__.flush)
    undo.enter_context(redirect_stdout(sys.stderr))
    return undo
