"""Listing, checking and playing an action. All three read one table, so they always agree."""

from typing import Final, SupportsIndex

from colunas._engine.draft import Draft, Script, changed
from colunas._engine.transitions import TRANSITIONS
from colunas._model.actions import ANY_PLAYER, Action, AnyPlayer, to_action
from colunas._model.coerce import to_player_or_none
from colunas._model.errors import ArgumentError, unshown
from colunas._model.events import Event, Step
from colunas._model.log import Chance, to_chance_or_none
from colunas._model.phases import Over, Phase, Result
from colunas._model.refusals import IllegalAction, Reason, Verdict, refusal
from colunas._model.state import GameState, to_state
from colunas._model.table import Hand, Table
from colunas._model.view import View

#: Who sent an action: a seat, None for a spectator, or whoever is to act.
Sender = SupportsIndex | AnyPlayer | None

_LISTERS: Final = {
    phase: [*dict.fromkeys(transition.listed for transition in by_action.values())]
    for phase, by_action in TRANSITIONS.items()
}


def legal_actions(game: GameState | View, /) -> tuple[Action, ...]:
    """List every action that :func:`~colunas.apply` accepts now, each once.

    For a state, the list is empty exactly when the game is over. A view gives the same list as its
    state if its viewer is to act, and an empty one otherwise.

    The order is stable. Types come in the order of the catalogue: ``Place``, ``Cancel``,
    ``PlayEffect``, ``EndTurn``, ``Allow``, and so on. Within a type:

    - ``Place``: by column, card and face; with the draw, then without.
    - ``Cancel``, ``DestroyCard``: by the target's column, from the bottom up; then by card.
    - ``PlayEffect``: by card, then in the order of :data:`~colunas.Effect`.
    - All others: by their fields, from left to right.

    :raises ArgumentError: if `game` is neither a state nor a view.

    >>> state = colunas.position(hands=("5S", "9D"))
    >>> [type(action).__name__ for action in colunas.legal_actions(state)]
    ['Place', 'Place', 'Place', 'EndTurn']
    """
    hand = _hand_to_play(game)
    if hand is None:
        return ()
    actions: list[Action] = []
    for listed in _LISTERS[type(game.phase)]:
        actions += listed(game, hand)
    return tuple(actions)


def _hand_to_play(game: GameState | View) -> Hand | None:
    """The hand of the player to act, or None if nobody acts or this view does not show it."""
    if type(game) is GameState:
        to_act = game.phase.actor(game.active)
        return None if to_act is None else game.players[to_act].hand
    if type(game) is View:
        return game.hand if game.viewer == game.to_act else None
    raise not_a_game(game)


def not_a_game(value: object) -> ArgumentError:
    return ArgumentError(f"expected a GameState or a View, not {unshown(value)}")


def why_illegal(
    game: GameState | View,
    /,
    action: Action,
    *,
    player: SupportsIndex | AnyPlayer | None = ANY_PLAYER,
) -> IllegalAction | None:
    """Return the refusal that :func:`~colunas.apply` would raise, or None for a legal action.

    For a view, the action counts as coming from its viewer.

    :param game: a state or a view.
    :param action: the action to judge.
    :param player: who asks, as in :func:`~colunas.apply`.
    :raises ArgumentError: for something that is not a state, view, action or player.

    >>> state = colunas.position(hands=("9H", ""), columns=(["7S"], []))
    >>> refusal = colunas.why_illegal(state, colunas.Place("9H", 0))
    >>> refusal.reason, refusal.details
    (<Reason.MIXED_PILE: 'mixed_pile'>, {'card': '9H', 'face': '9H', 'column': 0})
    """
    hand = _hand_to_play(game) or ()
    # Only the viewer's hand is known, so nobody else's action can be judged.
    if type(game) is View and not _check_player(game, player):
        player = game.viewer
    verdict = _check_turn(game, action, player)
    return verdict or TRANSITIONS[type(game.phase)][type(action)].check(game, hand, action)


def _check_turn(table: Table, action: Action, player: Sender) -> Verdict:
    """Check that this player may make this type of action now. It looks at no card."""
    if verdict := _check_player(table, player):
        return verdict
    if type(action) not in TRANSITIONS[type(table.phase)]:
        return refusal(Reason.WRONG_PHASE, action=to_action(action).type, phase=table.phase.type)
    return None


def _check_player(table: Table, player: Sender) -> Verdict:
    to_act = table.phase.actor(table.active)
    if to_act is None:
        return refusal(Reason.GAME_OVER)
    if player is ANY_PLAYER or (asks := to_player_or_none(player)) == to_act:
        return None
    return (
        refusal(Reason.SPECTATOR) if asks is None else refusal(Reason.NOT_YOUR_MOVE, to_act=to_act)
    )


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
    player: Sender,
    events: list[Event] | None,
    chance: Chance | None,
) -> GameState:
    if type(state) is not GameState:
        to_state(state)
    phase = state.phase
    to_act = phase.actor(state.active)
    transition = TRANSITIONS[type(phase)].get(type(action))
    # `_check_turn` cannot refuse when the phase takes this type of action from this very sender.
    is_plain = transition is not None and (player is ANY_PLAYER or player is to_act)
    if not is_plain and (refused := _check_turn(state, action, player)):
        raise refused
    assert transition is not None
    assert to_act is not None
    if refused := transition.check(state, state.players[to_act].hand, action):
        raise refused
    script = None if chance is None else Script(chance.die, chance.draws, len(chance.draws or ()))
    after = changed(state, transition.carry_out, action, events, script)
    if script is not None:
        _check_all_was_used(script)
    return after


def ended(state: GameState, result: Result) -> GameState:
    """The state after an ending from outside. Every card stays where it is."""
    if state.is_over:
        raise refusal(Reason.GAME_OVER)
    return changed(state, _end, result, None, None)


def _end(draft: Draft, phase: Phase, result: Result) -> None:
    draft.phase = Over(result.winner, result.by, phase.held)


def _check_all_was_used(script: Script) -> None:
    if script.die is not None:
        raise refusal(Reason.DIE_NOT_ROLLED, die=script.die)
    if script.draws:
        drawn = script.named - len(script.draws)
        raise refusal(Reason.TOO_MANY_DRAWS, named=script.named, drawn=drawn)
