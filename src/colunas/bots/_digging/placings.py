"""Scoring the placings of cards from the hand or from the discard pile."""

from collections.abc import Sequence
from math import inf
from typing import Final

from colunas._engine.prebuilt import PLACINGS, joker_placings
from colunas._engine.rulebook.placing import earns_draw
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

_ACES: Final = of_kind("ace")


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


def useful_joker_placings(appraisal: Appraisal, joker: Card, index: int) -> Sequence[Place]:
    """Those that make the column strongest or that a held card can follow, highest face first."""
    shape = appraisal.mine[index]
    if not shape.accepts:
        return []
    useful = appraisal.held | shape.faces | BIT[highest(shape.accepts)]
    if appraisal.rules.ace_high and shape.accepts & _ACES:
        useful |= BIT[highest(shape.accepts & _ACES)]
    return joker_placings(joker, index, False, cards_in(shape.accepts & useful))[::-1]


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
