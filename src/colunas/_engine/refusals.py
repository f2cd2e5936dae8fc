"""The one verifier, behind both "may I?" and "do it"."""

from collections.abc import Callable
from typing import Any, Final, SupportsIndex

from colunas._engine.legal import not_a_game
from colunas._engine.predicates import (
    EFFECTS,
    MATCHES,
    UNMET_REQUIREMENT,
    Public,
    cancels_on_own_turn,
    is_shielded,
    locate,
    reach,
    to_answer,
)
from colunas._model.actions import (
    ANY_PLAYER,
    Action,
    Allow,
    AnyPlayer,
    Cancel,
    DestroyCard,
    DestroyColumn,
    Discard,
    EndTurn,
    Place,
    PlayEffect,
    SwapColumns,
    Trade,
    to_action,
)
from colunas._model.cards import JOKERS, Card
from colunas._model.coerce import to_player_or_none
from colunas._model.fields import type_name
from colunas._model.phases import DestroyingCards, Over, Responding, Reviving, Shielding, actor
from colunas._model.refusals import IllegalAction, Reason, refusal
from colunas._model.state import GameState
from colunas._model.transitions import TRANSITIONS
from colunas._model.view import View

Hand = tuple[Card, ...]
Verdict = IllegalAction | None


def why_illegal(
    game: GameState | View,
    /,
    action: Action,
    *,
    player: SupportsIndex | AnyPlayer | None = ANY_PLAYER,
) -> IllegalAction | None:
    """Return the refusal that :func:`~colunas.apply` would raise, or None for a legal action.

    A view is judged as its state would be with the viewer as ``player``.

    :param game: a state or a view.
    :param action: the action to judge.
    :param player: who asks, as in :func:`~colunas.apply`.
    :raises ArgumentError: for something that is no state, view, action or player at all.

    >>> state = colunas.position(hands=("9H", ""), columns=(["7S"], []))
    >>> refusal = colunas.why_illegal(state, colunas.Place("9H", 0))
    >>> refusal.reason, refusal.details
    (<Reason.MIXED_PILE: 'mixed_pile'>, {'card': '9H', 'face': '9H', 'column': 0})
    """
    if type(game) is GameState:
        return judge(game, game.players[actor(game.phase, game.active)].hand, action, player)
    if type(game) is View:
        # Only the viewer's hand is known, so nobody else's action can be judged.
        asks_for_actor = player is ANY_PLAYER or _wrong_player(game, player) is None
        return judge(game, game.hand, action, game.viewer if asks_for_actor else player)
    raise not_a_game(game)


def judge(
    table: Public, hand: Hand, action: Action, player: SupportsIndex | AnyPlayer | None
) -> Verdict:
    """Judge an action by the public table and the hand of the player to act."""
    phase = type(table.phase)
    if phase is Over:
        return refusal(Reason.GAME_OVER)
    if player is not ANY_PLAYER and (verdict := _wrong_player(table, player)):
        return verdict
    kind = type(action)
    if kind not in TRANSITIONS[phase]:
        to_action(action)
        return refusal(Reason.WRONG_PHASE, action=type_name(kind), phase=type_name(phase))
    return _CHECKS[kind](table, hand, action)


def _wrong_player(table: Public, player: SupportsIndex | None) -> Verdict:
    to_act = actor(table.phase, table.active)
    asks = to_player_or_none(player)
    if asks is None:
        return refusal(Reason.SPECTATOR)
    return None if asks == to_act else refusal(Reason.NOT_YOUR_MOVE, to_act=to_act)


def _place(table: Public, hand: Hand, action: Place) -> Verdict:
    card, index, phase = action.card, action.column, table.phase
    if type(phase) is Reviving:
        if card not in table.discard:
            return refusal(Reason.NOT_IN_DISCARD, card=card)
    elif type(phase) is Shielding:
        if card is not phase.card:
            return refusal(Reason.NOT_THE_ROLLED_JOKER, card=card, expected=phase.card)
    elif card not in hand:
        return refusal(Reason.NOT_IN_HAND, card=card)

    if (action.face is None) == (card in JOKERS):
        return refusal(Reason.FACE_NOT_ALLOWED if action.face else Reason.FACE_REQUIRED, card=card)
    face = action.face or card
    column = table.players[table.active].columns[index]
    if face not in column._pile.accepts:
        repeats = column.kind == "suit_pile" and column.cards[0].face.suit == face.suit
        reason = Reason.REPEATED_RANK if repeats else Reason.MIXED_PILE
        return refusal(reason, card=card, face=face, column=index)
    if not (action.draw or column._pile.earns_draw):
        return refusal(Reason.NO_DRAW_TO_DECLINE, column=index)
    return None


def _cancel(table: Public, hand: Hand, action: Cancel) -> Verdict:
    card, phase = action.card, table.phase
    if card not in hand:
        return refusal(Reason.NOT_IN_HAND, card=card)
    if type(phase) is Responding:
        target, face = to_answer(phase)
        if action.target is not target:
            return refusal(Reason.NOT_THE_LAST_CARD, target=action.target, expected=target)
    elif not cancels_on_own_turn(table.rules):
        return refusal(Reason.RESPONSE_ONLY)
    else:
        found = _target(table, action.target, (0, 1, 2))
        if isinstance(found, IllegalAction):
            return found
        face = found
    if card not in MATCHES[face]:
        return refusal(Reason.NO_MATCH, card=card, target=action.target, face=face)
    return None


def _target(table: Public, card: Card, columns: tuple[int, ...]) -> Card | IllegalAction:
    """The face of a card that may be picked from these columns of the opponent's."""
    theirs = table.players[1 - table.active].columns
    found = locate(card, theirs)
    if found is None:
        return refusal(Reason.NOT_IN_OPPONENT_COLUMN, target=card)
    index, placed = found
    if is_shielded(theirs[index]):
        return refusal(Reason.SHIELDED_COLUMN, player=1 - table.active, column=index)
    if index not in columns:
        return refusal(Reason.COLUMN_ALREADY_HIT, column=index)
    if placed not in reach(theirs[index], table.rules):
        return refusal(Reason.NOT_TOP_CARD, target=card, column=index)
    return placed.face


def _play_effect(table: Public, hand: Hand, action: PlayEffect) -> Verdict:
    card, effect = action.card, action.effect
    if card not in hand:
        return refusal(Reason.NOT_IN_HAND, card=card)
    if effect not in EFFECTS[card]:
        return refusal(Reason.NO_SUCH_EFFECT, card=card, effect=effect)
    reason = UNMET_REQUIREMENT[effect](table, len(hand) - 1)
    return None if reason is None else refusal(reason, card=card, effect=effect)


def _always_legal(_table: Public, _hand: Hand, _action: EndTurn | Allow) -> Verdict:
    return None


def _discard(_table: Public, hand: Hand, action: Discard) -> Verdict:
    return None if action.card in hand else refusal(Reason.NOT_IN_HAND, card=action.card)


def _trade(table: Public, hand: Hand, action: Trade) -> Verdict:
    if action.give not in hand:
        return refusal(Reason.NOT_IN_HAND, card=action.give)
    if action.take not in table.players[1 - table.active].shown:
        return refusal(Reason.NOT_IN_OPPONENT_HAND, card=action.take)
    return None


def _shielded(table: Public, player: int, index: int) -> Verdict:
    if is_shielded(table.players[player].columns[index]):
        return refusal(Reason.SHIELDED_COLUMN, player=player, column=index)
    return None


def _destroy_column(table: Public, _hand: Hand, action: DestroyColumn) -> Verdict:
    opponent = 1 - table.active
    if not table.players[opponent].columns[action.column].cards:
        return refusal(Reason.EMPTY_COLUMN, column=action.column)
    return _shielded(table, opponent, action.column)


def _destroy_card(table: Public, _hand: Hand, action: DestroyCard) -> Verdict:
    assert isinstance(table.phase, DestroyingCards)
    found = _target(table, action.card, table.phase.columns)
    return found if isinstance(found, IllegalAction) else None


def _swap_columns(table: Public, _hand: Hand, action: SwapColumns) -> Verdict:
    active = table.active
    return _shielded(table, active, action.mine) or _shielded(table, 1 - active, action.theirs)


_CHECKS: Final[dict[type[Action], Callable[[Public, Hand, Any], Verdict]]] = {
    Place: _place,
    Cancel: _cancel,
    PlayEffect: _play_effect,
    EndTurn: _always_legal,
    Allow: _always_legal,
    Discard: _discard,
    Trade: _trade,
    DestroyColumn: _destroy_column,
    DestroyCard: _destroy_card,
    SwapColumns: _swap_columns,
}
