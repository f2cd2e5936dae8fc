"""Reading a game's title and headers."""

import re
from typing import Any, Final

from attrs import Factory, define, evolve, frozen

from colunas._display.voice import to_language
from colunas._model.coerce import MAX_SEED_LENGTH
from colunas._model.errors import ArgumentError, brief, nearest, printable
from colunas._model.log import GameLog
from colunas._model.phases import Ending, Result
from colunas._model.rules import DEFAULT_RULES, SETTINGS, Rules
from colunas._model.state import to_seed
from colunas.notation._lines import Line, caseless, fold
from colunas.notation._mistakes import Mistake, Spot
from colunas.notation._moves import CODE, Seen, Speller, is_turn_word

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
        if meaning == "hand" and is_player(rest, names) and _is_one_edit(first, known):
            return f"{known} {rest}"
    if _FOLDED.get(fold(key[:4])) == "hand" and is_player(key[4:], names):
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


def is_player(name: str, names: tuple[str, ...]) -> bool:
    return caseless(name) in map(caseless, names)


def lacks_its_number(key: str, value: str, names: tuple[str, ...]) -> bool:
    """Whether a line that looks like a header, or a title, is really a turn."""
    words = re.findall(r"[^ (),;]+", value.partition("{")[0])
    if is_player(key, names):
        # After a name, one card is enough, so that a mistyped move does not hide the whole turn.
        return not value or any(is_turn_word(word) or _begins_as_card(word) for word in words)
    return bool(words) and all(map(is_turn_word, words))


def _begins_as_card(word: str) -> bool:
    """A code of letters alone does not count, because "as", "de" and "do" are common words."""
    code = re.match(rf"-?({CODE})(?![a-wyz])", fold(word))
    return code is not None and not code[1].isalpha()


DEFAULT_NAMES: Final = ("A", "B")
#: What stands for the winner of a game that has none, in folded form.
NOBODY: Final = ("none", "ninguem", "nenhum")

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


@frozen
class Header:
    """A line that is not a turn. Its `line` has been read up to the value."""

    key: str
    #: The known key that it has, ``"title"`` for a title, or None for a key of the writer's own.
    kind: str | None
    is_quoted: bool
    spot: Spot
    line: Line

    def value(self) -> tuple[str, Spot]:
        line = evolve(self.line)
        text, _ = line.take_text()
        return text, self.line.spot(text)


def read_header(line: Line, is_first: bool) -> Header:
    start, spot = evolve(line), line.spot()
    if (first := _FIRST_WORD.match(line.text, line.at)) and known_key(first[0]) == "hand":
        line.move_to(first.end())
        # The name is read apart from the key, because it may be quoted.
        key, is_quoted = f"{first[0]} {line.take_text(':')[0]}", False
    else:
        key, is_quoted = line.take_text(":")
    # The colon of "Friday 20:30" does not make a title a header.
    is_time = is_first and re.fullmatch(r"\d:\d", line.text[line.at - 1 : line.at + 2])
    if line.take(":") and (key or is_quoted):
        kind = None if is_quoted else known_key(key)
        if kind or not is_time:
            return Header(key, kind, is_quoted, evolve(spot, word=key), line)
    if not is_first:
        raise Mistake("stray_line", spot)
    return Header("title", "title", is_quoted, spot, start)


def read_language(headers: list[Header], argument: str | None) -> str | None:
    for header in headers:
        if header.kind == "lang":
            text, spot = header.value()
            try:
                lang = to_language(_LANGUAGES.get(fold(text), fold(text)))
            except ArgumentError:
                raise Mistake("language", spot) from None
            if argument not in (None, lang):
                raise Mistake("two_languages", spot, header=lang, argument=argument)
            return lang
    return argument


@define
class Heading:
    """All that the headers say, besides the language."""

    names: tuple[str, ...] = DEFAULT_NAMES
    rules: Rules = DEFAULT_RULES
    seed: str | None = None
    #: The dealt cards of each player who has a ``hand`` header, and where that header is.
    hands: dict[int, tuple[list[Seen], Spot]] = Factory(dict)
    result: Result | None = None
    result_spot: Spot | None = None
    meta: dict[str, Any] = Factory(dict)

    def seat(self, name: str, spot: Spot) -> int:
        if not is_player(name, self.names):
            first, second = map(brief, self.names)
            raise Mistake("player", spot, word=brief(name), first=first, second=second)
        return [*map(caseless, self.names)].index(caseless(name))


def read_heading(headers: list[Header], speller: Speller, lang: str | None) -> Heading:
    heading = Heading()
    if players := next((header for header in headers if header.kind == "players"), None):
        heading.names = _names(players.line)
    given: set[tuple[str, object]] = set()

    def once(what: str, which: object, header: Header) -> None:
        if (what, which) in given:
            raise Mistake("repeated", header.spot)
        given.add((what, which))

    for header in headers:
        if header.kind not in (None, "hand"):
            once("header", header.kind, header)
        match header.kind:
            case "players":
                once("meta", "players", header)
                heading.meta["players"] = [*heading.names]
            case "rules":
                heading.rules = _rules(*header.value())
            case "seed":
                heading.seed = _seed(header)
            case "hand":
                player = _holder(header, heading)
                once("hand", player, header)
                heading.hands[player] = _hand(*header.value(), speller), header.spot
            case "result" if not header.line.is_done():
                heading.result, heading.result_spot = _result(header, heading, lang), header.spot
            case "title" | None:
                value = _own_value(header, heading.names)
                once("meta", caseless(header.key), header)
                heading.meta[header.key] = value
    for header in headers:
        if header.kind == "meta":
            _add_meta(header.line, heading.meta)
    return heading


def _names(line: Line) -> tuple[str, ...]:
    spot = line.spot()
    first = line.take_text(",")
    second = line.take_text(",") if line.take(",") else ("", False)
    is_missing = ("", False) in (first, second)
    if is_missing or not line.is_done() or caseless(first[0]) == caseless(second[0]):
        raise Mistake("players", spot)
    return first[0], second[0]


def _rules(text: str, spot: Spot) -> Rules:
    switches: dict[str, Any] = {}
    for item in _ITEM.finditer(re.sub(" ?= ?", "=", text)):
        at = evolve(spot, word=item[0])
        switch, equals, setting = fold(item[0]).partition("=")
        if switch not in SETTINGS:
            raise Mistake("switch", at, known=", ".join(nearest(switch, SETTINGS) or SETTINGS))
        if switch in switches:
            raise Mistake("repeated", at)
        known = {write_setting(value): value for value in SETTINGS[switch]}
        setting = {"none": "null"}.get(setting, setting) if equals else "true"
        if setting not in known:
            some = [*known] if len(known) < 6 else [*[*known][:3], "…", [*known][-1]]
            raise Mistake("setting", at, switch=switch, known=", ".join(some))
        switches[switch] = known[setting]
    return Rules(**switches)


def write_setting(value: object) -> str:
    return "null" if value is None else str(value).lower()


def _seed(header: Header) -> str:
    try:
        return to_seed(header.value()[0])
    except ArgumentError:
        raise Mistake("seed", header.spot, limit=MAX_SEED_LENGTH) from None


def _holder(header: Header, heading: Heading) -> int:
    """The player of a key such as ``hand Ana`` or ``mão da Ana``."""
    name = header.key.partition(" ")[2]
    if not is_player(name, heading.names):
        if not name:
            raise Mistake("whose_hand", header.spot, name=printable(heading.names[0][:40]))
        name = re.sub("(?i)^(?:d[aeo]|of) ", "", name)
    return heading.seat(name, header.spot)


def _hand(text: str, spot: Spot, speller: Speller) -> list[Seen]:
    cards = []
    for item in _ITEM.finditer(text[:200]):  # more than that is too many cards anyway
        at = evolve(spot, column=spot.column + item.start(), word=item[0])
        cards.append(speller.card(fold(item[0]), at))
    return cards


def _result(header: Header, heading: Heading, lang: str | None) -> Result:
    line, (_, spot) = evolve(header.line), header.value()
    name, is_quoted = line.take_text(",")
    said = fold(line.take_text()[0]) if line.take(",") else "columns"
    by = next((by for by, word in _ENDINGS.items() if said in (by, fold(word))), None)
    is_nobody = fold(name) in NOBODY and not is_quoted
    if by is None or (by == "columns" and is_nobody and not is_player(name, heading.names)):
        known = _ENDINGS.values() if lang == "pt" else _ENDINGS
        raise Mistake("result", spot, known=", ".join(known))
    return Result(None if is_nobody and by != "columns" else heading.seat(name, spot), by)


def _own_value(header: Header, names: tuple[str, ...]) -> str:
    """The text of a title or of an unknown key, unless the line is more likely a slip."""
    value, is_quoted = evolve(header.line).take_text()
    if not is_quoted and lacks_its_number(header.key, value, names):
        word = value if header.kind else f"{header.key}: {value}"
        raise Mistake("no_number", evolve(header.spot, word=word))
    if not (header.kind or header.is_quoted) and (known := near_key(header.key, names)):
        raise Mistake("near_key", header.spot, known=known)
    return value


def _add_meta(line: Line, meta: dict[str, Any]) -> None:
    spot = line.spot()
    more = line.take_object() if line.text.startswith("{", line.at) else None
    if more is None or not line.is_done():
        raise Mistake("meta", spot)
    for key in more:
        if key in meta:
            raise Mistake("repeated", evolve(spot, word=key))
    try:
        GameLog(seed="any", moves=(), meta=more)
    except ArgumentError as error:
        raise Mistake("json", spot, cause=error) from None
    meta |= more
