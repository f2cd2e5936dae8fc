"""The outcome of comparing two facing columns."""

from typing import Literal, final

from attrs import field, frozen

from colunas._model.coerce import PLAYER, to_word
from colunas._model.fields import declare, in_range_or_none

Criterion = Literal["shield", "jokers", "kind", "size", "rank", "tie"]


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
    #: The first test that told the columns apart. In order, the tests are a shield, both jokers,
    #: the kind of pile, the number of cards and the highest rank. If none did, it is ``"tie"``.
    criterion: Criterion = field(converter=_to_criterion)
