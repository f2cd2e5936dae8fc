"""Comparing the most promising actions by playing them out in sampled states."""

from math import ceil
from random import Random
from typing import Final, SupportsIndex, final

from attrs import define, frozen

from colunas._engine.prebuilt import END_TURN
from colunas._engine.reducer import apply
from colunas._engine.views import sample_state
from colunas._model.actions import Action, Place
from colunas._model.coerce import to_integer
from colunas._model.columns import stacked
from colunas._model.phases import Main
from colunas._model.state import GameState
from colunas._model.view import View
from colunas.bots._appraisal import Option
from colunas.bots._base import check_is_to_act, own_chance
from colunas.bots._options import options, ranked, score
from colunas.bots._promises import keeping_promise, outlook
from colunas.bots._prospects import prospects
from colunas.bots._standing import LEADING, LOSING
from colunas.bots._weights import weights_for

_MOST_RIVALS: Final = 5
#: Where turns are long, a search runs out of work before it runs out of iterations.
_WORK_PER_ITERATION: Final = 750
#: How fast rivals drop out. Only one is left when about 60% of the budget is spent.
_DROPPING: Final = 1.3
#: The digger's first choice is usually right, so a rival has to beat it by more than luck would.
_DOUBT: Final = 2.0
#: The sum of squared gains starts here, so doubt remains even if the first results agree.
_LEAST_SQUARES: Final = 0.1
#: A game that the first choice wins so often needs no more thought.
_SURE: Final = 0.98
_SAMPLES_TO_BE_SURE: Final = 4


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
    :raises ArgumentError: for a bad seed or budget, for something that is not a view, or for a
        view whose viewer is not to act.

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
    for action in keeping_promise(state, ranked(state, weights_for(state), ties), LEADING):
        if action is not END_TURN:
            if len(found) < _MOST_RIVALS - (END_TURN not in found):
                found.setdefault(_outcome(state, action), action)
        elif not found or outlook(state, state.active) != LOSING:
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
    """One action's results so far, measured against those of the digger's first choice."""

    action: Action
    samples: int = 0
    gain: float = 0.0
    squares: float = _LEAST_SQUARES

    def add(self, gain: float) -> None:
        self.samples += 1
        self.gain += gain
        self.squares += gain * gain

    def edge(self) -> float:
        """The mean gain, less a doubt that grows with the scatter and fades with the samples."""
        return (self.gain - _DOUBT * self.squares / self.samples) / self.samples

    def estimate(self, usual: float, most: float) -> Estimate:
        """`usual` is the chance of the digger's first choice."""
        win_chance = max(0.0, min(usual + self.edge(), most))
        return Estimate(action=self.action, win_chance=win_chance, samples=self.samples)


def compare(
    view: View, actions: list[Action], iterations: int, chance: Random
) -> tuple[Estimate, ...]:
    """All actions meet the same samples, so luck cancels. The worst drop out along the way."""
    player = view.to_act
    assert player is not None
    first, trials = actions[0], [_Trial(action) for action in actions[1:]]
    running, total, samples, work, spent = trials, 0.0, 0, 0, 0.0
    while spent < 1:
        state = sample_state(view, chance.getrandbits(64))
        usual, cost = play_out(state, player, first)
        total, samples, work = total + usual, samples + 1, work + cost
        for trial in running:
            result, cost = play_out(state, player, trial.action)
            trial.add(result - usual)
            work += cost
        if samples >= _SAMPLES_TO_BE_SURE and total / samples > _SURE:
            break
        spent = max(samples, work / _WORK_PER_ITERATION) / iterations
        kept = max(1, ceil(len(trials) * (1 - _DROPPING * spent)))
        running = sorted(running, key=lambda trial: -trial.gain)[:kept]

    usual = total / samples
    found = [Estimate(action=first, win_chance=usual, samples=samples)]
    found += [trial.estimate(usual, most=1.0) for trial in trials if trial in running]
    # An action that dropped out has too few samples to be preferred to the best that stayed in.
    best = max([each.win_chance for each in found])
    found += [trial.estimate(usual, most=best) for trial in trials if trial not in running]
    return tuple(sorted(found, key=lambda each: -each.win_chance))


#: Stopping a turn earlier misses whether one can recover from the reply, and plays much worse.
_TURNS: Final = 3
#: A long dig is left to `prospects` after so many moves. Many short play-outs tell actions apart
#: better than a few long ones, in which luck drowns the difference.
_MOST_MOVES: Final = 16
#: Work is counted, because a clock would not be repeatable. A move costs this much, and one more
#: for each action that was weighed, so that big hands do not make slow moves.
_WORK_PER_MOVE: Final = 8


def play_out(state: GameState, player: int, action: Action) -> tuple[float, int]:
    """The chance that a player wins after their action, and the work that it took."""
    horizon = state.turn + _TURNS
    state, moves, work = apply(state, action), 1, 2 * _WORK_PER_MOVE
    while not state.is_over:
        if type(state.phase) is Main and (state.turn >= horizon or moves >= _MOST_MOVES):
            break
        weighed = options(state, weights_for(state))
        best = max(weighed, key=score)
        if state.to_act == player and (best[2] is END_TURN or type(state.phase) is not Main):
            best = max(weighed, key=_standing_first)
        state, moves = apply(state, best[2]), moves + 1
        work += _WORK_PER_MOVE + len(weighed)
    return prospects(state, player), work


def _standing_first(option: Option) -> tuple[int, float]:
    """The searcher will not end a turn with less than one play offers, so it must plan on that."""
    return option[1], option[0]
