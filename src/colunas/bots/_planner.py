"""The search: a beam over the rest of the turn, with unseen cards as blanks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from heapq import nlargest
from itertools import islice
from math import inf
from operator import attrgetter
from random import Random
from typing import Final

from attrs import define

from colunas._engine.prebuilt import END_TURN
from colunas._model.actions import Action, Discard, Place, PlayEffect, Trade
from colunas._model.phases import Main, Responding, Reviving
from colunas._model.state import GameState
from colunas.bots._appraisal import BIT, OF_RANK, Option
from colunas.bots._evaluator import chances
from colunas.bots._options import best_first, ranked
from colunas.bots._proofs import Actions, Line, keeping_promises
from colunas.bots._standing import LEADING, LEVEL, LOSING, standing
from colunas.bots._weights import has_short_turns, is_dug_through, weights_for

_AIMS: Final = (LEADING, 1), (LEVEL, 4)
_MOST_PLAYS: Final = 10
#: A position that seems this much worse than the best plan so far is not searched further.
_BEHIND: Final = 0.04
#: The network for long turns is rough, so only a plan that seems this much better beats the digger.
_MUCH_BETTER: Final = 0.1


@define(eq=False)
class Plan:
    """Some actions, where they lead, and the chance of winning if the plan stops there."""

    actions: Actions
    line: Line
    chance: float
    #: The chance if it may go on.
    outlook: float = 0
    #: Whether one play offered two leads on the way, so that the turn may not end with less.
    must_lead: bool = False
    #: It grows with each play that comes after a draw, and so can be chosen knowing more.
    informed: int = 0


def decide(state: GameState, ways: Iterator[Actions], width: int) -> tuple[Action, Plan | None]:
    """The search bot's action among its `openings`, and its plan unless it follows the digger."""
    root, usual = Line.start(state), next(ways)
    if _is_beyond_planning(state, usual[0]):
        return usual[0], None
    plan = _best_plan(root, [usual, *islice(ways, 5 + 2 * width)], width)
    if plan.actions[0] != usual[0] and not has_short_turns(state.rules):
        own = _best_plan(root, [usual], width)
        plan = own if plan.chance < own.chance + _MUCH_BETTER else plan
    return plan.actions[0], plan


def openings(
    state: GameState, ties: Random | None = None, patience: float = inf
) -> Iterator[Actions]:
    """The actions that keep the promises, each with the way to keep them. The digger's is first."""
    actions = _distinct(Line.start(state), ranked(state, weights_for(state), ties))
    if END_TURN in actions[1:]:  # keeping one's cards is always worth a look, unless it loses
        actions.remove(END_TURN)
        actions[1:1] = [] if standing(state) == LOSING else [END_TURN]
    return keeping_promises(state, actions, _AIMS, roam=True, patience=patience)


def _is_beyond_planning(state: GameState, usual: Action) -> bool:
    """Blanks cannot stand for a die, for the opponent's choices, or for a dig through the deck."""
    effect = usual.effect if type(usual) is PlayEffect else None
    if effect == "roll" or state.to_act != state.active or type(state.phase) is Responding:
        return True
    stacks = type(usual) is Place and state.players[state.active].columns[usual.column].cards
    draws = stacks or effect in {"draw_two", "draw_three", "revive"}
    return not has_short_turns(state.rules) and bool(draws or is_dug_through(state))


def _best_plan(root: Line, ways: Sequence[Actions], width: int) -> Plan:
    """The best plan that begins as one of the ways does. It follows `width` positions at a time."""
    start = best = Plan(ways[0], root, 0)
    if type(root.state.phase) is Main:
        start.must_lead = _offers_lead(root, best_first(root.state, weights_for(root.state)))
    if (END_TURN,) in ways:
        best = Plan((END_TURN,), root, judged(root)[0])
    # The whole of a way is tried too, since the beam may not find that defence again.
    steps = [
        (start, *step)
        for way in ways
        if way[0] is not END_TURN and not root.needs_luck(way[0])
        for part in dict.fromkeys([way[:1], way])
        for step in _settled(reduce(Line.after, part, root), part, width)
    ]
    for _ in range(_MOST_PLAYS):
        plans, steps = _merged(steps), []
        beam = nlargest(width, plans, attrgetter("outlook"))
        for plan in dict.fromkeys(nlargest(1, plans, attrgetter("chance")) + beam):
            if plan.outlook < best.chance - _BEHIND:
                continue
            line = plan.line
            options = best_first(line.state, weights_for(line.state))
            offers_lead = _offers_lead(line, options)
            if plan.must_lead and not offers_lead:  # `openings` would refuse to come here
                continue
            plan.must_lead = offers_lead
            may_stop = not plan.must_lead or standing(line.state) == LEADING
            if may_stop and plan.chance > best.chance:
                best = plan
            plays = [a for _, _, a in options if a is not END_TURN and not line.needs_luck(a)]
            for play in _distinct(line, plays)[: 5 + 2 * width]:
                after = _settled(line.after(play), (*plan.actions, play), width)
                steps += [(plan, *step) for step in after]
    return best


def _offers_lead(line: Line, options: Iterable[Option]) -> bool:
    return any(to == LEADING and not line.needs_luck(action) for _, to, action in options)


def judged(line: Line) -> tuple[float, float]:
    """A plan's chance and outlook. To stop behind in two lanes loses, unless a blank can help."""
    stopping, going_on = chances(line.state, line.blanks)
    if standing(line.state) == LOSING and not line.blanks_held():
        stopping = 0
    return stopping, max(stopping, going_on)


def _merged(steps: Iterable[tuple[Plan, Actions, Line]]) -> list[Plan]:
    """Of the same plays in several orders, the one that draws first is kept."""
    found: dict[object, Plan] = {}
    for before, actions, line in steps:
        key, informed = line.key(), before.informed + line.blanks_held()
        if (same := found.get(key)) is None:
            found[key] = Plan(actions, line, *judged(line), before.must_lead, informed)
        elif (same.must_lead, informed) > (before.must_lead, same.informed):
            same.actions, same.must_lead, same.informed = actions, before.must_lead, informed
    return [*found.values()]


def _settled(line: Line, actions: Actions, width: int) -> Iterator[tuple[Actions, Line]]:
    """Where a play leads, after each of the follow-up choices that the digger likes best."""
    state = line.state
    if type(state.phase) is Main:
        yield actions, line
        return
    choices, most = ranked(state, weights_for(state)), min(width, 2)
    if type(state.phase) is Reviving:
        choices, most = [each for each in choices if not line.needs_luck(each)], 2 + width // 2
    for choice in _distinct(line, choices)[:most]:
        yield from _settled(line.after(choice), (*actions, choice), width)


def _distinct(line: Line, actions: Iterable[Action]) -> list[Action]:
    """Blanks are alike, and so are empty lanes. A joker is placed once for each kind of pile."""
    state, known = line.state, ~line.blanks
    mine, theirs = state.players[state.active].columns, state.players[1 - state.active].columns
    found: dict[object, Action] = {}
    for action in actions:
        key: object = action
        if type(action) is Place:
            n, face = action.column, action.face or action.card
            is_twin = mine[n].cards and OF_RANK[face] & BIT[mine[n].cards[0].face]
            key = action.card, n if mine[n].cards or theirs[n].cards else None, bool(is_twin)
        elif type(action) is Trade:
            key = BIT[action.give] & known, BIT[action.take] & known
        elif type(action) is Discard and state.to_act == state.active:
            key = BIT[action.card] & known
        found.setdefault(key, action)
    return [*found.values()]
