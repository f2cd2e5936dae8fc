"""Text for consoles: how wide it is, and what to print where Unicode will not go."""

import sys
import unicodedata
from typing import Final

_LOOKALIKES: Final = dict(zip("♠♥♦♣▲▼·─│┌┬┐├┼┤└┴┘", "SHDC^v|-|+++++++++", strict=True))


def width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def to_ascii(text: str) -> str:
    """Replace each character with one ASCII character, so that a layout stays as it is."""
    return "".join(char if char.isascii() else _stand_in(char) for char in text)


def _stand_in(char: str) -> str:
    base = unicodedata.normalize("NFD", char)[0]
    return base if base.isalpha() and base.isascii() else _LOOKALIKES.get(char, "?")


def for_stdout(text: str) -> str:
    """The text itself if standard output can encode it, or else its ASCII form."""
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except (UnicodeError, LookupError):
        return to_ascii(text)
    return text
