"""Reading the lines of the turns, word by word. Nothing is played yet."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Final

from attrs import Factory, define, evolve, frozen

from colunas._model.actions import Action, Place
from colunas._model.cards import CARDS, Card
from colunas._model.coerce import MAX_MOVES
from colunas._model.errors import ArgumentError
from colunas._model.log import Move
from colunas.notation._cards import CODE, read_card
from colunas.notation._lines import Line
from colunas.notation._mistakes import Mistake, Spot
from colunas.notation._typography import BLANK, INVISIBLE, fold
from colunas.notation._words import is_move, only, readings

#: The number that begins a turn's line. A date such as 25.12.2026 is not one.
TURN_NUMBER: Final = re.compile(rf"([0-9]{{1,9}}){BLANK}*+[.)](?![0-9]++\.)")

# A draw needs no space before it, but "+0" is a part of its move. No word is anywhere near 40
# characters long, so a longer one is cut there, and refused at once.
_WORD: Final = re.compile(rf"[(),;]|.[^\s(){{+,;{INVISIBLE}]{{0,40}}(?:\+0(?!\w))?")
_CHANCE: Final = re.compile(rf"d[1-6]|\+\?|\+{CODE}")
_A_CODE: Final = re.compile(CODE)
_ENGLISH_SUIT: Final = re.compile("[0-9atjqk]([shdc])")


@frozen
class Seen:
    """A card that the notes name in a hand or as a draw. It is None for a ``?``."""

    card: Card | None
    spot: Spot


@define
class Luck:
    """The chance that is written after a move, or at the start of a turn."""

    die: int | None = None
    die_spot: Spot | None = None
    draws: list[Seen] = Factory(list)

    def __bool__(self) -> bool:
        return self.die is not None or bool(self.draws)


@define
class Noted:
    """A move as it is written."""

    action: Action
    spot: Spot
    in_brackets: bool = False
    luck: Luck = Factory(Luck)
    meta: Mapping[str, Any] | None = None


@define
class Turn:
    number: int
    spot: Spot
    #: Whom the line names, if anyone.
    player: int | None
    opening: Luck = Factory(Luck)
    moves: list[Noted] = Factory(list)


class Speller:
    """Reads the cards and the moves of one game, and keeps track of its suit letters."""

    def __init__(self, lang: str | None) -> None:
        self._lang = lang
        self._moves: dict[str, Action] = {}
        self._letters: dict[str, Spot] = {}

    def card(self, code: str, spot: Spot) -> Seen:
        if code == "?":
            return Seen(None, spot)
        if not _A_CODE.fullmatch(code):
            raise Mistake("code", spot)
        self._note_letters(code, spot)
        try:
            return Seen(read_card(code, self._lang, spot.word), spot)
        except Mistake as mistake:
            raise mistake.at(spot) from None

    def move(self, spot: Spot) -> Action:
        if spot.word not in self._moves:
            try:
                self._moves[spot.word] = only(readings(spot.word, self._lang), spot.word)
            except Mistake as mistake:
                raise mistake.at(spot) from None
            self._note_letters(fold(spot.word).partition("!")[0], spot)
        return self._moves[spot.word]

    def _note_letters(self, codes: str, spot: Spot) -> None:
        for letter in _ENGLISH_SUIT.findall(codes):
            self._letters.setdefault(letter, spot)

    def check_language(self) -> None:
        """Without a language, a game whose only suit letter is C may be in either."""
        if self._lang is None and self._letters.keys() == {"c"}:
            raise Mistake("which_language", self._letters["c"])


def is_turn_word(word: str) -> bool:
    return is_move(word) or _CHANCE.fullmatch(fold(word)) is not None


def read_turns(lines: list[Line], speller: Speller, seat: Callable[[str, Spot], int]) -> list[Turn]:
    """`seat` gives the player who has a name."""
    turns: list[Turn] = []
    written = 0
    for number, line in enumerate(lines, 1):
        turns.append(_read_head(line, number, seat))
        _read_words(line, turns[-1], speller, MAX_MOVES - written)
        written += len(turns[-1].moves)
    return turns


def too_many_moves(spot: Spot) -> Mistake:
    return Mistake("too_many_moves", spot, limit=MAX_MOVES)


def _read_head(line: Line, number: int, seat: Callable[[str, Spot], int]) -> Turn:
    head = TURN_NUMBER.match(line.text, line.at)
    assert head is not None
    if int(head[1]) != number:
        raise Mistake("turn_number", line.spot(head[0]), expected=number)
    spot = line.spot(head[0], number)
    line.move_to(head.end())
    after_number, name_spot = line.at, line.spot(turn=number)
    name, _ = line.take_text(":{")
    if line.take(":"):
        return Turn(number, spot, seat(name, name_spot))
    if number == 1:
        raise Mistake("starter", spot)
    line.at = after_number
    return Turn(number, spot, None)


def _read_words(line: Line, turn: Turn, speller: Speller, room: int) -> None:
    moves = turn.moves
    bracket: Spot | None = None
    while not line.is_done():
        if line.text[line.at] == "{":
            _read_meta(line, turn)
            continue
        found = _WORD.match(line.text, line.at)
        assert found is not None
        spot, word = line.spot(found[0], turn.number), fold(found[0])
        line.move_to(found.end())
        if word == "(" and bracket is None:
            bracket, before = spot, len(moves)
        elif word == ")" and bracket is not None and len(moves) > before:
            bracket = None
        elif word in ("(", ")"):
            raise Mistake("bracket", spot)
        elif word == "+0" and moves and isinstance(moves[-1].action, Place):
            moves[-1].action = evolve(moves[-1].action, draw=False)
        elif word[:1] == "+" or (word[:1] == "d" and word[1:].isdigit()):
            _read_chance(word, spot, moves[-1].luck if moves else turn.opening, speller)
        elif word not in ("", ",", ";"):
            moves.append(Noted(speller.move(spot), spot, bracket is not None))
            if len(moves) > room:
                raise too_many_moves(spot)
    if bracket is not None:
        raise Mistake("bracket", bracket)


def _read_chance(word: str, spot: Spot, luck: Luck, speller: Speller) -> None:
    if word[0] == "+" and len(luck.draws) < len(CARDS):
        luck.draws.append(speller.card(word[1:], spot))
    elif word[0] == "d" and luck.die is None and _CHANCE.fullmatch(word):
        luck.die, luck.die_spot = int(word[1]), spot
    else:
        raise Mistake("chance", spot)


def _read_meta(line: Line, turn: Turn) -> None:
    spot = line.spot(turn=turn.number)
    if not turn.moves or turn.moves[-1].meta is not None:
        raise Mistake("stray_meta", spot)
    try:
        turn.moves[-1].meta = Move(turn.moves[-1].action, meta=line.take_object()).meta
    except ArgumentError as error:
        raise Mistake("json", spot, cause=error) from None
    except Mistake as mistake:
        raise mistake.at(spot) from None
