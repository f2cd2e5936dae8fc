"""One sentence for each event."""

from collections.abc import Iterable
from typing import assert_never

from attrs import evolve

from colunas._display.grammar import Phrase, count
from colunas._display.voice import Voice
from colunas._engine.views import view_events
from colunas._model import events
from colunas._model.actions import Cancel, Place, Play
from colunas._model.cards import Card
from colunas._model.phases import Result


def ending(result: Result, voice: Voice) -> Phrase:
    how = voice.phrase(f"ending.{result.by}")
    if result.winner is None:
        return voice.phrase("result.no_winner", ending=how)
    return voice.phrase("result.won", who=voice.who(result.winner), ending=how)


def outcome(result: Result, voice: Voice) -> str:
    return f"{ending(result, voice).capitalised()}."


def narrate(raw: events.Event, voice: Voice) -> str:
    (event,) = view_events([raw], voice.viewer)
    if isinstance(event, events.Ended):
        return outcome(Result(event.winner, event.by), voice)
    # The view's count of draws left may be lower than when the event happened, so it is not used.
    facts = _facts(event, evolve(voice, draws_left=None))
    if not isinstance(event, events.Reshuffled):
        facts |= voice.sides(event.player)
    return voice.say(f"event.{event.type}{_variant(event)}", **facts)


def _variant(event: events.Event) -> str:
    match event:
        case events.Drew(cards=None) | events.HandShown(cards=None):
            return ".hidden"
        case events.Traded(give=None) | events.Traded(take=None):
            return ".hidden"
        case events.Placed(source="discard"):
            return ".revived"
        case events.Discarded(source="held"):
            return ".held"
    return ""


def _facts(event: events.Event, voice: Voice) -> dict[str, object]:
    card = voice.card
    match event:
        case events.Ended():
            return {}
        case events.TurnEnded():
            return {"whose": voice.owned("turn", event.player)}
        case events.TurnBegan():
            return {"turn": event.turn}
        case events.Won():
            return {"lanes": voice.join([lane + 1 for lane in event.lanes])}
        case events.Drew():
            cards = voice.join([card(each) for each in event.cards or ()])
            return {"count": count(event.count), "cards": cards}
        case events.DrawLost() | events.DrawLimited() | events.Reshuffled():
            return {"count": count(event.count)}
        case events.Placed():
            return {"card": card(event.card, event.face), "nth": voice.nth(event.column)}
        case events.Cancelled():
            column = voice.column(1 - event.player, event.column)
            return {"card": card(event.card), "target": card(event.target), "column": column}
        case events.EffectBegan():
            return {"card": card(event.card), "effect": voice.outcome(f"effect.{event.effect}")}
        case events.Fizzled() | events.Discarded():
            return {"card": card(event.card)}
        case events.Announced():
            return {"play": intention(event.play, event.player, voice)}
        case events.Answered():
            return {"card": card(event.card), "target": card(event.target)}
        case events.Allowed():
            return {}
        case events.Voided():
            return {"card": card(event.play.card)}
        case events.HandShown():
            hand = voice.owned("hand", event.player)
            return {"hand": hand, "cards": _names(event.cards or (), voice)}
        case events.Traded():
            return {
                "give": event.give and card(event.give),
                "take": event.take and card(event.take),
            }
        case events.ColumnDestroyed():
            column = voice.column(1 - event.player, event.column)
            return {"column": column, "cards": _names(event.cards, voice)}
        case events.CardDestroyed():
            column = voice.column(1 - event.player, event.column)
            return {"column": column, "card": card(event.card)}
        case events.ColumnsSwapped():
            column = voice.column(1 - event.player, event.theirs)
            return {"column": column, "nth": voice.nth(event.mine)}
        case events.Rolled():
            outcome = voice.outcome(f"die.{event.die}", **voice.sides(event.player))
            return {"die": event.die, "outcome": outcome}
        case events.ShieldRaised():
            return {"column": voice.column(event.player, event.column), "turn": event.shield_until}
        case events.ShieldEnded():
            return {"column": voice.column(event.player, event.column)}
        case _:
            assert_never(event)


def _names(cards: Iterable[Card], voice: Voice) -> str:
    return voice.join([voice.card_name(card) for card in cards])


def play_facts(play: Play, voice: Voice) -> dict[str, object]:
    if isinstance(play, Place):
        return {"card": voice.card(play.card, play.face), "nth": voice.nth(play.column)}
    if isinstance(play, Cancel):
        return {"card": voice.card(play.card), "target": voice.card(play.target)}
    return {"card": voice.card(play.card), "effect": voice.outcome(f"effect.{play.effect}")}


def intention(play: Play, player: int, voice: Voice) -> Phrase:
    """What a play that waits for an answer would do."""
    facts = play_facts(play, voice)
    return voice.phrase(f"play.{play.type}", who=voice.who(player), **facts)
