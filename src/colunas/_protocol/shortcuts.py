"""A speed trick: logs repeat a few thousand moves, so each is known by its text, and the reverse.

Both functions give what the plain way gives, or else None.
"""

import json
from functools import lru_cache
from typing import Any, Final

from attrs import evolve

from colunas._model.coerce import MAX_MOVES
from colunas._model.errors import ProtocolError
from colunas._model.log import GameLog, Move
from colunas._protocol.converter import reader, write
from colunas._protocol.json_text import parse

on_one_line: Final = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def log_as_written(text: str) -> GameLog | None:
    """Read a log that is as `dumps` wrote it, twice as fast."""
    if len(text) > MAX_MOVES:  # A shorter text is within the limits of size and of moves.
        return None
    head, _, rest = text.partition('"moves":[{"player":')
    moves, found, tail = rest.partition('],"result":')
    # Only a meta may hold other moves than the log's own, and an escape could spell its key.
    if not found or "meta" in head or "\\" in head or "meta" in moves:
        return None
    try:
        log: GameLog = reader(GameLog)(parse(f'{head}"moves":[],"result":{tail}'))
        # If each piece is one whole move, the text was split in the right places.
        object.__setattr__(log, "moves", tuple(map(_move, moves.split(',{"player":'))))
    except ProtocolError:
        return None
    return log


@lru_cache(maxsize=8192)
def _move(piece: str) -> Any:
    if len(piece) > 200:  # This keeps the cache to a few megabytes.
        raise ProtocolError("the move is too long to keep")
    return reader(Move)(parse('{"player":' + piece))


def text_of_log(log: GameLog) -> str | None:
    """Write a log on one line, twice as fast."""
    # Equal metas may differ in their text, as 1 and 1.0 do.
    if len(log.moves) > MAX_MOVES or [move for move in log.moves if move.meta is not None]:
        return None
    try:
        moves = ",".join(map(_text_of_move, log.moves))
    except ProtocolError:
        return None
    # Only the log's meta can hold this text too, and that comes later.
    frame = on_one_line(write(evolve(log, moves=())))
    return frame.replace('"moves":[]', f'"moves":[{moves}]', 1)


@lru_cache(maxsize=8192)
def _text_of_move(move: Move) -> str:
    return on_one_line(write(move))
