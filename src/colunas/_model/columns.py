"""A column, and what its cards make: its kind, the faces that it accepts, and its strength."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, Final, Literal, final, get_args

from attrs import define, field, frozen

from colunas._model.cards import FACES, JOKERS, Card, to_card, to_face
from colunas._model.coerce import TURN, to_instances
from colunas._model.fields import declare, in_range_or_none
from colunas._model.rules import Rules
from colunas._model.trusted import trusted

#: From the weakest to the strongest.
ColumnKind = Literal["empty", "single", "suit_pile", "rank_pile"]
_KINDS: Final = get_args(ColumnKind)

#: Shield, both jokers, kind, number of cards, highest rank. The greater tuple is stronger.
Strength = tuple[int, int, int, int, int]

_SHIELDED: Final = (1, 0, 0, 0, 0)
_BOTH_JOKERS: Final = (0, 1, 0, 0, 0)

_RANK: Final = {face: n // 4 + 1 for n, face in enumerate(FACES)}
_OF_RANK: Final = {rank: frozenset(FACES[4 * rank - 4 : 4 * rank]) for rank in range(1, 14)}
_SAME_SUIT: Final = {face: frozenset(FACES[n % 4 :: 4]) for n, face in enumerate(FACES)}


@final
@frozen
class PlacedCard:
    """A card in a column."""

    #: The physical card.
    card: Card = field(converter=to_card)
    #: The card that it counts as. Only a joker has a face other than itself.
    face: Card = field(converter=to_face)


@define(eq=False)
class _Pile:
    faces: frozenset[Card]
    size: int
    jokers: int
    kind: ColumnKind
    is_legal: bool
    accepts: frozenset[Card]
    with_ace_low: Strength
    with_ace_high: Strength


@lru_cache(maxsize=4096)
def _pile_of(faces: frozenset[Card], size: int, jokers: int) -> _Pile:
    """What `size` cards with these faces make. Their order never matters."""
    if not faces:
        return _Pile(faces, 0, 0, "empty", True, frozenset(FACES), (0,) * 5, (0,) * 5)
    ranks = {_RANK[face] for face in faces}
    suit = _SAME_SUIT[next(iter(faces))]
    is_rank_pile = len(ranks) == 1
    is_suit_pile = faces <= suit and len(ranks) == size  # a single card is both

    highest = max(ranks)
    accepted = suit - faces if is_suit_pile else frozenset()
    if is_rank_pile:
        accepted |= _OF_RANK[highest]
    kind: ColumnKind = "single" if size == 1 else "rank_pile" if is_rank_pile else "suit_pile"
    base = (0, 0, _KINDS.index(kind), size)
    low, high = (*base, highest), (*base, 14 if 1 in ranks else highest)
    return _Pile(faces, size, jokers, kind, is_rank_pile or is_suit_pile, accepted, low, high)


class _Studied:
    """Room for what a column's cards make, which is worked out once. It is no part of the value."""

    __slots__ = ("_pile",)
    _pile: _Pile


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
        faces = frozenset([placed.face for placed in self.cards])
        jokers = sum([placed.card in JOKERS for placed in self.cards])
        _keep_pile(self, _pile_of(faces, len(self.cards), jokers))

    @property
    def kind(self) -> ColumnKind:
        """Whether the column is empty, a single card, a suit pile or a rank pile."""
        return self._pile.kind

    def __reduce__(self) -> tuple[Any, ...]:
        return Column, (self.cards, self.shield_until)


Columns = tuple[Column, ...]

_unstudied: Final = trusted(Column)
_keep_pile: Final = vars(_Studied)["_pile"].__set__  # the slot's own setter works on a frozen value

EMPTY_COLUMN: Final = Column()


def is_legal(column: Column) -> bool:
    """Whether it is empty, a single card, a rank pile or a suit pile."""
    return column._pile.is_legal


def accepts(column: Column) -> frozenset[Card]:
    """The faces that may go on top."""
    return column._pile.accepts


def strength(column: Column, rules: Rules) -> Strength:
    if column.shield_until is not None:
        return _SHIELDED
    pile = column._pile
    if pile.jokers == 2 and not (rules.jokers_alone and pile.size > 2):
        return _BOTH_JOKERS
    return pile.with_ace_high if rules.ace_high else pile.with_ace_low


def stacked(column: Column, card: Card, face: Card) -> Column:
    """The column with one more card on top."""
    single = _single(card, face)
    if not column.cards:
        return single
    after = _unstudied(column.cards + single.cards, column.shield_until)
    pile = column._pile
    _keep_pile(after, _pile_of(pile.faces | {face}, pile.size + 1, pile.jokers + (card in JOKERS)))
    return after


@cache
def _single(card: Card, face: Card) -> Column:
    return Column((PlacedCard(card, face),))


def unstacked(column: Column, card: Card) -> Column:
    """The column without this physical card, wherever it lies."""
    return Column(
        tuple([each for each in column.cards if each.card is not card]), column.shield_until
    )
