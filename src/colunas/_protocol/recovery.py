"""After a broken document, finding where the next log begins.

Nobody can know which strings and brackets are still open, so this goes by looks: an object that
begins with one of a log's keys, or at the start of a line, and that is not a part of a log.
"""

import heapq
import json
import re
from itertools import islice
from typing import Final

from colunas._protocol.syntax import is_cut_short

#: How much of a candidate is read, and so how much text must follow one.
PROBE: Final = 4096

# So that a large document full of look-alikes is still passed quickly.
_MOST_PROBES: Final = 1000

_LOG_KEY: Final = re.compile(
    r'\{\s{0,99}"(?:\$schema|format|version|rules|seed|first_player|start|moves|result|meta)"'
)
_LINE_START: Final = re.compile(
    r'\n\{(?!\s{0,99}"(?:player|action|chance|meta|type|card|cards|hand)")'
)
_NAMES_ITSELF: Final = re.compile(r'\{[^{}]{0,300}"colunas\.log"')
_PLAIN: Final = json.JSONDecoder()


def next_log(text: str) -> int:
    """Where the next log begins, after the first character; or the length of the text."""
    candidates = heapq.merge(
        (match.start() for match in _LOG_KEY.finditer(text, 1)),
        (match.start() + 1 for match in _LINE_START.finditer(text)),
    )
    for start in islice(candidates, _MOST_PROBES):
        if _begins_document(text, start):
            return start
    rest = next(candidates, None)
    named = None if rest is None else _NAMES_ITSELF.search(text, rest)
    return len(text) if named is None else named.start()


def _begins_document(text: str, start: int) -> bool:
    probe = text[start : start + PROBE]
    before = text[max(0, start - 99) : start].rstrip()[-1:]
    try:
        data, end = _PLAIN.raw_decode(probe)
    except (ValueError, RecursionError) as broken:
        if _NAMES_ITSELF.match(probe):
            return True
        if _is_only_too_long(probe, broken):
            return before != ":"
        return before not in {":", "[", ","}
    if before == ":":  # a log in another's meta, unless that other was cut just here
        return data.get("format") == "colunas.log" and probe[end:].lstrip()[:1] not in {"}", ","}
    return "format" in data or "moves" in data


def _is_only_too_long(probe: str, error: Exception) -> bool:
    cut = isinstance(error, json.JSONDecodeError) and is_cut_short(probe, error)
    return cut and len(probe) == PROBE
