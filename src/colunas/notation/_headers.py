"""Reading a game's title and headers."""

import re
from typing import Any, Final

from attrs import evolve, frozen

from colunas._display.voice import to_language
from colunas._model.coerce import MAX_SEED_LENGTH
from colunas._model.errors import ArgumentError, brief, nearest, printable
from colunas._model.log import to_log_meta
from colunas._model.phases import Ending, Result
from colunas._model.rules import DEFAULT_RULES, SETTINGS, Rules
from colunas._model.state import to_seed
from colunas.notation._lines import Line, Text, caseless, fold
from colunas.notation._mistakes import Mistake, Spot
from colunas.notation._moves import CODE, Seen, Speller, form_of

DEFAULT_NAMES: Final = ("A", "B")
#: What stands for the winner of a game that has none, in folded form.
NOBODY: Final = ("none", "ninguem", "nenhum")

#: Each known key, with the English key that it means.
_KEYS: Final = {
    **{key: key for key in ("players", "rules", "seed", "hand", "result", "lang", "meta")},
    "jogadores": "players",
    "regras": "rules",
    "semente": "seed",
    "mão": "hand",
    "resultado": "result",
    "idioma": "lang",
}
_FOLDED: Final = {fold(key): meaning for key, meaning in _KEYS.items()}
_ENDINGS: Final[dict[Ending, str]] = {
    "columns": "colunas",
    "resignation": "desistência",
    "timeout": "tempo",
    "agreement": "acordo",
    "adjudication": "arbitragem",
    "limit": "limite",
}
_LANGUAGES: Final = {"english": "en", "ingles": "en", "portuguese": "pt", "portugues": "pt"}
_FIRST_WORD: Final = re.compile(r"[^\s:]{3,5}(?=\s)")
_ITEM: Final = re.compile(r"[^ ,;]+")


def known_key(key: str) -> str | None:
    """The English key that an unquoted key means. A hand's key goes on with a name."""
    if _FOLDED.get(fold(key.partition(" ")[0])) == "hand":
        return "hand"
    return _FOLDED.get(fold(key))


def near_key(key: str, names: tuple[str, ...]) -> str | None:
    """The known key that an unknown one is one edit away from. Many words are near ``meta``."""
    first, _, rest = key.partition(" ")
    for known, meaning in _KEYS.items():
        if meaning != "meta" and _is_one_edit(key[:20], known):
            return known
        if meaning == "hand" and _is_player(rest, names) and _is_one_edit(first, known):
            return f"{known} {rest}"
    if _FOLDED.get(fold(key[:4])) == "hand" and _is_player(key[4:], names):
        return f"{key[:4]} {key[4:]}"
    return None


def _is_one_edit(typed: str, known: str) -> bool:
    """Whether one letter is added, dropped or changed, or two neighbours are exchanged."""
    typed, known = fold(typed), fold(known)
    if abs(len(typed) - len(known)) > 1:
        return False
    while typed and typed[0] == known[:1]:
        typed, known = typed[1:], known[1:]
    exchanged = typed[1:2] + typed[:1] + typed[2:]
    return known in (typed[1:], exchanged) or known[1:] in (typed, typed[1:])


def _is_player(name: str, names: tuple[str, ...]) -> bool:
    return caseless(name) in map(caseless, names)


def lacks_its_number(key: str, value: str, names: tuple[str, ...]) -> bool:
    """Whether a line that looks like a header, or a title, is really a turn."""
    words = re.findall(r"[^ (),;]+", fold(value).partition("{")[0])
    in_turn = [form_of(word) or re.fullmatch(rf"d[1-6]|\+\?|\+{CODE}", word) for word in words]
    if _is_player(key, names):
        # After a name, one card is enough, so that a mistyped move does not hide the whole turn.
        # A code of letters alone does not count, because "as", "de" and "do" are common words.
        codes = [re.match(rf"-?({CODE})(?![a-wyz])", word) for word in words]
        return not value or any(in_turn) or any(it and not it[1].isalpha() for it in codes)
    return bool(words) and all(in_turn)


@frozen
class Header:
    """A line that is not a turn. Its `line` has been read up to the value."""

    key: Text
    #: The known key that it has, ``"title"`` for a title, or None for a key of the writer's own.
    kind: str | None
    line: Line

    @property
    def value(self) -> Text:
        return evolve(self.line).take_text()


def read_header(line: Line, is_first: bool) -> Header:
    start, spot = evolve(line), line.spot()
    if (first := _FIRST_WORD.match(line.text, line.at)) and known_key(first[0]) == "hand":
        line.move_to(first.end())
        # The name is read apart from the key, because it may be quoted.
        key = Text(evolve(spot, word=f"{first[0]} {line.take_text(':').word}"))
    else:
        key = line.take_text(":")
    # The colon of "Friday 20:30" does not make a title a header.
    is_time = is_first and re.fullmatch(r"\d:\d", line.text[line.at - 1 : line.at + 2])
    if line.take(":") and key:
        kind = None if key.is_quoted else known_key(key.word)
        if kind or not is_time:
            return Header(key, kind, line)
    if not is_first:
        raise Mistake("stray_line", spot)
    return Header(Text(evolve(spot, word="title")), "title", start)


def read_language(headers: list[Header], argument: str | None) -> str | None:
    if not (said := next((header.value for header in headers if header.kind == "lang"), None)):
        return argument
    try:
        lang = to_language(_LANGUAGES.get(fold(said.word), fold(said.word)))
    except ArgumentError:
        raise Mistake("language", said.spot) from None
    if argument not in (None, lang):
        raise Mistake("two_languages", said.spot, header=lang, argument=argument)
    return lang


class Heading:
    """All that the headers say, besides the language."""

    def __init__(self, headers: list[Header], speller: Speller) -> None:
        players = next((header for header in headers if header.kind == "players"), None)
        self.names = _names(players.line) if players else DEFAULT_NAMES
        self._seats = {caseless(name): seat for seat, name in enumerate(self.names)}
        self.rules = DEFAULT_RULES
        self.seed: str | None = None
        #: The dealt cards of each player who has a ``hand`` header, and where that header is.
        self.hands: dict[int, tuple[list[Seen], Spot]] = {}
        self.result: Result | None = None
        self.result_spot = Spot()
        self.meta: dict[str, Any] = {}
        given = set()
        # The keys of a `meta` header are compared with all the others, so it is read last.
        for header in sorted(headers, key=lambda header: header.kind == "meta"):
            if (what := self._take(header, speller)) in given:
                raise Mistake("repeated", header.key.spot)
            given.add(what)

    def _take(self, header: Header, speller: Speller) -> object:
        """Take in a header. Return what it gives, since nothing may be given twice."""
        spot = header.key.spot
        match header.kind:
            case "players":
                self.meta["players"] = [*self.names]
                return "own", "players"
            case "rules":
                self.rules = _rules(header.value.spot)
            case "seed":
                try:
                    self.seed = to_seed(header.value.word)
                except ArgumentError:
                    raise Mistake("seed", spot, limit=MAX_SEED_LENGTH) from None
            case "hand":
                player = self._holder(spot)
                self.hands[player] = _hand(header.value.spot, speller), spot
                return player
            case "result" if not header.line.is_done():
                self.result, self.result_spot = self._result(header, speller.lang), spot
            case "meta":
                self._add_meta(header.line)
            case "title" | None:
                self.meta[spot.word] = _own_value(header, self.names)
                return "own", caseless(spot.word)
        return header.kind

    def seat(self, name: Text) -> int:
        if (seat := self._seats.get(caseless(name.word))) is None:
            first, second = map(brief, self.names)
            raise Mistake("player", name.spot, first=first, second=second)
        return seat

    def _holder(self, key: Spot) -> int:
        """The player of a key such as ``hand Ana`` or ``mão da Ana``."""
        name = key.word.partition(" ")[2]
        if caseless(name) not in self._seats:
            if not name:
                raise Mistake("whose_hand", key, name=printable(self.names[0][:40]))
            name = re.sub("(?i)^(?:d[aeo]|of) ", "", name)
        return self.seat(Text(evolve(key, word=name)))

    def _result(self, header: Header, lang: str | None) -> Result:
        line = evolve(header.line)
        name = line.take_text(",")
        said = fold(line.take_text().word) if line.take(",") else "columns"
        by = next((by for by, word in _ENDINGS.items() if said in (by, fold(word))), None)
        is_nobody = fold(name.word) in NOBODY and not name.is_quoted
        if by is None or (by == "columns" and is_nobody and caseless(name.word) not in self._seats):
            known = _ENDINGS.values() if lang == "pt" else _ENDINGS
            raise Mistake("result", header.value.spot, known=", ".join(known))
        return Result(None if is_nobody and by != "columns" else self.seat(name), by)

    def _add_meta(self, line: Line) -> None:
        spot = line.spot()
        more = line.take_object(to_log_meta) if line.text.startswith("{", line.at) else None
        if more is None or not line.is_done():
            raise Mistake("meta", spot)
        if repeated := more.keys() & self.meta:
            raise Mistake("repeated", evolve(spot, word=min(repeated)))
        self.meta |= more


def _names(line: Line) -> tuple[str, str]:
    first = line.take_text(",")
    second = line.take_text(",") if line.take(",") else None
    if not (first and second and line.is_done()) or caseless(first.word) == caseless(second.word):
        raise Mistake("players", first.spot)
    return first.word, second.word


def _rules(value: Spot) -> Rules:
    switches: dict[str, Any] = {}
    for item in _ITEM.finditer(re.sub(" ?= ?", "=", value.word)):
        spot = evolve(value, word=item[0])
        switch, equals, setting = fold(item[0]).partition("=")
        if switch not in SETTINGS:
            raise Mistake("switch", spot, known=", ".join(nearest(switch, SETTINGS) or SETTINGS))
        if switch in switches:
            raise Mistake("repeated", spot)
        known = {write_setting(value): value for value in SETTINGS[switch]}
        setting = {"none": "null"}.get(setting, setting) if equals else "true"
        if setting not in known:
            some = [*known] if len(known) < 6 else [*[*known][:3], "…", [*known][-1]]
            raise Mistake("setting", spot, switch=switch, known=", ".join(some))
        switches[switch] = known[setting]
    return Rules(**switches)


def write_setting(value: object) -> str:
    return "null" if value is None else str(value).lower()


def _hand(value: Spot, speller: Speller) -> list[Seen]:
    return [
        speller.card(fold(item[0]), evolve(value, column=value.column + item.start(), word=item[0]))
        for item in _ITEM.finditer(value.word[:200])  # more than that is too many cards anyway
    ]


def _own_value(header: Header, names: tuple[str, ...]) -> str:
    """The text of a title or of an unknown key, unless the line is more likely a slip."""
    key, value = header.key, header.value
    if not value.is_quoted and lacks_its_number(key.word, value.word, names):
        word = value.word if header.kind else f"{key.word}: {value.word}"
        raise Mistake("no_number", evolve(key.spot, word=word))
    if not (header.kind or key.is_quoted) and (known := near_key(key.word, names)):
        raise Mistake("near_key", key.spot, known=known)
    return value.word
