"""The board as one self-contained SVG, laid out from the top down.

Nothing here has an id, a class or a style sheet, so any number of boards can share a page.
Suits are paths, because fonts lack them or turn them into emoji.
"""

from html import escape
from typing import Final

from colunas._display import captions
from colunas._display.voice import Voice, width
from colunas._model.cards import Card
from colunas._model.view import View

_WIDTH: Final = 640
_MARGIN: Final = 16
_GAP: Final = 10
_INNER: Final = _WIDTH - 2 * _MARGIN
_LANE: Final = (_INNER - 2 * _GAP) // 3
_LINE: Final = 18
_CARD_WIDTH: Final = 58
_CARD_HEIGHT: Final = 78
#: How much of a covered card's top edge, or of its left edge, still tells what it is.
_INDEX_HEIGHT: Final = 22
_INDEX_WIDTH: Final = 38
_LONG_LABEL: Final = 32  # more of the widest letters would reach the hand's size
_LONG_BANNER: Final = 46  # more, with the widest name, would leave the banner

_GOLD: Final = "#ffd166"
_CHALK: Final = "#f2f7f3"
_FAINT: Final = "#b4d2c2"
_SKY: Final = "#8fdcff"
_INK: Final = "#1c2230"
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
        f"<desc>{escape(captions.spoken_board(view, voice))}</desc>"
        f'<rect x="0" y="0" width="{_WIDTH}" height="{height}" rx="14" fill="#17503b"/>'
        f"{''.join(sheet.parts)}</svg>"
    )
    # ASCII is the same bytes in whichever encoding the file is saved.
    return svg.encode("ascii", "xmlcharrefreplace").decode()


class _Sheet:
    """Shapes come first. Each later method draws one band at `y`, and moves `y` past it."""

    def __init__(self, view: View, voice: Voice) -> None:
        self.view, self.voice = view, voice
        self.parts: list[str] = []
        self.y = _MARGIN

    def icon(self, name: str, x: float, y: float, size: float, fill: str) -> None:
        place = f"translate({x:g} {y:g}) scale({size / 20:g})"
        self.parts.append(f'<path d="{_ICONS[name]}" transform="{place}" fill="{fill}"/>')

    def box(self, x: float, y: float, w: int, h: int, fill: str, edge: str = "none") -> None:
        place = f'x="{x:g}" y="{y:g}" width="{w}" height="{h}" rx="6"'
        self.parts.append(f'<rect {place} fill="{fill}" stroke="{edge}"/>')

    def text(
        self, words: str, x: float, y: float, fill: str, size: int, anchor: str = "middle"
    ) -> None:
        """Screen readers skip it, since the board's description says the same in order."""
        weight = 400 if fill == _FAINT else 700  # only what is faint is not bold
        self.parts.append(
            f'<text x="{x:g}" y="{y:g}" fill="{fill}" font-size="{size}" text-anchor="{anchor}" '
            f'font-weight="{weight}" aria-hidden="true">{escape(words)}</text>'
        )

    def card(self, card: Card, face: Card, x: float, y: float) -> None:
        """A card, face up. A joker is tinted, and its top edge has its star and its number."""
        middle = x + _CARD_WIDTH / 2
        paper, edge = ("#eadcff", _PURPLE) if card.is_joker else ("#fffdf8", "#7d8780")
        self.box(x, y, _CARD_WIDTH, _CARD_HEIGHT, paper, edge)
        if card.is_joker:
            mark, size = (x + 12, 14) if face.is_joker else (x + 42, 11)
            self.icon("star", middle, y + 44, 28, _PURPLE)
            self.text(card.value, middle, y + 71, _PURPLE, 11)
            self.icon("star", mark, y + 11.5, size, _PURPLE)
            self.text(card.value[-1], mark + size / 2, y + 16, _PURPLE, size, "start")
        if face.suit is not None:
            colour = "#c8202f" if face.is_red else _INK
            self.text(face.value[:-1], x + 13, y + 17, colour, 15)
            self.icon(face.suit, x + 29, y + 11.5, 12, colour)
            if not card.is_joker:
                self.icon(face.suit, middle, y + 48, 28, colour)

    def ending(self) -> None:
        if words := captions.ending(self.voice, self.view):
            size = 15 if width(words) <= _LONG_BANNER else 12
            self.box(_MARGIN, self.y, _INNER, 32, _CHALK)
            self.text(words, _WIDTH / 2, self.y + 21, _INK, size)
            self.y += 32 + _GAP

    def name(self, player: int) -> None:
        view, voice = self.view, self.voice
        status = captions.status(voice, view, player)
        label = " · ".join(filter(None, [voice.label(player), status]))
        size = 15 if width(label) <= _LONG_LABEL else 12
        self.text(label, _MARGIN, self.y + 14, _GOLD if status else _CHALK, size, "start")
        self.note(captions.hand_size(voice, view, player), _FAINT)
        if outlook := captions.outlook(voice, view, player):
            self.note(" · ".join(outlook), _GOLD)
        self.y += _GAP

    def note(self, words: str, fill: str) -> None:
        self.text(words, _WIDTH - _MARGIN, self.y + 14, fill, 13, "end")
        self.y += _LINE

    def hand(self, player: int) -> None:
        side, own = self.view.players[player], player == self.view.viewer
        known = captions.as_themselves(self.view.hand if own else side.shown)
        self.spread(known, side.hand_size, seen=side.shown if own else ())

    def spread(
        self, known: captions.Faces, count: int, seen: tuple[Card, ...] = (), scale: float = 1
    ) -> None:
        """So many cards in rows that overlap: the known ones, and then the others face down."""
        if not count:
            return
        room = _INNER / scale - _CARD_WIDTH
        per_row = min(count, int(room // _INDEX_WIDTH) + 1)
        step = min(_CARD_WIDTH + 4, room / max(1, per_row - 1))
        self.parts.append(f'<g transform="translate({_MARGIN} {self.y}) scale({scale:g})">')
        for n in range(count):
            x, y = n % per_row * step, n // per_row * 2 * _LINE
            if n >= len(known):
                self.box(x, y, _CARD_WIDTH, _CARD_HEIGHT, "#31508f", "#dfe6f5")
                continue
            self.card(*known[n], x, y)
            if known[n][0] in seen:
                self.icon("eye", x + 12, y + 28, 14, "#1673b1")
        self.parts.append("</g>")
        self.y += round((y + _CARD_HEIGHT) * scale) + _GAP

    def columns(self, player: int, *, far: bool) -> None:
        columns = self.view.players[player].columns
        tallest = max(1, *(len(column.cards) for column in columns))
        notes = _LINE * (1 + any(column.shield_until is not None for column in columns))
        height = _CARD_HEIGHT + _INDEX_HEIGHT * (tallest - 1) + notes + 2 * _GAP
        for lane, column in enumerate(columns):
            left = _MARGIN + lane * (_LANE + _GAP)
            leads = self.view.lanes[lane].leader == player
            shield = captions.shield(self.voice, column)
            fill = "#17566b" if shield else "#246a4d" if leads else "#124231"
            edge = _SKY if shield else _GOLD if leads else "none"
            self.box(left, self.y, _LANE, height, fill, edge)

            # The cards lie against the middle of the table, and the notes away from it.
            tall = _CARD_HEIGHT + _INDEX_HEIGHT * max(0, len(column.cards) - 1)
            top = self.y + (height - _GAP - tall if far else _GAP)
            middle, x = left + _LANE / 2, left + (_LANE - _CARD_WIDTH) / 2
            if not column.cards:
                self.box(x, top, _CARD_WIDTH, _CARD_HEIGHT, "none", "#3f7a62")
            for n, placed in enumerate(column.cards):
                self.card(placed.card, placed.face, x, top + _INDEX_HEIGHT * n)

            line, step = (self.y + _LINE, _LINE) if far else (self.y + height - 9, -_LINE)
            self.text(self.voice.phrase(f"kind.{column.kind}").text, middle, line, _FAINT, 12)
            if shield:
                self.text(shield, middle, line + step, _SKY, 11)
                self.icon("shield", x - 34, top + tall / 2, 34, _SKY)
        self.y += height + _GAP

    def verdicts(self) -> None:
        far, _ = captions.sides(self.view)
        for index, lane in enumerate(self.view.lanes):
            left, led = _MARGIN + index * (_LANE + _GAP), lane.leader is not None
            why, colour = captions.criterion(self.voice, self.view, index), _INK if led else _FAINT
            self.box(left, self.y - 4, _LANE, 26, _GOLD if led else "#0d3325")
            self.text(str(index + 1), left + 15, self.y + 14, colour, 13)
            self.text(why, left + _LANE / 2, self.y + 13.5, colour, 12)
            if led:
                arrow = "up" if lane.leader == far else "down"
                self.icon(arrow, left + _LANE - 18, self.y + 9, 15, _INK)
        self.y += _LINE + _GAP

    def piles(self) -> None:
        self.box(_MARGIN, self.y, _INNER, 1, "#3f7a62")
        self.y += _GAP
        if held := captions.held(self.view):
            self.pile(self.voice.say("board.held"), held, 1)
        counts = " · ".join(captions.counts(self.voice, self.view))
        self.pile(counts, captions.as_themselves(self.view.discard), 0.7)

    def pile(self, title: str, cards: captions.Faces, scale: float) -> None:
        self.text(title, _MARGIN, self.y + 12, _FAINT, 13, "start")
        self.y += _LINE + 4
        self.spread(cards, len(cards), scale=scale)
