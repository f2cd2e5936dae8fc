"""The chance of winning from a position, judged from what the active player knows.

It is a network with one hidden layer on the features below. There is one for limited draws and
one for unlimited draws; ``tests/benchmarks/tuning.py`` fits them and writes ``networks.json``.
"""

import json
from functools import cache, lru_cache
from math import sqrt, tanh
from operator import mul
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
from colunas.bots._weights import limits_draws

_JOKERS: Final = OF_KIND["joker"]
_REVIVERS: Final = OF_KIND["low"] | OF_KIND["ace"] | _JOKERS
_DESTROYERS: Final = OF_KIND["king"] | _JOKERS
_RANKS: Final = sorted(set(OF_RANK.values()) - {_JOKERS})
#: The networks have seen few hands that are larger, and would only guess at them.
_BIG_HAND: Final = 16


def unknown_cards(state: GameState) -> int:
    """The deck and the opponent's hidden cards. Without a deck, that hand is all that is left."""
    opponent = state.players[1 - state.active]
    return bits(state.deck + opponent.hand) - bits(opponent.shown) if state.deck else 0


def chances(state: GameState, unknown: int) -> tuple[float, float]:
    """The active player's chance if the turn ends now, and if they play on as the digger would.

    The `unknown` cards count as blanks, wherever they are.
    """
    hidden, outputs = _networks()["limited" if limits_draws(state.rules) else "unlimited"]
    inputs = features(state, unknown)
    units = [1.0, *[max(0.0, sum(map(mul, row, inputs))) for row in hidden]]
    ending, going_on = ((1 + tanh(sum(map(mul, row, units)) / 2)) / 2 for row in outputs)
    return ending, going_on


@cache
def _networks() -> dict[str, list[list[list[float]]]]:
    from importlib.resources import files  # slow to import, and only a search needs it

    return dict(json.loads(files("colunas.bots").joinpath("networks.json").read_bytes()))


def features(state: GameState, unknown: int) -> list[float]:
    """The first is constant, and the second matters only if the turn goes on."""
    rules, me, opponent = state.rules, state.players[state.active], state.players[1 - state.active]
    held, seen, pile = (bits(cards) & ~unknown for cards in (me.hand, opponent.hand, state.discard))
    blanks = len(me.hand) - held.bit_count()
    hidden = len(opponent.hand) - seen.bit_count() + rules.turn_draws
    pool = max(1, unknown.bit_count())

    def they_hold(cards: int) -> float:
        return 1 if cards & seen else 1 - (1 - (cards & unknown).bit_count() / pool) ** hidden

    found = [1, min(draws_available(state), 4) / 3]
    shape, revivals = shapes_under(rules).of, (held & _REVIVERS).bit_count()
    columns = zip(lasting_columns(state, state.active), opponent.columns, strict=True)
    lanes = sorted([_lane(shape(a), shape(b)) for a, b in columns], key=lambda lane: lane.order)
    threats = my_room = their_room = 0
    for lane in lanes:
        mine, theirs = lane.mine, lane.theirs
        their_outs = theirs.outs | (_REVIVERS if theirs.stacking_outs & pile else 0)
        my_outs = mine.outs | (_REVIVERS if mine.stacking_outs & pile else 0)
        found += [
            *lane.features,
            they_hold(their_outs),
            my_outs & held != 0,
            (mine.twins & held).bit_count() + min(revivals, (mine.twins & pile).bit_count()),
            (mine.twins & unknown).bit_count() / 3,
            (theirs.twins & (pile | seen)).bit_count() / 2,
            (theirs.twins & unknown).bit_count() / 3,
        ]
        threats |= their_outs if lane.order[0] > 0 else 0
        my_room, their_room = my_room | mine.stacks, their_room | theirs.stacks

    for cards in OF_KIND.values():
        share = (cards & unknown).bit_count() / pool
        found.append(min((cards & held).bit_count() + blanks * share, 6) / 2)
        found.append(min((cards & seen).bit_count() + hidden * share, 6) / 2)
    sets = [((held & rank).bit_count(), (pile & rank).bit_count()) for rank in _RANKS]
    pairs = [rank for rank, (count, _) in enumerate(sets, 1) if count > 1]
    # The size of the best rank pile that could be built on an empty column.
    best = max([count + min(revivals, dead) for count, dead in sets])
    leads_two, size = lanes[1].order[0] > 0, min(len(me.hand), _BIG_HAND)
    limit = _BIG_HAND if rules.hand_limit is None else min(rules.hand_limit, _BIG_HAND)
    return [
        *found,
        min(blanks, 5) / 2,
        sqrt(size) - 2,
        sqrt(min(len(opponent.hand), _BIG_HAND)) - 2,
        seen.bit_count() / max(1, len(opponent.hand)),
        leads_two * (1 - they_hold(threats | _DESTROYERS)),
        min(len(pairs), 3) / 2,
        max(pairs, default=0) / 13,
        sum([count > 2 for count, _ in sets]),
        best / 3,
        sum([count > 0 and dead > 0 for count, dead in sets]) / 3,
        sum([dead > 1 for _, dead in sets]) / 6,
        (pile & _JOKERS).bit_count(),
        sqrt(len(state.discard)) / 4,
        sqrt(len(state.deck)) / 4,
        sqrt((my_room & held).bit_count()),
        (my_room & unknown).bit_count() / pool * 2,
        (their_room & unknown).bit_count() / pool * 2,
        my_room & pile != 0,
        sqrt(min(rules.max_draws, 12) / 3) - 1 if rules.max_draws is not None else 0,
        (rules.turn_draws - 1) / 2,
        1 - limit / _BIG_HAND,
        max(0, size - limit) / 3,
        rules.cancel_timing != "own_turn",
        rules.crazy_odds,
    ]


class _Side:
    """One column of a lane. Its outs are the cards that turn the lane its way in one play."""

    def __init__(self, own: Shape, facing: Shape) -> None:
        rules, (shield, jokers, kind, size, rank) = own.rules, own.strength
        self.stacks, self.stacking_outs, self.outs = own.stacks, 0, 0
        #: The cards that would make it a rank pile, or a larger one.
        self.twins = _JOKERS | OF_RANK[own.column.cards[0].face] if kind in {1, 3} else 0
        if own.strength <= facing.strength:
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
            min(size, 5) / 3 * (kind == 2),
            self.height > 0,
            max(0, self.height - 1),
            rank / 13 * (kind == 1),
            rank / 13 * (kind == 3),
        )


class _Lane:
    """What follows from two facing columns alone."""

    def __init__(self, mine: Shape, theirs: Shape) -> None:
        self.mine, self.theirs = a, b = _Side(mine, theirs), _Side(theirs, mine)
        leads, trails = mine.strength > theirs.strength, mine.strength < theirs.strength
        self.order = leads - trails, a.height - b.height, mine.strength, theirs.strength
        self.features = (leads, trails, *a.features, *b.features)


_lane: Final = lru_cache(maxsize=4096)(_Lane)
