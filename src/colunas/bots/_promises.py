"""Which actions keep the promise not to end the turn with less than one play offers.

An action keeps it if it reaches that standing itself, or is sure to leave a play open that does.
Cards that are yet to be drawn are never counted on.
"""

from collections.abc import Iterable, Iterator
from typing import Final

from colunas._engine.prebuilt import ALLOW, END_TURN
from colunas._engine.reducer import apply, legal_actions, step
from colunas._engine.rulebook.cancelling import reach
from colunas._model.actions import Action, Cancel, DestroyCard, Discard, EndTurn, Place, PlayEffect
from colunas._model.cards import Card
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
from colunas.bots._standing import (
    LEADING,
    LEVEL,
    LOSING,
    as_if_main,
    draws_available,
    lasting_columns,
)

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


def keeping_promise(state: GameState, actions: list[Action], aim: int) -> Iterator[Action]:
    """Those of the actions that keep the best standing on offer, or `aim` if that is less."""
    if state.to_act != state.active or len(actions) == 1:
        return iter(actions)  # the promise binds only the player whose turn it is
    if type(state.phase) is Trading:
        return iter(actions)  # a queen is played only when the standing is reached already
    if type(state.phase) is Main:
        goal = _offered(state, state.players[state.active].hand, aim)
        return (action for action in actions if _assured(state, action, goal) == goal)
    # Of the choices that are equally sure, those that get there at once are safest from answers.
    ends = [(_assured(state, action, aim), _reached(state, action, aim)) for action in actions]
    best = max(ends)
    return (action for action, end in zip(actions, ends, strict=True) if end == best)


def _offered(state: GameState, hand: tuple[Card, ...], aim: int) -> int:
    """The best standing, up to `aim`, after at most one play from this hand."""
    now = outlook(state, state.active)
    if now >= aim:
        return aim
    free = as_if_main(state, state.active, hand)
    plays = [action for action in legal_actions(free) if _changes_table(action)]
    return min(aim, max(now, best_outlook(free, plays)))


def _changes_table(action: Action) -> bool:
    if type(action) is PlayEffect:
        return action.effect in {"revive", "destroy"}
    return type(action) not in {EndTurn, Discard}


def _hand_after(state: GameState, action: Action) -> tuple[Card, ...]:
    """The active player's hand without the card that an action takes from it."""
    spent = action.card if isinstance(action, (Place, Cancel, PlayEffect, Discard)) else None
    return tuple([card for card in state.players[state.active].hand if card is not spent])


def _reached(state: GameState, action: Action, aim: int) -> int:
    """The standing, up to `aim`, after an action and its follow-up choices."""
    if type(action) in {EndTurn, Discard}:
        return min(aim, outlook(state, state.active))
    return min(aim, best_outlook(state, [action]))


def _assured(state: GameState, action: Action, aim: int) -> int:
    """The standing, up to `aim`, that one can be sure of after an action that is not answered."""
    if type(action) is Discard:
        return _offered(state, _hand_after(state, action), aim)
    reached = _reached(state, action, aim)
    if reached == aim or action is END_TURN or type(state.phase) not in {Main, Responding}:
        return reached
    play = state.phase.play if type(state.phase) is Responding else action
    rest, after = _hand_after(state, action), apply(state, action)
    if type(after.phase) is Responding:
        after = apply(after, ALLOW)
    is_void = action == ALLOW  # the active player is asked only after an odd number of answers
    if is_void or type(play) is not PlayEffect or _spares_any_card(state, play):
        return max(reached, _offered(after, rest, aim))
    return reached


def _spares_any_card(state: GameState, play: PlayEffect) -> bool:
    """Whether an effect leaves the table alone, and lets its player keep any one card."""
    if play.effect == "draw_three":
        return draws_available(state) >= 3
    return play.effect == "draw_two"
