"""Cards and labels as SVG.

Nothing here has an id, a class or a style sheet, so any number of boards can share a page.
Suits are paths, because fonts lack them or turn them into emoji.
"""

from html import escape
from typing import Final

from colunas._model.cards import Card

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
