"""What a player gains by changing one lane."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import exp, inf
from typing import Final

from colunas._engine.prebuilt import PLACINGS, joker_placings
from colunas._engine.rulebook.cancelling import MATCHES
from colunas._engine.rulebook.effects import EFFECTS
from colunas._engine.rulebook.placing import earns_draw
from colunas._model.actions import Action, Place
from colunas._model.cards import CARDS, JOKERS, Card
from colunas._model.columns import Column, Strength, accepts, stacked, strength
from colunas._model.phases import MAIN, Phase
from colunas._model.rules import Rules
from colunas._model.state import GameState, PlayerState
from colunas.bots._standing import LEADING, LEVEL, LOSING, draws_available, lasting_columns
from colunas.bots._weights import Weights, is_dug_through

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
    """A set of cards as a number. No card may come twice, since a sum is faster than a union."""
    return sum(map(_bit, cards))


cached_bits: Final = lru_cache(maxsize=4096)(bits)


def hidden_in(side: PlayerState) -> int:
    """The cards of a hand that the other player has not been shown."""
    return bits(side.hand) - bits(side.shown)


def highest(cards: int) -> Card:
    """The last card, in card order, of a set that is not empty."""
    return CARDS[cards.bit_length() - 1]


@lru_cache(maxsize=1024)
def cards_in(cards: int) -> frozenset[Card]:
    return frozenset([card for card in CARDS if BIT[card] & cards])


OF_KIND: Final = {
    kind: bits(card for card in CARDS if KIND[card] == kind) for kind in KIND.values()
}
OF_RANK: Final = {card: bits(each for each in CARDS if each.rank == card.rank) for card in CARDS}
#: The ordinary cards that cancel each face.
CANCELLED_BY: Final = {face: bits(cards - JOKERS) for face, cards in MATCHES.items()}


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
        self.unseen = bits(state.deck) + hidden_in(other)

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


#: A placing's gain, the standing that it leads to, and the placing.
Placing = tuple[float, int, Place]


def placings(appraisal: Appraisal, cards: Sequence[Card], phase: Phase) -> list[Placing]:
    """The placings of these cards. Their gains leave out the worth of the card itself."""
    found = []
    jokers = [card for card in cards if card in JOKERS]
    for index, shape in enumerate(appraisal.mine):
        usual, _ = PLACINGS[index]
        actions = [usual[card] for card in cards if BIT[card] & shape.accepts]
        if jokers:
            actions += useful_joker_placings(appraisal, jokers[0], index)
        draws = appraisal.draws > 0 and earns_draw(shape.column, appraisal.rules, phase)
        found += [_placing(appraisal, shape, action, draws) for action in actions]
    return found


def useful_faces(shape: Shape, held: int) -> int:
    """A joker's faces that make the column strongest, or that a held card can follow."""
    aces = shape.accepts & OF_KIND["ace"] if shape.rules.ace_high else 0
    best = bits({highest(faces) for faces in (shape.accepts, aces) if faces})
    return shape.accepts & (held | shape.faces | best)


def useful_joker_placings(appraisal: Appraisal, joker: Card, index: int) -> Sequence[Place]:
    """The highest face comes first."""
    faces = useful_faces(appraisal.mine[index], appraisal.held)
    return joker_placings(joker, index, False, cards_in(faces))[::-1]


def _placing(appraisal: Appraisal, before: Shape, action: Place, draws: bool) -> Placing:
    index, card = action.column, action.card
    face = action.face or card
    shape, held = grown(before, card, face), appraisal.held & ~BIT[card]
    gain, standing = appraisal.with_mine(index, shape, held)

    # A placing that does not settle the lane may be the first step of a plan that does.
    if followers := held & shape.accepts:
        leads, left = shape.strength > appraisal.theirs[index].strength, appraisal.draws - draws
        if (same_rank := followers & OF_RANK[face]) and not (leads and before.faces):
            gain = max(gain, _plan(appraisal, index, shape, same_rank, held, left))
        if followers != same_rank and not leads:
            gain = max(gain, _plan(appraisal, index, shape, followers - same_rank, held, left))

    risk = appraisal.weights.exposed * (CANCELLED_BY[face] & appraisal.unseen).bit_count()
    return gain + appraisal.draw * draws - risk, standing, action


def _plan(
    appraisal: Appraisal, index: int, shape: Shape, cards: int, held: int, draws: int
) -> float:
    """The gain of going on to stack these cards, highest first, until the column leads."""
    gain = 0.0
    while cards:
        card = highest(cards)
        gain += (
            appraisal.draw * (draws > 0 and shape.draws)
            - appraisal.keep[card]
            - appraisal.weights.later
        )
        shape, draws = grown(shape, card, card), draws - 1
        cards, held = cards - BIT[card], held - BIT[card]
        if shape.strength > appraisal.theirs[index].strength:
            return gain + appraisal.with_mine(index, shape, held)[0]
    return -inf


#: How dangerous each card is in the opponent's hand. These are the same under all weights, so
#: that trades which lower the danger cannot go on for ever.
DANGER_OF_KIND: Final = {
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
    return DANGER_OF_KIND[KIND[card]] + _DANGER_OF_PAIR * makes_pair
