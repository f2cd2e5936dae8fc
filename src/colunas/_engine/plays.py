"""Carrying out a play whose card has already left its place."""

from colunas._engine.effects import begin_effect
from colunas._engine.table import Table, stacked
from colunas._model import events
from colunas._model.actions import Cancel, Place, Play, PlayEffect
from colunas._model.columns import Column


def carry_out(table: Table, play: Play, source: events.Source) -> None:
    if isinstance(play, Place):
        place(table, play, source)
    elif isinstance(play, PlayEffect):
        begin_effect(table, play, source)
    else:
        _cancel(table, play, source)


def place(table: Table, action: Place, source: events.PlacedFrom, *, shield: bool = False) -> None:
    player, card, index = table.active, action.card, action.column
    face = action.face or card
    before = table.players[player].columns[index]
    after = stacked(before, card, face)
    if table.events is not None:
        table.events.append(
            events.Placed(player=player, card=card, face=face, column=index, source=source)
        )
    if shield:
        until = table.turn + 2  # the end of the player's next turn
        after = Column(after.cards, until)
        if table.events is not None:
            table.events.append(
                events.ShieldRaised(player=player, column=index, shield_until=until)
            )
    table.set_column(player, index, after)
    if action.draw and before._pile.earns_draw:
        table.draw(1)


def _cancel(table: Table, action: Cancel, source: events.Source) -> None:
    card, target = action.card, action.target
    index = table.knock_out(target)
    table.discard += (card,)
    if table.events is not None:
        table.events.append(
            events.Cancelled(
                player=table.active, card=card, target=target, column=index, source=source
            )
        )
