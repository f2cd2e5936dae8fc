"""Hints: the search bot's actions, or any others, each with its chance of winning."""

from collections.abc import Iterable
from typing import Final, SupportsIndex, final

from attrs import frozen

from colunas._engine.reducer import why_illegal
from colunas._engine.views import sample_state
from colunas._model.actions import Action, to_action
from colunas._model.coerce import to_integer, to_tuple
from colunas._model.view import View
from colunas.bots._planner import first_actions, plans, try_out, way_after
from colunas.bots._players import check_is_to_act, own_chance
from colunas.bots._proofs import proved

_MOST_HINTS: Final = 5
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

    It is the search of :class:`SearchBot`, and lists only actions that keep that bot's promises.
    Of placings on several empty lanes, it lists one.

    :param view: the view of the player to act.
    :param actions: legal actions to score in place of the most promising, such as the move that
        was really played. Each is listed once, however bad it is, and still best first.
    :param iterations: the budget, as in :class:`SearchBot`.
    :param seed: text or a whole number. The same arguments then give the same result.
    :raises IllegalAction: if one of `actions` is not legal.
    :raises ArgumentError: for a bad seed or budget, for something that is not a view or an action,
        or for a view whose viewer is not to act.

    .. versionchanged:: 0.3.0
        Added `actions`.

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
        found = plans(state, first_actions(state), budget)[:_MOST_HINTS]
    else:
        found = []
        for action in dict.fromkeys(map(to_action, to_tuple(actions, "actions"))):
            if refused := why_illegal(view, action):
                raise refused
            found += plans(state, [way_after(state, action)], budget)
    for _ in range(budget):
        try_out(view, found, chance)

    estimates = []
    for plan in found:
        # A proof is slow, and there can be none unless all play-outs agree.
        sure = proved(state, plan.actions) if {*plan.results} in ({0}, {1}) else None
        guess = _DOUBT + (1 - 2 * _DOUBT) * plan.chance()
        win_chance = guess if sure is None else float(sure)
        estimates.append(Estimate(action=plan.actions[0], win_chance=win_chance, samples=budget))
    return tuple(sorted(estimates, key=lambda each: -each.win_chance))
