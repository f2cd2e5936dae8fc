"""Holding back Ctrl-C while logs and counts are brought into step."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Final

#: Windows has no SIGHUP.
HANGUP: Final = [signal.SIGHUP] if hasattr(signal, "SIGHUP") else []


@contextmanager
def ending_as_ctrl_c() -> Iterator[None]:
    """Make SIGTERM and SIGHUP raise KeyboardInterrupt, unless ignored, as under ``nohup``."""
    with ExitStack() as stack:
        for number in heeded(signal.SIGTERM, *HANGUP):
            stack.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        yield


def heeded(*numbers: int) -> list[int]:
    return [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]


@contextmanager
def uninterrupted(needed: bool) -> Iterator[None]:
    """Deliver a signal to stop after the block. A second one gets through, in case it hangs."""
    if not needed or threading.current_thread() is not threading.main_thread():
        yield  # only the main thread is ever interrupted
        return
    handlers = {
        number: handler
        for number in (signal.SIGINT, signal.SIGTERM, *HANGUP)
        if callable(handler := signal.getsignal(number))
    }
    held: list[int] = []

    def restore() -> None:
        for number, handler in handlers.items():
            signal.signal(number, handler)

    def hold(number: int, _frame: object) -> None:
        held.append(number)
        restore()

    try:
        for number in handlers:
            signal.signal(number, hold)
        yield
    finally:
        restore()
    for each in held:
        signal.raise_signal(each)
