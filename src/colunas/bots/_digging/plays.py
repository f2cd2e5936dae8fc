"""Scoring the plays of phase ``main``.

A play is worth making if it gains more than its card is worth. Among such plays, the ``soon``
weights put those first that lose nothing by coming early, such as draws. A player who would lose
by ending the turn goes on with any play at all.
"""

from collections.abc import Callable
from typing import Final

from colunas._engine import shared
from colunas._engine.rulebook.cancelling import list_cancels
from colunas._engine.rulebook.effects import list_effects
from colunas._engine.rulebook.piles import EMPTY_COLUMN, column_of
from colunas._engine.rulebook.shields import exposed
from colunas._model.actions import Action, Effect
from colunas._model.cards import JOKERS, Card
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


def plays(table: Appraisal) -> list[Option]:
    weights, keep = table.weights, table.keep
    found: list[tuple[float, float, int, Action]] = []
    for gain, standing, placing in placings(table, table.hand, MAIN):
        faces = table.mine[placing.column].faces
        if not faces:
            soon = weights.soon_open
        elif faces & OF_RANK[placing.face or placing.card]:
            soon = weights.soon_rank
        else:
            soon = weights.soon_suit
        found.append((gain - keep[placing.card], soon, standing, placing))
    found += [
        (gain + weights.cancel - cost(table, cancel.card), weights.soon_attack, standing, cancel)
        for cancel in list_cancels(table.state, table.hand)
        for gain, standing in [removal(table, cancel.target)]
    ]

    known: dict[Effect, _Outcome] = {}
    for play in list_effects(table.state, table.hand):
        if play.effect not in known:
            known[play.effect] = _EFFECTS[play.effect](table, play.card)
        if (outcome := known[play.effect]) is not None:
            gain, soon, standing = outcome
            found.append((gain - cost(table, play.card), soon, standing, play))

    options: list[Option] = [
        (_WORTHWHILE + gain + soon if gain > 0 else gain, standing, action)
        for gain, soon, standing, action in found
    ]
    ending = _LAST_RESORT if table.standing == LOSING else 0.0
    return [*options, (ending, table.standing, shared.END_TURN)]


def cost(table: Appraisal, card: Card) -> float:
    """What the hand loses with a card."""
    return table.keep[card] + (table.weights.ready if table.stackable & BIT[card] else 0.0)


def removal(table: Appraisal, target: Card) -> Gain:
    """The gain of taking one card out of the opponent's columns."""
    for lane, column in enumerate(table.their_columns):
        rest = tuple([placed for placed in column.cards if placed.card is not target])
        if len(rest) < len(column.cards):
            return table.with_theirs(lane, column_of(rest, None))
    raise AssertionError("a target lies in one of the opponent's columns")


def destruction(table: Appraisal) -> Gain:
    """The best gain and the best standing from destroying a column, its discard included."""
    ends = [table.with_theirs(lane, EMPTY_COLUMN) for lane in exposed(table.their_columns)]
    gain = max([gain for gain, _ in ends]) + table.weights.destroy
    return gain, max([standing for _, standing in ends])


def revivals(table: Appraisal, card: Card) -> list[Placing]:
    """The placings from the discard pile. A card that is revived can no longer be drawn."""
    return [
        (gain - table.weights.revived * table.keep[action.card], standing, action)
        for gain, standing, action in placings(table, table.state.discard, shared.reviving(card))
    ]


#: An effect's gain, its ``soon`` weight and its standing; None if it brings the end no nearer.
_Outcome = tuple[float, float, int] | None


def _draw_two(table: Appraisal, _card: Card) -> _Outcome:
    state = table.state
    if table.draws == 1 and state.draws_left != 1:
        # The hand does not grow, so the card must be a known one that is not another ace.
        if state.deck or state.discard[0] in JOKERS or KIND[state.discard[0]] == "ace":
            return None
    elif not table.draws:
        return None
    return table.draw * min(table.draws, 2), table.weights.soon_draw, table.standing


def _revive(table: Appraisal, card: Card) -> _Outcome:
    found = revivals(table, card)
    gain = max([gain for gain, _, _ in found]) + table.weights.revive
    return gain, table.weights.soon_revive, max([standing for _, standing, _ in found])


def _draw_three(table: Appraisal, _card: Card) -> _Outcome:
    if not table.draws or len(table.state.deck) < 3:
        return None
    weights = table.weights
    junk = (table.held & _PLAIN & ~table.stackable).bit_count()
    gain = weights.sift + weights.junk * min(junk, 2) - table.draw * max(3 - table.draws, 0)
    return gain, weights.soon_sift, table.standing


def _trade(table: Appraisal, _card: Card) -> _Outcome:
    weights, keep, opponent = table.weights, table.keep, table.state.players[1 - table.state.active]
    # The play is scored once for all cards that have it, so none of those is given away.
    spare = [each for each in table.hand if KIND[each] not in {"queen", "joker"}]
    gains = [
        weights.disarm * disarms + keep[take] - keep[give]
        for disarms, give, take in trades(spare, opponent.shown)
        if disarms > 0
    ]
    if len(opponent.shown) < len(opponent.hand):
        gains.append(weights.look)
    return (max(gains), weights.soon_trade, table.standing) if gains else None


def _destroy(table: Appraisal, _card: Card) -> _Outcome:
    gain, standing = destruction(table)
    return gain, table.weights.soon_attack, standing


def _roll(table: Appraisal, _card: Card) -> _Outcome:
    behind = sum([1 - 2 * lane.hold for lane in table.lanes])
    gain = table.weights.roll + table.weights.roll_behind * behind
    return gain, table.weights.soon_roll, LOSING  # a die is sure of nothing


_EFFECTS: Final[dict[Effect, Callable[[Appraisal, Card], _Outcome]]] = {
    "draw_two": _draw_two,
    "revive": _revive,
    "draw_three": _draw_three,
    "trade": _trade,
    "destroy": _destroy,
    "roll": _roll,
}
