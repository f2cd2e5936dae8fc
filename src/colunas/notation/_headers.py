"""Reading a game's title and headers."""

import re
from typing import Any, Final

from attrs import evolve, frozen

from colunas._display.voice import to_language
from colunas._model.coerce import MAX_MOVES, MAX_SEED_LENGTH
from colunas._model.errors import ArgumentError, brief, nearest, printable
from colunas._model.log import to_log_meta
from colunas._model.phases import Ending, Result
from colunas._model.rules import DEFAULT_RULES, SETTINGS, Rules
from colunas._model.state import to_seed
from colunas.notation._lines import TURN_NUMBER, Line, caseless, fold, lines
from colunas.notation._mistakes import Mistake, Spot
from colunas.notation._moves import CODE, Seen, Speller, form_of

DEFAULT_NAMES: Final = ("A", "B")
#: What stands for the winner of a game that has none, in folded form.
NOBODY: Final = ("none", "ninguem", "nenhum")
PASSES: Final = ("pass", "passes", "passed", "passo", "passa", "passou", "passei")

#: Each known key, with its Portuguese name.
KEYS: Final = {
    "players": "jogadores",
    "rules": "regras",
    "seed": "semente",
    "hand": "mão",
    "result": "resultado",
    "lang": "idioma",
    "meta": "meta",
}
_MEANT: Final = {fold(name): key for key in KEYS for name in (key, KEYS[key])}
_WINNER: Final = {"winner": "result", "vencedor": "result", "vencedora": "result"}
#: How the words begin that speak of each known key. A short one must be the whole word, in the
#: singular or the plural, since "handicap" and "metal" are harmless.
_STEMS: Final = {
    **{re.sub("(?<=r)es$|s$", "", name): key for name, key in (_MEANT | _WINNER).items()},
    **dict.fromkeys(["won", "venceu", "ganhou", "ganhador", "vitoria"], "result"),
    "language": "lang",
}
_DRAWN: Final = ("draw", "tie", "empate")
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
_BETWEEN_NAMES: Final = re.compile(r" (?:e|and|&|x|×|vs\.?|versus|contra) ", re.IGNORECASE)
_SWITCH: Final = re.compile("|".join([*SETTINGS, "own_turn"]).replace("_", "[-_ ]?"))
#: A move that names a card. Letters alone do not, since "Ah!" and "de/do" are words.
_A_MOVE: Final = re.compile(
    rf"""(?<![a-z0-9]) (?: {CODE}\ ?-*>\ ?[0-9] | (?![-a-z/!]{{1,12}}+(?![0-9♠♥♦♣]))
    (?: [-x]{CODE} | {CODE}[x/]{CODE} | {CODE}![a-z0-9]* ) (?![a-z0-9]) )""",
    re.VERBOSE,
)
_A_HAND: Final = re.compile(rf"(?<!\w)(?:(?:{CODE}|\?)(?:[ ,]+|$)){{3}}")
_QUOTED: Final = r'"(?:[^"\\\n]|\\.)*+"'
_OWN: Final = rf"(?!(?i:{'|'.join(_MEANT.keys() - {'meta'})}):|hand |[0-9]+[.)] )[^:\n]++:.++\n"
#: The lines above the first turn of a game that release 0.2.0 could have written. It put nearly any
#: text there without quotes, which must keep its meaning. It knew neither remarks nor three of the
#: switches, and it named the player of every turn.
_AS_WRITTEN: Final = re.compile(
    rf"""(?: (?:[^:\n]+|{_QUOTED})\n )? (?:players:\ .+\n)? (?:lang:\ ..\n)?
    (?: rules:\ (?!.*(?:starting_hand|turn_draws|hand_limit)) .+\n )?
    (?: seed:\ .+\n (?-x:{_OWN})*+ | (?-x:{_OWN})*+ (?:hand\ .+\n){{2}} )
    (?= (?: \n[0-9]+\.\ (?:{_QUOTED}|[^:\n]+): (?:{_QUOTED}|[^"\#?\n]++)*+ )++
    (?:\nresult:\ .+)? (?:\n++\#.*+)*+ \s*+\Z )""",
    re.VERBOSE,
)


def known_key(key: str, is_written: bool = False) -> str | None:
    """The English key that an unquoted key means. A hand's key goes on with a name."""
    if _MEANT.get(fold(key.partition(" ")[0])) == "hand":
        return "hand"
    return _MEANT.get(fold(key)) or (None if is_written else _WINNER.get(fold(key)))


def as_words(text: str) -> str:
    """The folded words of a text, each between two spaces."""
    return " ".join(["", *re.findall(r"[^-_:.,;()\[\]\s]+", fold(text)), ""])


def spoken_of(key: str, value: str, names: list[str], is_first: bool = False) -> str | None:
    """The known key, ``"turn"`` or ``"json"`` that a line speaks of. `names` are `as_words`."""
    text, words = fold(f"{key} {value}"), as_words(key)
    if _A_MOVE.search(text) or all(_are_moves(value)) or fold(value).rstrip(".") in PASSES:
        return "turn"
    if re.search(r'\{ ?["“]', text):
        return "json"
    if _SWITCH.search(text):
        return "rules"
    for stem, known in _STEMS.items():
        if re.search(f" {stem}" if stem[4:] else f" {stem}s? ", words):
            return known
    if _A_HAND.search(text):
        return "hand"
    # No turn comes before the first line, where "Game 2: the final" is a title.
    is_numbered = not is_first and re.search(" (?:t|turno?)?[0-9]{1,3}[oa]? ", words)
    return "turn" if is_numbered or any(name in words for name in names if name[2:]) else None


def _are_moves(value: str) -> list[bool]:
    """For each word of a text, whether it is a move or chance. An empty text is one empty word."""
    words = {*re.findall(r"[^ (),;]+", fold(value).partition("{")[0])} or {""}
    return [bool(form_of(word) or re.fullmatch(rf"d[1-6]|\+\?|\+{CODE}", word)) for word in words]


@frozen
class Header:
    """A line that is not a turn. Its `line` has been read up to the value."""

    key: Spot
    #: The known key that it has, ``"title"``, ``"stray"``, or None for a key of the writer's own.
    kind: str | None
    line: Line
    #: Whether it stands in lines that are laid out as `dumps` writes them.
    is_written: bool
    is_first: bool

    @property
    def value(self) -> Spot:
        return evolve(self.line).take_text()


def sort_lines(text: str, first: int) -> tuple[list[Header], list[Line]]:
    """The headers and the turns of a game whose text begins with its first line."""
    headers: list[Header] = []
    turns: list[Line] = []
    head = _AS_WRITTEN.match(text.removeprefix("\ufeff"))  # an appended file keeps its BOM
    end_of_head = first + (head[0].count("\n") if head else 0)
    for line in lines(text, first):
        is_written = line.number < end_of_head
        if is_written or not _is_turn(line, bool(turns)):
            headers.append(_read_header(line, not (headers or turns), is_written))
        elif len(turns) > MAX_MOVES:  # each turn but the last takes a move to end
            raise Mistake("too_large", line.spot())
        else:
            turns.append(line)
    return headers, turns


def _is_turn(line: Line, follows_one: bool) -> bool:
    """A title may begin with "1 -" too, but the first turn has a colon after its player."""
    if not (head := TURN_NUMBER.match(line.text, line.at)):
        return False
    return bool(head["stop"] or follows_one or (head["number"] == "1" and ":" in line.text))


def _read_header(line: Line, is_first: bool, is_written: bool) -> Header:
    start, spot = evolve(line), line.spot()
    if (first := _FIRST_WORD.match(line.text, line.at)) and known_key(first[0]) == "hand":
        line.move_to(first.end())
        # The name is read apart from the key, because it may be quoted.
        key = evolve(spot, word=f"{first[0]} {line.take_text(':').word}")
    else:
        key = line.take_text(":")
    # The colon of "Friday 20:30" does not make a title a header.
    is_time = is_first and re.fullmatch(r"\d:\d", line.text[line.at - 1 : line.at + 2])
    if line.take(":") and (key.word or key.is_quoted):
        kind = None if key.is_quoted else known_key(key.word, is_written)
        if kind or not is_time:
            return Header(key, kind, line, is_written, is_first)
    kind = "title" if is_first else "stray"
    return Header(evolve(spot, word="title"), kind, start, is_written, is_first)


def has_portuguese_keys(headers: list[Header]) -> bool:
    keys = [fold(it.key.word.partition(" ")[0]) for it in headers if it.kind in KEYS]
    return any(key not in (*KEYS, "winner") for key in keys)


def read_language(headers: list[Header], argument: str | None) -> str | None:
    said = next((header.value for header in headers if header.kind == "lang"), None)
    if said is None or not said.word:
        return argument
    try:
        lang = to_language(_LANGUAGES.get(fold(said.word), fold(said.word)))
    except ArgumentError:
        raise Mistake("language", said) from None
    if argument not in (None, lang):
        raise Mistake("two_languages", said, header=lang, argument=argument)
    return lang


class Heading:
    """All that the headers say, besides the language."""

    def __init__(
        self, headers: list[Header], speller: Speller, text: str, lang: str | None
    ) -> None:
        """`text` is the whole game, and `lang` is the language of the errors."""
        players = next((header for header in headers if header.kind == "players"), None)
        self.names = _names(players, text) if players else DEFAULT_NAMES
        self._seats = {caseless(name): seat for seat, name in enumerate(self.names)}
        self._as_words, self._lang = [*map(as_words, self.names)], lang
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
                raise Mistake("repeated", header.key)
            given.add(what)

    def _take(self, header: Header, speller: Speller) -> object:
        """Take in a header. Return what it gives, since nothing may be given twice."""
        spot = header.key
        match header.kind:
            case "players":
                self.meta["players"] = [*self.names]
                return "own", "players"
            case "rules":
                self.rules = _rules(header.value)
            case "seed":
                try:
                    self.seed = to_seed(header.value.word)
                except ArgumentError:
                    raise Mistake("seed", spot, limit=MAX_SEED_LENGTH) from None
            case "hand":
                player = self._holder(spot)
                self.hands[player] = speller.hand(header.value), spot
                return player
            case "result" if not header.line.is_done():
                self.result, self.result_spot = self._result(header), spot
            case "meta":
                self._add_meta(header.line)
            case "stray":
                self._check_own("", header)
                raise Mistake("stray_line", spot)
            case "title" | None:
                self._check_own("" if header.kind or header.key.is_quoted else spot.word, header)
                self.meta[spot.word] = header.value.word
                return "own", caseless(spot.word)
        return header.kind

    def _check_own(self, key: str, header: Header) -> None:
        """Refuse text of the writer's own that speaks of the game, and so would vanish from it."""
        value = header.value
        # Even release 0.2.0 quoted these, so they were typed.
        is_turn = (any if key and caseless(key) in self._seats else all)(_are_moves(value.word))
        is_slip = is_turn or fold(key).removesuffix("s") in ("rule", "result")
        if value.is_quoted or (header.is_written and not is_slip):
            return
        if subject := spoken_of(key, value.word, self._as_words, header.is_first):
            raise self._advice(subject, header.key if key else value)

    def _advice(self, subject: str, spot: Spot) -> Mistake:
        key = KEYS.get(subject, "") if self._lang == "pt" else subject
        name = printable(self.names[0][:40])
        form = {"turn": f"1. {name}", "hand": f"{key} {name}"}.get(subject, key)
        return Mistake(
            "stray_json" if subject == "json" else "of_the_game", spot, form=f"{form}: …"
        )

    def _seat(self, name: str) -> int | None:
        """A name may lack its accents and its full stop, unless only those tell the two apart."""
        if (seat := self._seats.get(caseless(name))) is not None:
            return seat
        words = as_words(name)
        return self._as_words.index(words) if self._as_words.count(words) == 1 else None

    def seat(self, name: Spot) -> int:
        if (seat := self._seat(name.word)) is None:
            first, second = map(brief, self.names)
            raise Mistake("player", name, first=first, second=second)
        return seat

    def _holder(self, key: Spot) -> int:
        """The player of a key such as ``hand Ana`` or ``mão da Ana``."""
        name = key.word.partition(" ")[2]
        if self._seat(name) is None:
            if not name or _SWITCH.search(fold(key.word)):
                raise self._advice("rules" if name else "hand", key)
            name = re.sub("(?i)^(?:d[aeo]|of) ", "", name)
        return self.seat(evolve(key, word=name))

    def _result(self, header: Header) -> Result:
        line = evolve(header.line)
        name = line.take_text(",")
        word, is_name = fold(name.word), name.is_quoted or caseless(name.word) in self._seats
        is_drawn = not is_name and word.rstrip(".") in _DRAWN
        said = "agreement" if is_drawn else "columns"
        said = fold(line.take_text().word).rstrip(".") if line.take(",") else said
        by = next((by for by, its in _ENDINGS.items() if said in (by, fold(its))), None)
        is_nobody = is_drawn or (word in NOBODY and not name.is_quoted)
        if by is None or (by == "columns" and is_nobody and not is_name):
            known = _ENDINGS.values() if self._lang == "pt" else _ENDINGS
            raise Mistake("result", header.value, known=", ".join(known))
        return Result(None if is_nobody and by != "columns" else self.seat(name), by)

    def _add_meta(self, line: Line) -> None:
        spot = line.spot()
        more = line.take_object(to_log_meta) if line.text.startswith("{", line.at) else None
        if more is None or not line.is_done():
            raise Mistake("json", spot, cause="meta: {…}")
        if repeated := more.keys() & self.meta:
            raise Mistake("repeated", evolve(spot, word=min(repeated)))
        self.meta |= more


def _names(header: Header, text: str) -> tuple[str, ...]:
    line = header.line
    given = [line.take_text(",")]
    if line.take(","):
        given.append(line.take_text(","))
    names = [name.word for name in given] if given[1:] else _BETWEEN_NAMES.split(given[0].word)
    # A full stop ends the line, unless a turn shows that it belongs to the name, as in "Ana C.".
    if not (header.is_written or given[-1].is_quoted or f"{names[-1]}:" in text):
        names[-1] = names[-1].removesuffix(".")
    if not (
        all(it.word or it.is_quoted for it in given)
        and line.is_done()
        and len(names) == len({*map(caseless, names)}) == 2
    ):
        raise Mistake("players", given[0])
    return (*names,)


def _rules(value: Spot) -> Rules:
    switches: dict[str, Any] = {}
    text = _SWITCH.sub(lambda it: re.sub("[- ]", "_", it[0]), fold(value.word))
    for item in re.finditer(
        r"(?<![^ ,;])(?!(?:e|and) )[^ ,;]+", re.sub(" ?= ?", "=", text.rstrip("."))
    ):
        spot = evolve(value, word=item[0])
        switch, equals, setting = item[0].partition("=")
        if switch not in SETTINGS:
            raise Mistake("rule", spot, known=", ".join(nearest(switch, SETTINGS) or SETTINGS))
        if switch in switches:
            raise Mistake("repeated", spot)
        known = {write_setting(value): value for value in SETTINGS[switch]}
        setting = {"none": "null"}.get(setting, setting) if equals else "true"
        if setting not in known:
            some = [*known] if len(known) < 6 else [*[*known][:3], "…", [*known][-1]]
            raise Mistake("rule", spot, known=f"{switch}={', '.join(some)}")
        switches[switch] = known[setting]
    return Rules(**switches)


def write_setting(value: object) -> str:
    return "null" if value is None else str(value).lower()
