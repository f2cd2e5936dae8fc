"""The player that digs through the deck."""

from typing import SupportsIndex, final

from colunas._engine.views import sample_state
from colunas._model.actions import Action
from colunas._model.view import View
from colunas.bots._base import check_is_to_act, own_chance
from colunas.bots._digging import ranked
from colunas.bots._digging.weights import weights_for
from colunas.bots._promises import keeping_promise
from colunas.bots._standing import LEVEL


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
