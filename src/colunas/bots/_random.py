"""The baseline."""

from typing import SupportsIndex, final

from colunas._engine.reducer import legal_actions
from colunas._model.actions import Action
from colunas._model.view import View
from colunas.bots._base import check_is_to_act, own_chance


@final
class RandomBot:
    """Picks uniformly among the legal actions, so each face of a joker counts as one.

    :param seed: text or a whole number. The same seed and the same sequence of views give the
        same choices.
    :raises ArgumentError: for a bad seed.

    >>> from colunas.bots import RandomBot
    >>> RandomBot().choose(colunas.view(colunas.position(), 0))
    EndTurn()
    """

    def __init__(self, *, seed: str | SupportsIndex | None = None) -> None:
        self._chance = own_chance(seed)

    def choose(self, view: View, /) -> Action:
        """Return a legal action.

        :raises ArgumentError: for something that is not a view, or whose viewer is not to act.
        """
        check_is_to_act(view)
        return self._chance.choice(legal_actions(view))
