"""How the model's classes differ from their JSON. Reading, writing and the schemas share it."""

import types
from collections.abc import Callable
from typing import Any, Final, Union, get_args, get_origin

from attrs import field, frozen

from colunas._engine.invariants import checked
from colunas._engine.views import checked_view
from colunas._model.actions import Action
from colunas._model.coerce import TURN
from colunas._model.columns import Column, PlacedCard
from colunas._model.events import Event
from colunas._model.fields import (
    declare,
    in_range_or_none,
    type_name,
)
from colunas._model.log import GameLog, Move
from colunas._model.phases import Phase
from colunas._model.piles import ColumnKind
from colunas._model.report import Report
from colunas._model.simulation import SimulationReport
from colunas._model.state import GameState
from colunas._model.view import View

#: The newest version that this release reads. While it is 1, it is also the lowest version
#: that can express any document, which is the one that a writer must stamp.
VERSION: Final = 1

#: Documents: they begin with their ``format`` and ``version``.
FORMATS: Final[dict[type, str]] = {
    GameState: "colunas.state",
    View: "colunas.view",
    GameLog: "colunas.log",
    Report: "colunas.report",
    SimulationReport: "colunas.simulation",
}

UNIONS: Final[dict[str, Any]] = {"action": Action, "phase": Phase, "event": Event}

#: Members of those unions: they begin with their ``type``.
TAGS: Final[dict[type, str]] = {
    cls: type_name(cls) for union in UNIONS.values() for cls in get_args(union)
}

#: Fields that a writer leaves out at their default.
LEFT_OUT: Final = {(Move, "chance"), (Move, "meta")}

#: Fields that have a default in Python and none in JSON.
REQUIRED: Final = {(Column, "cards"), (Column, "shield_until")}

#: What a whole value must pass, to be read or to be written.
CHECKS: Final[dict[type, Callable[[Any], object]]] = {GameState: checked, View: checked_view}


@frozen
class ColumnInView:
    """A column as a view writes it: with its kind, so that a client needs no rule."""

    #: The cards, bottom first.
    cards: tuple[PlacedCard, ...]
    #: The turn at whose end the shield goes, or None without a shield.
    shield_until: int | None = field(converter=in_range_or_none, metadata=declare(TURN))
    #: What the cards now in the column make it.
    kind: ColumnKind


def generic(*origins: object) -> Callable[[Any], bool]:
    """A test for annotations such as ``tuple[Card, ...]``, by what precedes the brackets."""
    return lambda annotation: get_origin(annotation) in origins


def is_union(annotation: Any) -> bool:
    return get_origin(annotation) in {Union, types.UnionType}


def is_optional(annotation: Any) -> bool:
    return is_union(annotation) and type(None) in get_args(annotation)


def without_none(annotation: Any) -> Any:
    """``X`` from ``X | None``."""
    return Union[tuple(arg for arg in get_args(annotation) if arg is not type(None))]  # noqa: UP007
