"""The codes of the cards and the one word of each action. These are permanent."""

import re
from collections.abc import Iterable
from typing import Any, Final

from attrs import astuple, evolve, fields

from colunas._engine.rulebook.effects import EFFECTS
from colunas._model import actions
from colunas._model.actions import Action, Effect, Place, PlayEffect
from colunas._model.cards import Card, to_card
from colunas.notation._lines import fold
from colunas.notation._mistakes import Mistake, Spot

#: The four suits in card order: as signs, and as the letters of each language.
SIGNS: Final = "♠♥♦♣"
LETTERS: Final = {"en": "SHDC", "pt": "ECOP"}
#: A folded card code of either language, as a regular expression.
CODE: Final = "(?:jk[12]|(?:10|[2-9atjqkvdr])[♠♥♦♣shdceop])"
#: More characters than this are more than all the cards.
LONGEST_HAND: Final = 500

#: The codes of each language alone.
_CODES: Final = {"en": "jk.|[^vdr]+[♠♥♦♣shdc]", "pt": "jk.|.+[♠♥♦♣ecop]"}
_INTO_ENGLISH: Final = str.maketrans("vdrecop", "jqkshdc")
#: The name that is written for each effect, and the Portuguese name that is read too.
_EFFECT_NAMES: Final[dict[Effect, tuple[str, str]]] = {
    "draw_two": ("draw2", "compra2"),
    "revive": ("revive", "recupera"),
    "draw_three": ("draw3", "compra3"),
    "trade": ("trade", "troca"),
    "destroy": ("destroy", "destroi"),
    "roll": ("roll", "dado"),
}
_EFFECT_NAMED: Final = {name: effect for effect, names in _EFFECT_NAMES.items() for name in names}
#: The word of each plain action, which is one with no other fields than cards and columns.
_PLAIN: Final[dict[Any, str]] = {
    actions.Cancel: "{}x{}",
    actions.EndTurn: "end",
    actions.Allow: "allow",
    actions.Discard: "-{}",
    actions.Trade: "{}/{}",
    actions.DestroyColumn: "x{}",
    actions.DestroyCard: "x{}",
    actions.SwapColumns: "{}/{}",
}
_SYNONYMS: Final = {"fim": "end", "deixo": "allow"}
#: The types of each plain action's fields.
PARTS: Final = {kind: [it.type for it in fields(kind) if it.name != "type"] for kind in _PLAIN}

_FORMS: Final[dict[Any, re.Pattern[str]]] = {
    Place: re.compile(rf"({CODE})(?:=(?!jk)({CODE}))?>([123])(\+0)?"),
    PlayEffect: re.compile(f"({CODE})!({'|'.join(_EFFECT_NAMED)})?"),
} | {
    kind: re.compile(word.format(*["([123])" if it is int else f"({CODE})" for it in PARTS[kind]]))
    for kind, word in _PLAIN.items()
}
_MOST_LISTED: Final = 40


def write_card(card: Card, suits: str = SIGNS) -> str:
    return card.value if card.suit is None else card[:-1] + suits[LETTERS["en"].index(card.suit)]


def write_move(action: Action, suits: str = SIGNS) -> str:
    match action:
        case Place(card, column, face, draw):
            declared = "" if face is None else f"={write_card(face, suits)}"
            return f"{write_card(card, suits)}{declared}>{column + 1}{'' if draw else '+0'}"
        case PlayEffect(card, effect):
            name = "" if EFFECTS[card] == (effect,) else _EFFECT_NAMES[effect][0]
            return f"{write_card(card, suits)}!{name}"
    parts = astuple(action)[: len(PARTS[type(action)])]
    written = [write_card(part, suits) if type(part) is Card else part + 1 for part in parts]
    return _PLAIN[type(action)].format(*written)


def read_card(code: str, lang: str | None, spot: Spot) -> Card:
    """The card of a folded code."""
    if not re.fullmatch(CODE, code):
        raise Mistake("card", spot)
    own, other = ("pt", "en") if lang == "pt" else ("en", "pt")
    if not re.fullmatch(_CODES[own], code):
        letters, others = " ".join(LETTERS[own]), " ".join(LETTERS[other])
        raise Mistake("other_language", spot, letters=letters, others=others, other=other)
    return to_card(code.translate(_INTO_ENGLISH) if own == "pt" else code)


def form_of(folded: str) -> tuple[Any, tuple[str, ...]] | None:
    """The kind and the parts of a word that has the form of a move, in either language."""
    for kind, form in _FORMS.items():
        if found := form.fullmatch(_SYNONYMS.get(folded, folded)):
            return kind, found.groups()
    return None


def readings(folded: str, spot: Spot, lang: str | None) -> list[Action]:
    """The actions that a word may be. There are several only if it leaves out the effect."""
    if not (form := form_of(folded)):
        return []
    kind, parts = form
    if kind is Place:
        card, face, column, declined = parts
        declared = read_card(face, lang, spot) if face else None
        return [Place(read_card(card, lang, spot), int(column) - 1, declared, not declined)]
    if kind is PlayEffect:
        played = read_card(parts[0], lang, spot)
        effects = [_EFFECT_NAMED[parts[1]]] if parts[1] else EFFECTS[played]
        return [PlayEffect(played, effect) for effect in effects]
    return [kind(*[int(it) - 1 if it.isdigit() else read_card(it, lang, spot) for it in parts])]


def only(candidates: list[Action], spot: Spot) -> Action:
    """The one action that a word may be, or a mistake that lists the candidates."""
    if len(candidates) != 1:
        raise Mistake("which" if candidates else "move", spot, candidates=listed(candidates))
    return candidates[0]


def listed(candidates: Iterable[Action]) -> str:
    """The words of some actions, for a message. A joker's many faces are left out if need be."""
    words = [write_move(action) for action in candidates]
    if len(words) > _MOST_LISTED:
        words = [*dict.fromkeys(re.sub("=.*>", "=…>", word) for word in words)]
    return ", ".join(words[:_MOST_LISTED]) + (", …" if len(words) > _MOST_LISTED else "")


#: A card that the notes name in a hand or as a draw, or None for a ``?``, and where they do.
Seen = tuple[Card | None, Spot]


class Speller:
    """Reads the cards and the moves of one game, and keeps track of its suit letters."""

    def __init__(self, lang: str | None) -> None:
        self.lang = lang
        self._letters: dict[str, Spot] = {}

    def card(self, code: str, spot: Spot) -> Seen:
        self._note_letters(code, spot)
        return None if code == "?" else read_card(code, self.lang, spot), spot

    def hand(self, text: Spot) -> list[Seen]:
        items = re.finditer(r"[^\s,;.\[\]]+", text.word[:LONGEST_HAND])
        spots = [evolve(text, column=text.column + it.start(), word=it[0]) for it in items]
        return [self.card(fold(spot.word), spot) for spot in spots]

    def move(self, folded: str, spot: Spot) -> Action:
        self._note_letters(folded.partition("!")[0], spot)
        return only(readings(folded, spot, self.lang), spot)

    def _note_letters(self, codes: str, spot: Spot) -> None:
        for letter in re.findall("[0-9atjqk]([shdc])", codes):
            self._letters.setdefault(letter, spot)

    def check_language(self) -> None:
        """Without a language, a game whose only suit letter is C may be in either."""
        if self.lang is None and self._letters.keys() == {"c"}:
            raise Mistake("which_language", self._letters["c"])
