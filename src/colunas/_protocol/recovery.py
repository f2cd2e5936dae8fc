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
#: The braces that are worth parsing from.
_BRACE: Final = re.compile(
    r'\{(?!\}|\s*+"(?:player|action|chance|type)")'  # not the start of a move or an action, and
    r"(?:(?<=[\s\ufeff]\{)(?<!: \{)"  # perhaps first on its line,
    rf"|(?=\s*+(?:{_LOG_KEY}|.{{0,14}}+\Z)))"  # before a log's key, or too near the end to tell
)


def indentation(text: str) -> int:
    """How deep the last line of a text is indented."""
    line = text.rpartition("\n")[2].lstrip("\ufeff")
    return len(line) - len(line.lstrip())


@frozen
class Recovery:
    """The search for the log after one broken log."""

    cursor: Cursor
    #: The line on which the broken log begins.
    line: int
    #: The logs' own indentation.
    indent: int
    #: Whether the file holds arrays, so that a comma or a bracket may follow a log.
    has_arrays: bool

    def next_log(self, at: int, stop: int, broke_at: int) -> tuple[int, bool]:
        """The index of the next log before `stop` and True, or else how far there is none."""
        cursor = self.cursor
        meta_at = cursor.text.find('"meta"', at, broke_at)
        while (brace := _BRACE.search(cursor.text, at, stop + 256)) and brace.start() < stop:
            start = brace.start()
            if self._opens_a_line(start):
                return start, True
            # After a key in meta, a bracket opens that key's list. Elsewhere it opens an array.
            before = cursor.behind(start).rstrip()
            in_meta = start >= broke_at or 0 <= meta_at < start
            is_a_value = in_meta and before[:-1].rstrip(" ").endswith(":")
            in_array = self.has_arrays or (before.endswith("[") and not is_a_value)
            at, stands_alone = self._follow_logs(start, broke_at, in_array)
            if stands_alone:
                return start, True
        return max(at, stop), False

    def _opens_a_line(self, start: int) -> bool:
        _, newline, margin = self.cursor.behind(start).rpartition("\n")
        if not newline or margin.strip("\ufeff \t") or indentation(margin) > self.indent:
            return False
        data = self.cursor.value(start).data
        second_line = _SECOND_LINE.match(self.cursor.text, start)
        if second_line and len(second_line[1]) <= self.indent:
            return False  # where nothing is indented, every item of a list opens a line
        return not (isinstance(data, dict) and "action" in data)  # people type a move on each line

    def _follow_logs(self, at: int, broke_at: int, in_array: bool) -> tuple[int, bool]:
        """Return how far whole logs go from `at`, and whether they end a line or an array."""
        cursor, limit = self.cursor, at + MAX_DOCUMENT_BYTES
        while at < limit:
            start, (data, _, size, whole) = at, cursor.value(at)
            if not whole:  # a second broken log, if it begins past the fault in the first
                key = _LOG.match(cursor.text, start)
                return start + 1, key is not None and key.end() > broke_at
            end = start + size
            if isinstance(data, dict) and data.get("format") != "colunas.log":
                return end, False
            # On the cut line itself, the line's end settles it, and a pipe need give no more.
            rest = cursor.ahead(end, to_line_end=True).lstrip(" \t")
            if rest in ("\n", "]\n") and self._is_on_first_line(end):
                return end, in_array or rest == "\n"
            at, char = cursor.next_character(end)
            if in_array and char == ",":
                at, char = cursor.next_character(at + 1)
                if char == "{":
                    continue
                return at, start >= broke_at and not char
            if in_array and char == "]":
                end, (at, char) = at, cursor.next_character(at + 1)
            ends_line = cursor.text.find("\n", end, at) >= 0
            if ends_line or char != "{":
                closes_deeper = indentation(cursor.behind(end)) > self.indent
                is_inner = closes_deeper and cursor.text.find("\n", start, start + size) >= 0
                ends = char in ("", "[") or (ends_line and char not in ',]}"')
                return at, ends and not is_inner
        return at, True

    def _is_on_first_line(self, at: int) -> bool:
        cursor = self.cursor
        return cursor.line == self.line and cursor.text.rfind("\n", cursor.at, at) < 0
