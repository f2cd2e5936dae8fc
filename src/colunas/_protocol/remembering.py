"""A speed trick of the reader: a small value is built once for each way of writing it.

Logs repeat a few thousand moves, and the states of a game repeat their rules and most of their
columns. Finding one again is about five times as fast as reading it.
"""

import marshal
from functools import lru_cache
from typing import Any, Final

from colunas._protocol.scalars import Hook

#: With this many bytes at most for each, all that is remembered takes a few megabytes.
_LONGEST: Final = 400


def remembering(hook: Hook) -> Hook:
    """Wrap the hook of a class that can hold no seed."""

    def remembering_hook(data: Any, _: object) -> Any:
        # A dict cannot be a key, and it would take true for 1. Its bytes tell the two apart.
        try:
            key = marshal.dumps(data)
        except ValueError:  # It holds something that is not of a plain type.
            return hook(data, None)
        return _recall(hook, key) if len(key) <= _LONGEST else hook(data, None)

    return remembering_hook


@lru_cache(maxsize=8192)
def _recall(hook: Hook, key: bytes) -> Any:
    return hook(marshal.loads(key), None)
