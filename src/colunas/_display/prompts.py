"""What a viewer must do now, or is waiting for."""

from colunas._display.grammar import count
from colunas._display.narration import intention
from colunas._display.voice import Voice
from colunas._engine.legal import legal_actions
from colunas._model.actions import Allow
from colunas._model.phases import DestroyingCards, Discarding, Over, Responding, actor, held_cards
from colunas._model.view import View


def prompt(view: View, voice: Voice) -> str:
    phase = view.phase
    if isinstance(phase, Over):
        return voice.say("won", who=voice.who(phase.winner))
    player = actor(phase, view.active)
    key = f"{'do' if player == view.viewer else 'wait'}.{phase.type}"
    facts: dict[str, object] = {"who": voice.who(player), "other": voice.who(1 - player)}
    if isinstance(phase, Responding):
        facts["card"] = voice.card(held_cards(phase)[-1])
        facts["play"] = intention(phase.play, view.active, voice)
        if phase.answers and player == view.viewer:
            key += ".answered"
        if legal_actions(view) == (Allow(),):
            key += ".forced"
    elif isinstance(phase, Discarding):
        facts["count"] = count(phase.count)
    elif isinstance(phase, DestroyingCards):
        facts["lanes"] = voice.join([voice.nth(column) for column in phase.columns], "either")
    sentence = voice.say(key, **facts)
    if view.leader is None:
        return sentence
    return f"{sentence} {voice.say('threat', who=voice.who(view.leader))}"
