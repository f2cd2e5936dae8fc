"""Where one play leads, if nobody answers it and its follow-up choices are the best.

Only the table is read afterwards, so the result does not depend on the hidden cards of the state
that is given.
"""

from collections.abc import Iterable
from typing import Final

from colunas._engine.prebuilt import ALLOW
from colunas._engine.reducer import apply, legal_actions, step
from colunas._engine.rulebook.cancelling import reach
from colunas._model.actions import Action, Cancel, DestroyCard, Place, PlayEffect
from colunas._model.columns import stacked, strength
from colunas._model.lanes import leads_two
from colunas._model.log import Chance
from colunas._model.phases import (
    DestroyingCards,
    Discarding,
    Main,
    Responding,
    Trading,
)
from colunas._model.refusals import IllegalAction
from colunas._model.state import GameState
from colunas.bots._standing import LEADING, LEVEL, LOSING, lasting_columns

_DICE: Final = [Chance(die=die) for die in range(1, 7)]


def outlook(state: GameState, player: int) -> int:
    """How a player would stand if the turn ended now."""
    mine, theirs = lasting_columns(state, player), state.players[1 - player].columns
    if leads_two(mine, theirs, state.rules):
        return LEADING
    return LOSING if leads_two(theirs, mine, state.rules) else LEVEL


def best_outlook(state: GameState, actions: Iterable[Action]) -> int:
    """The best standing that the active player reaches with one of these actions."""
    deeds = {_deed(state, action): action for action in actions}
    return max([_after(state, action) for action in deeds.values()], default=LOSING)


def _deed(state: GameState, action: Action) -> object:
    """What an action does to the lanes, whichever card pays for it."""
    if type(action) is PlayEffect:
        return action.effect
    if type(action) is Place:
        column = state.players[state.active].columns[action.column]
        after = stacked(column, action.card, action.face or action.card)
        return action.column, strength(after, state.rules)
    return action.target if type(action) is Cancel else action


def _after(state: GameState, action: Action) -> int:
    after = apply(state, action)
    if type(after.phase) is Responding:
        return _after(after, ALLOW)
    play = state.phase.play if type(state.phase) is Responding else action
    if type(play) is PlayEffect and play.effect == "roll":
        try:
            rolls = [step(state, action, chance=die).state for die in _DICE]
        except IllegalAction:  # the roll is void
            return _finished(after, state.active)
        return min([_finished(each, state.active) for each in rolls])
    return _finished(after, state.active)


def _finished(state: GameState, player: int) -> int:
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
    return best_outlook(state, legal_actions(state))
