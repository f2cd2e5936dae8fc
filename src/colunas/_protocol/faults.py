"""Building a ProtocolError's cause and its JSON path."""

import math
import re
from typing import Final

from colunas._model.coerce import MAX_DEPTH, MAX_DOCUMENT_BYTES, MAX_MOVES
from colunas._model.errors import ProtocolError, brief

TOO_DEEP: Final = f"nested more than {MAX_DEPTH} levels deep, which is the limit"
TOO_LARGE: Final = f"larger than {MAX_DOCUMENT_BYTES // 2**20} MiB, the limit for one document"
TOO_MANY_MOVES: Final = f"more than {MAX_MOVES:,} moves, the limit for one log"

_PLAIN_KEY: Final = re.compile(r"[A-Za-z_$][A-Za-z0-9_]{0,39}")


def fault(message: str, *path: str | int) -> ProtocolError:
    """An error at a path below the value in hand. Its callers add the steps above."""
    steps = [_step(key) for key in path]
    if len(steps) > 8:
        steps[4:-3] = ["[...]"]
    return ProtocolError(message, "$" + "".join(steps))


def below(key: str | int, error: ProtocolError) -> ProtocolError:
    return ProtocolError(error.message, "$" + _step(key) + (error.path or "$")[1:])


def _step(key: str | int) -> str:
    return f".{key}" if isinstance(key, str) and _PLAIN_KEY.fullmatch(key) else f"[{brief(key)}]"


def expected(what: str, value: object) -> ProtocolError:
    return fault(f"expected {what}, got {in_json_words(value)}")


def expected_unshown(what: str, value: object) -> ProtocolError:
    """For a place where stray text or a number may be a seed or a deck, and so is not shown."""
    if isinstance(value, str | int | float) and not isinstance(value, bool):
        return fault(f"expected {what}, got {'text' if isinstance(value, str) else 'a number'}")
    return expected(what, value)


def too_long(name: str, longest: int) -> ProtocolError:
    """The error for a list of more items than its field, `name`, declares."""
    if name == "moves":
        return fault(TOO_MANY_MOVES)
    return fault(f'"{name}" has more than {longest:,} items, the most that it can hold')


def in_json_words(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "an infinite number"
    if isinstance(value, str):
        return f"the text {brief(value)}"
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list | tuple):
        return "a list" if value else "an empty list"
    return brief(value)
