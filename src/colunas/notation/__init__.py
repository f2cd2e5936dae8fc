"""A notation for people: cards, moves and whole games as short text."""

# A lone move is read by `_words` if it is the action's own word, and else by `_loose`. A game goes
# through `_sections` (one game), `_headers` and `_turns` (what its lines say), and `_playing`,
# which gives each word to the engine. Nothing here knows a rule: what a move draws or rolls is
# taken from the engine's events, and the cards that nobody saw are found by `_counting`.

from colunas.notation._codec import dumps, loads

__all__ = ["dumps", "loads"]
