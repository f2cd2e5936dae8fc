"""Actions and choices as commands, and refusals as sentences."""

from typing import Final, assert_never

from colunas._display.narration import play_facts
from colunas._display.voice import Voice
from colunas._model import actions
from colunas._model.actions import Choice
from colunas._model.cards import to_card
from colunas._model.errors import ArgumentError, printable
from colunas._model.refusals import PHRASES, IllegalAction, Reason

_CARD_DETAILS: Final = frozenset({"card", "face", "target", "expected"})


def command(action: actions.Action, voice: Voice) -> str:
    key = f"action.{action.type}"
    match action:
        case actions.Place(draw=False):
            return voice.say(f"{key}.no_draw", **play_facts(action, voice))
        case actions.Place() | actions.Cancel() | actions.PlayEffect():
            return voice.say(key, **play_facts(action, voice))
        case actions.EndTurn() | actions.Allow():
            return voice.say(key)
        case actions.Discard() | actions.DestroyCard():
            return voice.say(key, card=voice.card(action.card))
        case actions.Trade():
            if voice.viewer is None:
                return voice.say(f"{key}.hidden")
            return voice.say(key, give=voice.card(action.give), take=voice.card(action.take))
        case actions.DestroyColumn():
            return voice.say(key, nth=voice.nth(action.column))
        case actions.SwapColumns():
            return voice.say(key, mine=voice.nth(action.mine), theirs=voice.nth(action.theirs))
        case _:
            assert_never(action)


def button(choice: Choice, voice: Voice) -> str:
    """The player has picked the card already, so only its destination is named."""
    match action := choice.action:
        case actions.Place():
            key = "choice.stack" if choice.optional_draw else "choice.place"
            return voice.say(key, nth=voice.nth(action.column))
        case actions.Cancel():
            return voice.say("choice.cancel", target=voice.card(action.target))
        case actions.PlayEffect():
            return voice.outcome(f"effect.{action.effect}").capitalised()
        case actions.Trade() if voice.viewer is not None:
            return voice.say("choice.trade", take=voice.card(action.take))
    return command(action, voice)


def explain(refusal: IllegalAction, voice: Voice) -> str:
    try:
        facts = {key: _detail(key, value, voice) for key, value in refusal.details.items()}
        return voice.say(f"refusal.{refusal.reason}{_variant(refusal, voice)}", **facts)
    except (KeyError, ArgumentError):
        # One that was read from JSON may lack a detail, or come from a later release.
        return str(refusal)


def _variant(refusal: IllegalAction, voice: Voice) -> str:
    """Pick a sentence that names the house rule, where the usual one would leave it unclear."""
    if refusal.reason == Reason.NO_SUCH_EFFECT and to_card(str(refusal.details["card"])).is_joker:
        return ".joker"
    if refusal.reason == Reason.RESPONSE_ONLY and voice.rules.answer_effects_only:
        return ".effects"
    return ""


def _detail(key: str, value: object, voice: Voice) -> object:
    if key in _CARD_DETAILS:
        return voice.card(to_card(str(value)))
    return voice.phrase(f"{key}.{value}") if key in PHRASES else printable(str(value))
