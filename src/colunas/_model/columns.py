"""A column, and a card in one."""

from collections.abc import Iterable
from typing import Any, Literal, final

from attrs import field, frozen

from colunas._model.cards import Card, to_card, to_face
from colunas._model.coerce import TURN, to_instances
from colunas._model.fields import declare, in_range_or_none
from colunas._model.supplied import Engine

ColumnKind = Literal["empty", "single", "suit_pile", "rank_pile"]


@final
@frozen
class PlacedCard:
    """A card in a column."""

    #: The physical card.
    card: Card = field(converter=to_card)
    #: The card that it counts as. Only a joker has a face other than itself.
    face: Card = field(converter=to_face)


class _Studied:
    """Room for what the engine works out from a column's cards. It is not part of the value."""

    __slots__ = ("_pile",)
    _pile: Any


def _to_placed_cards(values: Iterable[PlacedCard]) -> tuple[PlacedCard, ...]:
    return to_instances(values, PlacedCard, "placed cards")


@final
@frozen(weakref_slot=False)
class Column(_Studied):
    """One of a player's three columns.

    >>> state = colunas.position(columns=(["7S JK1=7H", "2C 9C", ""], []))
    >>> [column.kind for column in state.players[0].columns]
    ['rank_pile', 'suit_pile', 'empty']
    """

    #: The cards, bottom first.
    cards: tuple[PlacedCard, ...] = field(
        default=(), converter=_to_placed_cards, metadata=declare(required=True)
    )
    #: The last turn of the column's shield, or None if it has no shield.
    shield_until: int | None = field(
        default=None, converter=in_range_or_none, metadata=declare(TURN, required=True)
    )

    def __attrs_post_init__(self) -> None:
        Engine.study(self)

    @property
    def kind(self) -> ColumnKind:
        """Whether the column is empty, a single card, a suit pile or a rank pile."""
        return Engine.kind(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Column, (self.cards, self.shield_until)


Columns = tuple[Column, ...]
