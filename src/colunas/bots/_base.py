"""What a bot is, and what ours have in common."""

from random import Random
from typing import Protocol, SupportsIndex, runtime_checkable

from colunas._model.actions import Action
from colunas._model.coerce import to_instance
from colunas._model.errors import ArgumentError
from colunas._model.state import to_seed
from colunas._model.view import View


@runtime_checkable
class Bot(Protocol):
    """Anything with a ``choose`` method. There is no need to inherit from this class.

    >>> class Passer:
    ...     def choose(self, view):
    ...         return colunas.legal_actions(view)[-1]
    >>> from colunas.bots import Bot
    >>> isinstance(Passer(), Bot)
    True
    """

    def choose(self, view: View, /) -> Action:
        """Return one of ``legal_actions(view)``. It is asked only when the viewer is to act."""


def own_chance(seed: str | SupportsIndex | None) -> Random:
    return Random(None if seed is None else to_seed(seed))


def check_is_to_act(view: View) -> None:
    to_instance(view, View, "a View, from colunas.view(state, player)")
    if view.is_over:
        raise ArgumentError("there is nothing to choose: the game is over")
    if view.viewer != view.to_act:
        whose = "a spectator" if view.viewer is None else f"player {view.viewer}"
        raise ArgumentError(
            f"there is nothing to choose: this is the view of {whose}, "
            f"and player {view.to_act} is to act"
        )
