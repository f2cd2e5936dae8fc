"""A place in a stream of text, which reads ahead only as far as it must."""

import re
from collections.abc import Iterator
from typing import Any, Final

from colunas._model.coerce import MAX_DOCUMENT_BYTES
from colunas._model.errors import ProtocolError
from colunas._protocol.syntax import Parsed, depths, parse_first, skip_space

#: In a longer text, brackets are counted first, so that an endless document builds no values.
PARSED_UNCOUNTED: Final = 2**20
_WINDOW: Final = 2**14
_NEARBY: Final = 256
_MOST_PAUSES: Final = 16
_MAY_BE_META: Final = re.compile(r'"meta"|\\u00[67]')  # A key may be written with escapes.


class Cursor:
    """The text that has been read from a stream, of which ``text[at:]`` is still to be parsed.

    An index into `text` is good only until the next `move_to`.
    """

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks, self._pauses = chunks, 0
        self.text, self.at = "", 0
        self.line = self.column = 1
        #: Why the stream ended early, if it did. What came before is still read.
        self.failure: ProtocolError | None = None

    def read_more(self) -> bool:
        """Double the text in hand, so that looking at it again and again takes linear time.

        A pipe may have no more to give, so this stops early at a document's first few line ends.
        After the first three, an indented line is no reason to stop, because no log ends there.
        """
        parts, wanted = [], max(len(self.text) - self.at, _WINDOW)
        try:
            for chunk in self._chunks:
                parts.append(chunk)
                wanted, lines = wanted - len(chunk), chunk.count("\n")
                is_indented = lines == 1 and chunk[0] in " \t"
                if wanted <= 0 or (lines and self._pauses < (3 if is_indented else _MOST_PAUSES)):
                    self._pauses += wanted > 0
                    break
        except ProtocolError as error:
            self.failure = error
        self.text = "".join([self.text, *parts])
        return any(parts)

    def move_to(self, end: int) -> None:
        if lines := self.text.count("\n", self.at, end):
            self.line, self.column = self.line + lines, end - self.text.rfind("\n", self.at, end)
        else:
            self.column += end - self.at
        self.at, self._pauses = end, 0
        if end > max(len(self.text) // 2, _WINDOW):
            self.text, self.at = self.text[end - _NEARBY :], _NEARBY

    def place(self, error: ProtocolError) -> ProtocolError:
        """Turn a place counted from here into one counted from the start of the file."""
        if error.line is None or error.column is None:
            return error
        column = error.column + (self.column - 1 if error.line == 1 else 0)
        return ProtocolError(error.message, error.path, self.line + error.line - 1, column)

    def behind(self, at: int) -> str:
        return self.text[max(at - _NEARBY, 0) : at]

    def ahead(self, at: int, *, to_line_end: bool = False) -> str:
        """The next few characters. With `to_line_end`, this does not wait for another line."""
        while len(text := self.text[at : at + _NEARBY]) < _NEARBY:
            if (to_line_end and "\n" in text) or not self.read_more():
                break
        return "".join(text.partition("\n")[:2]) if to_line_end else text

    def next_character(self, at: int, *, or_line_end: bool = False) -> tuple[int, str]:
        """The first character from `at` on that is not white space, with its index."""
        if or_line_end and (rest := self.ahead(at, to_line_end=True)).lstrip(" \t") == "\n":
            return at + len(rest) - 1, "\n"
        limit = at + MAX_DOCUMENT_BYTES
        while (at := skip_space(self.text, at)) == len(self.text) <= limit and self.read_more():
            pass
        return at, self.text[at : at + 1]

    def windows(self, at: int) -> Iterator[str]:
        """Ever longer stretches from `at`, until the file ends or no document could be so long."""
        size = max(self.text.find("\n", at, at + _WINDOW) + 1 - at, 0) or _WINDOW
        while True:
            yield (text := self.text[at : at + size])
            if len(text) > MAX_DOCUMENT_BYTES:
                return
            if at + len(text) == len(self.text) and not self.read_more():
                return
            size = min(max(4 * len(text), _WINDOW), MAX_DOCUMENT_BYTES + 1)

    def value(self, at: int) -> Parsed:
        """Read on until the value at `at` is whole or broken. Its end counts from `at`."""
        for text in self.windows(at):
            if len(text) <= PARSED_UNCOUNTED or 0 in depths(text):
                parsed = parse_first(text)
                if not may_go_on(parsed, text):
                    return parsed
        return Parsed(None, None, len(text))


def may_go_on(parsed: Parsed, text: str) -> bool:
    """Whether more text could still make a log of this."""
    if parsed.whole or parsed.end < len(text) or not (parsed.error and parsed.error.line):
        return False
    # Only meta can hold a log. Without meta, a last line that is a log shows that this one was cut.
    last_line = text.rfind("\n", 0, -1) + 1
    if text[0] != "{" or not last_line or _MAY_BE_META.search(text, 0, last_line):
        return True
    return not is_log(parse_first(text[last_line:]).data)


def is_log(data: Any) -> bool:
    return isinstance(data, dict) and data.get("format") == "colunas.log"
