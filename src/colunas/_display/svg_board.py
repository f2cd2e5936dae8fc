"""The board as one self-contained SVG, laid out from the top down.

Nothing here has an id, a class or a style sheet, so any number of boards can share a page.
Suits are paths, because fonts lack them or turn them into emoji.
"""

from collections.abc import Sequence
from html import escape
from typing import Final

from colunas._display import captions
from colunas._display.captions import spoken_board
from colunas._display.voice import Voice, width
from colunas._model.cards import Card
from colunas._model.view import View

CARD_WIDTH: Final = 58
CARD_HEIGHT: Final = 78
#: How much of a covered card's top edge, or of its left edge, still tells what it is.
INDEX_HEIGHT: Final = 22
INDEX_WIDTH: Final = 38

GOLD: Final = "#ffd166"
CHALK: Final = "#f2f7f3"
FAINT: Final = "#b4d2c2"
SKY: Final = "#8fdcff"
INK: Final = "#1c2230"
_RED: Final = "#c8202f"
_PURPLE: Final = "#6b32b8"

# Each fills a box of 20 by 20 around the origin.
_ICONS: Final = {
    "S": "M0-10C3-5 9-2 9 3C9 7 4 8 1 5L3 10H-3L-1 5C-4 8-9 7-9 3C-9-2-3-5 0-10Z",
    "H": "M0 10C-3 5-9.5 1-9.5-4C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4C9.5 1 3 5 0 10Z",
    "D": "M0-10L8 0L0 10L-8 0Z",
    "C": "M-3-2A4.6 4.6 0 1 1 3-2A4.6 4.6 0 1 1 1 4L3 10H-3L-1 4A4.6 4.6 0 1 1-3-2Z",
    "star": "M0-10L2.8-3.4L10-2.8L4.5 2L6.2 9L0 5.3L-6.2 9L-4.5 2L-10-2.8L-2.8-3.4Z",
    "shield": "M0-10L9-7V0C9 5 5 8 0 10C-5 8-9 5-9 0V-7Z",
    "up": "M0-8L9 7H-9Z",
    "down": "M0 8L9-7H-9Z",
    "eye": "M-10 0Q0-12 10 0Q0 12-10 0ZM-3 0A3 3 0 1 0 3 0A3 3 0 1 0-3 0Z",
}


def icon(name: str, x: float, y: float, size: float, fill: str) -> str:
    place = f"translate({x:g} {y:g}) scale({size / 20:g})"
    return f'<path d="{_ICONS[name]}" transform="{place}" fill="{fill}"/>'


def box(
    x: float, y: float, width: float, height: float, fill: str, stroke: str = "none", *, r: int = 6
) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{r}" '
        f'fill="{fill}" stroke="{stroke}"/>'
    )


def text(
    words: str,
    x: float,
    y: float,
    fill: str = CHALK,
    *,
    size: int = 13,
    anchor: str = "start",
    bold: bool = False,
) -> str:
    """A label. Screen readers skip it, since the board's description says the same in order."""
    return (
        f'<text x="{x:g}" y="{y:g}" fill="{fill}" font-size="{size}" text-anchor="{anchor}" '
        f'font-weight="{700 if bold else 400}" aria-hidden="true">{escape(words)}</text>'
    )


def card(physical: Card, face: Card, x: float, y: float) -> str:
    """A card, face up. A joker is tinted, and its top edge has its star and its number."""
    middle = x + CARD_WIDTH / 2
    if physical.is_joker:
        mark, size = (x + 12, 14) if face.is_joker else (x + 42, 11)
        parts = [
            box(x, y, CARD_WIDTH, CARD_HEIGHT, "#eadcff", _PURPLE),
            icon("star", middle, y + 44, 28, _PURPLE),
            text(physical.value, middle, y + 71, _PURPLE, size=11, anchor="middle", bold=True),
            icon("star", mark, y + 11.5, size, _PURPLE),
            text(physical.value[-1], mark + size / 2, y + 16, _PURPLE, size=size, bold=True),
        ]
    else:
        parts = [box(x, y, CARD_WIDTH, CARD_HEIGHT, "#fffdf8", "#7d8780")]
    if face.suit is not None:
        rank, colour = face.value[:-1], _RED if face.is_red else INK
        parts.append(text(rank, x + 13, y + 17, colour, size=15, anchor="middle", bold=True))
        parts.append(icon(face.suit, x + 29, y + 11.5, 12, colour))
        if not physical.is_joker:
            parts.append(icon(face.suit, middle, y + 48, 28, colour))
    return "".join(parts)


def back(x: float, y: float) -> str:
    inner = box(x + 4, y + 4, CARD_WIDTH - 8, CARD_HEIGHT - 8, "#31508f", "#8fa8d8", r=3)
    return box(x, y, CARD_WIDTH, CARD_HEIGHT, "#233a6b", "#dfe6f5") + inner


_WIDTH: Final = 640
_MARGIN: Final = 16
_GAP: Final = 10
_INNER: Final = _WIDTH - 2 * _MARGIN
_LANE: Final = (_INNER - 2 * _GAP) // 3
_LINE: Final = 18
_COVERED_ROW: Final = 36
_FEW: Final = 7
_LONG_LABEL: Final = 32  # more of the widest letters would reach the hand's size
_LONG_BANNER: Final = 46  # more, with the widest name, would leave the banner


def svg_board(view: View, voice: Voice) -> str:
    far, near = captions.sides(view)
    sheet = _Sheet(view, voice)
    sheet.ending()
    sheet.name(far)
    sheet.hand(far)
    sheet.columns(far, far=True)
    sheet.verdicts()
    sheet.columns(near, far=False)
    sheet.hand(near)
    sheet.name(near)
    sheet.piles()
    height = sheet.y + _MARGIN - _GAP
    # CairoSVG draws nothing if the style says `height:auto`, and browsers take `block-size` for
    # the same thing. The direction and the writing mode would otherwise come from the page.
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" '
        f'width="{_WIDTH}" height="{height}" role="img" direction="ltr" '
        f'style="max-width:100%;block-size:auto;writing-mode:horizontal-tb" '
        f'lang="{voice.language}" font-family="Helvetica,Arial,sans-serif">'
        f"<title>{escape(voice.say('board.title', turn=view.turn))}</title>"
        f"<desc>{escape(spoken_board(view, voice))}</desc>"
        f"{box(0, 0, _WIDTH, height, '#17503b', r=14)}{''.join(sheet.parts)}</svg>"
    )
    # ASCII is the same bytes in whichever encoding the file is saved.
    return svg.encode("ascii", "xmlcharrefreplace").decode()


def _left(lane: int) -> int:
    return _MARGIN + lane * (_LANE + _GAP)


class _Sheet:
    """Each method draws one band at `y`, and moves `y` past it."""

    def __init__(self, view: View, voice: Voice) -> None:
        self.view, self.voice = view, voice
        self.parts: list[str] = []
        self.y = _MARGIN

    def ending(self) -> None:
        if words := captions.ending(self.voice, self.view):
            points = 15 if width(words) <= _LONG_BANNER else 12
            self.parts += [
                box(_MARGIN, self.y, _INNER, 32, CHALK),
                text(words, _WIDTH / 2, self.y + 21, INK, size=points, anchor="middle", bold=True),
            ]
            self.y += 32 + _GAP

    def name(self, player: int) -> None:
        status = captions.status(self.voice, self.view, player)
        label = " · ".join(filter(None, [self.voice.label(player), status]))
        size = captions.hand_size(self.voice, self.view, player)
        points = 15 if width(label) <= _LONG_LABEL else 12
        self.parts += [
            text(label, _MARGIN, self.y + 14, GOLD if status else CHALK, size=points, bold=True),
            text(size, _WIDTH - _MARGIN, self.y + 14, FAINT, anchor="end"),
        ]
        if outlook := " · ".join(captions.outlook(self.voice, self.view, player)):
            self.y += _LINE
            self.parts.append(text(outlook, _WIDTH - _MARGIN, self.y + 14, GOLD, anchor="end"))
        self.y += _LINE + _GAP

    def hand(self, player: int) -> None:
        side = self.view.players[player]
        own = player == self.view.viewer
        known = self.view.hand if own else side.shown
        if hidden := side.hand_size - len(known):
            # A few known cards share the row with the backs.
            beside = len(known) <= _FEW
            room = _INNER - (len(known) * INDEX_WIDTH + CARD_WIDTH if beside and known else 0)
            step = min(16, (room - CARD_WIDTH) / hidden)
            start = _MARGIN + _INNER - room
            self.parts += [back(start + step * n, self.y) for n in range(hidden)]
            if beside and known:
                self._row([(each, each) for each in known], (), INDEX_WIDTH, 1)
            self.y += CARD_HEIGHT + _GAP
            if beside:
                return
        self._rows([(each, each) for each in known], side.shown if own else ())

    def _rows(
        self, cards: Sequence[tuple[Card, Card]], seen: Sequence[Card] = (), scale: float = 1
    ) -> None:
        room = _INNER / scale - CARD_WIDTH
        per_row = int(room // INDEX_WIDTH) + 1
        step = min(CARD_WIDTH + 4, room / max(1, min(len(cards), per_row) - 1))
        for start in range(0, len(cards), per_row):
            self._row(cards[start : start + per_row], seen, step, scale)
            last = start + per_row >= len(cards)
            self.y += round(CARD_HEIGHT * scale + _GAP if last else _COVERED_ROW * scale)

    def _row(
        self, cards: Sequence[tuple[Card, Card]], seen: Sequence[Card], step: float, scale: float
    ) -> None:
        self.parts.append(f'<g transform="translate({_MARGIN} {self.y}) scale({scale:g})">')
        for n, (physical, face) in enumerate(cards):
            self.parts.append(card(physical, face, step * n, 0))
            if physical in seen:
                self.parts.append(icon("eye", step * n + 12, 28, 14, "#1673b1"))
        self.parts.append("</g>")

    def columns(self, player: int, *, far: bool) -> None:
        columns = self.view.players[player].columns
        tallest = max(1, *(len(column.cards) for column in columns))
        notes = _LINE * (1 + any(column.shield_until is not None for column in columns))
        height = CARD_HEIGHT + INDEX_HEIGHT * (tallest - 1) + notes + 2 * _GAP
        for lane, column in enumerate(columns):
            left, middle = _left(lane), _left(lane) + _LANE / 2
            leads, shielded = (
                self.view.lanes[lane].leader == player,
                captions.shield(self.voice, column),
            )
            fill = "#17566b" if shielded else "#246a4d" if leads else "#124231"
            edge = SKY if shielded else GOLD if leads else "none"
            self.parts.append(box(left, self.y, _LANE, height, fill, edge, r=10))

            # The cards lie against the middle of the table, and the notes away from it.
            tall = CARD_HEIGHT + INDEX_HEIGHT * max(0, len(column.cards) - 1)
            top = self.y + (height - _GAP - tall if far else _GAP)
            x = middle - CARD_WIDTH / 2
            if not column.cards:
                self.parts.append(box(x, top, CARD_WIDTH, CARD_HEIGHT, "none", "#3f7a62"))
            for n, placed in enumerate(column.cards):
                self.parts.append(card(placed.card, placed.face, x, top + INDEX_HEIGHT * n))

            line, step = (self.y + _LINE, _LINE) if far else (self.y + height - 9, -_LINE)
            kind = self.voice.phrase(f"kind.{column.kind}").text
            self.parts.append(text(kind, middle, line, FAINT, size=12, anchor="middle"))
            if shielded:
                self.parts += [
                    text(shielded, middle, line + step, SKY, size=11, anchor="middle", bold=True),
                    icon("shield", x - 34, top + tall / 2, 34, SKY),
                ]
        self.y += height + _GAP

    def verdicts(self) -> None:
        far, _ = captions.sides(self.view)
        self.y -= 4
        for index, lane in enumerate(self.view.lanes):
            left, led = _left(index), lane.leader is not None
            why, middle = captions.criterion(self.voice, self.view, index), left + _LANE / 2
            colour = INK if led else FAINT
            self.parts += [
                box(left, self.y, _LANE, 26, GOLD if led else "#0d3325", r=13),
                text(str(index + 1), left + 12, self.y + 18, colour, bold=True),
                text(why, middle, self.y + 17.5, colour, size=12, anchor="middle", bold=led),
            ]
            if led:
                arrow = "up" if lane.leader == far else "down"
                self.parts.append(icon(arrow, left + _LANE - 18, self.y + 13, 15, INK))
        self.y += 26 + _GAP - 4

    def piles(self) -> None:
        view, say = self.view, self.voice.say
        self.parts.append(box(_MARGIN, self.y, _INNER, 1, "#3f7a62", r=0))
        self.y += _GAP
        if held := captions.held(view):
            self._caption(say("board.held"))
            self._rows(held)
        turn, deck, discard = captions.counts(self.voice, view)
        self.parts.append(
            text(f"{deck} · {turn}", _WIDTH - _MARGIN, self.y + 12, FAINT, anchor="end")
        )
        self._caption(discard)
        self._rows([(each, each) for each in view.discard], scale=0.7)

    def _caption(self, words: str) -> None:
        self.parts.append(text(words, _MARGIN, self.y + 12, FAINT))
        self.y += _LINE + 4
