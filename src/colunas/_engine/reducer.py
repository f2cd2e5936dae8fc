"""The one reducer behind ``apply`` and ``step``."""

from collections.abc import Callable
from typing import Any, Final, SupportsIndex

from colunas._engine import follow_ups, responses
from colunas._engine.refusals import judge
from colunas._engine.table import Table
from colunas._model import actions, phases
from colunas._model.actions import ANY_PLAYER, Action, AnyPlayer
from colunas._model.chance import Chance, to_chance_or_none
from colunas._model.events import Event, Step
from colunas._model.phases import Phase, actor
from colunas._model.state import GameState, to_state


def apply(
    state: GameState, action: Action, *, player: SupportsIndex | AnyPlayer | None = ANY_PLAYER
) -> GameState:
    """Return the state after an action. It accepts exactly what :func:`legal_actions` lists.

    It is pure: equal arguments give equal results, and the old state stays as it was.

    :param state: a valid state.
    :param action: what the player to act does.
    :param player: who sent the action. A server passes the sender's seat, which is checked
        before all else but the end of the game, so that nobody can probe another's hand.
        None is a spectator, and is refused.
    :raises IllegalAction: if the rules refuse the action.
    :raises ArgumentError: for something that is no state, action or player at all.

    >>> state = colunas.position(hands=("7S", "9D"))
    >>> colunas.apply(state, colunas.Place("7S", 0), player=0).lanes[0].leader
    0
    >>> try:
    ...     colunas.apply(state, colunas.EndTurn(), player=1)
    ... except colunas.IllegalAction as refusal:
    ...     print(refusal.reason, "-", refusal)
    not_your_move - It is not your move.
    """
    return reduce(state, action, player, None, None)


def step(
    state: GameState,
    action: Action,
    *,
    player: SupportsIndex | AnyPlayer | None = ANY_PLAYER,
    chance: Chance | None = None,
) -> Step:
    """Do as :func:`apply` does, and also return the events on the way.

    :param state: a valid state.
    :param action: what the player to act does.
    :param player: who sent the action, as in :func:`apply`.
    :param chance: what a real deck and die gave, as in a log's move.
    :raises IllegalAction: if the rules refuse the action, or the chance does not fit it.
    :raises ArgumentError: for something that is no state, action, player or chance at all.

    >>> after = colunas.step(colunas.position(), colunas.EndTurn())
    >>> [type(event).__name__ for event in after.events]
    ['TurnEnded', 'TurnBegan', 'Drew']
    """
    events: list[Event] = []
    after = reduce(state, action, player, events, to_chance_or_none(chance))
    return Step(state=after, events=events)


def reduce(
    state: GameState,
    action: Action,
    player: SupportsIndex | AnyPlayer | None,
    events: list[Event] | None,
    chance: Chance | None,
) -> GameState:
    if type(state) is not GameState:
        to_state(state)
    phase = state.phase
    refusal = judge(state, state.players[actor(phase, state.active)].hand, action, player)
    if refusal is not None:
        raise refusal
    table = Table(state, events, chance)
    _MOVES[type(phase)][type(action)](table, phase, action)
    return table.freeze()


def _end_turn(table: Table, _phase: phases.Main, _action: actions.EndTurn) -> None:
    table.end_turn()


_MOVES: Final[dict[type[Phase], dict[type[Action], Callable[[Table, Any, Any], None]]]] = {
    phases.Main: {
        actions.Place: responses.play,
        actions.Cancel: responses.play,
        actions.PlayEffect: responses.play,
        actions.EndTurn: _end_turn,
    },
    phases.Responding: {actions.Cancel: responses.answer, actions.Allow: responses.allow},
    phases.Discarding: {actions.Discard: follow_ups.discard},
    phases.Reviving: {actions.Place: follow_ups.revive},
    phases.Trading: {actions.Trade: follow_ups.trade},
    phases.DestroyingColumn: {actions.DestroyColumn: follow_ups.destroy_column},
    phases.SwappingColumns: {actions.SwapColumns: follow_ups.swap_columns},
    phases.DestroyingCards: {actions.DestroyCard: follow_ups.destroy_card},
    phases.Shielding: {actions.Place: follow_ups.shield},
}
