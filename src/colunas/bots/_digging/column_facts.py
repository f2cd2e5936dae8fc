"""What the engine says about a column, remembered: play-outs run about twice as fast with it."""

from functools import lru_cache
from typing import Final

from colunas._engine.rulebook.placing import earns_draw
from colunas._model.cards import Card
from colunas._model.columns import Column, Strength, accepts, stacked, strength
from colunas._model.phases import MAIN
from colunas._model.rules import Rules
from colunas.bots._digging.card_sets import bits, cached_bits

_MOST_SHAPES: Final = 2048


class Shape:
    """A column with the engine's answers about it. `accepts` and `faces` are sets of bits."""

    __slots__ = ("accepts", "column", "draws", "faces", "rules", "stacks", "strength")

    def __init__(self, column: Column, rules: Rules) -> None:
        self.column, self.rules = column, rules
        self.strength: Strength = strength(column, rules)
        self.draws = earns_draw(column, rules, MAIN)
        self.faces = bits({placed.face for placed in column.cards})
        self.accepts = cached_bits(accepts(column))
        #: The faces that would go on top of another card.
        self.stacks = self.accepts if column.cards else 0


@lru_cache(maxsize=4 * _MOST_SHAPES)
def grown(shape: Shape, card: Card, face: Card) -> Shape:
    """The shape with one more card on top."""
    return Shape(stacked(shape.column, card, face), shape.rules)


class Shapes:
    """Gives the same shape for the same column, so that `grown` finds it again."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._known: dict[object, Shape] = {}

    def of(self, column: Column) -> Shape:
        # Hashing a column is slow. The engine shares placed cards, so their identities serve
        # as a key, and the shape keeps them alive for as long as the key is in use.
        key = column.shield_until, *map(id, column.cards)
        found = self._known.get(key)
        if found is None:
            if len(self._known) >= _MOST_SHAPES:
                self._known.clear()
            found = self._known[key] = Shape(column, self._rules)
        return found


shapes_under: Final = lru_cache(maxsize=2)(Shapes)
