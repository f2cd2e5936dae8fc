"""After a broken log, finding where the next one begins.

Reading goes on at the next line that opens an object at the logs' own indentation, or at whole logs
that run on to the end of their line or array. A log in another's ``meta`` does neither, because
the rest of that other log follows it.
"""

import re
from typing import Final

from attrs import frozen

from colunas._model.limits import MAX_DOCUMENT_BYTES
from colunas._protocol.cursor import Cursor

_LOG_KEY: Final = r'"(?:\$schema|format|version|rules|seed|first_player|start|moves|result|meta)"'
_LOG: Final = re.compile(rf"\{{\s*{_LOG_KEY}")
_SECOND_LINE: Final = re.compile(r"\{(?:\n|\Z)([ \t]*)")
# The braces worth a look: before a log's key, too near the end to tell, or perhaps first on a line.
_BRACE: Final = re.compile(
    rf"\{{(?:(?=\s*+(?:{_LOG_KEY}|.{{0,14}}\Z))"
    r'|(?<=[\s\ufeff]\{)(?<!: \{)(?!\s*+"(?:player|action|chance)"))'
)


def indentation(behind: str) -> int:
    """How deep the last line of a text is indented."""
    line = behind.rpartition("\n")[2].lstrip("\ufeff")
    return len(line) - len(line.lstrip())


def _opens_array(behind: str) -> bool:
    """Whether a text ends in a bracket that is not the value of a key."""
    before = behind.rstrip()
    return before.endswith("[") and not before[:-1].rstrip().endswith(":")


@frozen
class Recovery:
    """The search for the log after one broken log."""

    cursor: Cursor
    #: The line on which the broken log begins, and the logs' own indentation.
    line: int
    indent: int
    in_array: bool

    def next_log(self, at: int, stop: int, broke_at: int) -> tuple[int, bool]:
        """The index of the next log before `stop` and True, or else how far there is none."""
        cursor = self.cursor
        while (brace := _BRACE.search(cursor.text, at, stop + 256)) and brace.start() < stop:
            start = brace.start()
            if self._opens_a_line(start):
                return start, True
            in_array = self.in_array or _opens_array(cursor.behind(start))
            at, stands_alone = self._run(start, broke_at, in_array)
            if stands_alone:
                return start, True
        return max(at, stop), False

    def _opens_a_line(self, start: int) -> bool:
        _, newline, margin = self.cursor.behind(start).rpartition("\n")
        if not newline or margin.strip("\ufeff \t") or indentation(margin) > self.indent:
            return False
        data = self.cursor.value(start).data
        # Where nothing is indented, every item of a list opens a line.
        flush = _SECOND_LINE.match(self.cursor.text, start)
        if flush and len(flush[1]) <= self.indent:
            return False
        return not (isinstance(data, dict) and "action" in data)  # people type a move on each line

    def _run(self, at: int, broke_at: int, in_array: bool) -> tuple[int, bool]:
        """Follow logs from `at`. Return how far they go, and whether they end as a file's do."""
        cursor, limit = self.cursor, at + MAX_DOCUMENT_BYTES
        on_first_line = cursor.line == self.line and cursor.text.find("\n", cursor.at, at) < 0
        while at < limit:
            start, (data, _, size, whole) = at, cursor.value(at)
            if not whole:  # it is a second broken log, unless it is where the first one broke
                key = _LOG.match(cursor.text, at)
                return at + 1, key is not None and key.end() > broke_at
            at += size
            if isinstance(data, dict) and data.get("format") != "colunas.log":
                return at, False
            one_line = cursor.text.find("\n", start, at) < 0
            on_first_line &= one_line
            if on_first_line and cursor.ahead(at, to_line_end=True).strip(" \t]") == "\n":
                return at, in_array or "]" not in cursor.ahead(at, to_line_end=True)
            end = at
            at, char = cursor.next_character(at)
            if in_array and char == "]":
                end = at
                at, char = cursor.next_character(at + 1)
            elif in_array and char == ",":
                at, char = cursor.next_character(at + 1)
                if char != "{":
                    return at, start >= broke_at and not char
                continue
            new_line = cursor.text.find("\n", end, at) >= 0
            if char != "{" or new_line:
                is_inner = not one_line and indentation(cursor.behind(end)) > self.indent
                ends = char in ("", "[") or (new_line and char not in ',]}"')
                return at, ends and not is_inner
        return at, True
