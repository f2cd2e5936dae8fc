"""Information-set Monte Carlo search, by sequential halving over sampled states."""

from typing import Final, SupportsIndex, final

from colunas._engine.legal import legal_actions
from colunas._engine.reducer import apply
from colunas._engine.views import sample_state
from colunas._model.actions import Action, EndTurn
from colunas._model.coerce import to_integer
from colunas._model.state import GameState
from colunas._model.view import View
from colunas.bots._base import check_is_to_act, own_chance
from colunas.bots._candidates import candidates
from colunas.bots._worth import prospects

#: A wider search needs so many more iterations for each action that it adds.
_ITERATIONS_PER_ACTION: Final = 5

#: A play-out stops after this much work, so that big hands do not make slow moves. A move costs
#: a fixed amount, and one more for each legal action. A clock would not be repeatable.
_MOST_WORK: Final = 2000
_WORK_PER_MOVE: Final = 35


@final
class SearchBot:
    """Tries its most promising actions in states that fit its view, and takes the best.

    An iteration takes a state from :func:`~colunas.sample_state`, makes one action, and plays
    on greedily to the end of the next turn, each side knowing only its own view. Rival actions
    meet the same samples, and the worse half of them drops out in each round.

    It keeps the promises of :class:`GreedyBot`, whatever its budget.

    :param seed: text or a whole number. The same seed and the same sequence of views give the
        same choices.
    :param iterations: the most play-outs for one move. Time grows in proportion.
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
        self._iterations = to_integer(iterations, "iterations", 1)

    def choose(self, view: View, /) -> Action:
        """Return a legal action.

        :raises ArgumentError: for something that is no view, or whose viewer is not to act.
        """
        check_is_to_act(view)
        rivals, left = self._rivals(view), self._iterations
        totals = dict.fromkeys(rivals, 0.0)
        while 1 < len(rivals) <= left:
            rounds = (len(rivals) - 1).bit_length()
            samples = max(1, left // rounds // len(rivals))
            for _ in range(samples):
                state = self._sample(view)
                for action in rivals:
                    totals[action] += _play_out(state, action)
            left -= samples * len(rivals)
            rivals.sort(key=totals.__getitem__, reverse=True)  # a tie keeps the greedy order
            del rivals[(len(rivals) + 1) // 2 :]
        return rivals[0]

    def _rivals(self, view: View) -> list[Action]:
        ranked = list(candidates(self._sample(view), self._chance))
        width = max(2, self._iterations // _ITERATIONS_PER_ACTION)
        if EndTurn() in ranked[width:]:  # keeping one's cards is always worth a look
            return [*ranked[: width - 1], EndTurn()]
        return ranked[:width]

    def _sample(self, view: View) -> GameState:
        return sample_state(view, self._chance.getrandbits(64))


def _play_out(state: GameState, action: Action) -> float:
    player, last_turn, work = state.to_act, state.turn + 1, 0
    assert player is not None
    state = apply(state, action)
    while not state.is_over and state.turn <= last_turn and work < _MOST_WORK:
        work += _WORK_PER_MOVE + len(legal_actions(state))
        state = apply(state, next(candidates(state)))
    return prospects(state, player)
