"""Undoing what keyboards, phones and editors do to the text that a person types."""

import re
import unicodedata
from typing import Final, Literal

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
