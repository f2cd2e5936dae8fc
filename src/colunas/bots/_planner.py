"""The search: plans for the rest of the turn, which are then tried out in sampled states."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from heapq import heappop, heappush
from itertools import count, islice
from math import sqrt
from operator import itemgetter
from random import Random
from typing import Final

from attrs import define, field

from colunas._engine.prebuilt import END_TURN
from colunas._engine.reducer import apply, why_illegal
from colunas._engine.views import sample_state
from colunas._model.actions import Action, Place, PlayEffect
from colunas._model.columns import stacked
from colunas._model.phases import Main, Responding, Reviving
from colunas._model.state import GameState
from colunas._model.view import View
from colunas.bots._appraisal import Option, bits
from colunas.bots._evaluator import chances, unknown_cards
from colunas.bots._options import best_first, ranked
from colunas.bots._proofs import Actions, Line, Search, keeping_promises
from colunas.bots._standing import LEADING, LEVEL, LOSING, standing
from colunas.bots._weights import limits_draws, weights_for

_LONGEST_DEFENCE: Final = 4
_AIMS: Final = (LEADING, 1), (LEVEL, _LONGEST_DEFENCE)
#: How many of the digger's best actions are tried: first, later in the turn, and in a follow-up.
_FIRST_ACTIONS, _PLAYS, _CHOICES = 8, 5, 2
#: A plan's own value counts as so many play-outs.
_PLAN_WEIGHT: Final = 4
#: The share of the gain from playing on that is credited to blanks, where draws are limited.
_HOPE: Final = 0.5
#: The best of many guesses is likely to be too high, so the digger's opinion counts as well. A plan
#: pays this for each point of score that it gives up, and for each step against that opinion.
_TOLL: Final = 0.015
#: A plan drops out when it is this far behind, divided by the root of its weight and play-outs.
_MARGIN: Final = 0.32
#: A plan that seems worse than that of the digger's choice by more than this is not tried.
_REACH: Final = 0.07
#: How much better than the digger's own way a plan must seem, by whether draws are limited.
_DOUBT: Final = {True: 0.015, False: 0.04}
#: A long dig is left to the evaluator after so many moves, since luck drowns all else in it.
_MOST_MOVES: Final = 16


@define(eq=False)
class Plan:
    """An action, what is meant to follow it, and what is known of its chance."""

    actions: Actions
    value: float
    #: How many play-outs the value counts as.
    weight: int
    #: Where it leads. Plans that differ only in their order have the same end.
    end: object = None
    results: list[float] = field(factory=list)

    def chance(self) -> float:
        return (self.value * self.weight + sum(self.results)) / max(
            1, self.weight + len(self.results)
        )


@define(eq=False)
class _Node:
    """A position in phase ``main``. Its steps are None until it has been expanded."""

    line: Line
    depth: int
    ending: float
    going_on: float
    steps: "list[_Step] | None" = None
    #: Whether one play takes two leads here, so that the turn may not end with less.
    can_lead: bool = False
    #: The toll for ending the turn here.
    toll: float = 0


#: A toll, some actions, and the position that they lead to.
_Step = tuple[float, Actions, _Node]
#: A value, the actions that lead to it, and the position in which they end.
_End = tuple[float, Actions, _Node]


def first_actions(state: GameState, ties: Random | None = None) -> list[Actions]:
    """The digger's best actions that keep the promises, each with the way to keep them."""
    actions = _distinct(state, ranked(state, weights_for(state), ties))
    if END_TURN in actions[_FIRST_ACTIONS:]:  # keeping one's cards is always worth a look
        actions.insert(_FIRST_ACTIONS - 1, actions.pop(actions.index(END_TURN)))
    found = [*islice(keeping_promises(state, actions, _AIMS), _FIRST_ACTIONS)]
    is_losing = standing(state) == LOSING
    return [way for way in found if not (is_losing and way[0] is END_TURN)] or found


def way_after(state: GameState, action: Action) -> Actions:
    """An action, with the sure defence that can follow it if one is needed."""
    line = Line.start(state)
    if state.to_act != state.active or action == END_TURN or line.needs_luck(action):
        return (action,)
    return action, *(Search(LEVEL).shortest(line.after(action), _LONGEST_DEFENCE) or (0, ()))[1]


def _distinct(state: GameState, actions: Iterable[Action]) -> list[Action]:
    """A card is placed in only one empty lane, and a joker once for each kind of pile."""
    mine, theirs = state.players[state.active].columns, state.players[1 - state.active].columns
    found: dict[object, Action] = {}
    for action in actions:
        if type(action) is Place:
            n, face = action.column, action.face or action.card
            lane = n if mine[n].cards or theirs[n].cards else None
            found.setdefault((action.card, lane, stacked(mine[n], action.card, face).kind), action)
        else:
            found[action] = action
    return [*found.values()]


def plans(state: GameState, ways: Sequence[Actions], budget: int) -> list[Plan]:
    """The best plan that begins as each way does, from a search of so many positions."""
    if state.to_act != state.active:
        return [Plan(way[:1], 0, 0) for way in ways]
    root, tree, found = Line.start(state), _Tree(), []
    openings = [[*tree.open(root, way)] for way in ways]
    tree.grow(budget)
    ending, going_on = chances(state, root.blanks)
    scores = {action: score for score, _, action in best_first(state, weights_for(state))}
    for way, steps in zip(ways, openings, strict=True):
        if way[0] == END_TURN:
            found.append(Plan(way, ending * (standing(state) != LOSING), _PLAN_WEIGHT))
            continue
        guess = max([node.going_on for _, _, node in steps], default=going_on) - 2 * _TOLL
        value, actions, end = tree.best(steps, must_lead=False) or (guess, way, None)
        value -= _toll(state, scores.get(way[0], 0), max(scores.values()))
        found.append(Plan(actions, max(value, 0), _PLAN_WEIGHT, end))
    # Of plans that differ only in their order, the one that draws first learns most.
    return sorted(found, key=lambda plan: (-plan.value, not _draws(state, plan.actions[0])))


def _toll(state: GameState, score: float, best: float) -> float:
    if type(state.phase) is not Main:
        return _TOLL * min(best - score, 2)
    return _TOLL * min(1 - score, 4) if score < 0 and standing(state) != LOSING else 0


class _Tree:
    """The positions that the rest of the turn can reach. The most hopeful are expanded first."""

    def __init__(self) -> None:
        self._nodes: dict[object, _Node] = {}
        self._waiting: list[tuple[int, float, int, _Node]] = []
        self._best_from = cache(self._search_from)

    def open(self, root: Line, way: Actions) -> Iterator[_Step]:
        """The way's first action, and the whole of it, which the digger may not think of."""
        if way[0] != END_TURN and not root.needs_luck(way[0]):
            for actions in dict.fromkeys([way[:1], way]):
                yield from self._steps(reduce(Line.after, actions, root), actions, 0, 0)

    def grow(self, budget: int) -> None:
        for _ in range(budget):
            if not self._waiting:
                break
            node = heappop(self._waiting)[-1]
            line = node.line
            options = best_first(line.state, weights_for(line.state))
            node.can_lead = any(to == LEADING and not line.needs_luck(a) for _, to, a in options)
            node.toll = _TOLL * (options[0][2] is not END_TURN)
            node.steps = []
            for score, action in _sure(line, options, _PLAYS):
                toll = _toll(line.state, score, options[0][0])
                node.steps += self._steps(line.after(action), (action,), node.depth, toll)

    def _steps(self, line: Line, actions: Actions, depth: int, toll: float) -> Iterator[_Step]:
        """The positions that actions have led to, after each of their best follow-up choices."""
        state = line.state
        if type(state.phase) is not Main:
            width = _CHOICES + (type(state.phase) is Reviving)
            choices = _sure(line, best_first(state, weights_for(state)), width)
            for score, action in choices:
                more = _toll(state, score, choices[0][0])
                yield from self._steps(line.after(action), (*actions, action), depth, toll + more)
            return
        key = line.key(), depth + len(actions)  # with the depth, no step can lead back
        if key not in self._nodes:
            node = self._nodes[key] = _Node(line, key[1], *chances(state, line.blanks))
            hope = max(node.going_on, node.ending * (standing(state) != LOSING))
            heappush(self._waiting, (depth > 0, toll - hope, len(self._nodes), node))
        yield toll, actions, self._nodes[key]

    def best(self, steps: Iterable[_Step], must_lead: bool) -> _End | None:
        """The best end after one of these steps, or None if the turn may end at none."""
        ends = [
            (end[0] - toll, actions + end[1], end[2])
            for toll, actions, node in steps
            if (end := self._best_from(node, must_lead or node.can_lead))
        ]
        return max(ends, key=itemgetter(0), default=None)

    def _search_from(self, node: _Node, must_lead: bool) -> _End | None:
        state, later = node.line.state, self.best(node.steps or (), must_lead)
        now, has_blanks = standing(state), bits(state.players[state.active].hand) & node.line.blanks
        if now != LEADING and (must_lead or node.steps is None):
            return later
        # A blank is worth more than a card that stays in the hand, since it may yet be played.
        ending, gain = node.ending, max(0, node.going_on - node.ending) if has_blanks else 0
        if now == LOSING:
            value = gain = node.going_on if has_blanks else 0
        else:
            value = (
                ending - node.toll * (not gain) + gain * (_HOPE if limits_draws(state.rules) else 1)
            )
        return later if later and later[0] > value else (value, () if gain else (END_TURN,), node)


def _sure(line: Line, options: list[Option], most: int) -> list[tuple[float, Action]]:
    """The best options that go on with the turn and need no luck, with their scores."""
    scores = {a: score for score, _, a in options if a is not END_TURN and not line.needs_luck(a)}
    return [(scores[action], action) for action in _distinct(line.state, scores)[:most]]


def try_out(view: View, running: list[Plan], chance: Random) -> None:
    """Play all plans out in one sampled state, so that luck cancels between them."""
    state = sample_state(view, chance.getrandbits(64))
    for plan in running:
        plan.results.append(_play_out(state, plan.actions))


def _play_out(state: GameState, actions: Actions) -> float:
    """Follow a plan where it is legal. Diggers go on until the player's next turn ends."""
    player, planned, turn = state.to_act, iter(actions[1:]), state.turn
    state = apply(state, actions[0])
    for moves in count(1):
        if state.is_over:
            break
        is_mine, is_main = state.to_act == player, type(state.phase) is Main
        if is_main and moves >= _MOST_MOVES * (1 if is_mine and standing(state) != LOSING else 2):
            chance = chances(state, unknown_cards(state))[1]
            return chance if is_mine else 1 - chance
        is_planned = state.turn == turn and type(state.phase) is not Responding
        action = next(planned, None) if is_planned else None
        if action is None or why_illegal(state, action):
            options = best_first(state, weights_for(state))
            action = options[0][2]
            if is_mine and (action is END_TURN or not is_main):
                # The search never ends a turn with less than one play offers, so it plans on that.
                action = max(options, key=itemgetter(1))[2]
        if action is END_TURN and is_mine and state.turn > turn and standing(state) != LOSING:
            return chances(state, unknown_cards(state))[0]
        state = apply(state, action)
    return float(state.winner == player)


def _draws(state: GameState, action: Action) -> bool:
    if type(action) is PlayEffect:
        return action.effect in {"draw_two", "draw_three", "revive"}
    return type(action) is Place and bool(state.players[state.active].columns[action.column].cards)


def choose(view: View, iterations: int, chance: Random) -> Action:
    """The digger's choice, unless a plan that begins otherwise does better in play-outs."""
    state = sample_state(view, 0)
    ways, is_limited = first_actions(state, chance), limits_draws(state.rules)
    usual = ways[0][0]
    is_digging = not is_limited and state.deck and _draws(state, usual)
    if len(ways) == 1 or (is_digging and standing(state) != LOSING):
        return usual
    found = plans(state, ways[: iterations + 1], iterations // 2)
    own = next(plan for plan in found if plan.actions[0] == usual)
    ends = [own.end, *[plan.end for plan in found]]
    others = [
        plan
        for n, plan in enumerate(found, 1)
        if plan is not own and (plan.end is None or plan.end not in ends[:n])
    ]
    running = [own, *[plan for plan in others if plan.value > own.value - _REACH][:2]]
    if len(running) > 1 and own.actions[1:]:
        running.append(Plan(ways[0], own.value, own.weight))  # as the digger would go on

    def worth(plan: Plan) -> float:
        return plan.chance() + _DOUBT[is_limited] * (plan.actions[0] == usual)

    for done in range(iterations):
        if len({plan.actions[0] for plan in running}) == 1:
            break
        try_out(view, running, chance)
        # The margin closes as the budget is spent.
        margin = _MARGIN * (1 - done / iterations) / sqrt(own.weight + done + 1)
        least = max(map(worth, running)) - margin
        running = [plan for plan in running if worth(plan) >= least]
    return max(running, key=worth).actions[0]
