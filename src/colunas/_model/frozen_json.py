"""A frozen JSON object, for a log's ``meta`` and a refusal's details."""

import json
import math
from collections.abc import Iterator, Mapping
from typing import Any, Final, final

from colunas._model.coerce import MAX_DEPTH
from colunas._model.errors import ArgumentError, brief

# Python refuses to convert longer integers to or from text, which takes quadratic time.
MAX_DIGITS: Final = 4300
_TOO_MANY_DIGITS: Final = 10**MAX_DIGITS


@final
class FrozenObject(Mapping[str, Any]):
    """Keeps each value as text, so that every look-up gives a copy that changes nothing."""

    __slots__ = ("_texts",)

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._texts = {key: json.dumps(value, default=dict) for key, value in data.items()}

    def __getitem__(self, key: str) -> Any:
        return json.loads(self._texts[key])

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)

    def __hash__(self) -> int:
        return hash(frozenset(self._texts))  # 1 and 1.0 are equal values with unequal texts

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenObject, (dict(self),)


EMPTY_OBJECT: Final = FrozenObject({})


def freeze(data: Mapping[str, Any], level: int) -> Mapping[str, Any]:
    """Check and freeze an object that stands `level` levels deep in its document."""
    if not isinstance(data, Mapping):
        raise ArgumentError(f"expected a JSON object (a dict), not {brief(data)}")
    if not data:
        return EMPTY_OBJECT
    _check(data, level)
    return FrozenObject(data)


def _check(value: object, level: int) -> None:
    if isinstance(value, str) or value is None:
        return
    if isinstance(value, int):
        if abs(value) >= _TOO_MANY_DIGITS:
            raise ArgumentError(f"an integer has more than {MAX_DIGITS} digits")
    elif isinstance(value, float):
        if not math.isfinite(value):
            raise ArgumentError(f"a number is not finite: {value}")
    elif level > MAX_DEPTH:
        raise ArgumentError(f"nested more than {MAX_DEPTH} levels deep")
    elif isinstance(value, list | tuple):
        for item in value:
            _check(item, level + 1)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            if not isinstance(key, str):
                raise ArgumentError(f"a JSON key is text, not {brief(key)}")
            _check(item, level + 1)
    else:
        raise ArgumentError(f"JSON cannot hold {brief(value)}")
