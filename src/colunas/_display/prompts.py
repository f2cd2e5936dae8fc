"""What a viewer must do now, or is waiting for."""

from colunas._display.grammar import count
from colunas._display.narration import intention, outcome
from colunas._display.voice import Voice
from colunas._engine.reducer import legal_actions
from colunas._model import phases
from colunas._model.actions import Allow
from colunas._model.view import View


def prompt(view: View, voice: Voice) -> str:
    if view.result is not None and view.result.by != "columns":
        return outcome(view.result, voice)
    if view.winner is not None:
        return voice.say("won", who=voice.who(view.winner))
    sentences = [_task(view, voice)]
    if view.draws_left is not None:
        key = "draws.some" if view.draws_left else "draws.none"
        sentences.append(voice.say(key, who=voice.who(view.active), count=count(view.draws_left)))
    if view.leader is not None:
        sentences.append(voice.say("threat", who=voice.who(view.leader)))
    return " ".join(sentences)


def _task(view: View, voice: Voice) -> str:
    phase = view.phase
    player = phase.actor(view.active)
    assert player is not None
    facts = voice.sides(player)
    if isinstance(phase, phases.Responding):
        facts["card"] = voice.card(phase.held[-1])
        facts["play"] = intention(phase.play, view.active, voice)
    elif isinstance(phase, phases.Discarding):
        facts["count"] = count(phase.count)
    elif isinstance(phase, phases.DestroyingCards):
        facts["lanes"] = voice.join([voice.nth(column) for column in phase.columns], "either")
    if player != view.viewer:
        return voice.say(f"wait.{phase.type}", **facts)
    return voice.say(f"do.{phase.type}{_variant(view)}", **facts)


def _variant(view: View) -> str:
    match view.phase:
        case phases.Responding(answers=answers):
            forced = legal_actions(view) == (Allow(),)
            return (".answered" if answers else "") + (".forced" if forced else "")
        case phases.Reviving() if view.rules.no_revive_draw:
            return ".no_draw"
        case phases.SwappingColumns() if view.rules.swap_facing_only:
            return ".facing"
    return ""
