"""Cards by their use, and sets of cards as bits, which are counted far faster than sets."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from colunas._engine.rulebook.cancelling import MATCHES
from colunas._engine.rulebook.effects import EFFECTS
from colunas._model.cards import CARDS, JOKERS, Card

_KIND_BY_FIRST_EFFECT: Final = {
    (): "plain",
    ("revive",): "low",
    ("draw_two",): "ace",
    ("draw_three",): "jack",
    ("trade",): "queen",
    ("destroy",): "king",
}
KIND: Final = {
    card: "joker" if card in JOKERS else _KIND_BY_FIRST_EFFECT[EFFECTS[card][:1]] for card in CARDS
}

BIT: Final = {card: 1 << n for n, card in enumerate(CARDS)}
_bit: Final = BIT.__getitem__


def bits(cards: Iterable[Card]) -> int:
    return sum(map(_bit, cards))


cached_bits: Final = lru_cache(maxsize=4096)(bits)


def highest(cards: int) -> Card:
    """The last card, in card order, of a set that is not empty."""
    return CARDS[cards.bit_length() - 1]


@lru_cache(maxsize=1024)
def cards_in(cards: int) -> frozenset[Card]:
    return frozenset([card for card in CARDS if BIT[card] & cards])


def of_kind(kind: str) -> int:
    return bits(card for card in CARDS if KIND[card] == kind)


OF_RANK: Final = {card: bits(each for each in CARDS if each.rank == card.rank) for card in CARDS}
#: The ordinary cards that cancel each face.
CANCELLED_BY: Final = {face: bits(cards - JOKERS) for face, cards in MATCHES.items()}
