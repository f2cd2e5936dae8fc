"""Building frozen values from parts that are already checked.

The engine does so several times a step, and the constructors' converters would cost more than
all the rest of it. So it fills a blank with the same slots, then gives it its frozen class.
"""

from collections.abc import Callable
from typing import Any


class Weak:
    """A base for weak references. Python cannot change a class that adds that slot itself."""

    __slots__ = ("__weakref__",)


def blank_of(cls: Any) -> Callable[[], Any]:
    return type(f"Blank{cls.__name__}", cls.__bases__, {"__slots__": cls.__slots__})
