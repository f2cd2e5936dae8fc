"""The codes of the cards and the one word of each action. These are permanent."""

import re
from collections.abc import Iterable
from typing import Final, assert_never

from attrs import Factory, define, frozen

from colunas._engine.rulebook.effects import EFFECTS
from colunas._model import actions
from colunas._model.actions import Action, Effect
from colunas._model.cards import FACES, JOKERS, Card
from colunas._model.errors import brief
from colunas.notation._lines import fold
from colunas.notation._mistakes import Mistake, Spot

#: The four suits in card order: as signs, and as the letters of each language.
SIGNS: Final = "♠♥♦♣"
LETTERS: Final = {"en": "SHDC", "pt": "ECOP"}

#: A folded card code of either language, as a regular expression.
CODE: Final = "(?:jk[12]|(?:10|[2-9atjqkvdr])[♠♥♦♣shdceop])"

_OTHER_RANKS: Final = {"en": {"10": "T"}, "pt": {"10": "T", "J": "V", "Q": "D", "K": "R"}}


def write_card(card: Card, suits: str = SIGNS) -> str:
    if card.suit is None:
        return str(card)
    return str(card)[:-1] + suits[LETTERS["en"].index(card.suit)]


def _codes(lang: str) -> dict[str, Card]:
    codes = {str(joker).lower(): joker for joker in JOKERS}
    for card in FACES:
        for suits in SIGNS, LETTERS[lang]:
            code = write_card(card, suits)
            for rank in code[:-1], _OTHER_RANKS[lang].get(code[:-1], code[:-1]):
                codes[(rank + code[-1]).lower()] = card
    return codes


_CODES: Final = {lang: _codes(lang) for lang in LETTERS}


def read_card(code: str, lang: str | None, word: str) -> Card:
    """The card of a folded code that matches `CODE`, and was typed as a part of `word`."""
    card = _CODES[lang or "en"].get(code)
    if card is None:
        raise Mistake("other_language", word=brief(word))
    return card


#: The name that is written for each effect, and the Portuguese name that is read too.
EFFECT_NAMES: Final[dict[Effect, tuple[str, str]]] = {
    "draw_two": ("draw2", "compra2"),
    "revive": ("revive", "recupera"),
    "draw_three": ("draw3", "compra3"),
    "trade": ("trade", "troca"),
    "destroy": ("destroy", "destroi"),
    "roll": ("roll", "dado"),
}
_EFFECT_NAMED: Final = {name: effect for effect, names in EFFECT_NAMES.items() for name in names}

_CARD: Final = f"({CODE})"
_FORMS: Final[dict[type[Action], re.Pattern[str]]] = {
    actions.Place: re.compile(rf"{_CARD}(?:=(?!jk){_CARD})?>([123])(\+0)?"),
    actions.Cancel: re.compile(f"{_CARD}x{_CARD}"),
    actions.PlayEffect: re.compile(f"{_CARD}!({'|'.join(_EFFECT_NAMED)})?"),
    actions.EndTurn: re.compile("end|fim"),
    actions.Allow: re.compile("allow|deixo"),
    actions.Discard: re.compile(f"-{_CARD}"),
    actions.Trade: re.compile(f"{_CARD}/{_CARD}"),
    actions.DestroyColumn: re.compile("x([123])"),
    actions.DestroyCard: re.compile(f"x{_CARD}"),
    actions.SwapColumns: re.compile("([123])/([123])"),
}
_MOST_LISTED: Final = 40


def write_move(action: Action, suits: str = SIGNS) -> str:
    def code(card: Card) -> str:
        return write_card(card, suits)

    match action:
        case actions.Place(card, column, face, draw):
            declared = "" if face is None else f"={code(face)}"
            return f"{code(card)}{declared}>{column + 1}{'' if draw else '+0'}"
        case actions.Cancel(card, target):
            return f"{code(card)}x{code(target)}"
        case actions.PlayEffect(card, effect):
            return f"{code(card)}!{'' if EFFECTS[card] == (effect,) else EFFECT_NAMES[effect][0]}"
        case actions.EndTurn():
            return "end"
        case actions.Allow():
            return "allow"
        case actions.Discard(card):
            return f"-{code(card)}"
        case actions.Trade(give, take):
            return f"{code(give)}/{code(take)}"
        case actions.DestroyColumn(column):
            return f"x{column + 1}"
        case actions.DestroyCard(card):
            return f"x{code(card)}"
        case actions.SwapColumns(mine, theirs):
            return f"{mine + 1}/{theirs + 1}"
        case _:
            assert_never(action)


def is_move(word: str) -> bool:
    """Whether a word has the form of a move, in either language."""
    folded = fold(word)
    return any(form.fullmatch(folded) for form in _FORMS.values())


def readings(word: str, lang: str | None) -> list[Action]:
    """The actions that a word may be. There are several only if it leaves out the effect."""
    folded = fold(word)
    for kind, form in _FORMS.items():
        if found := form.fullmatch(folded):
            return _built(kind, found.groups(), lang, word)
    return []


def _built(kind: type[Action], parts: tuple[str, ...], lang: str | None, word: str) -> list[Action]:
    if kind is actions.Place:
        card, face, column, declined = parts
        declared = read_card(face, lang, word) if face else None
        return [actions.Place(read_card(card, lang, word), int(column) - 1, declared, not declined)]
    if kind is actions.PlayEffect:
        played = read_card(parts[0], lang, word)
        effects = [_EFFECT_NAMED[parts[1]]] if parts[1] else EFFECTS[played]
        if not effects:
            raise Mistake("no_effect", word=brief(word))
        return [actions.PlayEffect(played, effect) for effect in effects]
    values = [int(part) - 1 if part.isdigit() else read_card(part, lang, word) for part in parts]
    return [kind(*values)]  # type: ignore[arg-type]


def only(candidates: list[Action], word: str) -> Action:
    """The one action that a word may be, or a mistake that lists the candidates."""
    if not candidates:
        raise Mistake("move", word=brief(word))
    if len(candidates) > 1:
        raise Mistake("which", word=brief(word), candidates=listed(candidates))
    return candidates[0]


def listed(candidates: Iterable[Action]) -> str:
    """The words of some actions, for a message. A joker's many faces are left out if need be."""
    words = [write_move(action) for action in candidates]
    if len(words) > _MOST_LISTED:
        words = [*dict.fromkeys(re.sub("=.*>", "=…>", word) for word in words)]
    return ", ".join(words[:_MOST_LISTED]) + (", …" if len(words) > _MOST_LISTED else "")


CHANCE: Final = re.compile(rf"d[1-6]|\+\?|\+{CODE}")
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
    return is_move(word) or CHANCE.fullmatch(fold(word)) is not None
