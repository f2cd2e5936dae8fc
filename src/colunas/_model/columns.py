"""A column of cards, which knows its kind and its strength."""

from collections.abc import Iterable
from typing import Any, Final, final

from attrs import field, frozen

from colunas._model.cards import JOKERS, Card, to_card, to_face
from colunas._model.coerce import TURN, to_instances
from colunas._model.fields import declare, in_range_or_none
from colunas._model.piles import (
    JOKERS_STRENGTH,
    SHIELD_STRENGTH,
    ColumnKind,
    Pile,
    Strength,
    pile_of,
)
from colunas._model.slots import blank_of


@final
@frozen
class PlacedCard:
    """A card in a column."""

    #: The physical card.
    card: Card = field(converter=to_card)
    #: What it counts as: itself, or what a joker was declared to be.
    face: Card = field(converter=to_face)


class _Derived:
    """Worked out once from a column's fields, and no part of its value."""

    __slots__ = ("_pile", "_strength")
    _pile: Pile
    _strength: tuple[Strength, Strength]  # indexed by ace_high


def _to_placed_cards(values: Iterable[PlacedCard]) -> tuple[PlacedCard, ...]:
    return to_instances(values, PlacedCard, "placed cards")


@final
@frozen(weakref_slot=False)
class Column(_Derived):
    """One of a player's three columns.

    >>> state = colunas.position(columns=(["7S JK1=7H", "2C 9C", ""], []))
    >>> [column.kind for column in state.players[0].columns]
    ['rank_pile', 'suit_pile', 'empty']
    """

    #: The cards, bottom first.
    cards: tuple[PlacedCard, ...] = field(
        default=(), converter=_to_placed_cards, metadata=declare(required=True)
    )
    #: The turn at whose end the shield goes, or None without a shield.
    shield_until: int | None = field(
        default=None, converter=in_range_or_none, metadata=declare(TURN, required=True)
    )

    def __attrs_post_init__(self) -> None:
        derived = assemble_column(self.cards, self.shield_until)
        object.__setattr__(self, "_pile", derived._pile)
        object.__setattr__(self, "_strength", derived._strength)

    @property
    def kind(self) -> ColumnKind:
        """What the cards now in the column make it."""
        return self._pile.kind

    def __reduce__(self) -> tuple[Any, ...]:
        return Column, (self.cards, self.shield_until)


Columns = tuple[Column, ...]

_blank_column: Final = blank_of(Column)


def assemble_column(cards: tuple[PlacedCard, ...], shield_until: int | None) -> Column:
    faces, jokers = [], 0
    for placed in cards:
        faces.append(placed.face)
        jokers += placed.card in JOKERS
    column = _blank_column()
    column.cards = cards
    column.shield_until = shield_until
    column._pile = pile_of(frozenset(faces), len(faces))
    if shield_until is not None:
        column._strength = SHIELD_STRENGTH, SHIELD_STRENGTH
    elif jokers == 2:
        column._strength = JOKERS_STRENGTH, JOKERS_STRENGTH
    else:
        column._strength = column._pile.strength
    column.__class__ = Column
    return column  # type: ignore[no-any-return]


EMPTY_COLUMN: Final = Column()
