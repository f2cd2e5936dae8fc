"""Opponents and hints. Both are given a :class:`~colunas.View` and no more, so they cannot cheat.

Which action a bot picks is repeatable with its seed, but may change between releases.
"""

from colunas.bots._analysis import Estimate, analyse
from colunas.bots._players import Bot, DiggerBot, GreedyBot, RandomBot, SearchBot

__all__ = ["Bot", "DiggerBot", "Estimate", "GreedyBot", "RandomBot", "SearchBot", "analyse"]
