"""The player that tries its actions out."""

from typing import SupportsIndex, final

from colunas._model.actions import Action
from colunas._model.view import View
from colunas.bots._analysis import compare, rivals, to_iterations
from colunas.bots._base import check_is_to_act, own_chance


@final
class SearchBot:
    """Tries its most promising actions in states that fit its view, and takes the best.

    An iteration takes a state from :func:`~colunas.sample_state`. In it, each rival action is
    followed by the rest of the turn, the opponent's reply and the turn after, as
    :class:`DiggerBot` would play them, each side knowing only its own view. A long dig is cut
    short and estimated. The worst actions drop out along the way.

    It keeps the promises of :class:`GreedyBot`, whatever its budget.

    :param seed: text or a whole number. The same seed and the same sequence of views give the
        same choices.
    :param iterations: the most states to sample for one move. Time grows in proportion.
    :raises ArgumentError: for a bad seed or budget.

    >>> from colunas.bots import SearchBot
    >>> state = colunas.position(hands=("KS 5C", ""), columns=([], ["9S 9C", "10D 10H"]))
    >>> SearchBot(iterations=20).choose(colunas.view(state, 0))
    PlayEffect(card=Card('KS'), effect='destroy')
    """

    def __init__(
        self, *, seed: str | SupportsIndex | None = None, iterations: SupportsIndex = 40
    ) -> None:
        self._chance = own_chance(seed)
        self._iterations = to_iterations(iterations)

    def choose(self, view: View, /) -> Action:
        """Return a legal action.

        :raises ArgumentError: for something that is not a view, or whose viewer is not to act.
        """
        check_is_to_act(view)
        actions = rivals(view, self._chance)
        if len(actions) == 1:
            return actions[0]
        return compare(view, actions, self._iterations, self._chance)[0].action
