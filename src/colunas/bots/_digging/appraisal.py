"""What a player gains by changing one lane."""

from functools import cache
from math import exp
from typing import Final

from colunas._engine.rulebook.piles import Strength, accepts, strength
from colunas._model.actions import Action
from colunas._model.cards import Card
from colunas._model.columns import Column
from colunas._model.phases import actor
from colunas._model.state import GameState
from colunas.bots._digging.cards import KIND, bits, cached_bits
from colunas.bots._digging.weights import Weights, weights_for
from colunas.bots._standing import LEADING, LEVEL, LOSING, draws_available, lasting_columns

#: An action's score, the standing that it leads to, and the action.
Option = tuple[float, int, Action]
#: A gain, and the standing that comes with it.
Gain = tuple[float, int]

_OTHER_LANES: Final = ((1, 2), (0, 2), (0, 1))
#: Beyond these sizes, one more card makes no difference to the appraisal.
_BIG_LEAD_IN_CARDS: Final = 6
_BIG_HAND: Final = 8
_LONG_SUIT_PILE: Final = 6


class Appraisal:
    """The table from one player's side, with these cards in hand, as the player to act knows it."""

    def __init__(self, state: GameState, player: int, hand: tuple[Card, ...]) -> None:
        rules, opponent = state.rules, state.players[1 - player]
        self.state, self.rules, self.hand, self.held = state, rules, hand, bits(hand)
        self.weights = weights = weights_for(state)
        self.keep = _worth_of_keeping(weights)
        self.draws = draws_available(state)
        other = state.players[1 - actor(state.phase, state.active)]
        self.unseen = bits(state.deck) + bits(other.hand) - bits(other.shown)

        #: What one drawn card is worth. Without a deck, it is known what may come.
        self.draw = weights.draw
        if state.discard and not state.deck:
            average = sum([self.keep[card] for card in state.discard]) / len(state.discard)
            self.draw += weights.known_draw * (average - weights.plain)

        spare = len(state.players[player].hand) - len(opponent.hand)
        self._urge = exp(weights.riches * max(-_BIG_LEAD_IN_CARDS, min(spare, _BIG_LEAD_IN_CARDS)))
        threats = min(len(opponent.hand), _BIG_HAND)
        self._leading = weights.leading + weights.leading_per_card * threats

        self.mine, self.theirs = lasting_columns(state, player), opponent.columns
        self.my_strengths = [strength(column, rules) for column in self.mine]
        self.their_strengths = [strength(column, rules) for column in self.theirs]
        self.lanes = [
            _lane(weights, self.my_strengths[n], self.their_strengths[n]) for n in (0, 1, 2)
        ]
        a, b, c = map(self._stackable, self.mine)
        #: The faces that would stack on some column of this player's.
        self.stackable = a | b | c
        self._stackable_elsewhere = b | c, a | c, a | b
        self._lanes_now, self.standing = self._lanes_with(
            0, self.my_strengths[0], self.their_strengths[0]
        )
        self._room_now = self._room(self.stackable, self.held)

    def worth(self) -> float:
        """The worth of the whole table, for comparing changes that touch several columns."""
        empty = sum([not column.cards for column in self.mine])
        mine = self._lanes_now + self._room_now + self.weights.empty * empty
        return mine - self._their_room(self.theirs)

    def with_mine(self, lane: int, column: Column, held: int) -> Gain:
        """The gain if a column of this player's grew into this one, leaving this hand."""
        rules = self.rules
        lanes, standing = self._lanes_with(
            lane, strength(column, rules), self.their_strengths[lane]
        )
        stackable = self._stackable_elsewhere[lane] | cached_bits(accepts(column, rules))
        gain = lanes - self._lanes_now + self._room(stackable, held) - self._room_now
        return gain if self.mine[lane].cards else gain - self.weights.empty, standing

    def with_theirs(self, lane: int, column: Column) -> Gain:
        """The gain if a column of the opponent's were cut down to this one."""
        lanes, standing = self._lanes_with(
            lane, self.my_strengths[lane], strength(column, self.rules)
        )
        after = (*self.theirs[:lane], column, *self.theirs[lane + 1 :])
        room = self._their_room(self.theirs) - self._their_room(after)
        return lanes - self._lanes_now + room, standing

    def _lanes_with(self, lane: int, mine: Strength, theirs: Strength) -> Gain:
        weights, (second, third) = self.weights, _OTHER_LANES[lane]
        a, ahead_a, behind_a = _lane(weights, mine, theirs)
        b, ahead_b, behind_b = self.lanes[second]
        c, ahead_c, behind_c = self.lanes[third]
        two_of_three = a * b + a * c + b * c - 2 * a * b * c
        worth = weights.table * two_of_three + weights.lane * (a + b + c)
        if ahead_a + ahead_b + ahead_c >= 2:
            return self._urge * (worth + self._leading + weights.secure * two_of_three), LEADING
        if behind_a + behind_b + behind_c >= 2:
            return self._urge * worth - weights.losing, LOSING
        return self._urge * worth, LEVEL

    def _stackable(self, column: Column) -> int:
        return cached_bits(accepts(column, self.rules)) if column.cards else 0

    def _room(self, stackable: int, held: int) -> float:
        """What it is worth that these faces can still be stacked."""
        flow = self.weights.flow * (stackable & self.unseen).bit_count()
        return flow + self.weights.ready * (stackable & held).bit_count()

    def _their_room(self, columns: tuple[Column, ...]) -> float:
        a, b, c = map(self._stackable, columns)
        flow = self.weights.their_flow * ((a | b | c) & self.unseen).bit_count()
        return flow + self.weights.their_empty * sum([not column.cards for column in columns])


@cache
def _worth_of_keeping(weights: Weights) -> dict[Card, float]:
    return {card: getattr(weights, kind) for card, kind in KIND.items()}


@cache  # there are only about 150 strengths
def _lane(weights: Weights, mine: Strength, theirs: Strength) -> tuple[float, bool, bool]:
    """A guess at the chance of holding a lane, whether one leads it, and whether one trails."""
    ahead, behind = mine > theirs, mine < theirs
    margin = _power(weights, mine) - _power(weights, theirs) + weights.ahead * (ahead - behind)
    return 1 / (1 + exp(-margin)), ahead, behind


def _power(weights: Weights, parts: Strength) -> float:
    shield, both_jokers, kind, size, highest = parts
    if shield or both_jokers:
        return weights.unbeatable + shield / 2
    suit_pile = weights.suit_pile + weights.suit_card * min(size, _LONG_SUIT_PILE)
    rank_pile = weights.rank_pile + weights.rank_card * size
    return (0.0, weights.single, suit_pile, rank_pile)[kind] + weights.rank * highest
