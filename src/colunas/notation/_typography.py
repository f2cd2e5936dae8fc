"""Undoing what keyboards, phones and editors do to the text that a person types."""

import unicodedata
from typing import Final

DASHES: Final = "‐‑‒–—―−➖"
#: Marks that take no room. Joining files and copying from a chat leave them behind.
INVISIBLE: Final = "\ufeff\u200b\u200e\u200f\u2060"
#: White space within a line, as a regular expression.
BLANK: Final = rf"(?:[^\S\n]|[{INVISIBLE}])"

_WITHOUT_INVISIBLE: Final = str.maketrans("", "", INVISIBLE)
_SIGNS: Final = str.maketrans(
    "♡❤♤♢♧×✕✖❌➕❗❓→" + DASHES, "♥♥♠♦♣xxxx+!?>" + "-" * len(DASHES), INVISIBLE
)


def tidy(text: str) -> str:
    """Free text, such as a name, in NFC and with single plain spaces."""
    return unicodedata.normalize("NFC", " ".join(text.translate(_WITHOUT_INVISIBLE).split()))


def caseless(name: str) -> str:
    """The form in which names and keys are compared."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())


def fold(text: str) -> str:
    """A word of the notation in lower case, without accents, and with one form of each sign."""
    if text.isascii():
        return text.lower()
    # The selectors that make a suit an emoji are marks, as accents are.
    letters = unicodedata.normalize("NFKD", text.translate(_SIGNS).casefold())
    return "".join([char for char in letters if unicodedata.category(char)[0] != "M"])
