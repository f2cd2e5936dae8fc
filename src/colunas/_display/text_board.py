"""The board as text: wide for a terminal, or narrow for a chat on a phone."""

import sys
import unicodedata
from textwrap import wrap
from typing import Final

from attrs import frozen

from colunas._display import captions
from colunas._display.voice import Voice, width
from colunas._model.columns import Column
from colunas._model.view import View

_SUITS: Final = str.maketrans("SHDC", "♠♥♦♣")


def text_board(view: View, voice: Voice, *, narrow: bool = False) -> str:
    return "\n".join((_Narrow if narrow else _Wide)(view, voice).lines())


def _codes(cards: captions.Faces) -> str:
    codes = [card if face is card else f"{card}={face}" for card, face in cards]
    return " ".join(codes).translate(_SUITS)


@frozen
class _Wide:
    """Each method gives some of the lines."""

    view: View
    voice: Voice

    #: The width of one column, and of a whole line.
    CELL = 25
    WIDTH = 3 * CELL + 4

    def lines(self) -> list[str]:
        view, voice = self.view, self.voice
        far, near = captions.sides(view)
        return [
            *self.packed(*captions.counts(voice, view)),
            *wrap(_codes(captions.as_themselves(view.discard)), self.WIDTH),
            *self.listings({"board.held": captions.held(view)}),
            *self.packed(*captions.ending(voice, view).split(), gap=" "),
            "",
            *self.player(far),
            *self.table(),
            *self.player(near),
        ]

    def player(self, player: int) -> list[str]:
        view, voice = self.view, self.voice
        heading = self.packed(
            voice.label(player),
            captions.hand_size(voice, view, player),
            captions.status(voice, view, player).upper(),
            *captions.outlook(voice, view, player),
        )
        return heading + self.listings(captions.hand(view, player))

    def table(self) -> list[str]:
        far, near = captions.sides(self.view)
        return [
            self.rule("┌┬┐", ["1", "2", "3"]),
            *self.half(self.view.players[far].columns, far=True),
            self.rule("├┼┤", [self.verdict(lane) for lane in range(3)]),
            *self.half(self.view.players[near].columns, far=False),
            self.rule("└┴┘", ["", "", ""]),
        ]

    def half(self, columns: tuple[Column, ...], *, far: bool) -> list[str]:
        """One player's columns, with the cards against the middle line."""
        cells = []
        for column in columns:
            cards = wrap(_codes(captions.in_column(column)), self.CELL - 2)
            cells.append(self.notes(column) + cards if far else cards + self.notes(column))
        height = max(2, *map(len, cells))
        for cell in cells:
            padding = [""] * (height - len(cell))
            cell[:] = padding + cell if far else cell + padding
        rows = zip(*cells, strict=True)
        return ["│" + "│".join(line.center(self.CELL) for line in row) + "│" for row in rows]

    def notes(self, column: Column) -> list[str]:
        notes = [f"({self.voice.phrase(f'kind.{column.kind}')})"] if len(column.cards) > 1 else []
        if shield := captions.shield(self.voice, column):
            notes += wrap(f"[{shield}]", self.CELL - 3)
        return notes

    def verdict(self, lane: int) -> str:
        why, arrow = captions.criterion(self.voice, self.view, lane), self.arrow(lane)
        return f"{arrow} {why} {arrow}" if arrow else why

    def arrow(self, lane: int) -> str:
        """It points at the lane's leader."""
        far, near = captions.sides(self.view)
        return {far: "▲", near: "▼", None: ""}[self.view.lanes[lane].leader]

    def rule(self, corners: str, titles: list[str]) -> str:
        cells = [(f" {title} " if title else "").center(self.CELL, "─") for title in titles]
        return corners[0] + corners[1].join(cells) + corners[2]

    def listings(self, titled: dict[str, captions.Faces]) -> list[str]:
        texts = [
            f"{self.voice.say(key)}: {_codes(cards)}" for key, cards in titled.items() if cards
        ]
        return [line for text in texts for line in wrap(text, self.WIDTH, subsequent_indent="  ")]

    def packed(self, *parts: str, gap: str = " · ") -> list[str]:
        """Put as many whole parts on each line as fit. A name may have double-width characters."""
        lines: list[str] = []
        for part in filter(None, parts):
            if lines and width(joined := lines[-1] + gap + part) <= self.WIDTH:
                lines[-1] = joined
            else:
                lines.append(part)
        return lines


class _Narrow(_Wide):
    """The table loses its outer frame and the piles' kinds, and the verdicts move below it."""

    CELL = 10
    WIDTH = 3 * CELL + 2

    def lines(self) -> list[str]:
        verdicts = [
            f"{lane + 1} {self.verdict(lane)} {captions.criterion(self.voice, self.view, lane)}"
            for lane in range(3)
        ]
        return [*super().lines(), "", *verdicts]

    def table(self) -> list[str]:
        return [line[1:-1].rstrip() for line in super().table()]

    def notes(self, column: Column) -> list[str]:
        return wrap(captions.shield(self.voice, column), self.CELL)

    def verdict(self, lane: int) -> str:
        return self.arrow(lane) or "="


_LOOKALIKES: Final = dict(zip("♠♥♦♣▲▼·─│┌┬┐├┼┤└┴┘", "SHDC^v|-|+++++++++", strict=True))


def to_ascii(text: str) -> str:
    """Replace each character with one ASCII character, so that a layout stays as it is."""
    return "".join(char if char.isascii() else _stand_in(char) for char in text)


def _stand_in(char: str) -> str:
    base = unicodedata.normalize("NFD", char)[0]
    return base if base.isalpha() and base.isascii() else _LOOKALIKES.get(char, "?")


def for_stdout(text: str) -> str:
    """The text itself if standard output can encode it, or else its ASCII form."""
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except (UnicodeError, LookupError):
        return to_ascii(text)
    return text
