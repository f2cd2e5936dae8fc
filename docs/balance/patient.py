"""A player for the study: the greedy bot without its opening."""

from colunas import EndTurn
from colunas.bots import GreedyBot


class PatientBot:
    """Passes turn 1 if it starts, and plays greedily from then on."""

    def __init__(self, *, seed=None):
        self.greedy = GreedyBot(seed=seed)

    def choose(self, view):
        return EndTurn() if view.turn == 1 else self.greedy.choose(view)
