"""The board as text, at most 79 characters wide."""

from collections.abc import Iterable
from textwrap import wrap
from typing import Final

from colunas._display import captions
from colunas._display.plain import width
from colunas._display.voice import Voice
from colunas._model.cards import Card
from colunas._model.columns import Column
from colunas._model.view import View

_CELL: Final = 25
_WIDTH: Final = 3 * _CELL + 4
_SUITS: Final = str.maketrans("SHDC", "♠♥♦♣")


def text_board(view: View, voice: Voice) -> str:
    far, near = captions.sides(view)
    turn = voice.say("board.turn", turn=view.turn)
    deck = voice.say("board.deck", count=view.deck_size)
    discard = voice.say("board.discard", count=len(view.discard))
    held = " ".join(_code(card, face) for card, face in captions.held(view))
    return "\n".join(
        [
            *_listing(f"{turn} · {deck} · {discard}", _codes(view.discard), " · ", always=True),
            *_listing(voice.say("board.held"), held),
            "",
            *_player(view, voice, far),
            _rule("┌┬┐", [str(lane + 1) for lane in range(3)]),
            *_half(view.players[far].columns, voice, far=True),
            _rule("├┼┤", [_verdict(view, voice, lane) for lane in range(3)]),
            *_half(view.players[near].columns, voice, far=False),
            _rule("└┴┘", ["", "", ""]),
            *_player(view, voice, near),
        ]
    )


def _code(card: Card, face: Card) -> str:
    code = card.value.translate(_SUITS)
    return code if face is card else f"{code}={_code(face, face)}"


def _codes(cards: Iterable[Card]) -> str:
    return " ".join(_code(card, card) for card in cards)


def _listing(title: str, cards: str, joint: str = ": ", *, always: bool = False) -> list[str]:
    if not (cards or always):
        return []
    return wrap(title + joint + cards if cards else title, _WIDTH, subsequent_indent="  ")


def _packed(parts: Iterable[str]) -> list[str]:
    """Put as many whole parts on each line as fit. A name may have double-width characters."""
    lines: list[str] = []
    for part in filter(None, parts):
        if lines and width(joined := f"{lines[-1]} · {part}") <= _WIDTH:
            lines[-1] = joined
        else:
            lines.append(part)
    return lines


def _player(view: View, voice: Voice, player: int) -> list[str]:
    heading = _packed(
        [
            voice.label(player),
            captions.hand_size(voice, view, player),
            captions.status(voice, view, player).upper(),
            captions.draws_left(voice, view, player),
        ]
    )
    shown = _codes(view.players[player].shown)
    if player != view.viewer:
        return [*heading, *_listing(voice.say("board.known"), shown)]
    hand = _listing(voice.say("board.hand"), _codes(view.hand))
    return [*heading, *hand, *_listing(voice.say("board.seen"), shown)]


def _verdict(view: View, voice: Voice, index: int) -> str:
    lane = view.lanes[index]
    why = captions.criterion(voice, view, index)
    if lane.leader is None:
        return why
    arrow = "▲" if lane.leader == captions.sides(view)[0] else "▼"
    return f"{arrow} {why} {arrow}"


def _rule(corners: str, titles: list[str]) -> str:
    cells = [(f" {title} " if title else "").center(_CELL, "─") for title in titles]
    return corners[0] + corners[1].join(cells) + corners[2]


def _half(columns: tuple[Column, ...], voice: Voice, *, far: bool) -> list[str]:
    """One player's columns, with the cards against the middle line."""
    cells = [_cell(column, voice, far=far) for column in columns]
    height = max(2, *map(len, cells))
    for cell in cells:
        padding = [""] * (height - len(cell))
        cell[:] = padding + cell if far else cell + padding
    rows = zip(*cells, strict=True)
    return ["│" + "│".join(line.center(_CELL) for line in row) + "│" for row in rows]


def _cell(column: Column, voice: Voice, *, far: bool) -> list[str]:
    cards = wrap(" ".join(_code(each.card, each.face) for each in column.cards), _CELL - 2)
    notes = [f"({voice.phrase(f'kind.{column.kind}')})"] if len(column.cards) > 1 else []
    if column.shield_until is not None:
        notes += wrap(f"[{voice.say('board.shield', turn=column.shield_until)}]", _CELL)
    return notes + cards if far else cards + notes
