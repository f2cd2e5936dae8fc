"""What the cards of a column make: what it accepts, whether it earns a draw, and its strength.

Each column keeps a `_Pile`, worked out when it is built. No other module reads it.
"""

from functools import cache, lru_cache
from typing import Any, Final

from attrs import define

from colunas._engine import prebuilt
from colunas._model.cards import FACES, JOKERS, Card
from colunas._model.columns import Column, ColumnKind, PlacedCard
from colunas._model.phases import Phase, Reviving
from colunas._model.rules import Rules
from colunas._model.supplied import Engine
from colunas._model.trusted import trusted

#: Shield, both jokers, kind, number of cards, highest rank. The greater tuple is stronger.
Strength = tuple[int, int, int, int, int]

_SHIELDED: Final = (1, 0, 0, 0, 0)
_BOTH_JOKERS: Final = (0, 1, 0, 0, 0)
_KINDS_FROM_WEAKEST: Final = ("empty", "single", "suit_pile", "rank_pile")

_RANK: Final = {face: n // 4 + 1 for n, face in enumerate(FACES)}
_OF_RANK: Final = {rank: frozenset(FACES[4 * rank - 4 : 4 * rank]) for rank in range(1, 14)}
_SAME_SUIT: Final = {face: frozenset(FACES[n % 4 :: 4]) for n, face in enumerate(FACES)}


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


_NO_CARDS: Final = _Pile(frozenset(), 0, 0, "empty", True, frozenset(FACES), (0,) * 5, (0,) * 5)


@lru_cache(maxsize=4096)
def _pile_of(faces: frozenset[Card], size: int, jokers: int) -> _Pile:
    """What `size` cards with these faces make. Their order never matters."""
    if not faces:
        return _NO_CARDS
    ranks = {_RANK[face] for face in faces}
    suit = _SAME_SUIT[next(iter(faces))]
    is_rank_pile = len(ranks) == 1
    is_suit_pile = faces <= suit and len(ranks) == size  # a single card is both

    highest = max(ranks)
    accepted = suit - faces if is_suit_pile else frozenset()
    if is_rank_pile:
        accepted |= _OF_RANK[highest]
    kind: ColumnKind = "single" if size == 1 else "rank_pile" if is_rank_pile else "suit_pile"
    base = (0, 0, _KINDS_FROM_WEAKEST.index(kind), size)
    low, high = (*base, highest), (*base, 14 if 1 in ranks else highest)
    return _Pile(faces, size, jokers, kind, is_rank_pile or is_suit_pile, accepted, low, high)


def kind(column: Column) -> ColumnKind:
    found: ColumnKind = column._pile.kind
    return found


def is_legal(column: Column) -> bool:
    """Whether it is empty, a single card, a rank pile or a suit pile."""
    legal: bool = column._pile.is_legal
    return legal


def accepts(column: Column, rules: Rules) -> frozenset[Card]:
    """The faces that may go on top."""
    return column._pile.accepts  # type: ignore[no-any-return]


def earns_draw(column: Column, rules: Rules, phase: Phase) -> bool:
    """Whether a card that is placed on it in this phase earns a draw."""
    if not column.cards:
        return False
    return not (rules.no_revive_draw and type(phase) is Reviving)


def strength(column: Column, rules: Rules) -> Strength:
    if column.shield_until is not None:
        return _SHIELDED
    pile: _Pile = column._pile
    if pile.jokers == 2 and not (rules.jokers_alone and pile.size > 2):
        return _BOTH_JOKERS
    return pile.with_ace_high if rules.ace_high else pile.with_ace_low


def stacked(column: Column, card: Card, face: Card) -> Column:
    """The column with one more card on top."""
    if not column.cards:
        return _single(card, face)
    if len(column.cards) == 1 and column.shield_until is None:
        bottom = column.cards[0]
        return _pair(bottom.card, bottom.face, card, face)
    after = _unstudied((*column.cards, prebuilt.placed_card(card, face)), column.shield_until)
    pile: _Pile = column._pile
    _keep_pile(after, _pile_of(pile.faces | {face}, pile.size + 1, pile.jokers + (card in JOKERS)))
    return after


def column_of(cards: tuple[PlacedCard, ...], shield_until: int | None) -> Column:
    column = _unstudied(cards, shield_until)
    _study(column)
    return column


# Most placings make a column of one card or two, so those columns are built once and shared.
# Sharing the pairs saves 1.5% of a step.


@cache
def _single(card: Card, face: Card) -> Column:
    return column_of((prebuilt.placed_card(card, face),), None)


@lru_cache(maxsize=2048)
def _pair(bottom: Card, bottom_face: Card, top: Card, top_face: Card) -> Column:
    cards = prebuilt.placed_card(bottom, bottom_face), prebuilt.placed_card(top, top_face)
    return column_of(cards, None)


def _study(column: Column) -> None:
    faces, jokers = [], 0
    for placed in column.cards:
        faces.append(placed.face)
        jokers += placed.card in JOKERS
    _keep_pile(column, _pile_of(frozenset(faces), len(faces), jokers))


_unstudied: Final = trusted(Column)
_keep_pile: Final[Any] = Column._pile.__set__  # the slot's own setter works on a frozen value

Engine.study, Engine.kind = _study, kind

EMPTY_COLUMN: Final = Column()
