"""Two speed tricks on JSON text. Each gives what the plain way gives, or else None."""

import json
from functools import lru_cache
from typing import Any, Final

from colunas._model.coerce import MAX_MOVES
from colunas._model.errors import ProtocolError
from colunas._model.log import GameLog, Move
from colunas._model.view import Update, View
from colunas._protocol.converter import Writer, Writers, reader
from colunas._protocol.json_text import parse

on_one_line: Final = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

_MARKS: Final = frozenset("<'>")


def log_as_written(text: str) -> GameLog | None:
    """Read a log that is as `dumps` wrote it, knowing each move by its text.

    Moves that were seen before are not even parsed, so such a log is read twice as fast.
    """
    if len(text) > MAX_MOVES:  # A shorter text is within the limits of size and of moves.
        return None
    head, _, rest = text.partition('"moves":[{"player":')
    moves, found, tail = rest.partition('],"result":')
    # Only a meta may hold other moves than the log's own, and an escape could spell its key.
    if not found or "meta" in head or "\\" in head or "meta" in moves:
        return None
    try:
        log: GameLog = reader(GameLog)(parse(f'{head}"moves":[],"result":{tail}'), None)
        # If each piece is one whole move, the text was split in the right places.
        object.__setattr__(log, "moves", tuple(map(_move, moves.split(',{"player":'))))
    except ProtocolError:
        return None
    return log


@lru_cache(maxsize=8192)
def _move(piece: str) -> Any:
    if len(piece) > 200:  # This keeps the cache to a few megabytes.
        raise ProtocolError("the move is too long to keep")
    return reader(Move)(parse('{"player":' + piece), None)


def text_for_viewer(value: object) -> str | None:
    """Write a view or an update, from the kept text of its columns, lanes and choices.

    The engine shares those between moves and viewers, so an update is written a quarter faster.
    `json` cannot splice in text, so each part goes through it as a string, ``<{'key':0}>``, and is
    unwrapped afterwards. That is safe since these values hold no free text but a cursor.
    """
    if not (type(value) is View or (type(value) is Update and _MARKS.isdisjoint(value.cursor))):
        return None
    text = on_one_line(_WITH_KEPT_TEXT.write(value))
    return text.replace('"<', "").replace('>"', "").replace("'", '"')


def _keeping_text(write: Writer) -> Writer:
    kept: dict[int, tuple[str, object]] = {}

    def write_once(value: object) -> str:
        # A hash would cost as much as writing. An entry holds its value, so no id is reused.
        entry = kept.get(id(value))
        if entry is None:
            if len(kept) >= 4096:
                kept.clear()
            text = on_one_line(write(value)).replace('"', "'")
            entry = kept[id(value)] = f"<{text}>", value
        return entry[0]

    return write_once


_WITH_KEPT_TEXT: Final = Writers(_keeping_text)
