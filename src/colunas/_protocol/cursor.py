"""A place in a stream of text, which holds only what has been looked at and not yet passed."""

import zlib
from collections.abc import Iterator

from colunas._model.errors import ProtocolError
from colunas._protocol.syntax import NOT_UNICODE


class Cursor:
    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self._text = ""
        self._at = 0
        self.offset = 0
        self.line = 1
        self.column = 1
        #: Why the stream ended early, if it did. What came before is still read.
        self.failure: ProtocolError | None = None

    def peek(self, size: int) -> str:
        """The next `size` characters; fewer only at the end."""
        have = len(self._text) - self._at
        if have < size:
            parts = []
            while have < size and (chunk := self._next_chunk()) is not None:
                parts.append(chunk)
                have += len(chunk)
            if parts:
                self._text, self._at = "".join([self._text[self._at :], *parts]), 0
        return self._text[self._at : self._at + size]

    def skip(self, size: int) -> None:
        """Pass characters that have been peeked at."""
        start, end = self._at, self._at + size
        if lines := self._text.count("\n", start, end):
            self.line += lines
            self.column = end - self._text.rfind("\n", start, end)
        else:
            self.column += size
        self._at = end
        self.offset += size

    def place(self, error: ProtocolError) -> ProtocolError:
        """Turn a place counted from here into one counted from the start of the file."""
        if error.line is None or error.column is None:
            return ProtocolError(error.message, error.path)  # without a traceback to keep alive
        column = error.column + (self.column - 1 if error.line == 1 else 0)
        return ProtocolError(error.message, error.path, self.line + error.line - 1, column)

    def _next_chunk(self) -> str | None:
        try:
            return next(self._chunks, None)
        except UnicodeError:
            self.failure = ProtocolError(NOT_UNICODE)
        except (EOFError, zlib.error):
            self.failure = ProtocolError("the gzip data is damaged or cut short")
        except OSError as error:
            cause = error.strerror or str(error)[:80]
            self.failure = ProtocolError(f"cannot read the rest of the file: {cause}")
        return None
