"""Scoring the plays of phase ``main``.

A play is worth making if it gains more than its card is worth. Among such plays, the ``soon``
weights put those first that lose nothing by coming early, such as draws. A player who would lose
by ending the turn goes on with any play at all.
"""

from collections.abc import Callable
from typing import Final

from colunas._engine import prebuilt
from colunas._engine.rulebook.cancelling import list_cancels
from colunas._engine.rulebook.effects import list_effects
from colunas._engine.rulebook.shields import exposed
from colunas._model.actions import Action, Effect
from colunas._model.cards import JOKERS, Card
from colunas._model.columns import EMPTY_COLUMN, Column
from colunas._model.phases import MAIN
from colunas.bots._digging.appraisal import Appraisal, Gain, Option
from colunas.bots._digging.card_sets import BIT, KIND, OF_RANK, of_kind
from colunas.bots._digging.placings import Placing, placings
from colunas.bots._digging.trading import trades
from colunas.bots._standing import LOSING

#: Added to the score of a play that is worth making, so that it comes before ending the turn.
_WORTHWHILE: Final = 100.0
_LAST_RESORT: Final = -1000.0
_PLAIN: Final = of_kind("plain")


def plays(appraisal: Appraisal) -> list[Option]:
    weights, keep = appraisal.weights, appraisal.keep
    found: list[tuple[float, float, int, Action]] = []
    for gain, standing, placing in placings(appraisal, appraisal.hand, MAIN):
        faces = appraisal.mine[placing.column].faces
        if not faces:
            soon = weights.soon_open
        elif faces & OF_RANK[placing.face or placing.card]:
            soon = weights.soon_rank
        else:
            soon = weights.soon_suit
        found.append((gain - keep[placing.card], soon, standing, placing))
    found += [
        (
            gain + weights.cancel - cost(appraisal, cancel.card),
            weights.soon_attack,
            standing,
            cancel,
        )
        for cancel in list_cancels(appraisal.state, appraisal.hand)
        for gain, standing in [removal(appraisal, cancel.target)]
    ]

    known: dict[Effect, _Outcome] = {}
    for play in list_effects(appraisal.state, appraisal.hand):
        if play.effect not in known:
            known[play.effect] = _EFFECTS[play.effect](appraisal, play.card)
        if (outcome := known[play.effect]) is not None:
            gain, soon, standing = outcome
            found.append((gain - cost(appraisal, play.card), soon, standing, play))

    options: list[Option] = [
        (_WORTHWHILE + gain + soon if gain > 0 else gain, standing, action)
        for gain, soon, standing, action in found
    ]
    ending = _LAST_RESORT if appraisal.standing == LOSING else 0.0
    return [*options, (ending, appraisal.standing, prebuilt.END_TURN)]


def cost(appraisal: Appraisal, card: Card) -> float:
    """What the hand loses with a card."""
    return appraisal.keep[card] + (
        appraisal.weights.ready if appraisal.stackable & BIT[card] else 0.0
    )


def removal(appraisal: Appraisal, target: Card) -> Gain:
    """The gain of taking one card out of the opponent's columns."""
    for lane, column in enumerate(appraisal.their_columns):
        rest = tuple([placed for placed in column.cards if placed.card is not target])
        if len(rest) < len(column.cards):
            return appraisal.with_theirs(lane, Column(rest, None))
    raise AssertionError("a target lies in one of the opponent's columns")


def destruction(appraisal: Appraisal) -> Gain:
    """The best gain and the best standing from destroying a column, its discard included."""
    ends = [appraisal.with_theirs(lane, EMPTY_COLUMN) for lane in exposed(appraisal.their_columns)]
    gain = max([gain for gain, _ in ends]) + appraisal.weights.destroy
    return gain, max([standing for _, standing in ends])


def revivals(appraisal: Appraisal, card: Card) -> list[Placing]:
    """The placings from the discard pile. A card that is revived can no longer be drawn."""
    return [
        (gain - appraisal.weights.revived * appraisal.keep[action.card], standing, action)
        for gain, standing, action in placings(
            appraisal, appraisal.state.discard, prebuilt.reviving(card)
        )
    ]


#: An effect's gain, its ``soon`` weight and its standing; None if it brings the end no nearer.
_Outcome = tuple[float, float, int] | None


def _draw_two(appraisal: Appraisal, _card: Card) -> _Outcome:
    state = appraisal.state
    if appraisal.draws == 1 and state.draws_left != 1:
        # The hand does not grow, so the card must be a known one that is not another ace.
        if state.deck or state.discard[0] in JOKERS or KIND[state.discard[0]] == "ace":
            return None
    elif not appraisal.draws:
        return None
    return appraisal.draw * min(appraisal.draws, 2), appraisal.weights.soon_draw, appraisal.standing


def _revive(appraisal: Appraisal, card: Card) -> _Outcome:
    found = revivals(appraisal, card)
    gain = max([gain for gain, _, _ in found]) + appraisal.weights.revive
    return gain, appraisal.weights.soon_revive, max([standing for _, standing, _ in found])


def _draw_three(appraisal: Appraisal, _card: Card) -> _Outcome:
    if not appraisal.draws or len(appraisal.state.deck) < 3:
        return None
    weights = appraisal.weights
    junk = (appraisal.held & _PLAIN & ~appraisal.stackable).bit_count()
    gain = weights.sift + weights.junk * min(junk, 2) - appraisal.draw * max(3 - appraisal.draws, 0)
    return gain, weights.soon_sift, appraisal.standing


def _trade(appraisal: Appraisal, _card: Card) -> _Outcome:
    weights, keep, opponent = (
        appraisal.weights,
        appraisal.keep,
        appraisal.state.players[1 - appraisal.state.active],
    )
    # The play is scored once for all cards that have it, so none of those is given away.
    spare = [each for each in appraisal.hand if KIND[each] not in {"queen", "joker"}]
    gains = [
        weights.disarm * disarms + keep[take] - keep[give]
        for disarms, give, take in trades(spare, opponent.shown)
        if disarms > 0
    ]
    if len(opponent.shown) < len(opponent.hand):
        gains.append(weights.look)
    return (max(gains), weights.soon_trade, appraisal.standing) if gains else None


def _destroy(appraisal: Appraisal, _card: Card) -> _Outcome:
    gain, standing = destruction(appraisal)
    return gain, appraisal.weights.soon_attack, standing


def _roll(appraisal: Appraisal, _card: Card) -> _Outcome:
    behind = sum([1 - 2 * lane.hold for lane in appraisal.lanes])
    gain = appraisal.weights.roll + appraisal.weights.roll_behind * behind
    return gain, appraisal.weights.soon_roll, LOSING  # a die is sure of nothing


_EFFECTS: Final[dict[Effect, Callable[[Appraisal, Card], _Outcome]]] = {
    "draw_two": _draw_two,
    "revive": _revive,
    "draw_three": _draw_three,
    "trade": _trade,
    "destroy": _destroy,
    "roll": _roll,
}
