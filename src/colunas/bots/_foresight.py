"""Where one play leads, if nobody answers it and its follow-up choices are the best.

The engine carries out every play but a plain placing, whose column and draw `outlooks` works
out itself, for speed. Only the table and the sizes of the hands are read afterwards, so the
result does not depend on the hidden cards of the state that is given.
"""

from collections.abc import Iterable
from typing import Final

from colunas._engine.prebuilt import ALLOW
from colunas._engine.reducer import apply, legal_actions, step
from colunas._engine.rulebook.cancelling import reach
from colunas._engine.rulebook.placing import earns_draw
from colunas._model.actions import Action, Cancel, DestroyCard, Place, PlayEffect
from colunas._model.columns import strength
from colunas._model.log import Chance
from colunas._model.phases import (
    DestroyingCards,
    Discarding,
    Main,
    Responding,
    Reviving,
    Trading,
)
from colunas._model.refusals import IllegalAction
from colunas._model.state import GameState
from colunas.bots._placings import distinct_actions, stackings
from colunas.bots._standing import draws_available, lasting_columns
from colunas.bots._worth import Outlook, appraise

_DICE: Final = [Chance(die=die) for die in range(1, 7)]


def outlook(state: GameState, player: int) -> Outlook:
    """How a player would stand if the turn ended now."""
    me, opponent = state.players[player], state.players[1 - player]
    standing, worth = appraise(lasting_columns(state, player), opponent.columns, state.rules)
    return standing, worth + len(me.hand) - len(opponent.hand)


def outlooks(state: GameState, actions: Iterable[Action]) -> list[tuple[Outlook, Action]]:
    """The active player's outlook after each action."""
    me, opponent = state.players[state.active], state.players[1 - state.active]
    mine, rules = lasting_columns(state, state.active), state.rules
    cards = len(me.hand) - len(opponent.hand) - (type(state.phase) is Main)
    can_draw = draws_available(state) > 0
    plain = type(state.phase) in {Main, Reviving}
    stacks = [stackings(column) for column in mine] if plain else []
    known: dict[object, Outlook] = {}
    found: list[tuple[Outlook, Action]] = []
    for action in actions:
        if type(action) is Place and plain:
            # Most actions are these, and one column is far cheaper to build than a state.
            n = action.column
            column = stacks[n][action.card, action.face]
            standing, worth = appraise((*mine[:n], column, *mine[n + 1 :]), opponent.columns, rules)
            draws = can_draw and earns_draw(mine[n], rules, state.phase)
            found.append(((standing, worth + cards + draws), action))
        else:
            deed = _deed(action)
            if deed not in known:
                known[deed] = _after(state, action)
            found.append((known[deed], action))
    return found


def _deed(action: Action) -> object:
    """What an action does to the table, whichever card pays for it."""
    if type(action) is PlayEffect:
        return action.effect
    if type(action) is Place:  # a shield is as strong on any face
        return action.column
    return action.target if type(action) is Cancel else action


def _after(state: GameState, action: Action) -> Outlook:
    after = apply(state, action)
    if type(after.phase) is Responding:
        return _after(after, ALLOW)
    play = state.phase.play if type(state.phase) is Responding else action
    if type(play) is PlayEffect and play.effect == "roll":
        try:
            rolls = [step(state, action, chance=die).state for die in _DICE]
        except IllegalAction:  # the roll is void
            return _finished(after, state.active)
        # The standing that no die can spoil, and the worth of an average one.
        ends = [_finished(each, state.active) for each in rolls]
        return min(ends)[0], sum(worth for _, worth in ends) / len(ends)
    return _finished(after, state.active)


def _finished(state: GameState, player: int) -> Outlook:
    if type(state.phase) is Main or state.is_over:
        return outlook(state, player)
    if type(state.phase) in {Discarding, Trading}:  # every choice leaves the same sizes
        return _after(state, legal_actions(state)[0])
    if type(state.phase) is DestroyingCards:
        # Lanes are independent, so there is no need to try each order and combination.
        lane, rules = state.phase.columns[0], state.rules
        targets = reach(state.players[1 - player].columns[lane], state.rules)
        weakest = min(
            [apply(state, DestroyCard(placed.card)) for placed in targets],
            key=lambda after: strength(after.players[1 - player].columns[lane], rules),
        )
        return _finished(weakest, player)
    return max([end for end, _ in outlooks(state, distinct_actions(state))])
