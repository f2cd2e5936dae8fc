"""The seed and the counter from which all chance follows."""

import operator
from typing import Any, SupportsIndex, final

from attrs import field, frozen

from colunas._model.coerce import COUNT
from colunas._model.errors import ArgumentError
from colunas._model.fields import declare, in_range
from colunas._model.limits import MAX_INTEGER, MAX_SEED_LENGTH

_SMALLEST_TOO_LONG = 10**MAX_SEED_LENGTH


def to_seed(value: str | SupportsIndex | float) -> str:
    """Take text as it is, and a whole number as its decimal text. No error repeats a seed."""
    if isinstance(value, str):
        seed = str.__str__(value)
    else:
        # A huge number is cut down first: it is refused anyway, and writing it out is slow.
        whole = _whole(value)
        seed = str(whole if abs(whole) < _SMALLEST_TOO_LONG else _SMALLEST_TOO_LONG)
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        fault = "too long" if seed else "empty"
        raise ArgumentError(f"a seed has 1 to {MAX_SEED_LENGTH} characters; this one is {fault}")
    if not seed.isascii() and any("\ud800" <= char <= "\udfff" for char in seed):
        raise ArgumentError("a seed is Unicode text; this one holds a lone surrogate")
    return seed


def _whole(value: Any) -> int:
    if isinstance(value, float) and value.is_integer():
        if abs(value) > MAX_INTEGER:
            raise ArgumentError("a seed beyond 2^53 - 1 loses digits as a float; write it as text")
        return int(value)
    if not isinstance(value, bool):
        try:
            return operator.index(value)
        except TypeError:
            pass
    raise ArgumentError(f"a seed is text or a whole number, not this {type(value).__name__}")


@final
@frozen(weakref_slot=False)
class Rng:
    """Where a game's chance comes from. Whoever knows the seed knows every card."""

    #: Text of 1 to 256 characters. The ``repr`` leaves it out.
    seed: str = field(converter=to_seed, repr=False)
    #: How many shuffles and rolls there have been.
    counter: int = field(converter=in_range, metadata=declare(COUNT))
