"""Listing, checking and playing an action. All three read one table, so they always agree."""

from typing import Any, Final, SupportsIndex

from colunas._engine.draft import Script, draft_of, freeze, recorded_draft_of
from colunas._engine.transitions import TRANSITIONS
from colunas._model.actions import ANY_PLAYER, Action, AnyPlayer, to_action
from colunas._model.coerce import to_player_or_none
from colunas._model.errors import ArgumentError, unshown
from colunas._model.events import Event, Step
from colunas._model.log import Chance, to_chance_or_none
from colunas._model.phases import MAIN, Main, Over, actor
from colunas._model.refusals import IllegalAction, Reason, Verdict, refusal
from colunas._model.state import GameState, to_state
from colunas._model.table import Hand, Table
from colunas._model.view import View

_LISTERS: Final = {
    phase: [transition.listed for transition in by_action.values()]
    for phase, by_action in TRANSITIONS.items()
}
_placings, _cancels, _effects, _end_turn = _LISTERS[Main]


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
    if type(game) is GameState:
        if game.phase is MAIN:  # the loop below, written out: it saves 3% of a step
            hand = game.players[game.active].hand
            found: Any = _placings(game, hand)  # a new list
            found += _cancels(game, hand)
            found += _effects(game, hand)
            found += _end_turn(game, hand)
            return tuple(found)
        hand = game.players[actor(game.phase, game.active)].hand
    elif type(game) is not View:
        raise not_a_game(game)
    elif game.viewer == game.to_act:
        hand = game.hand
    else:
        return ()
    actions: list[Action] = []
    for listed in _LISTERS[type(game.phase)]:
        actions += listed(game, hand)
    return tuple(actions)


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
    if type(game) is GameState:
        return _check(game, game.players[actor(game.phase, game.active)].hand, action, player)
    if type(game) is View:
        # Only the viewer's hand is known, so nobody else's action can be judged.
        asks_for_actor = player is ANY_PLAYER or _wrong_player(game, player) is None
        return _check(game, game.hand, action, game.viewer if asks_for_actor else player)
    raise not_a_game(game)


def _check(
    table: Table, hand: Hand, action: Action, player: SupportsIndex | AnyPlayer | None
) -> Verdict:
    """Check an action against the table and the hand of the player to act."""
    verdict = check_turn(table, action, player)
    return verdict or TRANSITIONS[type(table.phase)][type(action)].check(table, hand, action)


def check_turn(table: Table, action: Action, player: SupportsIndex | AnyPlayer | None) -> Verdict:
    """Check that this player may make this type of action now. It looks at no card."""
    if type(table.phase) is Over:
        return refusal(Reason.GAME_OVER)
    if player is not ANY_PLAYER and (verdict := _wrong_player(table, player)):
        return verdict
    if type(action) not in TRANSITIONS[type(table.phase)]:
        return refusal(Reason.WRONG_PHASE, action=to_action(action).type, phase=table.phase.type)
    return None


def _wrong_player(table: Table, player: SupportsIndex | None) -> Verdict:
    to_act = actor(table.phase, table.active)
    asks = to_player_or_none(player)
    if asks is None:
        return refusal(Reason.SPECTATOR)
    return None if asks == to_act else refusal(Reason.NOT_YOUR_MOVE, to_act=to_act)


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
