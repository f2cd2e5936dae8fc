"""Two shortcuts for values that the engine makes from parts that are already checked."""

from collections.abc import Callable, Collection
from typing import Any, Final, ParamSpec, TypeVar

from attrs import NOTHING, fields

P = ParamSpec("P")
T = TypeVar("T")


def trusted(cls: Callable[P, T]) -> Callable[P, T]:
    """A constructor with the same arguments as that of `cls`, which checks nothing.

    It is about ten times as fast, and the engine builds several values in each step.
    """
    return trusted_copy(cls, None)


def trusted_copy(cls: Any, copied: Collection[str] | None) -> Callable[..., Any]:
    """Like `trusted`, but the `copied` fields are read from a first argument.

    The code is written from the fields of the class, as attrs writes its own, so it cannot miss
    one. A frozen class refuses assignments, so it fills a thawed one and then changes its class.
    Nothing else refers to the value at that moment, which matters without the GIL: there, changing
    the class of a shared object stops every thread.
    """
    parameters = [] if copied is None else ["source"]
    copied = copied or ()
    given = [each for each in fields(cls) if each.name not in copied]
    parameters += [each.name for each in given if each.default is NOTHING]
    parameters += [f"{each.name}={each.name}" for each in given if each.default is not NOTHING]
    lines = [f"def build({', '.join(parameters)}):", "value = blank()"]
    lines += [f"value.{name} = source.{name}" for name in copied]
    lines += [f"value.{each.name} = {each.name}" for each in given]
    if copied and issubclass(cls, Vouchable):
        lines += ["try: value._vouched = source._vouched", "except AttributeError: pass"]
    scope = {each.name: each.default for each in given} | {"blank": cls, "cls": cls}
    if cls.__setattr__ is not object.__setattr__:
        plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
        scope["blank"] = type(f"Thawed{cls.__name__}", (cls,), {"__slots__": (), **plain})
        lines.append("value.__class__ = cls")
    exec("\n    ".join([*lines, "return value"]), scope)
    build: Callable[..., Any] = scope["build"]
    return build


class Vouchable:
    """A state or a view, which can remember that it is valid.

    The engine vouches for a deal, for whatever passes its checks, and for what it makes from a
    value that it has vouched for. Writing such a view is several times as fast, because it is not
    checked again. The mark is no field, so a value that is built, evolved or copied lacks it.
    """

    __slots__ = ("_vouched",)


#: ``vouch(value, True)`` sets the mark, although the value is frozen.
vouch: Final[Callable[[Vouchable, bool], None]] = vars(Vouchable)["_vouched"].__set__


def is_vouched(value: Vouchable) -> bool:
    return getattr(value, "_vouched", False)
