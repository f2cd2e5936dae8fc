"""The one reducer behind ``apply`` and ``step``."""

from typing import SupportsIndex

from colunas._engine.checking import check_turn
from colunas._engine.draft import Script, draft_of, freeze, recorded_draft_of
from colunas._engine.refusing import refusal
from colunas._engine.transitions import TRANSITIONS
from colunas._model.actions import ANY_PLAYER, Action, AnyPlayer
from colunas._model.chance import Chance, to_chance_or_none
from colunas._model.events import Event, Step
from colunas._model.phases import MAIN, actor
from colunas._model.refusals import Reason
from colunas._model.state import GameState, to_state


def apply(
    state: GameState, action: Action, *, player: SupportsIndex | AnyPlayer | None = ANY_PLAYER
) -> GameState:
    """Return the state after an action. It accepts exactly what :func:`legal_actions` lists.

    It is pure: equal arguments give equal results, and the old state stays as it was.

    :param state: a valid state.
    :param action: what the player to act does.
    :param player: who sent the action. A server passes the sender's seat. It is checked before any
        card is looked at, so that nobody can learn another's hand from the refusals. None is a
        spectator, and is refused.
    :raises IllegalAction: if the rules refuse the action.
    :raises ArgumentError: for something that is not a state, action or player.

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
    """Play an action as :func:`apply` does, and return the next state with what happened.

    :param state: a valid state.
    :param action: what the player to act does.
    :param player: who sent the action, as in :func:`apply`.
    :param chance: what a real deck and die gave, as in a log's move.
    :raises IllegalAction: if the rules refuse the action, or the chance does not fit it.
    :raises ArgumentError: for something that is not a state, action, player or chance.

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
    to_act = state.active if phase is MAIN else actor(phase, state.active)
    transition = TRANSITIONS[type(phase)].get(type(action))
    # `check_turn` is skipped when it cannot refuse: the phase takes this type of action, and the
    # sender is clearly the player to act.
    if transition is None or not (player is ANY_PLAYER or player is to_act):
        if refused := check_turn(state, action, player):
            raise refused
        assert transition is not None
    check, carry_out = transition.check, transition.carry_out
    refused = check(state, state.players[to_act].hand, action)
    if refused is not None:
        raise refused
    if events is None and chance is None:  # with nothing to record, one copy is enough
        draft = draft_of(state)
        carry_out(draft, phase, action)
        return freeze(draft, state)
    script = None if chance is None else Script(chance.die, chance.draws, len(chance.draws or ()))
    draft = recorded_draft_of(state, events, script)
    carry_out(draft, phase, action)
    if script is not None:
        _check_all_was_used(script)
    return freeze(draft_of(draft), state)


def _check_all_was_used(script: Script) -> None:
    if script.die is not None:
        raise refusal(Reason.DIE_NOT_ROLLED, die=script.die)
    if script.draws:
        drawn = script.named - len(script.draws)
        raise refusal(Reason.TOO_MANY_DRAWS, named=script.named, drawn=drawn)
