"""The limits of values, and converters that give a well-behaved value or fail at once."""

import operator
from collections.abc import Collection, Iterable, Mapping, Set
from enum import Enum
from numbers import Real
from typing import Any, Final, NamedTuple, SupportsIndex, TypeVar, cast, get_args

from colunas._model.errors import ArgumentError, brief, hint, unshown

# The protocol's limits. They hold for writing as well as for reading.
MAX_INTEGER: Final = 2**53 - 1  # the largest that JavaScript reads exactly
MAX_SEED_LENGTH: Final = 256
MAX_DOCUMENT_BYTES: Final = 32 * 2**20
MAX_MOVES: Final = 100_000
MAX_DEPTH: Final = 64


T = TypeVar("T")
E = TypeVar("E", bound=Enum)


def to_integer(value: SupportsIndex, what: str, low: int, high: int | None = None) -> int:
    """Take any integer in range, NumPy's too, but never a bool."""
    try:
        number = value if type(value) is int else None if _is_bool(value) else operator.index(value)
    except TypeError:
        number = None
    if number is None or number < low or (high is not None and number > high):
        span = f"of {low} or more" if high is None else f"from {low} to {high}"
        given = brief(value) if abs(number or 0) < 10**7 else "a huge number"  # it may be a seed
        raise ArgumentError(f"{what} is a whole number {span}, not {given}")
    return number


def _is_bool(value: object) -> bool:
    return type(value).__name__ in {"bool", "bool_"}  # NumPy's too, without importing it


class Range(NamedTuple):
    """The numbers from `low` to `high`, and what an error calls one of them."""

    what: str
    low: int
    high: int | None = None

    def check(self, value: SupportsIndex) -> int:
        return to_integer(value, *self)

    def check_or_none(self, value: SupportsIndex | None) -> int | None:
        return None if value is None else to_integer(value, *self)

    def check_real(self, value: Any) -> Real:
        what, low, high = self
        if isinstance(value, bool) or not (isinstance(value, Real) and low <= value <= high):  # type: ignore[operator]
            raise ArgumentError(f"{what} is a number from {low} to {high}, not {brief(value)}")
        return value


PLAYER: Final = Range("a player", 0, 1)
COLUMN: Final = Range("a column", 0, 2)
TURN: Final = Range("a turn", 1)
COUNT: Final = Range("a count", 0)
CARD_COUNT: Final = Range("a number of cards", 0, 54)
DRAWS: Final = Range("a number of draws", 0, 99)
DIE: Final = Range("a die", 1, 6)

to_player: Final = PLAYER.check
to_player_or_none: Final = PLAYER.check_or_none


def to_flag(value: bool) -> bool:
    if not _is_bool(value):
        raise ArgumentError(f"expected True or False, not {brief(value)}")
    return bool(value)


def to_word(value: T, words: Any, what: str) -> T:
    """Take one of the strings of the ``Literal`` type `words`."""
    for word in get_args(words):
        if isinstance(value, str) and value == word:
            return cast("T", word)
    raise _unknown(what, value, get_args(words))


def _unknown(what: str, value: object, known: Collection[str]) -> ArgumentError:
    cause = f"unknown {what}" if isinstance(value, str) else f"the {what} must be text, not"
    return ArgumentError(f"{cause} {brief(value)}{hint(value, known)}")


def to_tuple(values: Iterable[T], what: str, length: int | None = None) -> tuple[T, ...]:
    """Take an ordered collection. A set's order would differ from one run to the next."""
    if type(values) is not tuple:
        if isinstance(values, str | bytes | Set | Mapping) or not isinstance(values, Iterable):
            raise ArgumentError(f"expected a list of {what}, not {brief(values)}")
        values = tuple(values)
    if length is not None and len(values) != length:
        raise ArgumentError(f"expected {length} {what}, not {len(values)}")
    return values


def to_instance(value: T, cls: Any, what: str) -> T:
    if not isinstance(value, cls):
        raise ArgumentError(f"expected {what}, not {unshown(value)}")
    return value


def to_instances(
    values: Iterable[T], cls: type[T], what: str, length: int | None = None
) -> tuple[T, ...]:
    items = to_tuple(values, what, length)
    for item in items:
        if type(item) is not cls:
            raise ArgumentError(f"expected a {cls.__name__}, not {brief(item)}")
    return items


def to_code(value: str, codes: type[E], what: str) -> E:
    if isinstance(value, codes):
        return value
    known = {member.value: member for member in codes}
    if not (isinstance(value, str) and value in known):
        raise _unknown(what, value, known)
    return known[value]
