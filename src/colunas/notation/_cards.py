"""The codes of the cards, with suit signs or with the letters of one language."""

from typing import Final

from colunas._model.cards import FACES, JOKERS, Card
from colunas._model.errors import brief
from colunas.notation._mistakes import Mistake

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
