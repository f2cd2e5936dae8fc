"""The words that people type in a lone move, in English and Portuguese, and what each tells.

All are in folded form. They are read in both languages at once, because no word means one thing
in English and another in Portuguese. Only the letters of a card's code need the language.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Final, Literal

from attrs import frozen

from colunas._model import actions
from colunas._model.actions import Action, Effect
from colunas._model.cards import FACES, JOKERS, Card
from colunas._model.errors import brief
from colunas.notation._cards import CODE, read_card
from colunas.notation._mistakes import Mistake
from colunas.notation._typography import fold


@frozen
class Verb:
    """A word or sign that tells which kinds of action are meant."""

    kinds: tuple[type[Action], ...]
    #: The effect, should the action be a `PlayEffect`.
    effect: Effect | None = None


@frozen
class Owner:
    """A word that tells whose card or column stands next to it."""

    is_opponent: bool
    #: Whether it comes after the card or the column, as "do oponente" does.
    follows: bool = False
    #: Whether it also tells that the move is a trade, as "give" and "take" do.
    trades: bool = False


#: A card is the set of those that it may be, and a column is its index.
Token = frozenset[Card] | int | Verb | Owner | Literal["=", "with", "no draw"]

_PLACE: Final = Verb((actions.Place,))
_DESTROYING: Final = (actions.DestroyColumn, actions.DestroyCard)
_EXCHANGING: Final = (actions.Trade, actions.SwapColumns)

_MEANINGS: Final[dict[str, Token | None]] = {
    # Longer phrases come before the words that they begin with.
    r"\+ ?0|(?:no|without(?: a)?|don['’]?t) draw(?:ing)?|(?:sem|nao) compr(?:ar|a|o)": "no draw",
    r"(?:draw|compr(?:ar|a|o))[ _]?(?:2|two|duas)": Verb((actions.PlayEffect,), "draw_two"),
    r"(?:draw|compr(?:ar|a|o))[ _]?(?:3|three|tres)": Verb((actions.PlayEffect,), "draw_three"),
    "revive|reviv(?:er|o)|recuper(?:ar|a|o)": Verb((actions.PlayEffect, actions.Place), "revive"),
    "trade|troc(?:ar|a|o)": Verb((actions.PlayEffect, *_EXCHANGING), "trade"),
    "destroy|destr(?:uir|oi|uo)": Verb((actions.PlayEffect, *_DESTROYING), "destroy"),
    "roll|die|dice|rol(?:ar|a|o)|dado": Verb((actions.PlayEffect,), "roll"),
    "!|effect|efeito": Verb((actions.PlayEffect,)),
    "-?>|place|put|stack|coloc(?:ar|a|o)|empilh(?:ar|a|o)|ponho": _PLACE,
    "cancels?|cancel(?:ar|a|o)": Verb((actions.Cancel,)),
    "end|done|fim|encerr(?:ar|a|o)|termin(?:ar|o|ei)": Verb((actions.EndTurn,)),
    "allow|deix(?:ar|a|o)(?: passar)?|permit(?:ir|o)": Verb((actions.Allow,)),
    "pass|pass(?:ar|a|o)": Verb((actions.EndTurn, actions.Allow)),
    "-|discard|descart(?:ar|a|e|o)": Verb((actions.Discard,)),
    "/|swap": Verb(_EXCHANGING),
    "=|como": "=",
    "with|com": "with",
    "first|1st|primeira|1[ao]|one|um": 0,
    "second|2nd|segunda|column two|coluna dois": 1,
    "third|3rd|terceira|column three|coluna tres": 2,
    "give|dou|dar|entreg(?:ar|a|o)": Owner(is_opponent=False, trades=True),
    "take|get|peg(?:ar|a|o)|receb(?:er|e|o)": Owner(is_opponent=True, trades=True),
    "their|his|her|(?:your |the |my )?opponent(?:['’]s)?": Owner(is_opponent=True),
    "my|minha|meu": Owner(is_opponent=False),
    "del[ae]|d[ao] (?:oponente|adversari[ao])": Owner(is_opponent=True, follows=True),
    # Small words and punctuation tell nothing. "Your" and "sua" are said of either player.
    "d[eo] turno": None,
    "i|the|your|on|onto|in|into|to|at|for|and|play|column|col|cards?|turn|please": None,
    "eu|a(?![♠♥♦♣])|o|na|no|em|para|pra|por|pel[ao]|e|sua|seu|jog(?:ar|a|o)|coluna": None,
    "cartas?|turno|vez|uma|it|an|do descarte|from the discard(?: pile)?": None,
    "[ ,.;:'\"“”‘’()]": None,
}

_RANKS: Final = (
    "ace|as|a",
    "two|dois|2",
    "three|tres|3",
    "four|quatro|4",
    "five|cinco|5",
    "six|seis|6",
    "seven|sete|7",
    "eight|oito|8",
    "nine|nove|9",
    "ten|dez|10",
    "jack|valete|j|v",
    "queen|dama|rainha|q|d",
    "king|rei|k|r",
)
_SUITS: Final = ("spades?|espadas?", "hearts?|copas?", "diamonds?|ouros?", "clubs?|paus")
_RANK: Final = "|".join(_RANKS)
_SUIT: Final = "|".join(_SUITS)
_JOKER: Final = "jk|joker|c[ou]ringa"

# A word does not begin or end in the middle of other letters, nor a number within other digits.
# An "x" may touch a code, as in "7hx7c".
_START: Final = r"(?:(?<![a-wyz])|(?![a-z]))(?:(?<!\d)|(?!\d))"
_END: Final = r"(?:(?<![a-z])|(?![a-wyz]))(?:(?<!\d)|(?!\d))"


def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(f"{_START}(?:{pattern}){_END}")


_IN_WORDS: Final = _whole(f"({_RANK}) ?(?:of |de )?({_SUIT})")
_A_JOKER: Final = _whole(f"(?:{_JOKER})(?: ?([12]))?")
_A_CODE: Final = _whole(CODE)
_A_COLUMN: Final = _whole("[123]")
_A_RANK: Final = _whole(_RANK)
_A_SUIT: Final = _whole(_SUIT)
_PHRASES: Final = [(_whole(pattern), token) for pattern, token in _MEANINGS.items()]

_REWRITES: Final = (
    (re.compile(r"(?<=\w) (?:of |de )?(?=[♠♥♦♣])"), ""),
    # A suit's letter may stand apart too, except E and O, which are small words.
    (re.compile(r"\b(10|[2-9ajqk]) ([shdcp])(?![a-wyz♠♥♦♣]| de )"), r"\1\2"),
    # "as" is the ace of spades, except between a joker and its face.
    (
        re.compile(
            rf"((?:{_JOKER}) ?[12]?) as (?![23]$|(?:de|of) )(?={CODE}|(?:{_RANK}|an|the)\b)"
        ),
        r"\1=",
    ),
    # "a" is an article, except where no noun can follow.
    (re.compile(r"\ba(?= ?(?:$|[!>/]|x|(?:on|na|1)\b))"), "ace"),
)


def tokens(text: str, lang: str | None) -> Iterator[Token]:
    """What the words of a lone move tell, in order."""
    typed = text.split()
    # Without its accent, the Portuguese ace would be the English code of the ace of spades.
    words = [unicodedata.normalize("NFC", word).lower() for word in typed]
    folded = " ".join([fold(re.sub(r"\bás\b", "ace", word)) for word in words])
    for pattern, replacement in _REWRITES:
        folded = pattern.sub(replacement, folded)
    at = 0
    while at < len(folded):
        around = folded[:at].rpartition(" ")[2] + folded[at:].partition(" ")[0]
        word = next((word for word in typed if fold(word) == around), text)
        at, token = _next_token(folded, at, lang, word)
        if token is not None:
            yield token


def _next_token(text: str, at: int, lang: str | None, word: str) -> tuple[int, Token | None]:
    # Cards in words come first: in "4 de copas", "de" is not the queen of spades.
    if found := _IN_WORDS.match(text, at):
        return found.end(), _of_rank(found[1]) & _of_suit(found[2])
    if found := _A_JOKER.match(text, at):
        return found.end(), frozenset({Card(f"JK{found[1]}")}) if found[1] else JOKERS
    for pattern, token in _PHRASES:
        if found := pattern.match(text, at):
            return found.end(), token
    if (found := _A_CODE.match(text, at)) and (found[0], lang) != ("as", "pt"):
        return found.end(), frozenset({read_card(found[0], lang, word)})
    if found := _A_COLUMN.match(text, at):
        return found.end(), int(found[0]) - 1
    if found := _A_RANK.match(text, at):
        return found.end(), _of_rank(found[0])
    if found := _A_SUIT.match(text, at):
        return found.end(), _of_suit(found[0])
    if text[at] == "x":
        # After a card it cancels, and before all else it destroys.
        return at + 1, Verb((actions.Cancel,) if at else (actions.Cancel, *_DESTROYING))
    raise Mistake("move", word=brief(word))


def _of_rank(name: str) -> frozenset[Card]:
    return frozenset(card for n, card in enumerate(FACES) if re.fullmatch(_RANKS[n // 4], name))


def _of_suit(name: str) -> frozenset[Card]:
    return frozenset(card for n, card in enumerate(FACES) if re.fullmatch(_SUITS[n % 4], name))
