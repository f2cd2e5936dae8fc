"""Which card has which effect, what each effect requires, and how it begins."""

from collections.abc import Callable, Sequence
from typing import Final, assert_never

from colunas._engine import shared
from colunas._engine.draft import Draft
from colunas._engine.public import Hand, Table
from colunas._engine.refusing import Verdict, refusal
from colunas._engine.rulebook.crazy_odds import roll
from colunas._engine.rulebook.drawing import draw
from colunas._engine.rulebook.follow_ups import DISCARDS, finish_effect, fizzle, owe_discards
from colunas._engine.rulebook.placing import can_place_any
from colunas._engine.rulebook.shields import is_exposed
from colunas._model import events
from colunas._model.actions import Effect, PlayEffect
from colunas._model.cards import CARDS, JOKERS, Card
from colunas._model.refusals import Reason
from colunas._model.rules import Rules

_EFFECTS_OF_RANK: Final[dict[int | None, tuple[Effect, ...]]] = {
    1: ("draw_two", "revive"),
    2: ("revive",),
    3: ("revive",),
    4: ("revive",),
    11: ("draw_three",),
    12: ("trade",),
    13: ("destroy",),
    None: ("draw_two", "revive", "draw_three", "trade", "destroy", "roll"),  # a joker
}
#: The effects that each card has under some rules. `has_effect` applies the switches.
EFFECTS: Final = {card: _EFFECTS_OF_RANK.get(card.rank, ()) for card in CARDS}


def has_effect(card: Card, effect: Effect, rules: Rules) -> bool:
    if card not in JOKERS:
        return effect in EFFECTS[card]
    if effect == "roll":
        return rules.crazy_odds
    return not (rules.crazy_odds and rules.joker_rolls_only)


def _unmet_to_revive(table: Table, _other_cards: int) -> Reason | None:
    pile = table.discard
    if pile and can_place_any(pile, table.players[table.active].columns, table.rules):
        return None
    return Reason.NOTHING_TO_REVIVE


def _unmet_to_trade(table: Table, other_cards: int) -> Reason | None:
    if not other_cards:
        return Reason.NO_OTHER_CARD
    return None if table.players[1 - table.active].hand_size else Reason.OPPONENT_HAND_EMPTY


def _unmet_to_destroy(table: Table, other_cards: int) -> Reason | None:
    if not other_cards:
        return Reason.NO_OTHER_CARD
    for column in table.players[1 - table.active].columns:
        if is_exposed(column):
            return None
    return Reason.NOTHING_TO_DESTROY


#: The effects that have a requirement. Each function says why it is not met, if it is not, given
#: how many cards the active player holds besides the effect card.
_UNMET: Final[dict[Effect, Callable[[Table, int], Reason | None]]] = {
    "revive": _unmet_to_revive,
    "trade": _unmet_to_trade,
    "destroy": _unmet_to_destroy,
}
_PLAYS: Final = {
    card: [(PlayEffect(card, effect), _UNMET.get(effect)) for effect in effects]
    for card, effects in EFFECTS.items()
}


def list_effects(table: Table, hand: Hand) -> Sequence[PlayEffect]:
    found = []
    for card in hand:
        for play, unmet in _PLAYS[card]:
            # Only a joker's effects depend on the switches.
            if card in JOKERS and not has_effect(card, play.effect, table.rules):
                continue
            if unmet is None or unmet(table, len(hand) - 1) is None:
                found.append(play)
    return found


def check_effect(table: Table, hand: Hand, action: PlayEffect) -> Verdict:
    card, effect = action.card, action.effect
    if card not in hand:
        return refusal(Reason.NOT_IN_HAND, card=card)
    reason: Reason | None
    if has_effect(card, effect, table.rules):
        reason = _UNMET[effect](table, len(hand) - 1) if effect in _UNMET else None
    elif card in JOKERS and effect == "roll":
        reason = Reason.CRAZY_ODDS_OFF
    else:
        reason = Reason.NO_SUCH_EFFECT
    return None if reason is None else refusal(reason, card=card, effect=effect)


def begin_effect(draft: Draft, play: PlayEffect, source: events.Source) -> None:
    """The card has already left the hand."""
    player, card, effect = draft.active, play.card, play.effect
    if draft.events is not None:
        draft.events.append(
            events.EffectBegan(player=player, card=card, effect=effect, source=source)
        )
    # Answers take cards from the hands, so a requirement may have lapsed while the card was held.
    if (
        source == "held"
        and effect in _UNMET
        and _UNMET[effect](draft, draft.players[player].hand_size)
    ):
        fizzle(draft, card)
        return
    match effect:
        case "draw_two":
            draw(draft, 2)
            finish_effect(draft, card)
        case "revive":
            draft.phase = shared.reviving(card)
        case "draw_three":
            draw(draft, 3)
            owe_discards(draft, card, player, DISCARDS[effect])
        case "trade":
            hand = draft.players[1 - player].hand
            draft.show(1 - player, hand)
            if draft.events is not None:
                draft.events.append(events.HandShown(player=1 - player, cards=hand))
            draft.phase = shared.trading(card)
        case "destroy":
            draft.phase = shared.destroying_column(card)
        case "roll":
            roll(draft, card)
        case _:
            assert_never(effect)
