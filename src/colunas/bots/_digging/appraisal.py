"""What a player gains by changing one lane."""

from functools import cache
from math import exp
from typing import Final

from colunas._model.actions import Action
from colunas._model.cards import Card
from colunas._model.columns import Column
from colunas._model.state import GameState
from colunas.bots._digging.card_sets import KIND, bits
from colunas.bots._digging.column_facts import Shape, shapes_under
from colunas.bots._digging.lane_worth import lane, three_lanes
from colunas.bots._digging.weights import Weights, is_dug_through
from colunas.bots._standing import draws_available, lasting_columns

#: An action's score, the standing that it leads to, and the action.
Option = tuple[float, int, Action]
#: A gain, and the standing that comes with it.
Gain = tuple[float, int]

#: Beyond these sizes, one more card makes no difference to the appraisal.
_BIG_LEAD_IN_CARDS: Final = 6
_BIG_HAND: Final = 8


class Appraisal:
    """The table from one player's side, with these cards in hand, as the player to act knows it."""

    def __init__(
        self, state: GameState, weights: Weights, player: int, hand: tuple[Card, ...]
    ) -> None:
        rules, opponent = state.rules, state.players[1 - player]
        self.state, self.rules, self.hand, self.held = state, rules, hand, bits(hand)
        self.weights = weights
        self.keep = _worth_of_keeping(weights)
        self.draws = draws_available(state)
        other = opponent if player == state.to_act else state.players[player]
        self.unseen = bits(state.deck) + bits(other.hand) - bits(other.shown)

        #: What one drawn card is worth. Without a deck, it is known what may come.
        self.draw = weights.draw
        if state.discard and not state.deck:
            average = sum([self.keep[card] for card in state.discard]) / len(state.discard)
            self.draw += weights.known_draw * (average - weights.plain)

        size = len(state.players[player].hand)
        spare = size - len(opponent.hand)
        spare = max(-_BIG_LEAD_IN_CARDS, min(spare, _BIG_LEAD_IN_CARDS))
        glut = max(0, size - _BIG_HAND) if is_dug_through(state) else 0
        #: How much the lanes count against the cards that they cost.
        self._urge = exp(weights.riches * spare + weights.glut * glut)
        leading = weights.leading + weights.leading_per_card * min(len(opponent.hand), _BIG_HAND)
        self._standing_worth = -weights.losing, 0.0, self._urge * leading

        self.shape = shapes_under(rules).of
        self.mine = a, b, c = [self.shape(column) for column in lasting_columns(state, player)]
        self.their_columns = opponent.columns
        self.theirs = [self.shape(column) for column in opponent.columns]
        self.lanes = x, y, z = [
            lane(weights, self.mine[n].strength, self.theirs[n].strength) for n in (0, 1, 2)
        ]
        #: The faces that would stack on some column of this player's.
        self.stackable = a.stacks | b.stacks | c.stacks
        self._others = (
            (y, z, b.stacks | c.stacks),
            (x, z, a.stacks | c.stacks),
            (x, y, a.stacks | b.stacks),
        )
        self._now, self.standing = self._worth(0, a, self.theirs[0], self.held)

    def worth(self) -> float:
        """The worth of the whole table, for comparing changes that touch several columns."""
        empty = sum([not each.faces for each in self.mine])
        return self._now + self.weights.empty * empty - self._their_room(self.theirs)

    def with_mine(self, index: int, shape: Shape, held: int) -> Gain:
        """The gain if a column of this player's grew into this one, leaving this hand."""
        worth, standing = self._worth(index, shape, self.theirs[index], held)
        return worth - self._now - (0.0 if self.mine[index].faces else self.weights.empty), standing

    def with_theirs(self, index: int, column: Column) -> Gain:
        """The gain if a column of the opponent's were cut down to this one."""
        after = self.theirs.copy()
        after[index] = self.shape(column)
        worth, standing = self._worth(index, self.mine[index], after[index], self.held)
        return worth - self._now + self._their_room(self.theirs) - self._their_room(after), standing

    def _worth(self, index: int, mine: Shape, theirs: Shape, held: int) -> Gain:
        """The worth of the lanes and of one's room to stack, with these columns in one lane."""
        weights, (second, third, stackable) = self.weights, self._others[index]
        first = lane(weights, mine.strength, theirs.strength)
        lanes, standing = three_lanes(weights, first, second, third)
        stackable |= mine.stacks
        room = weights.flow * (stackable & self.unseen).bit_count()
        room += weights.ready * (stackable & held).bit_count()
        return self._urge * lanes + self._standing_worth[standing] + room, standing

    def _their_room(self, shapes: list[Shape]) -> float:
        a, b, c = shapes
        flow = ((a.stacks | b.stacks | c.stacks) & self.unseen).bit_count()
        empty = (not a.faces) + (not b.faces) + (not c.faces)
        return self.weights.their_flow * flow + self.weights.their_empty * empty


@cache
def _worth_of_keeping(weights: Weights) -> dict[Card, float]:
    return {card: getattr(weights, kind) for card, kind in KIND.items()}
