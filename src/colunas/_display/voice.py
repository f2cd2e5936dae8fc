"""Who is spoken to, in which language, and what cards, players and columns are called."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final, Literal

from attrs import field, frozen

from colunas._display import english, portuguese
from colunas._model.cards import Card
from colunas._model.coerce import to_instance, to_tuple
from colunas._model.errors import ArgumentError, brief, printable
from colunas._model.phases import Result
from colunas._model.rules import DEFAULT_RULES, Rules

#: What a type checker allows for `lang`. When the program runs, any region is taken.
Language = Literal["en", "pt", "pt-BR", "pt_BR"]

_WORDS: Final = {"en": english.WORDS, "pt": portuguese.WORDS}

_NAME_WIDTH: Final = 24
_JOINERS: Final = "\u200c\u200d"  # invisible, but emoji and some scripts need them
_QUEEN: Final = 12
#: How many cards the words of each of these templates promise.
_PROMISED: Final = {"effect.draw_two": 2, "effect.draw_three": 3, "die.5": 5}
_CONTRACTED: Final = {"de": "d", "em": "n", "por": "pel"}


@frozen
class Phrase:
    """Words that fill a field of a template, shaped by the field's format spec.

    ``{who:lead|leads}`` picks the form that agrees with the phrase. ``{card:de}`` puts a
    Portuguese preposition before it, contracted with its article: *do Rei*, *da Dama*.
    """

    text: str
    #: Whether it takes the first of two forms, as the viewer ("you") and a count of one do.
    first_form: bool = field(default=False, kw_only=True)
    #: It starts with a user's name, which is neither capitalised nor taken for an article.
    named: bool = field(default=False, kw_only=True)

    def __format__(self, spec: str) -> str:
        if "|" in spec:
            return spec.split("|")[not self.first_form]
        if spec and not self.named and self.text.startswith(("o ", "a ")):
            return _CONTRACTED[spec] + self.text
        return f"{spec} {self.text}" if spec else self.text

    def capitalised(self) -> str:
        return self.text if self.named else self.text[:1].upper() + self.text[1:]


def count(number: int) -> Phrase:
    return Phrase(str(number), first_form=number == 1)


def width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def to_language(tag: str) -> Literal["en", "pt"]:
    """Take a language tag or a locale's name; the region is ignored."""
    language = re.split(r"[-_.]", tag, maxsplit=1)[0].lower() if isinstance(tag, str) else None
    if language not in _WORDS:
        raise ArgumentError(
            f'unknown language {brief(tag)}; expected "en" (English) or "pt" (Portuguese)'
        )
    return "pt" if language == "pt" else "en"


def to_names(names: Iterable[str | None] | None) -> tuple[str | None, ...]:
    if names is None:
        return None, None
    return tuple(map(_to_name, to_tuple(names, "names (one for each player)", 2)))


def _to_name(given: str | None) -> str | None:
    to_instance(given, str | None, "a name or None")
    return _harmless((given or "").strip()[: 4 * _NAME_WIDTH])


@lru_cache(maxsize=1024)  # or the same two names would take an eighth of each sentence's time
def _harmless(given: str) -> str | None:
    """Make a name harmless, and short enough for a board."""
    typed = unicodedata.normalize("NFC", given)
    name = "".join(map(_in_a_name, typed[: _NAME_WIDTH + 1]))
    if width(name) > _NAME_WIDTH:
        while width(name) > _NAME_WIDTH - 3:
            name = name[:-1]
        name += "..."
    return name or None


def _in_a_name(char: str) -> str:
    if unicodedata.category(char) == "Zs":
        return " "
    return char if char in _JOINERS else printable(char)


@frozen
class Voice:
    language: Literal["en", "pt"]
    viewer: int | None
    names: tuple[str | None, ...]
    rules: Rules = DEFAULT_RULES
    #: None if there is no limit, or if the count at the moment that is spoken of is not known.
    draws_left: int | None = None

    def phrase(self, key: str, /, **facts: object) -> Phrase:
        template = _WORDS[self.language][key]
        first = facts.get(template.partition("}")[0][1:])  # the field that opens it, if one does
        return Phrase(template.format_map(facts), named=isinstance(first, Phrase) and first.named)

    def say(self, key: str, /, **facts: object) -> str:
        return self.phrase(key, **facts).capitalised()

    def outcome(self, key: str, /, **facts: object) -> Phrase:
        """What an effect or a die face does. It promises no card that the draw limit withholds."""
        most = self.rules.max_draws if self.draws_left is None else self.draws_left
        if most is None or key not in _PROMISED:
            return self.phrase(key, **facts)
        if self.draws_left is None and most > 0:
            key, most = f"{key}.at_most", min(most, _PROMISED[key])
        elif most < _PROMISED[key]:
            key += ".fewer"
        return self.phrase(key, count=count(most), **facts)

    def join(self, items: Sequence[object], key: str = "list") -> str:
        words = [format(item) for item in items]
        if len(words) < 2:
            return "".join(words)
        return self.phrase(key, most=", ".join(words[:-1]), last=words[-1]).text

    def card_name(self, card: Card) -> Phrase:
        if card.is_joker:
            return self.phrase("joker", number=card.value[-1])
        rank, suit = self.phrase(f"rank.{card.rank}"), self.phrase(f"suit.{card.suit}")
        return self.phrase("card", rank=rank, suit=suit)

    def card(self, card: Card, face: Card | None = None) -> Phrase:
        """A card with its article, and with what it was declared to be."""
        noun = "joker" if card.is_joker else "queen" if card.rank == _QUEEN else "card"
        phrase = self.phrase(f"the.{noun}", card=self.card_name(card))
        if face is None or face is card:
            return phrase
        return self.phrase("declared", card=phrase, face=self.card_name(face))

    def who(self, player: int) -> Phrase:
        if player == self.viewer:
            return Phrase(self.phrase("you").text, first_form=True)
        if name := self.names[player]:
            return Phrase(name, named=True)
        return self.phrase("the.player" if self.viewer is None else "opponent", number=player)

    def sides(self, player: int) -> dict[str, object]:
        """The fields by which a template names this player and the other one."""
        return {"who": self.who(player), "other": self.who(1 - player)}

    def label(self, player: int) -> str:
        """A player's name as a heading."""
        name = self.names[player] or self.say("player", number=player)
        return self.phrase("board.you", who=name).text if player == self.viewer else name

    def nth(self, column: int) -> Phrase:
        return self.phrase(f"column.{column}")

    def owned(self, thing: str, player: int, **facts: object) -> Phrase:
        whose = "your" if player == self.viewer else "their"
        return self.phrase(f"{whose}.{thing}", who=self.who(player), **facts)

    def column(self, player: int, column: int) -> Phrase:
        return self.owned("column", player, nth=self.nth(column))

    def lane(self, leader: int | None, why: str) -> str:
        if leader is None:
            return self.say("lane.tied")
        return self.say("lane.led", who=self.who(leader), criterion=why)

    def ending(self, result: Result) -> Phrase:
        how = self.phrase(f"ending.{result.by}")
        if result.winner is None:
            return self.phrase("result.no_winner", ending=how)
        return self.phrase("result.won", who=self.who(result.winner), ending=how)

    def result(self, result: Result) -> str:
        return f"{self.ending(result).capitalised()}."
