"""The choices that an effect asks for. None of them can be answered."""

from colunas._engine.effects import DISCARDS, finish_effect, owe_discards
from colunas._engine.plays import place
from colunas._engine.table import Table, without
from colunas._model import events
from colunas._model.actions import DestroyCard, DestroyColumn, Discard, Place, SwapColumns, Trade
from colunas._model.columns import EMPTY_COLUMN
from colunas._model.phases import (
    MAIN,
    DestroyingCards,
    DestroyingColumn,
    Discarding,
    Reviving,
    Shielding,
    SwappingColumns,
    Trading,
)


def discard(table: Table, phase: Discarding, action: Discard) -> None:
    table.take_from_hand(phase.player, action.card)
    table.discard_card(phase.player, action.card, "hand")
    owe_discards(table, phase.card, phase.player, phase.count - 1)


def revive(table: Table, phase: Reviving, action: Place) -> None:
    table.discard = without(table.discard, action.card)
    place(table, action, "discard")
    finish_effect(table, phase.card)


def trade(table: Table, phase: Trading, action: Trade) -> None:
    player, give, take = table.active, action.give, action.take
    for giver, card in (player, give), (1 - player, take):
        table.take_from_hand(giver, card)
        table.add_to_hand(1 - giver, (card,))
        table.show(1 - giver, (card,))
    if table.events is not None:
        table.events.append(events.Traded(player=player, give=give, take=take))
    finish_effect(table, phase.card)


def destroy_column(table: Table, phase: DestroyingColumn, action: DestroyColumn) -> None:
    player, index = table.active, action.column
    cards = tuple([placed.card for placed in table.players[1 - player].columns[index].cards])
    table.set_column(1 - player, index, EMPTY_COLUMN)
    table.discard += cards
    if table.events is not None:
        table.events.append(events.ColumnDestroyed(player=player, column=index, cards=cards))
    owe_discards(table, phase.card, player, DISCARDS["destroy"])


def swap_columns(table: Table, phase: SwappingColumns, action: SwapColumns) -> None:
    player, mine, theirs = table.active, action.mine, action.theirs
    given = table.players[player].columns[mine]
    table.set_column(player, mine, table.players[1 - player].columns[theirs])
    table.set_column(1 - player, theirs, given)
    if table.events is not None:
        table.events.append(events.ColumnsSwapped(player=player, mine=mine, theirs=theirs))
    finish_effect(table, phase.card)


def destroy_card(table: Table, phase: DestroyingCards, action: DestroyCard) -> None:
    index = table.knock_out(action.card)
    if table.events is not None:
        table.events.append(
            events.CardDestroyed(player=table.active, column=index, card=action.card)
        )
    if rest := [column for column in phase.columns if column != index]:
        table.phase = DestroyingCards(phase.card, rest)
    else:
        finish_effect(table, phase.card)


def shield(table: Table, _phase: Shielding, action: Place) -> None:
    place(table, action, "held", shield=True)
    table.phase = MAIN
