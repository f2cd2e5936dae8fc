"""A speed trick: reading a log that is as `dumps` wrote it, knowing each move by its text."""

from functools import lru_cache
from typing import Any

from colunas._model.coerce import MAX_MOVES
from colunas._model.errors import ProtocolError
from colunas._model.log import GameLog, Move
from colunas._protocol.converter import reader
from colunas._protocol.json_text import parse


def log_as_written(text: str) -> GameLog | None:
    """The log that the plain way would give, or else None.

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
