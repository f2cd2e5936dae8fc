"""Holding back Ctrl-C while logs and counts are brought into step."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uninterrupted(needed: bool) -> Iterator[None]:
    """Deliver SIGINT and SIGTERM after the block. A second one gets through, in case it hangs."""
    if not needed or threading.current_thread() is not threading.main_thread():
        yield  # only the main thread is ever interrupted
        return
    handlers = {
        number: handler
        for number in (signal.SIGINT, signal.SIGTERM)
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
