"""What the text board and the SVG both say, and which side of the table is near."""

from colunas._display.grammar import count
from colunas._display.voice import Voice
from colunas._model.actions import Place
from colunas._model.cards import Card
from colunas._model.columns import Column
from colunas._model.phases import Responding
from colunas._model.view import View


def sides(view: View) -> tuple[int, int]:
    """The far player and the near one. A spectator sits behind player 0."""
    near = view.viewer or 0
    return 1 - near, near


def counts(voice: Voice, view: View) -> tuple[str, str, str]:
    """The turn's number, and the sizes of the deck and of the discard pile."""
    return (
        voice.say("board.turn", turn=view.turn),
        voice.say("board.deck", count=view.deck_size),
        voice.say("board.discard", count=len(view.discard)),
    )


def shield(voice: Voice, column: Column) -> str:
    if column.shield_until is None:
        return ""
    return voice.say("board.shield", turn=column.shield_until)


def hand_size(voice: Voice, view: View, player: int) -> str:
    return voice.say("board.hand_size", count=count(view.players[player].hand_size))


def draws_left(voice: Voice, view: View, player: int) -> str:
    """The caption for the draws left. It is empty without a limit, or in the other's turn."""
    if view.draws_left is None or view.is_over or player != view.active:
        return ""
    return voice.phrase("board.draws_left", count=count(view.draws_left)).text


def status(voice: Voice, view: View, player: int) -> str:
    if player == view.winner:
        return voice.phrase("board.winner").text
    return voice.phrase("board.to_act").text if player == view.to_act else ""


def criterion(voice: Voice, view: View, index: int) -> str:
    """Why a lane is led. A board knows both columns, so it says which kind was beaten."""
    lane = view.lanes[index]
    if lane.leader is not None and lane.criterion == "kind":
        return voice.phrase(f"beats.{view.players[1 - lane.leader].columns[index].kind}").text
    return voice.phrase(f"criterion.{lane.criterion}").text


def held(view: View) -> list[tuple[Card, Card]]:
    """The cards that the phase holds, each with its face."""
    phase = view.phase
    cards = [(card, card) for card in phase.held]
    if isinstance(phase, Responding) and isinstance(phase.play, Place) and phase.play.face:
        cards[0] = phase.play.card, phase.play.face
    return cards
