"""Chance that came from a real deck and die."""

from collections.abc import Iterable
from typing import final

from attrs import field, frozen

from colunas._model.cards import Card, card_words, to_cards
from colunas._model.coerce import DIE, to_instance
from colunas._model.fields import declare, in_range_or_none


def _to_draws(cards: str | Iterable[Card | str] | None) -> tuple[Card, ...] | None:
    return None if cards is None else to_cards(card_words(cards))


@final
@frozen
class Chance:
    """What a real die showed and a real deck gave during one move, in place of the seed.

    Whoever supplies it picks the cards, so never take it from a player.

    >>> colunas.Chance(draws="A♠ 4♥").draws
    (Card('AS'), Card('4H'))
    """

    #: The number that the move rolls. A move that does not roll is then illegal. None leaves any
    #: roll to the seed.
    die: int | None = field(default=None, converter=in_range_or_none, metadata=declare(DIE))
    #: The move must draw exactly these cards, in this order, from wherever they lie in the
    #: deck. Give a list, or one text of codes. None draws from the top.
    #: The ``repr`` leaves them out.
    draws: tuple[Card, ...] | None = field(default=None, converter=_to_draws, repr=False)


def to_chance_or_none(value: Chance | None) -> Chance | None:
    return None if value is None else to_instance(value, Chance, "a Chance")
