"""The pieces of a line, read and written, and what keyboards and phones do to them."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any, Final, Literal

from attrs import define, evolve

from colunas._model.coerce import MAX_DEPTH
from colunas._model.errors import ArgumentError, ProtocolError
from colunas._protocol.json_text import parse
from colunas.notation._mistakes import Mistake, Spot

DASHES: Final = "‐‑‒–—―−➖"
#: Marks that take no room. Joining files and copying from a chat leave them behind.
INVISIBLE: Final = "\ufeff\u200b\u200e\u200f\u2060"
#: White space within a line, as a regular expression.
BLANK: Final = rf"(?:[^\S\n]|[{INVISIBLE}])"

# Normalising a run of accents takes quadratic time, so long text is taken in pieces. A piece ends
# before an ASCII character wherever it can, because a cut there changes nothing.
_PIECE: Final = re.compile(r".{1,300}[^\0-\x7f]{0,300}", re.DOTALL)
_WITHOUT_INVISIBLE: Final = str.maketrans("", "", INVISIBLE)
_SIGNS: Final = str.maketrans(
    "♡❤♤♢♧×✕✖❌➕❗❓→" + DASHES, "♥♥♠♦♣xxxx+!?>" + "-" * len(DASHES), INVISIBLE
)


def _normal(form: Literal["NFC", "NFD", "NFKD"], text: str) -> str:
    if text.isascii():
        return text
    return "".join([unicodedata.normalize(form, piece) for piece in _PIECE.findall(text)])


def tidy(text: str) -> str:
    """Free text, such as a name, in NFC and with single plain spaces."""
    return _normal("NFC", " ".join(text.translate(_WITHOUT_INVISIBLE).split()))


def caseless(name: str) -> str:
    """The form in which names and keys are compared."""
    return _normal("NFC", _normal("NFD", name).casefold())


def fold(text: str) -> str:
    """A word of the notation in lower case, without accents, and with one form of each sign."""
    if text.isascii():
        return text.lower()
    # The selectors that make a suit an emoji are marks, as accents are.
    letters = _normal("NFKD", text.translate(_SIGNS).casefold())
    return "".join([char for char in letters if unicodedata.category(char)[0] != "M"])


#: The first character of a line that is neither blank nor a comment.
CONTENT: Final = re.compile(rf"^{BLANK}*+(?=[^#\n])", re.MULTILINE)
#: The number that begins a turn's line, as in "3.", "3)", "3 -", "3:" or "Turno 3". A date such as
#: 25.12.2026 is not one, and neither is a time.
TURN_NUMBER: Final = re.compile(
    rf"""(?P<word>turno?{BLANK}*+)? (?P<number>[0-9]{{1,9}}+) {BLANK}*+
    (?: (?P<stop>[.)])(?![0-9]++\.) | [-:{DASHES}](?![0-9]) | (?(word)|(?!)) )""",
    re.IGNORECASE | re.VERBOSE,
)

_BLANKS: Final = re.compile(f"{BLANK}*+")
#: Where the text of a turn ends, and that of a title or a header, in which "#3" is no comment.
_TURN_END: Final = rf"(?<={BLANK})#|\Z"
_HEADER_END: Final = rf"(?<={BLANK})#(?![0-9])|\Z"
_QUOTES: Final = '"“”„'
# Phones curl the quotes around a string. Between straight ones, curly ones are text.
_STRING: Final = re.compile(r'"((?:[^"\\]++|\\.)*+)"|[“”„]((?:[^"“”\\]++|\\.)*+)["“”]')
_IN_OBJECT: Final = re.compile(rf'{_STRING.pattern}|[{{}}]|["“”„].*')


@define
class Line:
    """One line of a game, and how far it has been read. Blanks are skipped after each piece."""

    number: int
    text: str
    at: int
    turn: int | None = None

    def spot(self, word: str = "") -> Spot:
        return Spot(word, self.number, self.at + 1, self.turn)

    def is_done(self) -> bool:
        return self._end().match(self.text, self.at) is not None

    def _end(self, stops: str = "") -> re.Pattern[str]:
        return re.compile("|".join([*stops, _TURN_END if self.turn else _HEADER_END]))

    def move_to(self, index: int) -> None:
        blanks = _BLANKS.match(self.text, index)
        self.at = blanks.end() if blanks else index

    def take(self, sign: str) -> bool:
        if found := self.text.startswith(sign, self.at):
            self.move_to(self.at + len(sign))
        return found

    def take_match(self, pattern: re.Pattern[str]) -> tuple[re.Match[str], Spot]:
        """Read a piece that is known to begin here."""
        found = pattern.match(self.text, self.at)
        assert found is not None
        spot = self.spot(found[0])
        self.move_to(found.end())
        return found, spot

    def take_text(self, stops: str = "") -> Spot:
        """Read up to one of `stops` or the end."""
        start, spot = self.at, self.spot()
        if quoted := _STRING.match(self.text, start):
            self.move_to(quoted.end())
            if self.is_done() or self.text[self.at] in stops:
                return evolve(spot, word=_parsed(_straightened(quoted), spot), is_quoted=True)
        end = self._end(stops).search(self.text, start)
        assert end is not None
        self.at = end.start()
        return evolve(spot, word=tidy(self.text[start : self.at]))

    def take_object(self, check: Callable[[Any], object]) -> dict[str, Any]:
        """Read the JSON object that begins here. `check` raises if a log cannot hold it."""
        spot, depth, end = self.spot(), 0, len(self.text)
        for piece in _IN_OBJECT.finditer(self.text, self.at):
            depth += (piece[0] == "{") - (piece[0] == "}")
            if not depth or depth > MAX_DEPTH:
                end = piece.end()
                break
        source = _IN_OBJECT.sub(_straightened, self.text[self.at : end])
        self.move_to(end)
        return dict(_parsed(source, spot, check))


def lines(text: str, first: int) -> Iterator[Line]:
    """The lines that are neither blank nor a comment. `first` is the number of the first of all."""
    number, counted = first, 0
    for found in CONTENT.finditer(text):
        start, end = found.start(), text.find("\n", found.end())
        number, counted = number + text.count("\n", counted, start), start
        yield Line(number, text[start : None if end < 0 else end], found.end() - start)


def _straightened(piece: re.Match[str]) -> str:
    return piece[0] if piece[2] is None else f'"{piece[2]}"'


def _parsed(source: str, spot: Spot, check: Callable[[Any], object] = str) -> Any:
    try:
        check(value := parse(source))
    except (ArgumentError, ProtocolError) as error:
        raise Mistake("json", spot, cause=getattr(error, "message", error)) from None
    return value


def write_json(value: object, ascii: bool) -> str:
    """JSON on one line, in which nothing is invisible or could command a terminal."""
    text = json.dumps(value, ensure_ascii=ascii)
    if text.isprintable():
        return text
    return "".join([char if char.isprintable() else json.dumps(char)[1:-1] for char in text])


def is_plain(text: str, ascii: bool) -> bool:
    return text == tidy(text) and text.isprintable() and (text.isascii() or not ascii)


def write_text(text: str, ascii: bool, *, stops: str = "", quote: bool = False) -> str:
    """Free text as it is, or as a JSON string if `Line.take_text` would not give it back."""
    is_cut = " #" in f" {text}" or any(stop in text for stop in stops)
    if is_plain(text, ascii) and not (quote or is_cut or text[:1] in _QUOTES):
        return text
    return write_json(text, ascii)
