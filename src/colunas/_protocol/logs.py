"""Reading a file of logs as a stream."""

import os
from collections.abc import Iterator
from typing import IO

from colunas._model.errors import ArgumentError, ProtocolError
from colunas._model.log import GameLog
from colunas._model.report import LogEntry, Origin
from colunas._model.text import brief
from colunas._protocol.codec import from_parsed
from colunas._protocol.cursor import Cursor
from colunas._protocol.decoding import text_chunks
from colunas._protocol.splitting import Splitter


def read_logs(file: str | os.PathLike[str] | IO[bytes] | IO[str]) -> Iterator[LogEntry]:
    """Yield each log of a file, or the error in its place, going on past a broken one.

    The file may hold one log, JSON Lines, an array of logs, or logs one after another, and may
    be gzipped. Memory does not grow with the number of logs. There is always at least one
    entry: an empty file gives an error. The logs are well formed; :func:`validate` judges them.

    :param file: a path, or an open file, which is left open. Open it in binary mode, so that
        the encoding and gzip can be detected.
    :raises OSError: when iteration starts, if the path cannot be opened.
    :raises ArgumentError: for something that is neither a path nor an open file.

    >>> import io
    >>> good = colunas.dumps(colunas.record(colunas.new_game(), []))
    >>> for entry in colunas.read_logs(io.StringIO(good[:30] + "\\n" + good)):
    ...     print(entry.origin.line, entry.error or colunas.validate(entry.log))
    1 line 1, column 31: the text is cut short
    2 valid: the game is still open after 0 moves
    """
    if isinstance(file, str | os.PathLike):
        path = os.fsdecode(file)
        if "\0" in path or '"format"' in path:  # an OSError would repeat the log, seed and all
            raise ArgumentError("that is no path; to read JSON text, wrap it in io.StringIO")
        return _entries_at(path)
    if not hasattr(file, "read") or getattr(file, "closed", False):
        raise ArgumentError(f"expected a path or an open file, not {brief(file)}")
    name = getattr(file, "name", None)
    return _entries(file, name if isinstance(name, str) else None)


def _entries_at(path: str) -> Iterator[LogEntry]:
    with open(path, "rb") as file:
        yield from _entries(file, path)


def _entries(file: IO[bytes] | IO[str], name: str | None) -> Iterator[LogEntry]:
    game = 0
    for game, (line, data, text, error) in enumerate(Splitter(Cursor(text_chunks(file))), 1):
        origin = Origin(file=name, line=line, game=game)
        try:
            log = None if error else from_parsed(data, text, GameLog)
        except ProtocolError as malformed:
            yield LogEntry(origin=origin, log=None, error=malformed.with_traceback(None))
        else:
            yield LogEntry(origin=origin, log=log, error=error)
    if not game:
        origin = Origin(file=name, line=1, game=1)
        yield LogEntry(origin=origin, log=None, error=ProtocolError("the file is empty"))
