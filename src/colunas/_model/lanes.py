"""Comparing facing columns, and the two-lane rule."""

from typing import Final, Literal, final

from attrs import field, frozen

from colunas._model.coerce import PLAYER, to_word
from colunas._model.columns import Column, Columns
from colunas._model.fields import declare, in_range_or_none

Criterion = Literal["shield", "jokers", "kind", "size", "rank", "tie"]

_BY_PLACE_IN_STRENGTH: Final = ("shield", "jokers", "kind", "size", "rank")


def _to_criterion(value: Criterion) -> Criterion:
    return to_word(value, Criterion, "criterion")


@final
@frozen
class Lane:
    """How two facing columns compare.

    >>> colunas.position(columns=(["2S 2H", "5C", ""], ["3D 9D KD", "6C", ""])).lanes[:2]
    (Lane(leader=0, criterion='kind'), Lane(leader=1, criterion='rank'))
    """

    #: The player with the stronger column, or None in a tie.
    leader: int | None = field(converter=in_range_or_none, metadata=declare(PLAYER))
    #: The first test that told the columns apart: a shield, both jokers, the kind of pile,
    #: the number of cards, the highest rank; or ``"tie"``.
    criterion: Criterion = field(converter=_to_criterion)


_TIE: Final = Lane(None, "tie")
_LED: Final = [[Lane(leader, by) for by in _BY_PLACE_IN_STRENGTH] for leader in (0, 1)]


def compare(first: Column, second: Column, ace_high: bool) -> Lane:
    """Compare player 0's column with player 1's."""
    ours, theirs = first._strength[ace_high], second._strength[ace_high]
    for place in range(len(ours)):
        if ours[place] != theirs[place]:
            return _LED[theirs[place] > ours[place]][place]
    return _TIE


def leads_two(mine: Columns, theirs: Columns, ace_high: bool) -> bool:
    leads = 0
    for lane in (0, 1, 2):
        leads += mine[lane]._strength[ace_high] > theirs[lane]._strength[ace_high]
    return leads >= 2
