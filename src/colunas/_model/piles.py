"""The stacking rule, and all that follows from the faces in a column."""

from functools import lru_cache
from typing import Final, Literal, NamedTuple

from colunas._model.cards import FACES, Card

ColumnKind = Literal["empty", "single", "suit_pile", "rank_pile"]

_ALL_FACES: Final = frozenset(FACES)
_OF_RANK: Final = {rank: frozenset(FACES[4 * rank - 4 : 4 * rank]) for rank in range(1, 14)}
_OF_SUIT: Final = {FACES[n].suit: frozenset(FACES[n::4]) for n in range(4)}
_RANK: Final = {face: rank for rank, faces in _OF_RANK.items() for face in faces}


class Pile(NamedTuple):
    kind: ColumnKind
    #: Whether the faces are empty, single, a rank pile or a suit pile.
    legal: bool
    #: The faces that may go on top.
    accepts: frozenset[Card]
    #: The highest rank with the ace low, then with the ace high.
    highest: tuple[int, int]


def pile_of(faces: tuple[Card, ...]) -> Pile:
    return _pile(frozenset(faces), len(faces))


@lru_cache(maxsize=2048)
def _pile(faces: frozenset[Card], size: int) -> Pile:
    if not faces:
        return Pile("empty", True, _ALL_FACES, (0, 0))
    ranks = {_RANK[face] for face in faces}
    suits = {face.suit for face in faces}
    one_rank = len(ranks) == 1
    one_suit = len(suits) == 1 and len(ranks) == size  # and no rank twice

    accepts: frozenset[Card] = frozenset()
    if one_rank:
        accepts |= _OF_RANK[max(ranks)]
    if one_suit:
        accepts |= _OF_SUIT[suits.pop()] - faces
    kind: ColumnKind = "single" if size == 1 else "rank_pile" if one_rank else "suit_pile"
    highest = max(ranks)
    return Pile(kind, one_rank or one_suit, accepts, (highest, 14 if 1 in ranks else highest))
