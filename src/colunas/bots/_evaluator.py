"""The chance of winning from a position, judged from what the active player knows.

It is a network with one hidden layer on the features below. There is one for short turns and one
for long turns; ``tests/benchmarks/fitting.py`` fits them and writes ``networks.json``.
"""

import json
from functools import cache, lru_cache
from math import sqrt, tanh
from operator import mul
from struct import Struct
from typing import Final

from colunas._engine.rulebook.cancelling import cancels_on_own_turn, reach
from colunas._model.columns import strength, unstacked
from colunas._model.state import GameState
from colunas.bots._appraisal import (
    CANCELLED_BY,
    OF_KIND,
    OF_RANK,
    Shape,
    bits,
    cards_in,
    grown,
    shapes_under,
)
from colunas.bots._standing import draws_available, lasting_columns
from colunas.bots._weights import has_short_turns

_JOKERS: Final = OF_KIND["joker"]
_REVIVERS: Final = OF_KIND["low"] | OF_KIND["ace"] | _JOKERS
_DESTROYERS: Final = OF_KIND["king"] | _JOKERS
_RANKS: Final = sorted(set(OF_RANK.values()) - {_JOKERS})
#: The networks have seen few hands that are larger, and would only guess at them.
_BIG_HAND: Final = 16
#: A column that needs so many more cards is out of the race.
_HOPELESS: Final = 5


class Network:
    """Two outputs on one layer of rectified units.

    One long integer holds an input's weights for all units, in fixed point, so that one product
    serves them all. That is five times as fast as a sum for each unit.
    """

    def __init__(self, hidden: list[list[float]], outputs: list[list[float]]) -> None:
        self._outputs, self._layout = outputs, Struct(f"<{len(hidden)}I")
        self._zero = sum(1 << 32 * n + 31 for n in range(len(hidden)))
        self._weights = [
            sum(round(1024 * weight) << 32 * n for n, weight in enumerate(weights))
            for weights in zip(*hidden, strict=True)
        ]

    def __call__(self, inputs: list[float]) -> tuple[float, float]:
        products = [row * round(256 * x) for row, x in zip(self._weights, inputs, strict=True) if x]
        sums = self._layout.unpack(sum(products, self._zero).to_bytes(self._layout.size, "little"))
        units = [1, *[(each - 2**31) / 2**18 if each > 2**31 else 0 for each in sums]]
        first, second = [(1 + tanh(sum(map(mul, row, units)) / 2)) / 2 for row in self._outputs]
        return first, second


@cache
def networks() -> dict[str, Network]:
    from importlib.resources import files  # slow to import, and only a search needs it

    stored = json.loads(files("colunas.bots").joinpath("networks.json").read_bytes())
    return {name: Network(*layers) for name, layers in stored.items()}


def chances(state: GameState, unknown: int) -> tuple[float, float]:
    """The active player's chance if their plan stops here, and if they play on.

    The `unknown` cards count as blanks, wherever they are. A plan that stops with blanks in hand
    is made again once they are seen, and the first chance allows for that.
    """
    return networks()["short" if has_short_turns(state.rules) else "long"](features(state, unknown))


def features(state: GameState, unknown: int) -> list[float]:
    """Numbers of about 0 to 2. The first is constant."""
    rules, me, opponent = state.rules, state.players[state.active], state.players[1 - state.active]
    known, pool = ~unknown, max(1, unknown.bit_count())
    held, seen = bits(me.hand) & known, bits(opponent.hand) & known
    pile, blanks = bits(state.discard) & known, len(me.hand) - held.bit_count()
    hidden = len(opponent.hand) - seen.bit_count() + rules.turn_draws

    def they_hold(cards: int) -> float:
        return 1 if cards & seen else 1 - (1 - (cards & unknown).bit_count() / pool) ** hidden

    def they_count(cards: int) -> float:
        return (cards & seen).bit_count() + hidden * (cards & unknown).bit_count() / pool

    shape, revivals = shapes_under(rules).of, (held & _REVIVERS).bit_count()
    pairs, triples, best_held = _sets(held, pile, revivals)
    their_revivals, dead_pairs = they_count(_REVIVERS), _sets(pile, 0, 0)[0]
    best_seen = _sets(seen, pile, round(their_revivals))[2]
    columns = zip(lasting_columns(state, state.active), opponent.columns, strict=True)
    lanes = sorted([_lane(shape(a), shape(b)) for a, b in columns], key=lambda lane: lane.order)
    found: list[float] = [1]
    threats = my_room = their_room = 0
    for lane in lanes:
        mine, theirs = lane.mine, lane.theirs
        their_outs = theirs.outs | (_REVIVERS if theirs.stacking_outs & pile else 0)
        my_outs = mine.outs | (_REVIVERS if mine.stacking_outs & pile else 0)
        # How many cards each player could add to their column.
        my_cards, their_cards = best_held, best_seen + 0.5
        if cards := mine.helpers:
            my_cards = (cards & held).bit_count() + min(revivals, (cards & pile).bit_count())
        if cards := theirs.helpers:
            their_cards = they_count(cards) + min(their_revivals, (cards & pile).bit_count())
        found += lane.features
        found += (
            they_hold(their_outs),
            my_outs & held != 0,
            min(my_cards, 4) / 2,
            min(their_cards, 4) / 2,
            0 < mine.needs <= my_cards,
            theirs.needs and min(their_cards / theirs.needs, 1.5) ** 2,
            (mine.twins & held).bit_count(),
            min(revivals, (mine.twins & pile).bit_count()),
            (mine.twins & unknown).bit_count() / 3,
            (theirs.twins & (pile | seen)).bit_count() / 2,
            (theirs.twins & unknown).bit_count() / 3,
        )
        threats |= their_outs if lane.order[0] > 0 else 0
        my_room, their_room = my_room | mine.stacks, their_room | theirs.stacks

    for cards in OF_KIND.values():
        share = (cards & unknown).bit_count() / pool
        count = (cards & held).bit_count()
        found += count > 0, min(count + blanks * share, 6) / 2, min(they_count(cards), 6) / 2
    leads_two = lanes[1].order[0] > 0
    # Each lead after the first takes one of their cards to break.
    lacking = sum([lane.order[0] > 0 for lane in lanes[:2]]) - they_count(threats | _DESTROYERS)
    size, draws = min(len(me.hand), _BIG_HAND), min(draws_available(state), 4) / 3
    return [
        *found,
        draws,
        blanks > 0,
        blanks and draws,
        min(blanks, 5) / 2,
        sqrt(size) - 2,
        sqrt(min(len(opponent.hand), _BIG_HAND)) - 2,
        seen.bit_count() / max(1, len(opponent.hand)),
        sqrt((bits(opponent.shown) & unknown).bit_count()) / 2,  # a trade that is yet to be seen
        leads_two and 1 - they_hold(threats | _DESTROYERS),
        leads_two and 1 - they_hold(_DESTROYERS),
        they_hold(_DESTROYERS),
        2 * max(lacking, 0),
        leads_two and max(lacking, -3) / 2 + 1.5,
        lanes[1].order[0] < 0 and not blanks,
        min(pairs.bit_count(), 3) / 2,
        pairs.bit_length() / 13,
        triples.bit_count(),
        best_held / 3,
        best_seen / 3,
        dead_pairs.bit_count() / 6,
        dead_pairs.bit_length() / 13,
        (pile & _JOKERS).bit_count(),
        sqrt(len(state.discard)) / 4,
        sqrt(len(state.deck)) / 4,
        len(state.deck) < 4,
        sqrt((my_room & held).bit_count()),
        (my_room & unknown).bit_count() / pool * 2,
        (their_room & unknown).bit_count() / pool * 2,
        my_room & pile != 0,
        their_room & pile != 0,
        sqrt(min(rules.max_draws, 48) / 3) - 1 if rules.max_draws is not None else 0,
        (rules.turn_draws - 1) / 2,
        rules.cancel_timing != "own_turn",
        rules.crazy_odds,
    ]


@lru_cache(maxsize=1024)
def _sets(held: int, pile: int, revivals: int) -> tuple[int, int, int]:
    """The ranks held twice and three times, as bits, and the tallest rank pile within reach."""
    pairs = triples = best = 0
    for n, rank in enumerate(_RANKS):
        count, dead = (held & rank).bit_count(), (pile & rank).bit_count()
        if count > 1:
            pairs, triples = pairs | 1 << n, triples | (count > 2) << n
        if count + dead > best:
            best = max(best, count + min(dead, revivals))
    return pairs, triples, best


class _Side:
    """One column of a lane. Its outs are the cards that turn the lane its way in one play."""

    def __init__(self, own: Shape, facing: Shape) -> None:
        rules, (shield, jokers, kind, size, rank) = own.rules, own.strength
        self.stacks, self.stacking_outs, self.outs = own.stacks, 0, 0
        #: The cards that would make it a rank pile, or a larger one.
        self.twins = _JOKERS | OF_RANK[own.column.cards[0].face] if kind in {1, 3} else 0
        #: The cards that make it stronger, and about how many of them it needs to take the lane.
        self.helpers, self.needs = self.twins or own.stacks, 0
        if own.strength <= facing.strength:
            tried = (0, 0, 2 if kind == 2 else 3)
            enough = (n for n in (1, 2, 3, 4) if (*tried, size + n, rank or 7) > facing.strength)
            self.needs = next(enough, _HOPELESS)
            faces = cards_in(own.accepts)
            outs = bits(f for f in faces if grown(own, f, f).strength > facing.strength)
            self.stacking_outs = self.outs = outs and outs | _JOKERS
            for placed in reach(facing.column, rules) if cancels_on_own_turn(rules) else ():
                if strength(unstacked(facing.column, placed.card), rules) <= own.strength:
                    self.outs |= CANCELLED_BY[placed.face] | _JOKERS
        #: 1 for a pair, 2 for three of a kind, and so on.
        self.height = 4 if shield or jokers else (size - 1) * (kind == 3)
        self.features = (
            kind == 1,
            kind == 2,
            min(size, 5) / 3 * (kind == 2),
            self.height > 0,
            max(0, self.height - 1),
            rank / 13 * (kind == 1),
            rank / 13 * (kind == 3),
            self.needs / 3,
        )


class _Lane:
    """What follows from two facing columns alone."""

    def __init__(self, mine: Shape, theirs: Shape) -> None:
        self.mine, self.theirs = a, b = _Side(mine, theirs), _Side(theirs, mine)
        leads, trails = mine.strength > theirs.strength, mine.strength < theirs.strength
        self.order = leads - trails, b.needs - a.needs, mine.strength, theirs.strength
        self.features = (leads, trails, *a.features, *b.features)


_lane: Final = lru_cache(maxsize=4096)(_Lane)
