"""The reader's two speed tricks. Neither changes what is read or what is refused."""

import marshal
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final

from colunas._model.columns import Column, PlacedCard
from colunas._model.fields import declared
from colunas._model.lanes import Lane
from colunas._model.log import Move
from colunas._model.rules import Rules
from colunas._model.state import GameState, PlayerState
from colunas._model.trusted import trusted
from colunas._model.view import PlayerView, View
from colunas._protocol.scalars import Hook
from colunas._protocol.shapes import json_fields

#: Besides actions, phases and events, these are worth remembering. None has a field for a seed.
OFTEN_REPEATED: Final = {Column, Lane, Move, PlacedCard, Rules}

#: Their constructors check nothing but types, and the ranges and lengths that fields declare.
_PLAINLY_CHECKED: Final = {GameState, PlayerState, PlayerView, View}

#: The most bytes that a remembered value may have. It keeps the cache to a few megabytes.
_LONGEST: Final = 400


def remembering(hook: Hook) -> Hook:
    """Build a small value only once for each way of writing it.

    Logs repeat a few thousand moves, and the states of a game repeat their rules and most of
    their columns. Finding one again is about five times as fast as reading it.
    """

    def remembering_hook(data: Any, _: object) -> Any:
        # The cache's key is the data's marshalled bytes. A dict has no hash, and in a tuple true
        # would equal 1.
        try:
            key = marshal.dumps(data)
            if len(key) <= _LONGEST:
                return _recall(hook, key)
        except ValueError:
            # marshal refuses most subclasses of the plain types, and turns NumPy's into bytes,
            # which the hook refuses. So only the data itself can give the verdict.
            pass
        return hook(data, None)

    return remembering_hook


@lru_cache(maxsize=8192)
def _recall(hook: Hook, key: bytes) -> Any:
    return hook(marshal.loads(key), None)


def constructor(cls: type) -> Callable[[dict[str, Any]], Any]:
    """Build a value from fields whose types the hooks have checked.

    A state or a view is read about a tenth faster if its cards are not all checked again.
    """
    if cls not in _PLAINLY_CHECKED:
        return lambda values: cls(**values)
    build = trusted(cls)
    declarations = [(each.name, declared(each)) for each in json_fields(cls)]
    lengths = [(name, each.length) for name, each in declarations if each.length]
    ranges = [(name, each.range) for name, each in declarations if each.range]

    def construct(values: dict[str, Any]) -> Any:
        for name, length in lengths:
            if len(values[name]) != length:
                return cls(**values)  # The real constructor says what is wrong.
        for name, span in ranges:
            if (number := values.get(name)) is not None:
                span.check(number)
        return build(**values)

    return construct
