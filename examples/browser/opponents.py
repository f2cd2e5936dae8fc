"""The bots: where they think, and at what pace they play."""

from collections.abc import Callable
from typing import Literal

from anyio import to_process, to_thread

import colunas
from colunas import bots

Opponent = Literal["random", "greedy", "digger", "search", "friend"]

QUICK_BOTS: dict[str, Callable[[], bots.Bot]] = {
    "random": bots.RandomBot,
    "greedy": bots.GreedyBot,
    "digger": bots.DiggerBot,
}


async def choose(opponent: str, view: colunas.View, streak: int) -> colunas.Action:
    """Pick a bot's move, off the event loop. The bot has just made `streak` moves in a row."""
    if opponent in QUICK_BOTS:
        return await to_thread.run_sync(QUICK_BOTS[opponent]().choose, view)
    # A search in a thread would hold Python's lock, and slow every other game, so it gets a
    # process. It hurries once its turn has grown long.
    bot = bots.SearchBot() if streak < 10 else bots.SearchBot(iterations=8)
    return await to_process.run_sync(bot.choose, view)


def pause(first: float, streak: int) -> float:
    """The first moves of a turn are slow enough to follow, and a long turn speeds up."""
    return first * max(0.7**streak, 0.04)


async def advise(view: colunas.View) -> tuple[bots.Estimate, ...]:
    return await to_process.run_sync(_analyse, view)


def _analyse(view: colunas.View) -> tuple[bots.Estimate, ...]:
    return bots.analyse(view, seed=0)  # so that asking again gives the same hint
