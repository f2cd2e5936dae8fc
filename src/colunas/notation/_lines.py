"""The pieces of a line, read and written, and what keyboards and phones do to them."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, Final, Literal

from attrs import define

from colunas._model.coerce import MAX_DEPTH
from colunas._model.errors import ProtocolError
from colunas._protocol.syntax import parse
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

_BLANKS: Final = re.compile(f"{BLANK}*+")
_COMMENT: Final = rf"(?<={BLANK})#"
_END: Final = re.compile(rf"{_COMMENT}|\Z")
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

    def spot(self, word: str = "", turn: int | None = None) -> Spot:
        return Spot(self.number, self.at + 1, word, turn)

    def is_done(self) -> bool:
        return _END.match(self.text, self.at) is not None

    def move_to(self, index: int) -> None:
        blanks = _BLANKS.match(self.text, index)
        assert blanks is not None
        self.at = blanks.end()

    def take(self, sign: str) -> bool:
        if found := self.text.startswith(sign, self.at):
            self.move_to(self.at + len(sign))
        return found

    def take_text(self, stops: str = "") -> tuple[str, bool]:
        """Read up to one of `stops` or the end. Give the text, and whether it was quoted."""
        start, spot = self.at, self.spot()
        if quoted := _STRING.match(self.text, start):
            self.move_to(quoted.end())
            if self.is_done() or self.text[self.at] in stops:
                return _parsed(_straightened(quoted), spot), True
        end = re.compile("|".join([*map(re.escape, stops), _END.pattern])).search(self.text, start)
        assert end is not None
        self.at = end.start()
        return tidy(self.text[start : self.at]), False

    def take_object(self) -> dict[str, Any]:
        """Read the JSON object that begins here."""
        spot, depth, end = self.spot(), 0, len(self.text)
        for piece in _IN_OBJECT.finditer(self.text, self.at):
            depth += (piece[0] == "{") - (piece[0] == "}")
            if not depth or depth > MAX_DEPTH:
                end = piece.end()
                break
        source = self.text[self.at : end]
        data: dict[str, Any] = _parsed(_IN_OBJECT.sub(_straightened, source), spot)
        self.move_to(end)
        return data


def lines(text: str, first: int) -> Iterator[Line]:
    """The lines that are neither blank nor a comment. `first` is the number of the first of all."""
    number, counted = first, 0
    for found in CONTENT.finditer(text):
        start, end = found.start(), text.find("\n", found.end())
        number, counted = number + text.count("\n", counted, start), start
        yield Line(number, text[start : None if end < 0 else end], found.end() - start)


def _straightened(piece: re.Match[str]) -> str:
    return piece[0] if piece[2] is None else f'"{piece[2]}"'


def _parsed(source: str, spot: Spot) -> Any:
    try:
        return parse(source)
    except ProtocolError as error:
        raise Mistake("json", spot, cause=error.message) from None


def write_json(value: object, ascii: bool) -> str:
    """JSON on one line, in which nothing is invisible or could command a terminal."""
    text = json.dumps(value, ensure_ascii=ascii)
    if text.isprintable():
        return text
    return "".join([char if char.isprintable() else json.dumps(char)[1:-1] for char in text])


def write_text(text: str, ascii: bool, *, stops: str = "", quote: bool = False) -> str:
    """Free text as it is, or as a JSON string if `Line.take_text` would not give it back."""
    is_plain = text == tidy(text) and text.isprintable() and (text.isascii() or not ascii)
    is_cut = " #" in f" {text}" or any(stop in text for stop in stops)
    if is_plain and not (quote or is_cut or text[:1] in _QUOTES):
        return text
    return write_json(text, ascii)
