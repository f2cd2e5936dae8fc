"""Scoring the placings of cards from the hand or from the discard pile."""

from collections.abc import Sequence
from functools import cache
from typing import Final

from colunas._engine.rulebook.piles import accepts, earns_draw, stacked, strength
from colunas._model.actions import Place
from colunas._model.cards import JOKERS, Card
from colunas._model.columns import Column
from colunas._model.phases import MAIN, Phase
from colunas.bots._digging.appraisal import Appraisal, Gain
from colunas.bots._digging.cards import (
    BIT,
    CANCELLED_BY,
    OF_RANK,
    bits,
    cached_bits,
    cards_in,
    highest,
    of_kind,
)

#: A placing's gain, the standing that it leads to, and the placing.
Placing = tuple[float, int, Place]

place: Final = cache(Place)
_ACES: Final = of_kind("ace")


def placings(table: Appraisal, cards: Sequence[Card], phase: Phase) -> list[Placing]:
    """The placings of these cards. Their gains leave out the worth of the card itself."""
    found = []
    jokers = [card for card in cards if card in JOKERS]
    for lane, column in enumerate(table.mine):
        accepted = accepts(column, table.rules)
        actions = [place(card, lane) for card in cards if card in accepted]
        if jokers:
            actions += [place(jokers[0], lane, face) for face in useful_faces(table, column)]
        draws = table.draws > 0 and earns_draw(column, table.rules, phase)
        for action in actions:
            gain, standing = _gain(table, action, draws)
            found.append((gain, standing, action))
    return found


def useful_faces(table: Appraisal, column: Column) -> list[Card]:
    """A joker's faces that make the column strongest, or that a card of the hand can follow."""
    accepted = cached_bits(accepts(column, table.rules))
    if not accepted:
        return []
    useful = table.held | bits({placed.face for placed in column.cards}) | BIT[highest(accepted)]
    if table.rules.ace_high and accepted & _ACES:
        useful |= BIT[highest(accepted & _ACES)]
    return cards_in(accepted & useful)


def _gain(table: Appraisal, action: Place, draws: bool) -> Gain:
    lane, face = action.column, action.face or action.card
    column, held = stacked(table.mine[lane], action.card, face), table.held & ~BIT[action.card]
    gain, standing = table.with_mine(lane, column, held)

    # A placing that does not settle the lane may be the first step of a plan that does.
    leads = strength(column, table.rules) > table.their_strengths[lane]
    if not leads or len(column.cards) == 1:
        followers = held & cached_bits(accepts(column, table.rules))
        same_rank = followers & OF_RANK[face]
        for cards in same_rank, 0 if leads else followers - same_rank:
            if cards:
                gain = max(gain, _plan(table, lane, column, cards, held, table.draws - draws))

    risk = table.weights.exposed * (CANCELLED_BY[face] & table.unseen).bit_count()
    return gain + table.draw * draws - risk, standing


def _plan(table: Appraisal, lane: int, column: Column, cards: int, held: int, draws: int) -> float:
    """The gain of going on to stack these cards, highest first, until the column leads."""
    gain = 0.0
    for number, card in enumerate(cards_in(cards)):
        draws_card = number < draws and earns_draw(column, table.rules, MAIN)
        gain += table.draw * draws_card - table.keep[card] - table.weights.later
        column, held = stacked(column, card, card), held & ~BIT[card]
        if strength(column, table.rules) > table.their_strengths[lane]:
            return gain + table.with_mine(lane, column, held)[0]
    return float("-inf")
