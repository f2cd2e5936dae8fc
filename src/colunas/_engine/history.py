"""The history of a game as a chain of points, and each viewer's story and cursor at a point."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from hashlib import sha256
from operator import attrgetter
from typing import Any

from attrs import define, field, fields_dict

from colunas._engine.views import as_seen, view
from colunas._model.coerce import MAX_MOVES
from colunas._model.errors import ArgumentError
from colunas._model.events import Event
from colunas._model.log import Move
from colunas._model.state import GameState


@define(eq=False, repr=False, weakref_slot=False)
class Point:
    """A state and the way to it. Games share their points, so playing on copies nothing."""

    previous: "Point | None"
    #: How many moves there have been.
    length: int
    #: The move that led here. The start has none, and neither has an ending from outside.
    move: Move | None
    events: list[Event]
    state: GameState
    #: For each viewer who got a cursor here, the hash of all that they had seen.
    hashes: dict[int | None, Any] = field(factory=dict)

    def after(self, move: Move, events: list[Event], state: GameState) -> "Point":
        if self.length == MAX_MOVES:
            raise ArgumentError(f"a game has at most {MAX_MOVES:,} moves: no log can hold more")
        return Point(self, self.length + 1, move, events, state)

    def backwards(self) -> Iterator["Point"]:
        point: Point | None = self
        while point is not None:
            yield point
            point = point.previous

    def back_to(self, length: int) -> "Point":
        """The first point that has so many moves."""
        point = self
        while point.previous is not None and point.previous.length >= length:
            point = point.previous
        return point

    def story(self, viewer: int | None, known: "Point | None") -> tuple[Event, ...]:
        """The viewer's events after an earlier point, or all of them."""
        point, latest_first = self, []
        while point is not known and point.previous is not None:
            latest_first.append(point.events)
            point = point.previous
        return as_seen([event for each in reversed(latest_first) for event in each], viewer)

    def cursor(self, viewer: int | None) -> str:
        """The number of moves, and a hash of the viewer's first view and of their story."""
        known = self
        while viewer not in known.hashes and known.previous is not None:
            known = known.previous
        if viewer not in known.hashes:
            first = view(known.state, viewer)
            known.hashes[viewer] = sha256(_as_bytes([first, *first.players]))
        if known is not self:
            whole = known.hashes[viewer].copy()
            whole.update(_as_bytes(self.story(viewer, known)))
            self.hashes[viewer] = whole
        return f"{self.length}-{self.hashes[viewer].hexdigest()[:20]}"

    def find(self, cursor: str, viewer: int | None) -> "Point | None":
        """The point of this history at which the viewer had this cursor, if there is one."""
        length = cursor.partition("-")[0]
        for point in self.backwards():
            if str(point.length) == length and point.cursor(viewer) == cursor:
                return point
        return None


def _as_bytes(values: Iterable[Any]) -> bytes:
    """Every field of each value, those too that its ``repr`` leaves out."""
    texts = []
    for value in values:
        template, get_fields = _layout(value.__class__)
        texts.append(template % get_fields(value))
    return "".join(texts).encode()


@cache
def _layout(cls: Any) -> tuple[str, Callable[[Any], tuple[object, ...]]]:
    names = fields_dict(cls)
    return "%s|" * len(names), attrgetter(*names)
