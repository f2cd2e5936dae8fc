"""A speed trick of the reader: a small value is built once for each way of writing it.

Logs repeat a few thousand actions, and states repeat their rules and placed cards. Finding one
again is about five times as fast as reading it.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal, get_args, get_origin

from colunas._model.cards import Card
from colunas._protocol.scalars import Hook
from colunas._protocol.shapes import is_union, json_fields


def is_small(cls: type) -> bool:
    """Whether it holds only cards, numbers and fixed words. A seed must never be kept."""
    return all(_is_small(field.type) for field in json_fields(cls))


def _is_small(annotation: Any) -> bool:
    if is_union(annotation):
        return all(map(_is_small, get_args(annotation)))
    return annotation in {Card, int, bool, type(None)} or get_origin(annotation) is Literal


def remembering(hook: Hook) -> Hook:
    recall = _memory(lambda data: hook(data, None))

    def remembering_hook(data: Any, _: object) -> Any:
        if type(data) is dict and len(data) <= 32:
            try:
                return recall(**data)
            except TypeError:
                pass
        return hook(data, None)

    return remembering_hook


def remembering_moves(hook: Hook) -> Hook:
    """Most moves hold nothing but a player and an action."""
    recall = _memory(lambda action, player: hook({"player": player, "action": action}, None))

    def remembering_hook(data: Any, _: object) -> Any:
        if type(data) is dict and len(data) == 2 and "player" in data:
            action = data.get("action")
            if type(action) is dict and len(action) <= 32:
                try:
                    return recall(data["player"], **action)
                except TypeError:
                    pass
        return hook(data, None)

    return remembering_hook


def _memory(read: Callable[..., Any]) -> Callable[..., Any]:
    """Cache `read` by an object's keys and values. A TypeError means that it cannot be cached."""

    @lru_cache(maxsize=4096, typed=True)  # Without `typed`, true would pass for 1.
    def recall(*others: object, **data: object) -> Any:
        if any(isinstance(value, str) and len(value) > 32 for value in data.values()):
            raise TypeError  # A card's code can be padded with megabytes of spaces.
        return read(data, *others)

    return recall
