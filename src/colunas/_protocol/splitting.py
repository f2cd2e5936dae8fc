"""Finding the documents in a stream: JSON Lines, an array, or one after another.

A whole document shows its own end. After a broken one, `recovery` says where the next begins.
"""

import re
from collections.abc import Iterator
from typing import Any, Final

from colunas._model.coerce import MAX_DOCUMENT_BYTES
from colunas._model.errors import ProtocolError
from colunas._protocol.cursor import PARSED_UNCOUNTED, Cursor, may_go_on
from colunas._protocol.decoding import fault_at
from colunas._protocol.faults import TOO_LARGE, fault
from colunas._protocol.recovery import Recovery, indentation
from colunas._protocol.syntax import (
    CUT_SHORT,
    NO_MEMORY,
    Parsed,
    depths,
    is_too_large,
    parse_first,
    skip_space,
)

#: The line on which a document begins, and its data or a ProtocolError.
Document = tuple[int, Any]

#: How far to look for the next log after an oversized one: a gzip bomb has no end in sight.
_SEARCHED: Final = 4 * MAX_DOCUMENT_BYTES
#: What follows a log that one brace too many has closed early: the brace, or its other keys.
_REST_OF_AN_OBJECT: Final = re.compile(r'[ \t]*(?:\}|,\s*"([^"\n]*)"\s*:)')


class _Stop(Exception):
    """The rest of the file cannot be read."""


def documents(cursor: Cursor) -> Iterator[Document]:
    try:
        yield from _split(cursor)
    except (_Stop, MemoryError) as stop:
        cause = str(stop) if isinstance(stop, _Stop) else NO_MEMORY
        yield cursor.line, ProtocolError(f"{cause}; the rest of the file is not read")
    if (failure := cursor.failure) is not None:
        yield failure.line or cursor.line, ProtocolError(failure.message)


def _split(cursor: Cursor) -> Iterator[Document]:
    in_array = comma_due = False
    lost = False  # After broken syntax nobody knows what is open, so a stray , or ] is passed over.
    indent = 0
    while char := _pass_space(cursor):
        after = cursor.next_character(cursor.at + 1)[1] if char == "[" else ""
        if char in ",]" and (lost or comma_due):
            cursor.move_to(cursor.at + 1)
            in_array, comma_due = char == ",", False
        elif comma_due:
            if not lost:
                yield _here(cursor, "broken JSON: expecting ',' or ']' after a log in an array")
            in_array, comma_due, lost = False, False, True
        elif char == "[" and not in_array and after not in ("[", "]"):
            _check_array_size(cursor)
            cursor.move_to(cursor.at + 1)
            in_array, lost = True, False
        else:
            indent = indentation(cursor.behind(cursor.at)) if char == "{" else indent
            data, error, size, whole = parsed = _document(cursor, indent)
            if whole:
                yield cursor.line, data if error is None else cursor.place(error)
                cursor.move_to(cursor.at + size)
                comma_due = in_array
            else:
                recovery = Recovery(cursor, cursor.line, indent, in_array)
                yield from _pass_broken(cursor, parsed, recovery)
                lost = True
    if in_array and not lost and cursor.failure is None:
        yield _here(cursor, f"{CUT_SHORT}: the array of logs is not closed")


def _here(cursor: Cursor, message: str) -> Document:
    return cursor.line, ProtocolError(message, None, cursor.line, cursor.column)


def _pass_space(cursor: Cursor) -> str:
    passed = 0
    while (end := skip_space(cursor.text, cursor.at)) == len(cursor.text):
        if (passed := passed + end - cursor.at) > MAX_DOCUMENT_BYTES:
            raise _Stop(f"a run of white space is {TOO_LARGE}")
        cursor.move_to(end)
        if not cursor.read_more():
            return ""
    cursor.move_to(end)
    return cursor.text[cursor.at]


def _check_array_size(cursor: Cursor) -> None:
    """Refuse an array past the size limit, unless it breaks early, as after a stray bracket."""
    for text in cursor.windows(cursor.at):
        if too_large := is_too_large(text):
            text = text.encode(errors="replace")[:MAX_DOCUMENT_BYTES].decode(errors="ignore")
        if 0 in depths(text):
            return
        if too_large:
            raise _Stop(f"the array is {TOO_LARGE}: write the logs as JSON Lines")
        if len(text) <= PARSED_UNCOUNTED and not may_go_on(parse_first(text), text):
            return


def _document(cursor: Cursor, indent: int) -> Parsed:
    """The document at the cursor. It counts as whole only if reading can go on at its end."""
    data, error, size, whole = parsed = cursor.value(cursor.at)
    if not whole:
        return parsed
    text, end = cursor.text[cursor.at : cursor.at + size], cursor.at + size
    if data == []:
        return parsed._replace(error=ProtocolError("the array holds no logs"))
    if text[0] != "{":  # The error does not show the text, which may be a seed.
        return Parsed(None, error or fault("expected a log, which begins with {"), size)
    following = cursor.ahead(end, to_line_end=True)
    # An indented log has its next key a line lower, unless this brace stands where its last should.
    closes_at_its_margin = indent and indentation(text) == indent
    if following.strip() == "," and "\n" in text and not closes_at_its_margin:
        following = cursor.ahead(end)
    # If one of its keys comes again, that is the next log, which has lost its beginning.
    rest = _REST_OF_AN_OBJECT.match(following)
    if rest and (error or rest[1] not in data):
        error = fault_at(text, size - 1, "broken JSON: one } too many closes the log here")
        return Parsed(None, error, size)
    if is_too_large(text):
        return parsed._replace(error=ProtocolError(f"the document is {TOO_LARGE}"))
    return parsed


def _pass_broken(cursor: Cursor, broken: Parsed, recovery: Recovery) -> Iterator[Document]:
    """Yield one error, as soon as it is known, and move to the next log."""
    start, broke_at = cursor.at, cursor.at + broken.end
    # The next log may begin before the fault shows. The error then is that this one was cut there.
    at_the_end = broke_at == len(cursor.text)
    stop = broke_at if at_the_end else broke_at + len(cursor.ahead(broke_at, to_line_end=True))
    end, found = recovery.next_log(start + 1, stop, broke_at)
    error = broken.error or ProtocolError(CUT_SHORT)
    if broken.end > MAX_DOCUMENT_BYTES and not found:
        error = ProtocolError(f"the document is {TOO_LARGE}")
    elif found or broken.error is None or error.line:
        alone = parse_first(cursor.text[start : min(end, stop)].rstrip("\ufeff").rstrip())
        error = error if alone.whole or alone.error is None else alone.error
    if found or cursor.failure is None or not at_the_end:  # Otherwise the file's failure cut it.
        yield cursor.line, cursor.place(error)

    passed = 0
    cursor.move_to(end)
    while not found and (cursor.at < len(cursor.text) or cursor.read_more()):
        end, found = recovery.next_log(cursor.at, len(cursor.text), 0)
        if (passed := passed + end - cursor.at) > _SEARCHED and not found:
            raise _Stop(f"no other log begins within {_SEARCHED // 2**20} MiB")
        cursor.move_to(end)
