"""The base error, and the errors for bad arguments and bad documents."""

from typing import Any, final

from attrs import astuple, field, frozen

from colunas._model.text import printable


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
