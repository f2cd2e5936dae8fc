"""The stacking rule, and all that follows from the faces in a column."""

from functools import lru_cache
from typing import Final, Literal

from attrs import frozen

from colunas._model.cards import FACES, Card

ColumnKind = Literal["empty", "single", "suit_pile", "rank_pile"]

_KINDS_FROM_WEAKEST: Final = ("empty", "single", "suit_pile", "rank_pile")

#: Shield, both jokers, kind, number of cards, highest rank. The greater tuple wins.
Strength = tuple[int, int, int, int, int]

SHIELD_STRENGTH: Final = (1, 0, 0, 0, 0)
JOKERS_STRENGTH: Final = (0, 1, 0, 0, 0)
_NO_STRENGTH: Final = (0, 0, 0, 0, 0)

_ALL_FACES: Final = frozenset(FACES)
_OF_RANK: Final = {rank: frozenset(FACES[4 * rank - 4 : 4 * rank]) for rank in range(1, 14)}
_SAME_SUIT: Final = {face: frozenset(FACES[n % 4 :: 4]) for n, face in enumerate(FACES)}
_RANK: Final = {face: rank for rank, faces in _OF_RANK.items() for face in faces}


@frozen
class Pile:
    kind: ColumnKind
    #: Whether the faces are none, one, a rank pile or a suit pile.
    legal: bool
    #: The faces that may go on top.
    accepts: frozenset[Card]
    #: Whether a card on top earns a draw.
    earns_draw: bool
    #: The pile's strength with the ace low, then with the ace high.
    strength: tuple[Strength, Strength]


@lru_cache(maxsize=4096)
def pile_of(faces: frozenset[Card], size: int) -> Pile:
    """What `size` cards make when they have these faces. Their order never matters."""
    if not faces:
        return Pile("empty", True, _ALL_FACES, False, (_NO_STRENGTH, _NO_STRENGTH))
    ranks = {_RANK[face] for face in faces}
    suit = _SAME_SUIT[next(iter(faces))]
    one_rank = len(ranks) == 1
    one_suit = faces <= suit and len(ranks) == size  # and no rank twice

    highest = max(ranks)
    accepts = suit - faces if one_suit else frozenset()
    if one_rank:
        accepts |= _OF_RANK[highest]
    kind: ColumnKind = "single" if size == 1 else "rank_pile" if one_rank else "suit_pile"
    base = (0, 0, _KINDS_FROM_WEAKEST.index(kind), size)
    strength = (*base, highest), (*base, 14 if 1 in ranks else highest)
    return Pile(kind, one_rank or one_suit, accepts, True, strength)
