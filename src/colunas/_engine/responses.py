"""Making a play in phase ``main``, and the chain of answers that it may have to wait for."""

from colunas._engine.plays import carry_out
from colunas._engine.predicates import cancels_as_response
from colunas._engine.table import Table
from colunas._model import events
from colunas._model.actions import Allow, Cancel, Play
from colunas._model.phases import MAIN, Main, Responding, actor


def play(table: Table, _phase: Main, action: Play) -> None:
    table.take_from_hand(table.active, action.card)
    if cancels_as_response(table.rules):
        if table.events is not None:
            table.events.append(events.Announced(player=table.active, play=action))
        _wait(table, Responding(action, ()))
    else:
        carry_out(table, action, "hand")


def answer(table: Table, phase: Responding, action: Cancel) -> None:
    player = actor(phase, table.active)
    table.take_from_hand(player, action.card)
    if table.events is not None:
        table.events.append(events.Answered(player=player, card=action.card, target=action.target))
    _wait(table, Responding(phase.play, (*phase.answers, action.card)))


def allow(table: Table, phase: Responding, _action: Allow) -> None:
    _settle(table, phase)


def _wait(table: Table, phase: Responding) -> None:
    # Anyone with a card is asked: skipping them would reveal that they hold no match.
    if table.players[actor(phase, table.active)].hand:
        table.phase = phase
    else:
        _settle(table, phase)


def _settle(table: Table, phase: Responding) -> None:
    player = table.active
    void = len(phase.answers) % 2 == 1
    if table.events is not None:
        table.events.append(events.Allowed(player=actor(phase, player)))
        if void:
            table.events.append(events.Voided(player=player, play=phase.play))
    table.phase = MAIN
    if void:
        table.discard_card(player, phase.play.card, "held")
    for number, card in enumerate(phase.answers):
        table.discard_card(player if number % 2 else 1 - player, card, "held")
    if not void:
        carry_out(table, phase.play, "held")
