"""The legal-move generator."""

from typing import Any, Final

from colunas._engine.transitions import TRANSITIONS
from colunas._model.actions import Action
from colunas._model.errors import ArgumentError
from colunas._model.phases import MAIN, Main, actor
from colunas._model.state import GameState
from colunas._model.text import unshown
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
