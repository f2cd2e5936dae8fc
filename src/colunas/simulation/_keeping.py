"""Keeping the logs and the report in step, however a run ends.

Ctrl-C can raise an exception between any two steps of the main thread, even inside a file's
``write``. Signal handlers belong to the host, so we cannot hold it back. But Python never
interrupts another thread, so that is where games are written and counted.
"""

import _thread
import codecs
import io
from collections.abc import Callable
from queue import SimpleQueue
from tempfile import SpooledTemporaryFile
from typing import Final, TextIO

from colunas.simulation._batches import Batch
from colunas.simulation._tally import Tally

#: Python's own text files that have no ``buffer``.
_FILES: Final = (io.StringIO, codecs.StreamWriter, codecs.StreamReaderWriter, SpooledTemporaryFile)


def keep(batch: Batch, tally: Tally, logs: TextIO | None, tell: Callable[[], None]) -> None:
    """Write and count the games of a batch, and call `tell` to pass on the new counts."""

    def add() -> None:
        # One game at a time, so that a failed write leaves no whole line uncounted.
        for outcome, line in batch.games:
            if logs is not None:
                logs.write(line)
                try:
                    logs.flush()
                except (KeyboardInterrupt, SystemExit):  # a caller's own writer has the line
                    tally.count(outcome)
                    raise
            tally.count(outcome)

    before, added = tally.games, False
    try:
        if _suits_any_thread(logs):
            _uninterrupted(add)
        else:
            add()
        added = True
        tell()
    except BaseException as error:
        callback_failed = added and isinstance(error, Exception)
        if logs is not None and tally.games > before and not callback_failed:
            tell()
        raise


def _suits_any_thread(logs: TextIO | None) -> bool:
    """Whether another thread may write to it. A caller's own object may be tied to its thread."""
    return isinstance(logs, _FILES) or isinstance(getattr(logs, "buffer", None), io.IOBase)


def _uninterrupted(work: Callable[[], None]) -> None:
    """Run `work` so that Ctrl-C cannot leave it half done. A second Ctrl-C can, in case it hangs.

    Threads, events and futures are written in Python, so Ctrl-C can leave them half updated.
    The lock, the queue and the call that starts the thread here are written in C.
    """
    working = _thread.allocate_lock()
    errors: SimpleQueue[BaseException | None] = SimpleQueue()
    wanted = True

    def run() -> None:
        with working:
            try:
                if wanted:
                    work()
                errors.put(None)
            except BaseException as error:
                errors.put(error)

    try:
        try:
            _thread.start_new_thread(run, ())
        except RuntimeError:  # Pyodide has no threads
            run()
        error = errors.get()
    finally:
        with working:
            wanted = False
    if error is not None:
        raise error
