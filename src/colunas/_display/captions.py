"""What every board says, and the whole board as sentences for a screen reader."""

from collections.abc import Iterable, Iterator

from colunas._display.voice import Voice, count
from colunas._model.actions import Place
from colunas._model.cards import Card
from colunas._model.columns import Column
from colunas._model.phases import Responding
from colunas._model.view import View

#: Cards, each with the card that it stands for.
Faces = list[tuple[Card, Card]]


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


def outlook(voice: Voice, view: View, player: int) -> list[str]:
    """What lies ahead for a player: the draws left in their turn, and a win."""
    notes = []
    if view.draws_left is not None and not view.is_over and player == view.active:
        notes.append(voice.phrase("board.draws_left", count=count(view.draws_left)).text)
    if player == view.about_to_win:
        notes.append(voice.phrase("board.about_to_win").text)
    return notes


def ending(voice: Voice, view: View) -> str:
    return "" if view.result is None else voice.result(view.result)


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


def as_themselves(cards: Iterable[Card]) -> Faces:
    return [(card, card) for card in cards]


def in_column(column: Column) -> Faces:
    return [(each.card, each.face) for each in column.cards]


def held(view: View) -> Faces:
    phase, cards = view.phase, as_themselves(view.phase.held)
    if isinstance(phase, Responding) and isinstance(phase.play, Place) and phase.play.face:
        cards[0] = phase.play.card, phase.play.face
    return cards


def hand(view: View, player: int) -> dict[str, Faces]:
    """What the viewer knows of a player's hand, under the keys of its titles."""
    shown = as_themselves(view.players[player].shown)
    if player == view.viewer:
        return {"board.hand": as_themselves(view.hand), "board.seen": shown}
    return {"board.known": shown}


def spoken_board(view: View, voice: Voice) -> str:
    return " ".join(f"{each.removesuffix('.')}." for each in _sentences(view, voice) if each)


def _sentences(view: View, voice: Voice) -> Iterator[str]:
    far, near = sides(view)
    yield ending(voice, view)
    for player in near, far:
        facts = voice.label(player), hand_size(voice, view, player), status(voice, view, player)
        yield ", ".join(filter(None, [*facts, *outlook(voice, view, player)]))
        for title, cards in hand(view, player).items():
            if cards:
                yield f"{voice.say(title)}: {_names(voice, cards)}"
    for lane in range(3):
        yield voice.say("board.lane", number=lane + 1)
        for player in near, far:
            column = view.players[player].columns[lane]
            names = _names(voice, in_column(column)) or voice.phrase("board.empty")
            yield f"{voice.column(player, lane).capitalised()}: {names}"
            yield shield(voice, column)
        yield voice.lane(view.lanes[lane].leader, criterion(voice, view, lane))
    if cards := held(view):
        yield f"{voice.say('board.held')}: {_names(voice, cards)}"
    _, deck, discard = counts(voice, view)
    yield deck
    yield f"{discard} ({_names(voice, as_themselves(view.discard))})" if view.discard else discard


def _names(voice: Voice, cards: Faces) -> str:
    """Only a joker that stands for another card needs more than its name."""
    return voice.join(
        [voice.card_name(card) if face is card else voice.card(card, face) for card, face in cards]
    )
