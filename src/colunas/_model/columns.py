"""A column of cards, which knows its kind and its strength."""

from collections.abc import Iterable
from typing import Any, Final, final

from attrs import field, frozen

from colunas._model.cards import JOKERS, Card, to_card, to_face
from colunas._model.coerce import to_instances, to_turn_or_none
from colunas._model.piles import ColumnKind, Pile, pile_of

_KINDS_FROM_WEAKEST: Final = ("empty", "single", "suit_pile", "rank_pile")

#: Shield, both jokers, kind, number of cards, highest rank. The greater tuple wins.
Strength = tuple[int, int, int, int, int]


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

    __slots__ = ("_hash", "_pile", "_strength")
    _hash: int
    _pile: Pile
    _strength: tuple[Strength, Strength]  # indexed by ace_high


def _to_placed_cards(values: Iterable[PlacedCard]) -> tuple[PlacedCard, ...]:
    return to_instances(values, PlacedCard)


@final
@frozen(unsafe_hash=False)
class Column(_Derived):
    """One of a player's three columns.

    >>> state = colunas.position(columns=(["7S JK1=7H", "2C 9C", ""], []))
    >>> [column.kind for column in state.players[0].columns]
    ['rank_pile', 'suit_pile', 'empty']
    """

    #: The cards, bottom first.
    cards: tuple[PlacedCard, ...] = field(default=(), converter=_to_placed_cards)
    #: The turn at whose end the shield goes, or None without a shield.
    shield_until: int | None = field(default=None, converter=to_turn_or_none)

    def __attrs_post_init__(self) -> None:
        cards = tuple([placed.card for placed in self.cards])
        faces = tuple([placed.face for placed in self.cards])
        pile = pile_of(faces)
        if self.shield_until is not None:
            low = high = (1, 0, 0, 0, 0)
        elif JOKERS.issubset(cards):
            low = high = (0, 1, 0, 0, 0)
        else:
            kind = _KINDS_FROM_WEAKEST.index(pile.kind)
            low = (0, 0, kind, len(cards), pile.highest[False])
            high = (0, 0, kind, len(cards), pile.highest[True])
        object.__setattr__(self, "_pile", pile)
        object.__setattr__(self, "_strength", (low, high))
        object.__setattr__(self, "_hash", hash((cards, faces, self.shield_until)))

    @property
    def kind(self) -> ColumnKind:
        """What the cards now in the column make it."""
        return self._pile.kind

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Column, (self.cards, self.shield_until)


Columns = tuple[Column, ...]


def to_three_columns(values: Iterable[Column]) -> tuple[Column, ...]:
    return to_instances(values, Column, 3)


EMPTY_COLUMN: Final = Column()
