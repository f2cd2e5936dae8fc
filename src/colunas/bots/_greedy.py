"""The player that looks one play ahead."""

from typing import SupportsIndex, final

from colunas._engine.views import sample_state
from colunas._model.actions import Action
from colunas._model.view import View
from colunas.bots._base import check_is_to_act, own_chance
from colunas.bots._digging import ranked
from colunas.bots._digging.weights import GREEDY
from colunas.bots._promises import keeping_promise
from colunas.bots._standing import LEADING


@final
class GreedyBot:
    """Makes the play that gains most at once, and ends the turn when none is worth its card.

    It always ends its turn. When one play, with its follow-up choices, would break the
    opponent's two leads or gain two of its own, it does not end the turn with less, unless
    the opponent answers the play. It remembers nothing of a game, so one bot can play many.

    :param seed: text or a whole number, which breaks ties. The same seed and the same sequence
        of views give the same choices.
    :raises ArgumentError: for a bad seed.

    >>> from colunas.bots import GreedyBot
    >>> state = colunas.position(hands=("9H", ""), columns=([], ["JS JC", "3D"]))
    >>> GreedyBot().choose(colunas.view(state, 0))
    Place(card=Card('9H'), column=1, face=None, draw=True)
    """

    def __init__(self, *, seed: str | SupportsIndex | None = None) -> None:
        self._chance = own_chance(seed)

    def choose(self, view: View, /) -> Action:
        """Return a legal action.

        :raises ArgumentError: for something that is not a view, or whose viewer is not to act.
        """
        check_is_to_act(view)
        # Any state with this view will do: the scores do not depend on hidden cards.
        state = sample_state(view, 0)
        return next(keeping_promise(state, ranked(state, GREEDY, self._chance), LEADING))
