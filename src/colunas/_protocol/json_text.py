"""From the text of one JSON document to plain data, refusing what `json` would let through."""

import json
import math
import re
from array import array
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, takewhile
from operator import countOf
from typing import Any, Final, NamedTuple

from colunas._model.coerce import MAX_DEPTH, MAX_DOCUMENT_BYTES, MAX_MOVES
from colunas._model.errors import ProtocolError, brief
from colunas._model.frozen_json import MAX_DIGITS
from colunas._protocol.faults import TOO_DEEP, TOO_LARGE, fault, without_seeds

CUT_SHORT: Final = "the text is cut short"
NO_MEMORY: Final = "the document does not fit in the memory available"
NOT_UNICODE: Final = "these bytes are not Unicode text; save the file as UTF-8"
GZIP: Final = b"\x1f\x8b"

_SURROGATE: Final = re.compile("[\ud800-\udfff]")  # An archive's bad bytes are decoded to these.
_STRING_OR_ODD_SPACE: Final = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|[^\S \t\r\n]')
_PART_OF_A_TOKEN: Final = re.compile(
    r"(t|tr|tru|f|fa|fal|fals|n|nu|nul|-|\.|[eE][-+]?|\\?u[0-9a-fA-F]{0,4}(\\u?[0-9a-fA-F]{0,4})?)?"
)
_MOVES: Final = re.compile(r'"moves"\s*:\s*(?=\[)')
_SEED: Final = re.compile(r'"seed"\s*:\s*"([^"]*)')
_NOT_STRUCTURE: Final = bytes(set(range(256)) - set(b'"[]{}'))
_STEPS: Final = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


class Parsed(NamedTuple):
    """The first value of a text, or what is wrong with it."""

    data: Any
    error: ProtocolError | None
    #: Where the value ends or, if it is not whole, where it breaks.
    end: int
    #: Whether its syntax is sound. It may still have an error, such as a repeated key.
    whole: bool = False

    @property
    def is_cut_short(self) -> bool:
        return self.error is not None and self.error.message == CUT_SHORT


def encoding_of(data: bytes | bytearray) -> str:
    # Given exactly three bytes it goes by the BOM alone, and does not take NULs for UTF-32.
    return json.detect_encoding(data[:3].ljust(3))


def decode(data: bytes | bytearray) -> str:
    """Return the text of some bytes, or raise ProtocolError at the first bad one."""
    if data.startswith(GZIP):
        raise ProtocolError("these bytes are gzip data; use read_logs, or unpack them first")
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError as bad:
        sound = bad.object[: bad.start].decode(encoding_of(data))
    raise _fault_at(sound, len(sound), NOT_UNICODE)


def parse(text: str) -> Any:
    """Read a text that holds exactly one JSON value."""
    if is_too_large(text):
        raise ProtocolError(f"the text is {TOO_LARGE}")
    if not (text := text.removeprefix("\ufeff").rstrip()):
        raise ProtocolError("the text is empty")
    data, error, end, _ = parse_first(text)
    if error is not None:
        raise error
    if end < len(text):
        advice = "more text follows the document; for several logs, use read_logs"
        raise _fault_at(text, len(text) - len(text[end:].lstrip()), advice)
    return data


def parse_first(text: str) -> Parsed:
    """Read the first value. Nothing else calls json's parser, which deep text would crash."""
    if len(text) > 2 * MAX_MOVES and _has_too_many_moves(text):
        return Parsed(None, fault(f"more than {MAX_MOVES:,} items, the limit", "moves"), len(text))
    may_be_deep = text.count("{") + text.count("[") > MAX_DEPTH  # Most messages have fewer.
    if may_be_deep and MAX_DEPTH + 1 in takewhile(bool, depths(text)):
        return Parsed(None, ProtocolError(TOO_DEEP), len(text))
    try:
        parsed = _parse_checked(text)
    except json.JSONDecodeError as broken:
        parsed = _after_syntax_error(text, broken)
    except MemoryError:
        return Parsed(None, ProtocolError(NO_MEMORY), len(text))
    if not text.isascii() and (bad := _SURROGATE.search(text, 0, parsed.end + (not parsed.whole))):
        return parsed._replace(error=_fault_at(text, bad.start(), NOT_UNICODE))
    return parsed


def _after_syntax_error(text: str, broken: json.JSONDecodeError) -> Parsed:
    at, cause = broken.pos, broken.msg.removesuffix(" at").lower()
    # Pasted text can hold white space that JSON does not know, such as no-break spaces.
    if text[at : at + 1].isspace():
        plain = _STRING_OR_ODD_SPACE.sub(lambda found: found[1] or " ", text)
        if plain != text:
            return parse_first(plain)
    if "\0" in text[:4]:
        advice = "NUL bytes: save the file as UTF-8 (UTF-16 is read only with a BOM)"
        return Parsed(None, _fault_at(text, 0, advice), at)
    if cause.startswith("unterminated string") or _PART_OF_A_TOKEN.fullmatch(text, at):
        return Parsed(None, _fault_at(text, len(text), CUT_SHORT), len(text))
    mark = "" if text[at].isalnum() else f", at {brief(text[at])}"  # It may begin a seed.
    return Parsed(None, _fault_at(text, at, f"broken JSON: {cause}{mark}"), at)


def _fault_at(text: str, index: int, message: str) -> ProtocolError:
    before = text[:index].replace("\r\n", "\n").replace("\r", "\n")
    return ProtocolError(message, None, before.count("\n") + 1, len(before) - before.rfind("\n"))


class _Flaw(ValueError):
    """What is wrong with a value whose syntax is sound."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) == len(pairs):
        return data
    unseen = dict.fromkeys(data, True)
    repeated = next(key for key, _ in pairs if not unseen.pop(key, False))
    raise _Flaw(f"the key {brief(repeated)} is repeated")


def _float(literal: str) -> float:
    if math.isfinite(number := float(literal)):
        return number
    raise _Flaw("this is not a finite number")  # The literal may be a seed without its quotes.


def _value_or_flaw(convert: Callable[[Any], object], source: object) -> object:
    try:
        return convert(source)
    except _Flaw as flaw:
        return flaw.with_traceback(None)
    except ValueError:  # Only `int` raises another.
        return _Flaw(f"an integer has more than {MAX_DIGITS} digits")


_STRICT: Final = json.JSONDecoder(
    object_pairs_hook=_object, parse_float=_float, parse_constant=_float
)
#: This one leaves each flaw in the place of its value, so that its path can be found.
_LOCATING: Final = json.JSONDecoder(
    object_pairs_hook=partial(_value_or_flaw, _object),
    parse_float=partial(_value_or_flaw, _float),
    parse_constant=partial(_value_or_flaw, _float),
    parse_int=partial(_value_or_flaw, int),
)


def _parse_checked(text: str) -> Parsed:
    start = len(text) - len(text.lstrip())
    try:
        data, end = _STRICT.raw_decode(text, start)
        return Parsed(data, None, end, True)
    except json.JSONDecodeError:
        raise
    except ValueError:
        data, end = _LOCATING.raw_decode(text, start)
    return Parsed(None, without_seeds(next(_flaws(data)), _SEED.findall(text, 0, end)), end, True)


def _flaws(data: Any, *path: str | int) -> Iterator[ProtocolError]:
    if isinstance(data, _Flaw):
        yield fault(str(data), *path)
    else:
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            if item and isinstance(item, dict | list | _Flaw):
                yield from _flaws(item, *path, key)


def _has_too_many_moves(text: str) -> bool:
    """Count a log's moves by their brackets, so that millions of them are never built.

    This only saves time. If it does not find the list, `from_data` refuses it after parsing.
    """
    found = _MOVES.search(text, 0, 2**16)
    before = [*depths(text[: found.end()])] if found else []
    if not (found and before and min(before) == before[-1] == 1):  # It is not the log's own key.
        return False
    return countOf(takewhile(bool, depths(text[found.end() :])), 1) > MAX_MOVES + 1


def is_too_large(text: str) -> bool:
    """Whether a text is over the limit in UTF-8, whatever its file's encoding was."""
    if text.isascii() or len(text) > MAX_DOCUMENT_BYTES:
        return len(text) > MAX_DOCUMENT_BYTES
    return len(text.encode(errors="replace")) > MAX_DOCUMENT_BYTES


def depths(text: str) -> Iterator[int]:
    """The depth after each bracket outside strings. It builds no values, so it is quick."""
    raw = text.encode("ascii", "ignore")
    if b"\\" in raw:
        raw = raw.replace(b"\\\\", b"").replace(b'\\"', b"")
    # Most strings hold no bracket. Dropping them first leaves few pieces to split.
    marks = raw.translate(None, _NOT_STRUCTURE).replace(b'""', b"").decode()
    brackets = "".join(marks.split('"')[::2]).encode()  # bytes.join needs 80 bytes for each piece.
    return accumulate(array("b", brackets.translate(_STEPS)))
