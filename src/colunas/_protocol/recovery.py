"""After a broken log, finding where the next one begins.

Reading goes on at the next line that opens an object at the logs' own indentation, or at whole logs
that run on to the end of their line or array. A log in another's ``meta`` does neither, because
the rest of that other log follows it.
"""

import re
from typing import Final

from attrs import frozen

from colunas._model.coerce import MAX_DOCUMENT_BYTES
from colunas._protocol.cursor import Cursor, is_log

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
    #: Whether the broken log is in an array, so that a comma or a bracket may follow a log.
    in_array: bool

    def next_log(self, at: int, stop: int, broke_at: int) -> tuple[int, bool]:
        """The index of the next log before `stop` and True, or else how far there is none."""
        while (brace := _BRACE.search(self.cursor.text, at, stop + 256)) and brace.start() < stop:
            if self._opens_a_line(brace.start()):
                return brace.start(), True
            at, stands_alone = self._follow_logs(brace.start(), broke_at)
            if stands_alone:
                return brace.start(), True
        return max(at, stop), False

    def _opens_a_line(self, start: int) -> bool:
        _, newline, margin = self.cursor.behind(start).rpartition("\n")
        if not newline or margin.strip("\ufeff \t") or indentation(margin) > self.indent:
            return False
        data = self.cursor.value(start).data
        second_line = _SECOND_LINE.match(self.cursor.text, start)
        if second_line and len(second_line[1]) <= self.indent:
            return False  # Where nothing is indented, every item of a list opens a line.
        return not (isinstance(data, dict) and "action" in data)  # People type a move on each line.

    def _follow_logs(self, at: int, broke_at: int) -> tuple[int, bool]:
        """Where to search next, and whether logs run from `at` to the end of a line or array."""
        cursor, limit, last_comma = self.cursor, at + MAX_DOCUMENT_BYTES, 0
        is_listed = self.in_array or cursor.behind(at).rstrip().endswith("[")
        while at < limit:
            start, (data, _, size, whole) = at, cursor.value(at)
            if not whole:  # It is a second broken log if it begins past the fault in the first.
                key = _LOG.match(cursor.text, start)
                return start + 1, key is not None and key.end() > broke_at
            if not is_log(data):
                return start + size, False
            # Nothing after the cut line can change the verdict, so a pipe need give no more.
            is_cut_line = cursor.line == self.line and cursor.text.rfind("\n", cursor.at, at) < 0
            is_one_line = cursor.text.find("\n", start, end := start + size) < 0
            at, char = cursor.next_character(end, or_line_end=is_cut_line and is_one_line)
            if is_listed and char == ",":
                last_comma, (at, char) = at, cursor.next_character(at + 1)
                if char == "{":
                    continue
                return at, self.in_array and start >= broke_at and not char
            if is_listed and char == "]":
                last_comma, end = 0, at
                at, char = cursor.next_character(at + 1, or_line_end=is_cut_line and is_one_line)
            ends_line = char == "\n" or cursor.text.find("\n", end, at) >= 0
            if ends_line or char != "{":
                if last_comma and not self.in_array:  # No bracket closed this list: it was cut.
                    return last_comma, False
                is_inner = not is_one_line and indentation(cursor.behind(end)) > self.indent
                return at, not is_inner and (
                    char in ("", "[") or (ends_line and char not in ',]}"')
                )
        return at, True
