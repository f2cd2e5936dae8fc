"""What the three lanes are worth, from the strengths of the six columns."""

from functools import cache, lru_cache
from math import exp
from typing import Final

from colunas._model.columns import Strength
from colunas.bots._digging.weights import Weights
from colunas.bots._standing import LEADING, LEVEL, LOSING

#: Beyond this size, one more card makes a suit pile no safer.
_LONG_SUIT_PILE: Final = 6


class LaneOdds:
    """Two facing columns, from one side. Get one from `lane`, so that equal ones are shared."""

    __slots__ = ("hold", "leads", "trails")

    def __init__(self, weights: Weights, mine: Strength, theirs: Strength) -> None:
        self.leads, self.trails = mine > theirs, mine < theirs
        margin = _power(weights, mine) - _power(weights, theirs)
        #: A guess at the chance of holding the lane.
        self.hold = 1 / (1 + exp(-margin - weights.ahead * (self.leads - self.trails)))


lane: Final = cache(LaneOdds)  # there are only about 150 strengths


@lru_cache(maxsize=16_384)
def three_lanes(
    weights: Weights, first: LaneOdds, second: LaneOdds, third: LaneOdds
) -> tuple[float, int]:
    """Their worth, and the standing."""
    a, b, c = first.hold, second.hold, third.hold
    two_of_three = a * b + a * c + b * c - 2 * a * b * c
    worth = weights.table * two_of_three + weights.lane * (a + b + c)
    if first.leads + second.leads + third.leads >= 2:
        return worth + weights.secure * two_of_three, LEADING
    return worth, LOSING if first.trails + second.trails + third.trails >= 2 else LEVEL


def _power(weights: Weights, parts: Strength) -> float:
    shield, both_jokers, kind, size, highest = parts
    if shield or both_jokers:
        return weights.unbeatable + shield / 2
    suit_pile = weights.suit_pile + weights.suit_card * min(size, _LONG_SUIT_PILE)
    rank_pile = weights.rank_pile + weights.rank_card * size
    return (0.0, weights.single, suit_pile, rank_pile)[kind] + weights.rank * highest
