"""Building a ProtocolError's cause and its JSON path."""

import json
import re
from typing import Final

from colunas._model.coerce import MAX_DEPTH, MAX_DOCUMENT_BYTES, MAX_MOVES
from colunas._model.errors import ProtocolError, brief, unshown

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
    """The error for a wrong JSON type. Stray text or a number may be a seed, so it is not shown."""
    if value is None or isinstance(value, bool):
        return fault(f"expected {what}, got {json.dumps(value)}")
    containers: dict[type, str] = {dict: "an object", list: "a list"}
    return fault(f"expected {what}, got {containers.get(type(value)) or unshown(value)}")


def without_seed(error: ProtocolError, data: object) -> ProtocolError:
    """An error quotes a wrong key or word, which may be a copy of the document's own seed."""
    message, path = error.message, error.path or "$"
    for seed in _seeds(data):
        message, path = message.replace(brief(seed), "(the seed)"), path.removesuffix(_step(seed))
    return ProtocolError(message, path)


def _seeds(data: object) -> list[str]:
    """A short seed is no secret, and may well be a word of the message."""
    if isinstance(data, list):
        return [seed for item in data if isinstance(item, dict) for seed in _seeds(item)]
    for key in "start", "rng":
        if isinstance(data, dict) and isinstance(data.get(key), dict):
            data = data[key]
    seed = data.get("seed") if isinstance(data, dict) else None
    return [seed] if isinstance(seed, str) and len(seed) >= 8 else []
