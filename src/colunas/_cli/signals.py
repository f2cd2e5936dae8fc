"""The signals that ask a run to stop. SIGTERM and SIGHUP mean the same as Ctrl-C."""

import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Final

#: What a shell reports for a program that Ctrl-C ended.
INTERRUPTED: Final = 130

#: Windows has no SIGHUP.
_STOPS: Final = [each for each in signal.Signals if each.name in {"SIGINT", "SIGTERM", "SIGHUP"}]

#: Wrappers such as ``timeout`` signal both the command and its group. That is one request.
_ECHO_SECONDS: Final = 0.25


class Stopped(KeyboardInterrupt):
    """A signal came. A plain KeyboardInterrupt may have been raised by a bot."""


def stop_on_signals(insist: Callable[[], None]) -> ExitStack:
    """Make the first signal raise `Stopped`, and a later one call `insist`.

    A signal that is ignored, as SIGHUP is under ``nohup``, stays ignored. Closing the result
    brings back the old handlers.
    """
    first: float | None = None

    def handle(_number: int, _frame: object) -> None:
        nonlocal first
        if first is None:
            first = time.monotonic()
            raise Stopped
        if time.monotonic() > first + _ECHO_SECONDS:
            insist()

    undo = ExitStack()
    for number in _STOPS:
        if signal.getsignal(number) != signal.SIG_IGN:
            undo.callback(signal.signal, number, signal.signal(number, handle))
    return undo


def hold_signals(held: bool) -> None:
    """Block or unblock these signals. New threads and processes inherit the setting."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, _STOPS)
