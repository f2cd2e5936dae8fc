"""How each effect and each die face begins, and how every effect finishes."""

from functools import cache
from typing import Final, assert_never

from colunas._engine.predicates import UNMET_REQUIREMENT, can_place_any, exposed, unshielded
from colunas._engine.table import Table
from colunas._model import events
from colunas._model.actions import PlayEffect
from colunas._model.cards import Card
from colunas._model.phases import (
    MAIN,
    DestroyingCards,
    DestroyingColumn,
    Discarding,
    FollowUp,
    Reviving,
    Shielding,
    SwappingColumns,
    Trading,
)

#: How many discards each effect demands: a roll's from the opponent, the rest from its player.
DISCARDS: Final = {"draw_three": 2, "destroy": 1, "roll": 3}

# The commonest phases are built once. There are only so many cards, so these are bounded.
_discarding: Final = cache(Discarding)
_reviving: Final = cache(Reviving)
_trading: Final = cache(Trading)
_destroying_column: Final = cache(DestroyingColumn)


def begin_effect(table: Table, play: PlayEffect, source: events.Source) -> None:
    player, card, effect = table.active, play.card, play.effect
    if table.events is not None:
        table.events.append(
            events.EffectBegan(player=player, card=card, effect=effect, source=source)
        )
    # Answers empty hands, so a requirement may have lapsed while the card was held.
    if source == "held" and UNMET_REQUIREMENT[effect](table, table.players[player].hand_size):
        _fizzle(table, card)
        return
    match effect:
        case "draw_two":
            table.draw(2)
            finish_effect(table, card)
        case "revive":
            table.phase = _reviving(card)
        case "draw_three":
            table.draw(3)
            owe_discards(table, card, player, DISCARDS[effect])
        case "trade":
            hand = table.players[1 - player].hand
            table.show(1 - player, hand)
            if table.events is not None:
                table.events.append(events.HandShown(player=1 - player, cards=hand))
            table.phase = _trading(card)
        case "destroy":
            table.phase = _destroying_column(card)
        case "roll":
            _roll(table, card)
        case _:
            assert_never(effect)


def _roll(table: Table, joker: Card) -> None:
    opponent = 1 - table.active
    mine, theirs = table.players[table.active].columns, table.players[opponent].columns
    match table.roll():
        case 1:
            finish_effect(table, joker)
            table.end_turn()
        case 2:
            _ask(table, SwappingColumns(joker), unshielded(mine) and unshielded(theirs))
        case 3:
            _ask(table, DestroyingCards(joker, exposed(theirs)), exposed(theirs))
        case 4 if table.players[opponent].hand:
            owe_discards(table, joker, opponent, DISCARDS["roll"])
        case 4:
            _fizzle(table, joker)
        case 5:
            table.draw(5)
            finish_effect(table, joker)
        case _:
            _ask(table, Shielding(joker), can_place_any((joker,), mine))


def _ask(table: Table, phase: FollowUp, has_legal_action: object) -> None:
    if has_legal_action:
        table.phase = phase
    else:
        _fizzle(table, phase.card)


def owe_discards(table: Table, card: Card, player: int, count: int) -> None:
    """Ask for `count` discards, or the whole hand if it is smaller; with none, finish."""
    count = min(count, len(table.players[player].hand))
    if count:
        table.phase = _discarding(card, player, count)
    else:
        finish_effect(table, card)


def _fizzle(table: Table, card: Card) -> None:
    if table.events is not None:
        table.events.append(events.Fizzled(player=table.active, card=card))
    finish_effect(table, card)


def finish_effect(table: Table, card: Card) -> None:
    """The effect card is discarded last, so an effect never draws or revives its own card."""
    table.discard_card(table.active, card, "held")
    table.phase = MAIN
