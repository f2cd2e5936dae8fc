"""Checking an action. `why_illegal` and `apply` share these checks, so they always agree."""

from typing import SupportsIndex

from colunas._engine.legal import not_a_game
from colunas._engine.public import Hand, Table
from colunas._engine.refusing import Verdict, refusal
from colunas._engine.transitions import TRANSITIONS
from colunas._model.actions import ANY_PLAYER, Action, AnyPlayer, to_action
from colunas._model.coerce import to_player_or_none
from colunas._model.phases import Over, actor
from colunas._model.refusals import IllegalAction, Reason
from colunas._model.state import GameState
from colunas._model.view import View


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
