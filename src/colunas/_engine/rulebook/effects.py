"""Which card has which effect, what each effect requires, and how it begins."""

from collections.abc import Callable, Sequence
from typing import Final, assert_never

from colunas._engine import prebuilt
from colunas._engine.draft import Draft
from colunas._engine.prebuilt import events
from colunas._engine.rulebook.crazy_odds import roll
from colunas._engine.rulebook.drawing import draw
from colunas._engine.rulebook.follow_ups import DISCARDS, finish_effect, fizzle, owe_discards
from colunas._engine.rulebook.placing import can_place_any
from colunas._engine.rulebook.shields import is_exposed
from colunas._model.actions import Effect, PlayEffect
from colunas._model.cards import CARDS, JOKERS, Card
from colunas._model.events import Source
from colunas._model.refusals import Reason, Verdict, refusal
from colunas._model.rules import Rules
from colunas._model.table import Hand, Table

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


def _can_revive(table: Table, _other_cards: int) -> bool:
    if not table.discard:
        return False
    return can_place_any(table.discard, table.players[table.active].columns)


def _can_trade(table: Table, other_cards: int) -> bool:
    return other_cards > 0 and table.players[1 - table.active].hand_size > 0


def _can_destroy(table: Table, other_cards: int) -> bool:
    first, second, third = table.players[1 - table.active].columns
    return other_cards > 0 and (is_exposed(first) or is_exposed(second) or is_exposed(third))


#: The effects that have a requirement. Each function says whether it is met, given how many cards
#: the active player holds besides the effect card.
_REQUIRES: Final[dict[Effect, Callable[[Table, int], bool]]] = {
    "revive": _can_revive,
    "trade": _can_trade,
    "destroy": _can_destroy,
}
_PLAYS: Final = {
    card: [(PlayEffect(card, effect), _REQUIRES.get(effect)) for effect in effects]
    for card, effects in EFFECTS.items()
    if effects
}


def list_effects(table: Table, hand: Hand) -> Sequence[PlayEffect]:
    found, other_cards = [], len(hand) - 1
    for card in hand:
        if card in _PLAYS:
            for play, is_met in _PLAYS[card]:
                # Only a joker's effects depend on the switches.
                if (is_met is None or is_met(table, other_cards)) and (
                    card not in JOKERS or has_effect(card, play.effect, table.rules)
                ):
                    found.append(play)
    return found


def check_effect(table: Table, hand: Hand, action: PlayEffect) -> Verdict:
    card, effect = action.card, action.effect
    if card not in hand:
        return refusal(Reason.NOT_IN_HAND, card=card)
    if not has_effect(card, effect, table.rules):
        needs_die = card in JOKERS and effect == "roll"
        reason = Reason.CRAZY_ODDS_OFF if needs_die else Reason.NO_SUCH_EFFECT
    elif effect not in _REQUIRES or _REQUIRES[effect](table, len(hand) - 1):
        return None
    elif effect == "revive":
        reason = Reason.NOTHING_TO_REVIVE
    elif len(hand) == 1:
        reason = Reason.NO_OTHER_CARD
    else:
        reason = Reason.OPPONENT_HAND_EMPTY if effect == "trade" else Reason.NOTHING_TO_DESTROY
    return refusal(reason, card=card, effect=effect)


def begin_effect(draft: Draft, play: PlayEffect, source: Source) -> None:
    """Start an effect. Its card has already left the hand."""
    player, card, effect = draft.active, play.card, play.effect
    if draft.events is not None:
        draft.events.append(
            events.EffectBegan(player=player, card=card, effect=effect, source=source)
        )
    # Answers take cards from the hands, so a requirement may have lapsed while the card was held.
    if (
        source == "held"
        and effect in _REQUIRES
        and not _REQUIRES[effect](draft, draft.players[player].hand_size)
    ):
        fizzle(draft, card)
        return
    match effect:
        case "draw_two":
            draw(draft, 2)
            finish_effect(draft, card)
        case "revive":
            draft.phase = prebuilt.reviving(card)
        case "draw_three":
            draw(draft, 3)
            owe_discards(draft, card, player, DISCARDS[effect])
        case "trade":
            hand = draft.players[1 - player].hand
            draft.show(1 - player, hand)
            if draft.events is not None:
                draft.events.append(events.HandShown(player=1 - player, cards=hand))
            draft.phase = prebuilt.trading(card)
        case "destroy":
            draft.phase = prebuilt.destroying_column(card)
        case "roll":
            roll(draft, card)
        case _:
            assert_never(effect)
