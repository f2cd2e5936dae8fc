"""Finding the documents in a stream: JSON Lines, an array, or one after another.

A whole document shows its own end. After a broken one, reading goes on at the next thing that
looks like the start of a log. Time stays linear, however many documents are broken.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from colunas._model.errors import ProtocolError
from colunas._model.limits import MAX_DOCUMENT_BYTES
from colunas._protocol.cursor import Cursor
from colunas._protocol.faults import TOO_LARGE, expected
from colunas._protocol.recovery import PROBE, next_log
from colunas._protocol.syntax import (
    closes_at_its_end,
    depths,
    fault_at,
    is_cut_short,
    is_too_large,
    parse_first,
    skip_space,
    syntax_fault,
)

#: How far to look ahead, in turn. The last is one character more than a document may hold.
_WINDOWS: Final = (2**12, 2**15, 2**17, 2**20, 2**23, MAX_DOCUMENT_BYTES + 1)
#: In a longer text, brackets are counted first, so that an endless document builds no values.
_PARSED_UNCOUNTED: Final = 2**20
#: An oversized document is passed over for this many windows: a gzip bomb has no end in sight.
_WINDOWS_TO_PASS: Final = 4
#: Looking ahead in vain may cost this many times the text passed, plus two documents.
_WASTE: Final = 4
#: What follows a log that one brace too many has closed early: the brace, or its other keys.
_REST_OF_AN_OBJECT: Final = re.compile(r'[ \t]*(?:\}|,\s*"[^"\n]*"\s*:)')


class Document(NamedTuple):
    line: int
    data: Any = None
    text: str = ""
    error: ProtocolError | None = None


class Splitter:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._in_array = False
        self._comma_due = False
        self._stopped = False
        # After broken syntax nobody knows what is still open, so stray , and ] are passed over.
        self._lost = False
        self._wasted = 0
        self._measured_until = 0  # how far an open array has looked ahead already

    def __iter__(self) -> Iterator[Document]:
        cursor = self._cursor
        while not self._stopped and (char := self._next_character()):
            if char.isspace():
                yield self._stop(f"a run of white space is {TOO_LARGE}")
            elif char in ",]" and (self._lost or self._comma_due):
                cursor.skip(1)
                self._in_array &= char == ","
                self._comma_due = False
            elif self._comma_due and not self._lost:
                self._lost = True
                yield self._fault_here("broken JSON: expecting ',' or ']' after a log in an array")
            elif char == "[" and not self._in_array and self._opens_array_of_logs():
                yield from self._enter_array()
            else:
                yield from self._document(char)
                self._comma_due = self._in_array
        if cursor.failure is not None:
            yield Document(cursor.line, error=cursor.failure)
        elif self._in_array and not self._lost:
            yield self._fault_here("the text is cut short: the array of logs is not closed")

    def _next_character(self) -> str:
        cursor, size = self._cursor, 64
        limit = cursor.offset + MAX_DOCUMENT_BYTES
        while text := cursor.peek(size):
            spaces = skip_space(text, 0)
            cursor.skip(spaces)
            if spaces < len(text):
                return text[spaces]
            if cursor.offset > limit:
                return " "
            size = _WINDOWS[0]
        return ""

    def _fault_here(self, message: str) -> Document:
        return Document(self._cursor.line, error=self._cursor.place(fault_at("", 0, message)))

    def _stop(self, message: str) -> Document:
        self._stopped = self._lost = True
        error = ProtocolError(f"{message}; the rest of the file is not read")
        return Document(self._cursor.line, error=error)

    def _opens_array_of_logs(self) -> bool:
        return self._cursor.peek(PROBE)[1:].lstrip()[:1] not in {"[", "]"}

    def _enter_array(self) -> Iterator[Document]:
        cursor = self._cursor
        if cursor.offset >= self._measured_until:
            for size in _WINDOWS:
                text = cursor.peek(size)
                if len(text) < size or (size <= MAX_DOCUMENT_BYTES and 0 in depths(text)):
                    break
            if size > _WINDOWS[0]:
                self._measured_until = cursor.offset + len(text)
            if is_too_large(text) and 0 not in depths(_cut_to_limit(text)) and _has_commas(text):
                yield self._stop(f"the array is {TOO_LARGE}: write the logs as JSON Lines")
                return
        cursor.skip(1)
        self._in_array = True

    def _document(self, first: str) -> Iterator[Document]:
        cursor = self._cursor
        whole = self._whole_document() if first in "{[" and self._may_look_ahead() else None
        if isinstance(whole, Document):
            yield whole
            return
        self._lost = True
        text = self._until_next_log()
        if text is None:
            yield Document(cursor.line, error=ProtocolError(f"the document is {TOO_LARGE}"))
            yield from self._pass_oversized()
            return
        body = text.rstrip().removesuffix("\ufeff").rstrip()  # a BOM belongs to the next file
        try:
            if whole is not None and len(text) > _PARSED_UNCOUNTED:  # finding it again is slow
                yield self._pass(text, whole)
            elif first in "{[":
                yield self._take(body)
            else:  # one error for the whole run of text, whatever values it seems to hold
                data, flaw, _ = parse_first(body)
                yield self._pass(text, flaw or expected("a log", data))
        except json.JSONDecodeError as broken:
            yield self._pass(text, syntax_fault(body, broken))
        except ProtocolError as error:
            yield self._pass(text, error)

    def _may_look_ahead(self) -> bool:
        return self._wasted <= _WASTE * self._cursor.offset + 2 * MAX_DOCUMENT_BYTES

    def _whole_document(self) -> Document | ProtocolError | None:
        """The document if its syntax is whole; else its fault, where that is known already."""
        cursor, limit = self._cursor, None
        for size in _WINDOWS:
            text = cursor.peek(size)
            try:
                if size <= _PARSED_UNCOUNTED or 0 in depths(text):
                    return self._take(text)
            except json.JSONDecodeError as broken:
                if not is_cut_short(text, broken):
                    break
            except ProtocolError as error:
                limit = error.with_traceback(None)
                break
            if len(text) < size:
                break
        if size > _WINDOWS[0]:
            self._wasted += len(text)
        return limit

    def _take(self, window: str) -> Document:
        data, error, end = parse_first(window)
        text = window[:end]
        if _REST_OF_AN_OBJECT.match(self._cursor.peek(end + PROBE), end):
            raise fault_at(text, end - 1, "broken JSON: one } too many closes the log here")
        if is_too_large(text):
            error = ProtocolError(f"the document is {TOO_LARGE}")
        elif data == []:
            error = ProtocolError("the array holds no logs")
        if error is not None:
            return self._pass(text, error)
        document = Document(self._cursor.line, data, text)
        self._cursor.skip(end)
        return document

    def _pass(self, text: str, error: ProtocolError) -> Document:
        document = Document(self._cursor.line, error=self._cursor.place(error))
        self._cursor.skip(len(text))
        return document

    def _until_next_log(self) -> str | None:
        """The text up to the next log or the end; None if that is more than a document holds."""
        for size in _WINDOWS:
            text = self._cursor.peek(size + PROBE)
            end = next_log(text)
            if end < size:
                return self._with_inner_logs(text[:end])
        return None

    def _with_inner_logs(self, broken: str) -> str:
        """Go on to a broken document's own closing bracket, if the next log lies inside it."""
        at_a_value = broken.startswith("{") and broken.rstrip().endswith(("[", ",", ":"))
        if self._in_array or not at_a_value:
            return broken
        for size in _WINDOWS:
            if not self._may_look_ahead():
                break
            text = self._cursor.peek(size)
            self._wasted += len(text)
            end = text.find("\n{", len(broken) - 1)
            if end >= 0 or len(text) < size:
                lines = text if end < 0 else text[: end + 1]
                return lines if closes_at_its_end(lines) else broken
        return broken

    def _pass_oversized(self) -> Iterator[Document]:
        for _ in range(_WINDOWS_TO_PASS):
            text = self._cursor.peek(MAX_DOCUMENT_BYTES + PROBE)
            end = next_log(text)
            self._cursor.skip(min(end, MAX_DOCUMENT_BYTES))
            if end <= MAX_DOCUMENT_BYTES:
                return
        mebibytes = _WINDOWS_TO_PASS * MAX_DOCUMENT_BYTES // 2**20
        yield self._stop(f"no other log begins within {mebibytes} MiB")


def _cut_to_limit(text: str) -> str:
    return text.encode(errors="replace")[:MAX_DOCUMENT_BYTES].decode(errors="ignore")


def _has_commas(array: str) -> bool:
    """False if its first item shows a stray bracket before JSON Lines, not a long array."""
    text = array[1:_PARSED_UNCOUNTED].lstrip()
    try:
        return text[parse_first(text).end :].lstrip().startswith(",")
    except json.JSONDecodeError as broken:
        return is_cut_short(text, broken)
    except ProtocolError:
        return True
