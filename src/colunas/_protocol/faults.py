"""Building a ProtocolError's cause and its JSON path, and keeping seeds out of both."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from colunas._model.coerce import MAX_DEPTH, MAX_DOCUMENT_BYTES
from colunas._model.errors import ColunasError, ProtocolError, brief, unshown

TOO_DEEP: Final = f"nested more than {MAX_DEPTH} levels deep, which is the limit"
TOO_LARGE: Final = f"larger than {MAX_DOCUMENT_BYTES // 2**20} MiB, the limit for one document"

_PLAIN_KEY: Final = re.compile(r"[A-Za-z_$][A-Za-z0-9_]{0,39}")


def fault(message: str, *path: str | int) -> ProtocolError:
    """An error at a path below the value in hand. Its callers add the steps above."""
    steps = [*map(_step, path)]
    if len(steps) > 8:
        steps[4:-3] = ["[...]"]
    return ProtocolError(message, "$" + "".join(steps))


def _step(key: str | int) -> str:
    return f".{key}" if isinstance(key, str) and _PLAIN_KEY.fullmatch(key) else f"[{brief(key)}]"


def fault_in(error: ColunasError, *path: str | int) -> ProtocolError:
    """The error of a reader or of a field's converter, given the path to the value it refused."""
    if isinstance(error, ProtocolError):
        return ProtocolError(error.message, f"{fault('', *path).path}{(error.path or '$')[1:]}")
    return fault(str(error), *path)


def expected(what: str, value: object) -> ProtocolError:
    names: dict[type, str] = {dict: "an object", list: "a list", type(None): "null"}
    return fault(f"expected {what}, not {names.get(type(value)) or unshown(value)}")


def without_seeds(error: ProtocolError, seeds: Iterable[str]) -> ProtocolError:
    """An error quotes a wrong key or word, which may be a copy of the document's own seed."""
    message, path = error.message, error.path or "$"
    for seed in seeds:
        if len(seed) >= 8:  # A shorter one is no secret, and may well be a word of the message.
            message = message.replace(brief(seed).strip('"'), "(the seed)")
            path = path.partition(_step(seed))[0]
    return ProtocolError(message, path)


def seeds_in(data: object) -> Iterator[str]:
    """The seed of a log or of a state, or those of a list of them."""
    for found in data if isinstance(data, list) else [data]:
        for key in "log", "start", "state", "rng":
            if isinstance(found, dict) and isinstance(found.get(key), dict):
                found = found[key]
        for key, value in found.items() if isinstance(found, dict) else ():
            if isinstance(value, str) and key in ("seed", value):  # as from {seed: seed}
                yield value
