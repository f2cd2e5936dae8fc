"""What every board says, and the whole board as sentences for a screen reader."""

from collections.abc import Iterable, Iterator

from colunas._display.voice import Voice, count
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


def held(view: View) -> list[tuple[Card, Card]]:
    """The cards that the phase holds, each with its face."""
    phase = view.phase
    cards = [(card, card) for card in phase.held]
    if isinstance(phase, Responding) and isinstance(phase.play, Place) and phase.play.face:
        cards[0] = phase.play.card, phase.play.face
    return cards


def spoken_board(view: View, voice: Voice) -> str:
    far, near = sides(view)
    _, deck, discard = counts(voice, view)
    sentences = [
        ending(voice, view),
        *_player(view, voice, near),
        *_player(view, voice, far),
        *[sentence for lane in range(3) for sentence in _lane(view, voice, lane)],
        *_listing(voice.say("board.held"), _names(voice, held(view))),
        deck,
        f"{discard} ({_loose(voice, view.discard)})" if view.discard else discard,
    ]
    return " ".join(f"{sentence.removesuffix('.')}." for sentence in sentences if sentence)


def _player(view: View, voice: Voice, player: int) -> Iterator[str]:
    facts = [
        voice.label(player),
        hand_size(voice, view, player),
        status(voice, view, player),
        *outlook(voice, view, player),
    ]
    yield ", ".join(filter(None, facts))
    own = player == view.viewer
    if own:
        yield from _listing(voice.say("board.hand"), _loose(voice, view.hand))
    title = voice.say("board.seen" if own else "board.known")
    yield from _listing(title, _loose(voice, view.players[player].shown))


def _lane(view: View, voice: Voice, lane: int) -> Iterator[str]:
    yield voice.say("board.lane", number=lane + 1)
    for player in reversed(sides(view)):
        column = view.players[player].columns[lane]
        cards = _names(voice, [(each.card, each.face) for each in column.cards])
        yield f"{voice.column(player, lane).capitalised()}: {cards or voice.phrase('board.empty')}"
        if shielded := shield(voice, column):
            yield shielded
    yield voice.lane(view.lanes[lane].leader, criterion(voice, view, lane))


def _listing(title: str, cards: str) -> list[str]:
    return [f"{title}: {cards}"] if cards else []


def _loose(voice: Voice, cards: Iterable[Card]) -> str:
    return _names(voice, [(card, card) for card in cards])


def _names(voice: Voice, cards: Iterable[tuple[Card, Card]]) -> str:
    """Only a joker that stands for another card needs more than its name."""
    return voice.join(
        [voice.card_name(card) if face is card else voice.card(card, face) for card, face in cards]
    )
