"""A notation for people: cards, moves and whole games as short text."""

from colunas.notation._codec import dumps, loads

__all__ = ["dumps", "loads"]
