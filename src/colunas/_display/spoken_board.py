"""The board as sentences, for a screen reader. Every card is named in full."""

from collections.abc import Iterable, Iterator

from colunas._display import captions
from colunas._display.voice import Voice
from colunas._model.cards import Card
from colunas._model.view import View


def spoken_board(view: View, voice: Voice) -> str:
    far, near = captions.sides(view)
    _, deck, discard = captions.counts(voice, view)
    sentences = [
        *_player(view, voice, near),
        *_player(view, voice, far),
        *[sentence for lane in range(3) for sentence in _lane(view, voice, lane)],
        *_listing(voice.say("board.held"), _names(voice, captions.held(view))),
        deck,
        f"{discard} ({_loose(voice, view.discard)})" if view.discard else discard,
    ]
    return " ".join(f"{sentence.removesuffix('.')}." for sentence in sentences)


def _player(view: View, voice: Voice, player: int) -> Iterator[str]:
    facts = [
        voice.label(player),
        captions.hand_size(voice, view, player),
        captions.status(voice, view, player),
        captions.draws_left(voice, view, player),
    ]
    yield ", ".join(filter(None, facts))
    own = player == view.viewer
    if own:
        yield from _listing(voice.say("board.hand"), _loose(voice, view.hand))
    title = voice.say("board.seen" if own else "board.known")
    yield from _listing(title, _loose(voice, view.players[player].shown))


def _lane(view: View, voice: Voice, lane: int) -> Iterator[str]:
    yield voice.say("board.lane", number=lane + 1)
    for player in reversed(captions.sides(view)):
        column = view.players[player].columns[lane]
        cards = _names(voice, [(each.card, each.face) for each in column.cards])
        yield f"{voice.column(player, lane).capitalised()}: {cards or voice.phrase('board.empty')}"
        if shield := captions.shield(voice, column):
            yield shield
    if (leader := view.lanes[lane].leader) is None:
        yield voice.say("lane.tied")
    else:
        why = captions.criterion(voice, view, lane)
        yield voice.say("lane.led", who=voice.who(leader), criterion=why)


def _listing(title: str, cards: str) -> list[str]:
    return [f"{title}: {cards}"] if cards else []


def _loose(voice: Voice, cards: Iterable[Card]) -> str:
    return _names(voice, [(card, card) for card in cards])


def _names(voice: Voice, cards: Iterable[tuple[Card, Card]]) -> str:
    """Only a joker that stands for another card needs more than its name."""
    return voice.join(
        [voice.card_name(card) if face is card else voice.card(card, face) for card, face in cards]
    )
