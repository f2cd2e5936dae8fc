"""The four bots."""

from typing import SupportsIndex, final

from colunas._engine.reducer import legal_actions
from colunas._engine.views import sample_state
from colunas._model.actions import Action
from colunas._model.view import View
from colunas.bots._analysis import compare, rivals, to_iterations
from colunas.bots._base import check_is_to_act, own_chance
from colunas.bots._options import ranked
from colunas.bots._promises import keeping_promise
from colunas.bots._standing import LEADING, LEVEL
from colunas.bots._weights import GREEDY, weights_for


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


@final
class DiggerBot:
    """Stacks card after card for the draws, and uses the effects to keep going.

    Under the default rules it usually empties the deck in its first turn. Under ``max_draws`` it
    spends each turn's draws on building a hand, and takes the lead when it expects to keep it.

    It always ends its turn. When one play, with its follow-up choices, would break the
    opponent's two leads, it does not end the turn with them unbroken, unless the opponent answers
    the play. It remembers nothing of a game, so one bot can play many.

    :param seed: text or a whole number, which breaks ties. The same seed and the same sequence
        of views give the same choices.
    :raises ArgumentError: for a bad seed.

    >>> from colunas.bots import DiggerBot
    >>> state = colunas.position(hands=("9H 6C", ""), columns=(["5H", "8S", "7D"], []))
    >>> DiggerBot().choose(colunas.view(state, 0))
    Place(card=Card('9H'), column=0, face=None, draw=True)
    """

    def __init__(self, *, seed: str | SupportsIndex | None = None) -> None:
        self._chance = own_chance(seed)

    def choose(self, view: View, /) -> Action:
        """Return a legal action.

        :raises ArgumentError: for something that is not a view, or whose viewer is not to act.
        """
        check_is_to_act(view)
        # Any state with this view will do: the ranking does not depend on hidden cards.
        state = sample_state(view, 0)
        return next(keeping_promise(state, ranked(state, weights_for(state), self._chance), LEVEL))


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
