"""Splitting a stream of text into its games, at the lines that hold only dashes."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from colunas._model.coerce import MAX_DOCUMENT_BYTES
from colunas.notation._typography import BLANK, DASHES

#: Phones turn two hyphens into a long dash, so one long dash is enough.
SEPARATOR: Final = re.compile(
    rf"^{BLANK}*+(?:-*+[{DASHES}][-{DASHES}]*+|-{{3,}}+)(?:{BLANK}++#.*+|{BLANK}*+)$", re.MULTILINE
)


class _Buffer:
    """Text that stops growing once it is past the limit for one game."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._size = 0

    def add(self, piece: str) -> None:
        if self._size <= MAX_DOCUMENT_BYTES:
            self._pieces.append(piece)
            self._size += len(piece)

    def take(self) -> str:
        text, self._pieces, self._size = "".join(self._pieces), [], 0
        return text


def sections(chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The number of each section's first line, and its text. Lines must end in line feeds."""
    section, first, line = _Buffer(), 1, 1
    for block in _whole_lines(chunks):
        for index, part in enumerate(SEPARATOR.split(block)):
            if index:
                yield first, section.take()
                first = line
            section.add(part)
            line += part.count("\n")
    yield first, section.take()


def _whole_lines(chunks: Iterable[str]) -> Iterator[str]:
    begun = _Buffer()
    for chunk in chunks:
        whole, newline, rest = chunk.rpartition("\n")
        if newline:
            yield begun.take() + whole + newline
        begun.add(rest)
    yield begun.take()
