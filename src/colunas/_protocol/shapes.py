"""How the model's classes differ from their JSON. Reading, writing and the schemas share it."""

import types
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, NamedTuple, Union, get_args, get_origin

import attrs
from attrs import field, frozen

from colunas._engine.game import Game
from colunas._engine.invariants import checked
from colunas._engine.replay import validate
from colunas._engine.views import checked_view
from colunas._model.actions import Action
from colunas._model.cards import Card
from colunas._model.coerce import TURN
from colunas._model.columns import ColumnKind, PlacedCard
from colunas._model.errors import ArgumentError
from colunas._model.events import Event
from colunas._model.fields import declare, declared, in_range_or_none, type_name
from colunas._model.log import GameLog
from colunas._model.phases import Phase
from colunas._model.refusals import IllegalAction, Reason
from colunas._model.report import Report
from colunas._model.state import GameState
from colunas._model.view import View
from colunas._model.violation import Invariant
from colunas._protocol.faults import fault
from colunas._statistics import SimulationReport

if TYPE_CHECKING:
    Field = attrs.Attribute[Any]
else:
    Field = attrs.Attribute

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

#: Enumerations: each member is written as its text.
CODES: Final = (Card, Invariant, Reason)

#: What a whole value must pass, to be read or to be written.
CHECKS: Final[dict[type, Callable[[Any], object]]] = {GameState: checked, View: checked_view}


class StandIn(NamedTuple):
    """How a class that has no JSON of its own is stored as a value of another class."""

    #: The other class.
    cls: type
    #: Gives the value to write.
    write: Callable[[Any], Any]
    #: Gives the original back from the value that was read. It may raise ProtocolError.
    read: Callable[[Any], Any]


def _game_from(log: GameLog) -> Game:
    try:
        return Game.from_log(log)
    except IllegalAction as refusal:
        index = validate(log).moves_replayed
        raise fault(f"the move is illegal: {refusal} [{refusal.reason}]", "moves", index) from None
    except ArgumentError as error:  # All else about the log was checked as it was read.
        raise fault(str(error), "result") from None


#: Classes that are written as another. An entry here is all that such a class needs.
STAND_INS: Final[dict[type, StandIn]] = {Game: StandIn(GameLog, Game.log, _game_from)}


@frozen
class ColumnInView:
    """A column as a view writes it: with its kind, so that a client needs no rule."""

    #: The cards, bottom first.
    cards: tuple[PlacedCard, ...]
    #: The last turn of the column's shield, or None if it has no shield.
    shield_until: int | None = field(converter=in_range_or_none, metadata=declare(TURN))
    #: Whether the column is empty, a single card, a suit pile or a rank pile.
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


def is_ours(cls: Any) -> bool:
    """Whether the protocol has a form for this very class. It has none for a subclass."""
    if not isinstance(cls, type):
        return False
    in_model = attrs.has(cls) and cls.__module__.startswith(
        ("colunas._model.", "colunas._statistics")
    )
    return in_model or cls in CODES or cls in STAND_INS


def is_tagged_union(annotation: Any) -> bool:
    """Whether it is a union of actions, phases or events, which their ``type`` tells apart."""
    return is_union(annotation) and all(member in TAGS for member in get_args(annotation))


def json_fields(cls: type) -> list[Field]:
    """The fields that JSON holds, in its order. A name with a leading underscore is private."""
    public = [each for each in attrs.fields(cls) if not each.name.startswith("_")]
    return sorted(public, key=lambda each: each.name != "type")


def fields_within(annotation: Any) -> tuple[Field, ...]:
    """Every field that the JSON of such a value can hold, at any depth."""
    if annotation in STAND_INS:
        return fields_within(STAND_INS[annotation].cls)
    if not (isinstance(annotation, type) and attrs.has(annotation)):
        return tuple(each for inner in get_args(annotation) for each in fields_within(inner))
    own = json_fields(annotation)
    return (*own, *(inner for each in own for inner in fields_within(each.type)))


def newest_version(annotation: Any) -> int:
    """The highest version that such a value can need."""
    return max((declared(each).since for each in fields_within(annotation)), default=1)


#: The newest version that this release reads and writes.
VERSION: Final = max(map(newest_version, [*FORMATS, *UNIONS.values()]))
