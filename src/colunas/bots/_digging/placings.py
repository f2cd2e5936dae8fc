"""Scoring the placings of cards from the hand or from the discard pile."""

from collections.abc import Sequence
from functools import cache
from math import inf
from typing import Final

from colunas._engine.rulebook.piles import earns_draw
from colunas._model.actions import Place
from colunas._model.cards import JOKERS, Card
from colunas._model.phases import Phase
from colunas.bots._digging.appraisal import Appraisal
from colunas.bots._digging.card_sets import (
    BIT,
    CANCELLED_BY,
    OF_RANK,
    cards_in,
    highest,
    of_kind,
)
from colunas.bots._digging.column_facts import Shape, grown

#: A placing's gain, the standing that it leads to, and the placing.
Placing = tuple[float, int, Place]

place: Final = cache(Place)
_ACES: Final = of_kind("ace")


def placings(table: Appraisal, cards: Sequence[Card], phase: Phase) -> list[Placing]:
    """The placings of these cards. Their gains leave out the worth of the card itself."""
    found = []
    jokers = [card for card in cards if card in JOKERS]
    for index, shape in enumerate(table.mine):
        actions = [place(card, index) for card in cards if BIT[card] & shape.accepts]
        if jokers:
            actions += [place(jokers[0], index, face) for face in useful_faces(table, shape)]
        draws = table.draws > 0 and earns_draw(shape.column, table.rules, phase)
        found += [_placing(table, shape, action, draws) for action in actions]
    return found


def useful_faces(table: Appraisal, shape: Shape) -> list[Card]:
    """A joker's faces that make the column strongest, or that a card of the hand can follow."""
    if not shape.accepts:
        return []
    useful = table.held | shape.faces | BIT[highest(shape.accepts)]
    if table.rules.ace_high and shape.accepts & _ACES:
        useful |= BIT[highest(shape.accepts & _ACES)]
    return cards_in(shape.accepts & useful)


def _placing(table: Appraisal, before: Shape, action: Place, draws: bool) -> Placing:
    index, card = action.column, action.card
    face = action.face or card
    shape, held = grown(before, card, face), table.held & ~BIT[card]
    gain, standing = table.with_mine(index, shape, held)

    # A placing that does not settle the lane may be the first step of a plan that does.
    if followers := held & shape.accepts:
        leads, left = shape.strength > table.theirs[index].strength, table.draws - draws
        if (same_rank := followers & OF_RANK[face]) and not (leads and before.faces):
            gain = max(gain, _plan(table, index, shape, same_rank, held, left))
        if followers != same_rank and not leads:
            gain = max(gain, _plan(table, index, shape, followers - same_rank, held, left))

    risk = table.weights.exposed * (CANCELLED_BY[face] & table.unseen).bit_count()
    return gain + table.draw * draws - risk, standing, action


def _plan(table: Appraisal, index: int, shape: Shape, cards: int, held: int, draws: int) -> float:
    """The gain of going on to stack these cards, highest first, until the column leads."""
    gain = 0.0
    while cards:
        card = highest(cards)
        gain += table.draw * (draws > 0 and shape.draws) - table.keep[card] - table.weights.later
        shape, draws = grown(shape, card, card), draws - 1
        cards, held = cards - BIT[card], held - BIT[card]
        if shape.strength > table.theirs[index].strength:
            return gain + table.with_mine(index, shape, held)[0]
    return -inf
