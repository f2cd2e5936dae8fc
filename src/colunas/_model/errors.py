"""The errors for bad arguments and bad documents, and how a message quotes a value."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import Any, Self, final

from attrs import astuple, field, frozen

_LONGEST = 40


class ColunasError(Exception):
    """The base of every error of this library. Each one survives pickling."""


class ArgumentError(ColunasError, ValueError, TypeError):
    """A function or a constructor was given a value that it cannot take.

    It is both a :class:`ValueError` and a :class:`TypeError`. It marks a fault in the
    calling program, whereas :class:`~colunas.IllegalAction` marks a player's mistake.
    """


@final
@frozen(auto_exc=False, getstate_setstate=False)
class ProtocolError(ColunasError, ValueError):
    """Input does not follow the JSON protocol or the notation, or a value cannot be written.

    ``str(error)`` gives the place and the cause on one short line that is safe to print.
    """

    #: What is wrong. It is in English, unless notation was being read in Portuguese.
    message: str
    #: The JSON path of the fault, such as ``$.moves[3].action.column``, where it has one.
    path: str | None = field(default=None)
    #: The line of broken syntax or bad bytes, from 1.
    line: int | None = field(default=None)
    #: The character within that line, from 1.
    column: int | None = field(default=None)

    def __attrs_post_init__(self) -> None:
        texts = isinstance(self.message, str) and isinstance(self.path, str | None)
        if not (texts and {type(self.line), type(self.column)} <= {int, type(None)}):
            raise ArgumentError("a message and a path are text; a line and a column are integers")

    def __str__(self) -> str:
        place = [] if self.line is None else [f"line {self.line}, column {self.column}"]
        place += [] if self.path is None else [self.path]
        return printable(": ".join([*place, self.message]))

    def __reduce__(self) -> tuple[Any, ...]:
        return ProtocolError, astuple(self), vars(self)  # the last holds any notes


class Code(StrEnum):
    """A stable code that equals its text, and knows its sentence."""

    #: What the code means, in English.
    sentence: str

    def __new__(cls, code: str, sentence: str = "") -> Self:
        member = str.__new__(cls, code)
        member._value_ = code
        member.sentence = sentence
        return member


def printable(text: str) -> str:
    """Escape whatever a terminal could take as a command."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def brief(value: object) -> str:
    """Name a value in a few characters. Containers may hold secrets, so only their type shows."""
    if isinstance(value, str):
        return f'"{printable(value[:_LONGEST])}{"..." if len(value) > _LONGEST else ""}"'
    if isinstance(value, int) and abs(value) >= 10**_LONGEST:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return repr(value)
    if isinstance(value, type):
        return f"the class {value.__name__}"
    return f"a value of type {type(value).__name__}"


def unshown(value: object) -> str:
    """Name a value that was given in place of a game. It could well be a seed."""
    if isinstance(value, str):
        return "text"
    return "a number" if type(value) in {int, float} else brief(value)


def nearest(value: object, known: Iterable[str]) -> list[str]:
    """The known names that are most like a mistyped one, if only a few are."""
    from difflib import SequenceMatcher  # only errors pay for it

    typed = value[:_LONGEST].strip().lower() if isinstance(value, str) else ""
    likeness = {name: SequenceMatcher(None, name.lower(), typed).ratio() for name in known}
    best = max([0.5, *likeness.values()])
    names = [name for name in likeness if likeness[name] == best]
    return names if len(names) <= 4 else []


def hint(value: object, known: Collection[str]) -> str:
    """End a message about an unknown name with the nearest known one."""
    if near := nearest(value, known):
        return f"; did you mean {' or '.join(map(brief, near))}?"
    return f"; expected one of: {', '.join(known)}" if 0 < len(known) <= 12 else ""
