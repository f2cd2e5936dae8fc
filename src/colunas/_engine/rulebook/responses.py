"""Making a play in phase ``main``, and the chain of answers that it may have to wait for."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from colunas._engine import prebuilt
from colunas._engine.draft import Draft
from colunas._engine.prebuilt import events
from colunas._engine.rulebook.cancelling import MATCHES, cancel, check_match
from colunas._engine.rulebook.effects import begin_effect
from colunas._engine.rulebook.placing import place
from colunas._model.actions import Allow, Cancel, Place, Play, PlayEffect
from colunas._model.cards import Card
from colunas._model.events import Source
from colunas._model.phases import MAIN, Main, Responding
from colunas._model.refusals import Reason, Verdict, refusal
from colunas._model.rules import Rules
from colunas._model.table import Hand, Table

_CARRY_OUT: Final[dict[type, Callable[[Draft, Any, Source], None]]] = {
    Place: place,
    Cancel: cancel,
    PlayEffect: begin_effect,
}


def waits_for_answer(kind: type[Play], rules: Rules) -> bool:
    """Whether the opponent may answer this kind of play."""
    if rules.cancel_timing == "own_turn":
        return False
    return kind is PlayEffect or not rules.answer_effects_only


def play(draft: Draft, _phase: Main, action: Play) -> None:
    draft.take_from_hand(draft.active, action.card)
    if waits_for_answer(type(action), draft.rules):
        if draft.events is not None:
            draft.events.append(events.Announced(player=draft.active, play=action))
        _wait(draft, Responding(action, ()))
    else:
        _CARRY_OUT[type(action)](draft, action, "hand")


def to_answer(phase: Responding) -> tuple[Card, Card]:
    """The physical card that the next answer targets, and the face that it must match."""
    card = phase.held[-1]
    if not phase.answers and isinstance(phase.play, Place):
        return card, phase.play.face or card
    return card, card


def list_answers(table: Table, hand: Hand) -> Sequence[Cancel]:
    assert isinstance(table.phase, Responding)
    target, face = to_answer(table.phase)
    return [prebuilt.cancel(card, target) for card in hand if card in MATCHES[face]]


def check_answer(table: Table, hand: Hand, action: Cancel) -> Verdict:
    assert isinstance(table.phase, Responding)
    if action.card not in hand:
        return refusal(Reason.NOT_IN_HAND, card=action.card)
    target, face = to_answer(table.phase)
    if action.target is not target:
        return refusal(Reason.NOT_THE_LAST_CARD, target=action.target, expected=target)
    return check_match(action, face)


def answer(draft: Draft, phase: Responding, action: Cancel) -> None:
    player = phase.actor(draft.active)
    draft.take_from_hand(player, action.card)
    if draft.events is not None:
        draft.events.append(events.Answered(player=player, card=action.card, target=action.target))
    _wait(draft, Responding(phase.play, (*phase.answers, action.card)))


def _wait(draft: Draft, phase: Responding) -> None:
    # Anyone with a card is asked: skipping them would reveal that they hold no match.
    if draft.players[phase.actor(draft.active)].hand:
        draft.phase = phase
    else:
        allow(draft, phase)


def list_allow(_table: Table, _hand: Hand) -> Sequence[Allow]:
    return (prebuilt.ALLOW,)


def allow(draft: Draft, phase: Responding, _action: Allow = prebuilt.ALLOW) -> None:
    """End the chain. After an odd number of answers the play is void."""
    player = draft.active
    void = not phase.stands
    if draft.events is not None:
        draft.events.append(events.Allowed(player=phase.actor(player)))
        if void:
            draft.events.append(events.Voided(player=player, play=phase.play))
    draft.phase = MAIN
    if void:
        draft.discard_card(player, phase.play.card, "held")
    for number, card in enumerate(phase.answers):
        draft.discard_card(player if number % 2 else 1 - player, card, "held")
    if not void:
        _CARRY_OUT[type(phase.play)](draft, phase.play, "held")
