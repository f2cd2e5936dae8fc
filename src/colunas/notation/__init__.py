"""A notation for people: cards, moves and whole games as short text."""

# `_reading` cuts a text into games, `_headers` reads what stands around the turns, and `_turns`
# gives each word to the engine. Nothing here knows a rule: what a move draws or rolls is taken
# from the engine's events, and `_real_table` finds the cards that nobody saw.

from colunas.notation._reading import loads
from colunas.notation._writing import dumps

__all__ = ["dumps", "loads"]
