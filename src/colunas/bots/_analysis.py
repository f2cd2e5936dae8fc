"""Comparing the most promising actions by playing them out in sampled states."""

from math import ceil, sqrt
from random import Random
from typing import Final, SupportsIndex, final

from attrs import Factory, define, frozen

from colunas._engine.rulebook.piles import stacked
from colunas._engine.shared import END_TURN
from colunas._engine.views import sample_state
from colunas._model.actions import Action, Place
from colunas._model.coerce import to_integer
from colunas._model.state import GameState
from colunas._model.view import View
from colunas.bots._base import check_is_to_act, own_chance
from colunas.bots._digging import ranked
from colunas.bots._foresight import outlook
from colunas.bots._play_outs import play_out
from colunas.bots._promises import keeping_promise
from colunas.bots._standing import LEADING, LOSING

_MOST_RIVALS: Final = 5
#: Where turns are long, a search runs out of work before it runs out of iterations.
_WORK_PER_ITERATION: Final = 600
#: A play-out is cut short if it would take more than this share of the whole search's work.
_PLAY_OUTS_AT_LEAST: Final = 20
#: The digger's first choice is usually right, so a rival must beat it by this much in one sample,
#: and by less as the samples grow in number.
_DOUBT: Final = 0.1


@final
@frozen(kw_only=True)
class Estimate:
    """How good one action looks to :func:`analyse`."""

    #: A legal action.
    action: Action
    #: The estimated chance, from 0 to 1, that the viewer wins after it.
    win_chance: float
    #: How many play-outs the estimate rests on. An action that falls behind early gets fewer.
    samples: int


def analyse(
    view: View, *, iterations: SupportsIndex = 40, seed: str | SupportsIndex | None = None
) -> tuple[Estimate, ...]:
    """Return the most promising actions, from one to five, best first.

    It is the search of :class:`SearchBot`, and lists only actions that keep that bot's promises.
    Of actions that come to the same thing, such as placings on three empty lanes, it lists one.

    :param view: the view of the player to act.
    :param iterations: the most states to sample. Time grows in proportion.
    :param seed: text or a whole number. The same view, budget and seed give the same result.
    :raises ArgumentError: for a bad seed or budget, for something that is no view, or for one
        whose viewer is not to act.

    >>> from colunas.bots import analyse
    >>> state = colunas.position(hands=("KS 5C", ""), columns=([], ["9S 9C", "10D 10H"]))
    >>> best = analyse(colunas.view(state, 0), iterations=10, seed=1)[0]
    >>> best.action, best.win_chance < 0.5
    (PlayEffect(card=Card('KS'), effect='destroy'), True)
    """
    check_is_to_act(view)
    budget, chance = to_iterations(iterations), own_chance(seed)
    return compare(view, rivals(view), budget, chance)


def to_iterations(value: SupportsIndex) -> int:
    return to_integer(value, "iterations", 1)


def rivals(view: View, ties: Random | None = None) -> list[Action]:
    """The digger's best actions among those that keep the promises, each different in effect."""
    state = sample_state(view, 0)  # any state with this view will do
    found: dict[object, Action] = {}
    for action in keeping_promise(state, ranked(state, ties), LEADING):
        if action is not END_TURN:
            if len(found) < _MOST_RIVALS - (END_TURN not in found):
                found.setdefault(_outcome(state, action), action)
        elif not found or outlook(state, state.active)[0] != LOSING:
            found[action] = action  # keeping one's cards is always worth a look
    return list(found.values())


def _outcome(state: GameState, action: Action) -> object:
    """Equal for placings in lanes that look alike, and for a joker's faces of one kind of pile."""
    if type(action) is not Place:
        return action
    mine, theirs = (
        state.players[n].columns[action.column] for n in (state.active, 1 - state.active)
    )
    return action.card, mine, theirs, stacked(mine, action.card, action.face or action.card).kind


@define
class _Trial:
    action: Action
    doubt: float
    results: list[float] = Factory(list)

    def mean(self, samples: int) -> float:
        """The result of the first so many samples, less the doubt that remains."""
        return sum(self.results[:samples]) / samples - self.doubt / sqrt(samples)


def compare(
    view: View, actions: list[Action], iterations: int, chance: Random
) -> tuple[Estimate, ...]:
    """All actions meet the same samples, and the worst drop out as the budget is spent."""
    trials = [_Trial(action, _DOUBT * (number > 0)) for number, action in enumerate(actions)]
    running, samples, work, spent = len(trials), 0, 0, 0.0
    most_work = iterations * _WORK_PER_ITERATION // _PLAY_OUTS_AT_LEAST
    while spent < 1:
        state = sample_state(view, chance.getrandbits(64))
        for trial in trials[:running]:
            result, cost = play_out(state, trial.action, most_work)
            trial.results.append(result)
            work += cost
        samples += 1
        spent = max(samples, work / _WORK_PER_ITERATION) / iterations
        trials[:running] = sorted(trials[:running], key=lambda each: -each.mean(samples))
        running = min(running, max(2, ceil(len(trials) * (1 - 1.3 * spent))))
    return _estimates(trials)


def _estimates(trials: list[_Trial]) -> tuple[Estimate, ...]:
    """Each action is measured against the best in the samples that both met, so luck cancels."""
    best = trials[0]
    top = sum(best.results) / len(best.results)
    found = []
    for trial in trials:
        samples = len(trial.results)
        gap = max(0.0, best.mean(samples) - trial.mean(samples))
        found.append(Estimate(action=trial.action, win_chance=max(0.0, top - gap), samples=samples))
    return tuple(sorted(found, key=lambda each: -each.win_chance))
