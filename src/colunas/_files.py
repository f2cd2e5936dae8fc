"""Reading a file: from its bytes to text, and on to its games, in JSON or in the notation."""

import gzip
import inspect
import io
import os
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from itertools import chain
from typing import IO, TYPE_CHECKING, Any, Final

from colunas._model.errors import ArgumentError, ProtocolError, brief
from colunas._model.report import LogEntry, Origin
from colunas._protocol.archives import JSON_START, json_logs
from colunas._protocol.json_text import GZIP, NOT_UNICODE, encoding_of

if TYPE_CHECKING:
    from colunas.notation._reading import Reading

Source = str | os.PathLike[str] | IO[bytes] | IO[str]

_CHUNK: Final = 2**14
# An OSError would repeat a log that was passed as a path, seed and all.
_NO_PATH: Final = re.compile(r"""\0|"format"|["']seed\\?["']\s*:""")
#: How much text is looked at to tell the format.
_BEGINNING: Final = 2**20
_NOTATION: Final = re.compile(r"^\ufeff?(?:#|[0-9]+\. |(?:seed|meta|players): )", re.MULTILINE)
_PIECE_OF_A_LOG: Final = re.compile(r'"format"\s*:\s*"colunas\.|"(?:action|moves|meta)": ?[{\[]')
#: A line that could be a header, whose value may hold any text.
_HEADER: Final = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^\s{\[:][^:]*+): ')
_SEPARATORS: Final = ("---\n", "# Colunas games\n")


def read_logs(file: str | os.PathLike[str] | IO[bytes] | IO[str]) -> Iterator[LogEntry]:
    """Yield each log of a file, or the error in its place, going on past a broken one.

    The file may hold one log, JSON Lines, an array of logs, logs one after another, or games in the
    notation, and may be gzipped. Its content decides, unless its name ends in ``.json`` or
    ``.jsonl``. Memory does not grow with the number of logs. There is always at least one entry:
    an empty file gives an error. From a pipe that stays open, each line's log comes as soon as the
    line is whole.

    The moves of a log in JSON are not checked: pass it to :func:`validate`. Notes are played as
    they are read, so those that break the rules give an error.

    :param file: a path, or an open file, which is left open. Open it in binary mode, so that
        the encoding and gzip can be detected.
    :raises OSError: when iteration starts, if the path cannot be opened.
    :raises ArgumentError: for something that is neither a path nor an open file, and for an
        async file.

    >>> import io
    >>> good = colunas.dumps(colunas.record(colunas.new_game(), []))
    >>> for entry in colunas.read_logs(io.StringIO(good[:30] + "\\n" + good)):
    ...     print(entry.origin.line, entry.error or colunas.validate(entry.log))
    1 line 1, column 31: the text is cut short; skipped to the next line that begins a log, ...
    2 valid: there is no result after 0 moves
    """
    return (entry for entry, _ in read_entries(file, source_name(file), None))


def says_json(name: str | None) -> bool:
    return (name or "").lower().removesuffix(".gz").endswith((".json", ".jsonl"))


def read_entries(
    file: Source, name: str | None, format: str | None
) -> "Iterator[tuple[LogEntry, Reading | None]]":
    """Each entry of a file, with all that was found while reading it if it is in the notation."""
    chunks = text_chunks(file)
    if format is None and says_json(name):
        format = "json"
    game, line = 0, 1
    #: The line at which notation begins, where its first game is in JSON.
    separator: list[str] = []

    def until_notation() -> Iterator[str]:
        nonlocal line
        for chunk in chunks:
            if format is None and chunk.removeprefix("\ufeff") in _SEPARATORS:
                separator.append(chunk)
                return
            line += chunk.count("\n")
            yield chunk

    is_json, chunks = (format == "json", chunks) if format else _begins_as_json(chunks)
    if is_json:
        for entry in json_logs(until_notation(), name):
            game = entry.origin.game
            yield entry, None
    if separator or not is_json:
        # Importing the notation would slow the start of every command.
        from colunas.notation._reading import read_games

        for reading in read_games(chain(separator, chunks), None, line):
            origin = Origin(file=name, line=reading.line, game=(game := game + 1))
            log = None if reading.error else reading.log
            yield LogEntry(origin=origin, log=log, error=reading.error), reading
    if not game:
        yield next(json_logs([], name)), None


def _begins_as_json(chunks: Iterator[str]) -> tuple[bool, Iterator[str]]:
    """Whether text is JSON, and all of it again. A beginning that is blank, fails, or goes on for
    long without a sign of either format counts as JSON, whose reader finds any later logs.
    """
    begun: list[str] = []
    size, is_blank, has_piece, is_header = 0, True, False, False
    again = chain(begun, chunks)
    try:
        for chunk in chunks:
            if begins_line := not begun or begun[-1].endswith("\n"):
                is_header = bool(_HEADER.match(chunk))
            begun.append(chunk)
            content, size = chunk.lstrip("\ufeff").lstrip(), size + len(chunk)
            if size > _BEGINNING or (is_blank and JSON_START.match(content)):
                return True, again
            if _NOTATION.search(chunk, 0 if begins_line else 1):
                return False, again
            if _PIECE_OF_A_LOG.search(chunk):
                if not is_header:
                    return True, again
                has_piece = True
            is_blank = is_blank and not content
    except ProtocolError as error:
        return True, chain(begun, _failing(error))
    return is_blank or has_piece, again


def _failing(error: ProtocolError) -> Iterator[str]:
    yield from ()
    raise error


def source_name(file: Source) -> str | None:
    """What to call a path or an open file in an `Origin`. Anything else is refused."""
    if isinstance(file, str | os.PathLike):
        if _NO_PATH.search(path := os.fsdecode(file)):
            raise ArgumentError("that is no path; to read JSON text, wrap it in io.StringIO")
        return path
    if not hasattr(file, "read") or getattr(file, "closed", False):
        raise ArgumentError(f"expected a path or an open file, not {brief(file)}")
    if inspect.iscoroutinefunction(file.read):
        raise ArgumentError("cannot read an async file; pass io.BytesIO(await file.read())")
    name = getattr(file, "name", None)
    return name if isinstance(name, str) else None


def text_chunks(source: Source) -> Iterator[str]:
    """Yield a file's text as it arrives, with every line end as a line feed.

    A bad byte becomes a lone surrogate, so that it spoils only the game that holds it. If the
    file fails once it is open, ProtocolError is raised after the text that could be read.
    """
    newlines, count, size = io.IncrementalNewlineDecoder(None, translate=True), 0, 0
    is_path = isinstance(source, str | os.PathLike)
    with open(source, "rb") if is_path else nullcontext(source) as file:  # type: ignore[arg-type]
        text = file
        try:
            text = _as_text(file)
            read_line = _method(text, "readline", io.TextIOBase)
            # Reading by lines never waits on a pipe, but is slow for a flood of very short ones.
            while chunk := (read_line if count < 100_000 + size // 32 else text.read)(_CHUNK):
                count, size = count + 1, size + len(chunk)
                yield newlines.decode(chunk)
        except UnicodeError:
            advice = ", and open it in binary mode" if text is file else ""
            raise ProtocolError(NOT_UNICODE + advice) from None
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise ProtocolError("the gzip data is damaged or cut short") from None
        except OSError as error:
            raise ProtocolError(f"the file failed: {error.strerror or str(error)[:80]}") from None


def _as_text(file: Any) -> Any:
    if isinstance(nothing := file.read(0), str):
        return file
    if not isinstance(nothing, bytes | bytearray):
        raise ArgumentError(f"expected a file that gives text or bytes, not {brief(nothing)}")
    binary = io.BufferedReader(_Borrowed(file))
    if binary.peek().startswith(GZIP):
        binary = io.BufferedReader(_Borrowed(gzip.GzipFile(fileobj=binary, mode="rb")))
    encoding = encoding_of(binary.peek())
    errors = "surrogatepass" if encoding == "utf-16" else "surrogateescape"
    return io.TextIOWrapper(binary, encoding, errors)


def _method(file: Any, name: str, base: type) -> Callable[[int], Any]:
    """A method that gives what a pipe holds now, or `read` if the file's class has no other."""
    implemented = getattr(type(file), name, None) not in (None, getattr(base, name))
    return getattr(file, name if implemented else "read")  # type: ignore[no-any-return]


class _Borrowed(io.RawIOBase):
    """A binary file that the wrappers around it cannot close."""

    def __init__(self, file: Any) -> None:
        self._read, self._has_begun = _method(file, "read1", io.BufferedIOBase), False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        if len(data) == 1 and not self._has_begun:  # `peek` needs two bytes, and reads only once.
            data += self._read(1)
        buffer[: len(data)], self._has_begun = data, True
        return len(data)
