"""Strict hooks for JSON's plain values. cattrs' own would turn "false" into True.

A subclass of a plain type, such as the ``Int64`` of MongoDB's driver, counts as that type.
"""

import math
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, TypeGuard, get_args

from colunas._model.cards import Card, to_card
from colunas._model.coerce import MAX_INTEGER
from colunas._model.errors import ArgumentError, brief, hint
from colunas._protocol.faults import expected, expected_unshown, fault

Hook = Callable[[Any, Any], Any]


def integer(value: object, _: object = None) -> int:
    if type(value) is not int:
        if not _is_whole(value):
            raise expected("a whole number", value)
        value = int(value)
    if not -MAX_INTEGER <= value <= MAX_INTEGER:
        raise fault(f"the number is beyond {MAX_INTEGER} (2^53 - 1), the limit outside meta")
    return value


def _is_whole(value: object) -> TypeGuard[int | float]:
    if isinstance(value, float):
        return value.is_integer()  # Some game engines write no other kind of number.
    return isinstance(value, int) and not isinstance(value, bool)


def number(value: object, _: object = None) -> float:
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if not _is_whole(value):
        raise expected("a number", value)
    return float(integer(value))


def flag(value: object, _: object = None) -> bool:
    if type(value) is not bool:
        raise expected("true or false", value)
    return value


def text(value: object, _: object = None) -> str:
    if not isinstance(value, str):
        raise expected("text", value)
    return str.__str__(value)


def seed(value: object, _: object = None) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise expected("a seed (text or a whole number)", value)
    if abs(value) > MAX_INTEGER:
        raise fault("a seed beyond 2^53 - 1 loses digits as a number; write it as text")
    if value % 1:  # NaN too
        raise fault("a seed is text or a whole number, and this number is not whole")
    return str(int(value))


def counter(value: object, _: object = None) -> int:
    """Read ``rng.counter``. A bad value is not shown, as it may be the seed in the wrong field."""
    if not (_is_whole(value) and value >= 0):
        raise expected_unshown("a whole number of 0 or more", value)
    return integer(value)


def card(value: object, _: object = None) -> Card:
    if not isinstance(value, str):
        raise expected('a card code such as "10H"', value)
    try:
        return to_card(value)
    except ArgumentError as error:
        raise fault(str(error)) from None


def json_object(value: object, _: object = None) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise expected_unshown("an object", value)
    return value


def one_of(known: Mapping[str, Any], what: str = "value") -> Hook:
    def hook(value: object, _: object = None) -> Any:
        word = text(value)
        if word not in known:
            raise fault(f"unknown {what} {brief(word)}{hint(word, known)}")
        return known[word]

    return hook


def literal(words: Any) -> Hook:
    return one_of({word: word for word in get_args(words)})


def code(codes: type[Enum]) -> Hook:
    return one_of({member.value: member for member in codes})
