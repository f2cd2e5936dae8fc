"""The choices that a card's effect asks for, and how every effect ends.

None of these choices can be answered.
"""

from collections.abc import Sequence
from typing import Final

from colunas._engine import prebuilt
from colunas._engine.draft import Draft, without
from colunas._engine.prebuilt import events
from colunas._engine.rulebook.placing import check_fit, list_placings, place
from colunas._engine.rulebook.shields import check_unshielded, exposed
from colunas._model.actions import DestroyColumn, Discard, Effect, Place, Trade
from colunas._model.cards import Card, in_order
from colunas._model.columns import EMPTY_COLUMN
from colunas._model.phases import MAIN, DestroyingColumn, Discarding, Reviving, Trading
from colunas._model.refusals import Reason, Verdict, refusal
from colunas._model.table import Hand, Table

#: How many discards each effect demands. The opponent discards for a roll of 4, and the effect's
#: own player for the others.
DISCARDS: Final[dict[Effect, int]] = {"draw_three": 2, "destroy": 1, "roll": 3}


def finish_effect(draft: Draft, card: Card) -> None:
    """The effect card is discarded last, so an effect never draws or revives its own card."""
    draft.discard_card(draft.active, card, "held")
    draft.phase = MAIN


def fizzle(draft: Draft, card: Card) -> None:
    """Finish an effect that can do nothing."""
    if draft.events is not None:
        draft.events.append(events.Fizzled(player=draft.active, card=card))
    finish_effect(draft, card)


# Discarding


def owe_discards(draft: Draft, card: Card, player: int, count: int) -> None:
    """Ask for `count` discards, or for the whole hand if it is smaller. With none, finish."""
    count = min(count, len(draft.players[player].hand))
    if count:
        draft.phase = prebuilt.discarding(card, player, count)
    else:
        finish_effect(draft, card)


def list_discards(_table: Table, hand: Hand) -> Sequence[Discard]:
    return [*map(prebuilt.discard, hand)]


def check_discard(_table: Table, hand: Hand, action: Discard) -> Verdict:
    return None if action.card in hand else refusal(Reason.NOT_IN_HAND, card=action.card)


def discard(draft: Draft, phase: Discarding, action: Discard) -> None:
    draft.take_from_hand(phase.player, action.card)
    draft.discard_card(phase.player, action.card, "hand")
    owe_discards(draft, phase.card, phase.player, phase.count - 1)


# Reviving


def list_revivals(table: Table, _hand: Hand) -> Sequence[Place]:
    return list_placings(table, in_order(table.discard))


def check_revival(table: Table, _hand: Hand, action: Place) -> Verdict:
    if action.card not in table.discard:
        return refusal(Reason.NOT_IN_DISCARD, card=action.card)
    return check_fit(table, action)


def revive(draft: Draft, phase: Reviving, action: Place) -> None:
    draft.discard = without(draft.discard, action.card)
    place(draft, action, "discard")
    finish_effect(draft, phase.card)


# Trading


def list_trades(table: Table, hand: Hand) -> Sequence[Trade]:
    theirs = table.players[1 - table.active].shown
    return [prebuilt.trade(give, take) for give in hand for take in theirs]


def check_trade(table: Table, hand: Hand, action: Trade) -> Verdict:
    if action.give not in hand:
        return refusal(Reason.NOT_IN_HAND, card=action.give)
    if action.take not in table.players[1 - table.active].shown:
        return refusal(Reason.NOT_IN_OPPONENT_HAND, card=action.take)
    return None


def trade(draft: Draft, phase: Trading, action: Trade) -> None:
    player, give, take = draft.active, action.give, action.take
    for giver, card in (player, give), (1 - player, take):
        draft.take_from_hand(giver, card)
        draft.add_to_hand(1 - giver, (card,))
        draft.show(1 - giver, (card,))
    if draft.events is not None:
        draft.events.append(events.Traded(player=player, give=give, take=take))
    finish_effect(draft, phase.card)


# Destroying a column


def list_columns_to_destroy(table: Table, _hand: Hand) -> Sequence[DestroyColumn]:
    return [*map(prebuilt.destroy_column, exposed(table.players[1 - table.active].columns))]


def check_column_to_destroy(table: Table, _hand: Hand, action: DestroyColumn) -> Verdict:
    opponent = 1 - table.active
    if not table.players[opponent].columns[action.column].cards:
        return refusal(Reason.EMPTY_COLUMN, column=action.column)
    return check_unshielded(table, opponent, action.column)


def destroy_column(draft: Draft, phase: DestroyingColumn, action: DestroyColumn) -> None:
    player, index = draft.active, action.column
    cards = tuple([placed.card for placed in draft.players[1 - player].columns[index].cards])
    draft.set_column(1 - player, index, EMPTY_COLUMN)
    draft.discard += cards
    if draft.events is not None:
        draft.events.append(events.ColumnDestroyed(player=player, column=index, cards=cards))
    owe_discards(draft, phase.card, player, DISCARDS["destroy"])
