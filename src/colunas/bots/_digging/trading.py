"""Trades that disarm the opponent."""

from collections.abc import Sequence
from typing import Final

from colunas._model.cards import JOKERS, Card
from colunas.bots._digging.card_sets import BIT, KIND, OF_RANK, bits

#: How dangerous each card is in the opponent's hand. These are the same under all weights, so
#: that trades which lower the danger cannot go on for ever.
_DANGER_OF_KIND: Final = {
    "plain": 0,
    "low": 2,
    "jack": 3,
    "queen": 5,
    "ace": 6,
    "king": 7,
    "joker": 10,
}
_DANGER_OF_PAIR: Final = 4


def trades(mine: Sequence[Card], theirs: Sequence[Card]) -> list[tuple[int, Card, Card]]:
    """Each trade: how much less dangerous it leaves their hand, the card given, the card taken."""
    found, hand = [], bits(theirs)
    for take in theirs:
        rest = hand - BIT[take]
        removed = _danger(take, rest)
        found += [(removed - _danger(give, rest), give, take) for give in mine]
    return found


def _danger(card: Card, rest: int) -> int:
    makes_pair = card not in JOKERS and rest & OF_RANK[card] != 0
    return _DANGER_OF_KIND[KIND[card]] + _DANGER_OF_PAIR * makes_pair
