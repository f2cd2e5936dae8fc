"""What a bot is, and our four."""

from abc import ABC, abstractmethod
from random import Random
from typing import Protocol, SupportsIndex, final, runtime_checkable

from colunas._engine.reducer import legal_actions
from colunas._engine.views import sample_state
from colunas._model.actions import Action
from colunas._model.coerce import to_instance, to_integer
from colunas._model.errors import ArgumentError
from colunas._model.state import to_seed
from colunas._model.view import View
from colunas.bots._options import ranked
from colunas.bots._planner import decide, openings
from colunas.bots._proofs import keeping_promises
from colunas.bots._standing import LEADING, LEVEL
from colunas.bots._weights import GREEDY, weights_for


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


def width_for(iterations: int) -> int:
    return 1 + iterations // 4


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


class _SeededBot(ABC):
    def __init__(self, *, seed: str | SupportsIndex | None = None) -> None:
        self._chance = own_chance(seed)

    def choose(self, view: View, /) -> Action:
        """Return a legal action.

        :raises ArgumentError: for something that is not a view, or whose viewer is not to act.
        """
        check_is_to_act(view)
        return self._choose(view)

    @abstractmethod
    def _choose(self, view: View) -> Action: ...


@final
class RandomBot(_SeededBot):
    """Picks uniformly among the legal actions, so each face of a joker counts as one.

    :param seed: text or a whole number. The same seed and the same sequence of views give the
        same choices.
    :raises ArgumentError: for a bad seed.

    >>> from colunas.bots import RandomBot
    >>> RandomBot().choose(colunas.view(colunas.position(), 0))
    EndTurn()
    """

    def _choose(self, view: View) -> Action:
        return self._chance.choice(legal_actions(view))


@final
class GreedyBot(_SeededBot):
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

    def _choose(self, view: View) -> Action:
        state = sample_state(view, 0)  # any will do: nothing below depends on hidden cards
        actions = ranked(state, GREEDY, self._chance)
        return next(keeping_promises(state, actions, [(LEADING, 1), (LEVEL, 1)]))[0]


@final
class DiggerBot(_SeededBot):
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

    def _choose(self, view: View) -> Action:
        state = sample_state(view, 0)
        actions = ranked(state, weights_for(state), self._chance)
        return next(keeping_promises(state, actions, [(LEVEL, 1)]))[0]


@final
class SearchBot(_SeededBot):
    """Searches the rest of its turn for the best plan, and plans again after each move.

    It keeps the promises of :class:`GreedyBot`, whatever its budget. Nor does it miss a defence of
    up to four plays that needs no luck and no unseen card.

    :param seed: text or a whole number. The same seed and the same sequence of views give the
        same choices.
    :param iterations: the budget. Each four let it follow one more line of play at a time.
    :raises ArgumentError: for a bad seed or budget.

    >>> from colunas.bots import SearchBot
    >>> state = colunas.position(hands=("KS 5C", ""), columns=([], ["9S 9C", "10D 10H"]))
    >>> SearchBot(iterations=20).choose(colunas.view(state, 0))
    PlayEffect(card=Card('KS'), effect='destroy')
    """

    def __init__(
        self, *, seed: str | SupportsIndex | None = None, iterations: SupportsIndex = 40
    ) -> None:
        super().__init__(seed=seed)
        self._width = width_for(to_integer(iterations, "iterations", 1))

    def _choose(self, view: View) -> Action:
        state = sample_state(view, 0)
        return decide(state, openings(state, self._chance), self._width)[0]
