"""Many games between two bots, on any :class:`concurrent.futures.Executor`."""

from colunas._statistics import BotScore, EffectUse, GameLength, Share, SimulationReport
from colunas.simulation._games import BotError, play_game
from colunas.simulation._runner import simulate

__all__ = [
    "BotError",
    "BotScore",
    "EffectUse",
    "GameLength",
    "Share",
    "SimulationReport",
    "play_game",
    "simulate",
]
