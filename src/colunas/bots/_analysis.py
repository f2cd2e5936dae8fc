"""Hints: the search bot's actions, or any others, each with its chance of winning."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice, tee
from statistics import fmean
from typing import Final, SupportsIndex, final

from attrs import frozen

from colunas._engine import views
from colunas._engine.prebuilt import END_TURN
from colunas._engine.reducer import apply, why_illegal
from colunas._engine.views import sample_state
from colunas._model.actions import Action, to_action
from colunas._model.coerce import to_integer, to_tuple
from colunas._model.phases import Main
from colunas._model.state import GameState
from colunas._model.view import View
from colunas.bots._evaluator import chances
from colunas.bots._options import ranked
from colunas.bots._planner import Plan, decide, judged, openings
from colunas.bots._players import check_is_to_act, own_chance, width_for
from colunas.bots._proofs import Actions, Line, proved
from colunas.bots._weights import weights_for

_MOST_HINTS: Final = 5
#: The width of the search in each sampled state, and the positions that it tries for a defence.
_WIDTH: Final = 2
_PATIENCE: Final = 200
#: How near to 0 or 1 a guess may come.
_DOUBT: Final = 0.005


@final
@frozen(kw_only=True)
class Estimate:
    """How good one action looks to :func:`analyse`."""

    #: A legal action.
    action: Action
    #: The estimated chance that the viewer wins after it. It is 0 or 1 only where that is proved.
    win_chance: float
    #: How many sampled states the action was tried in.
    samples: int


def analyse(
    view: View,
    *,
    actions: Iterable[Action] | None = None,
    iterations: SupportsIndex = 40,
    seed: str | SupportsIndex | None = None,
) -> tuple[Estimate, ...]:
    """Return the most promising actions, from one to five, best first.

    It uses the search of :class:`SearchBot`, and lists only actions that keep its promises.
    Of placings on several empty lanes, it lists one.

    :param view: the view of the player to act.
    :param actions: legal actions to score in place of the most promising, such as the move that
        was really played. Each is listed once, however bad it is, and still best first.
    :param iterations: how many sampled states each action is tried in. Time grows in proportion.
    :param seed: text or a whole number. The same arguments then give the same result.
    :raises IllegalAction: if one of `actions` is not legal.
    :raises ArgumentError: for a bad seed or budget, for something that is not a view or an action,
        or for a view whose viewer is not to act.

    >>> from colunas.bots import analyse
    >>> state = colunas.position(hands=("KS 5C", ""), columns=([], ["9S 9C", "10D 10H"]))
    >>> analyse(colunas.view(state, 0), iterations=10)[0].action
    PlayEffect(card=Card('KS'), effect='destroy')
    >>> analyse(colunas.view(state, 0), actions=[colunas.EndTurn()])[0].win_chance
    0.0
    """
    check_is_to_act(view)
    budget, chance = to_integer(iterations, "iterations", 1), own_chance(seed)
    state = sample_state(view, 0)
    if actions is None:
        ways, again = tee(openings(state))
        others = [way[0] for way in islice(again, _MOST_HINTS)]
        scored = [*dict.fromkeys([decide(state, ways, width_for(budget))[0], *others])]
    else:
        scored = [*dict.fromkeys(map(to_action, to_tuple(actions, "actions")))]
        for action in scored:
            if refused := why_illegal(view, action):
                raise refused

    # All actions meet the same samples, so that luck cancels between them. An action that shows
    # nothing new leads to one view in all of them, which is searched once.
    samples = [sample_state(view, chance.getrandbits(64)) for _ in range(budget)]
    search = cache(_quick_search)
    estimates = []
    for action in scored:
        trials = [_trial(sample, action, search) for sample in samples]
        guess = _DOUBT + (1 - 2 * _DOUBT) * fmean([found for found, _ in trials])
        sure = proved(state, (action, *trials[0][1]))
        win_chance = guess if sure is None else float(sure)
        estimates.append(Estimate(action=action, win_chance=win_chance, samples=budget))
    estimates.sort(key=lambda each: -each.win_chance)
    return tuple(estimates[:_MOST_HINTS] if actions is None else estimates)


def _quick_search(view: View) -> tuple[Action, Plan | None]:
    state = sample_state(view, 0)
    return decide(state, openings(state, patience=_PATIENCE), _WIDTH)


def _trial(
    state: GameState, action: Action, search: Callable[[View], tuple[Action, Plan | None]]
) -> tuple[float, Actions]:
    """An action's chance in one state, and the plan that follows it. The opponent is a digger."""
    if action == END_TURN:
        return judged(Line.start(state))[0], ()
    player = state.to_act
    while not (state := apply(state, action)).is_over:
        if state.to_act != player:
            action = ranked(state, weights_for(state))[0]
            continue
        action, plan = search(views.view(state, player))
        if plan is not None:
            return plan.chance, plan.actions
        if type(state.phase) is Main:
            return chances(state, Line.start(state).blanks)[1], ()
    return float(state.winner == player), ()
