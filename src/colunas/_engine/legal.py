"""The legal-move generator. Equal actions are built once and shared."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Final, assert_never

from colunas._engine.predicates import (
    EFFECTS,
    MATCHES,
    UNMET_REQUIREMENT,
    Public,
    cancels_on_own_turn,
    exposed,
    reach,
    to_answer,
    unshielded,
)
from colunas._model.actions import (
    Action,
    Allow,
    Cancel,
    DestroyCard,
    DestroyColumn,
    Discard,
    EndTurn,
    Place,
    PlayEffect,
    SwapColumns,
    Trade,
)
from colunas._model.cards import CARDS, FACES, JOKERS, Card, in_order
from colunas._model.columns import Columns
from colunas._model.errors import ArgumentError
from colunas._model.phases import (
    DestroyingCards,
    DestroyingColumn,
    Discarding,
    Main,
    Over,
    Responding,
    Reviving,
    Shielding,
    SwappingColumns,
    Trading,
    actor,
)
from colunas._model.state import GameState
from colunas._model.text import brief
from colunas._model.view import View

# These caches are bounded by their arguments: there are only so many cards and columns.
_cancel: Final = cache(Cancel)
_discard: Final = cache(Discard)
_trade: Final = cache(Trade)
_destroy_column: Final = cache(DestroyColumn)
_END_TURN: Final = EndTurn()
_EFFECT_PLAYS: Final = {
    card: [(PlayEffect(card, each), UNMET_REQUIREMENT[each]) for each in EFFECTS[card]]
    for card in CARDS
}


def legal_actions(game: GameState | View, /) -> tuple[Action, ...]:
    """List every action that :func:`~colunas.apply` accepts now, each once.

    The list is empty exactly when the game is over and, for a view, when its viewer is not
    to act. Otherwise a view gives the same list as its state.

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
        return _generate(game, game.players[actor(game.phase, game.active)].hand)
    if type(game) is View:
        return _generate(game, game.hand) if game.viewer == game.to_act else ()
    raise not_a_game(game)


def not_a_game(value: object) -> ArgumentError:
    return ArgumentError(f"expected a GameState or a View, not {brief(value)}")


def _generate(table: Public, hand: tuple[Card, ...]) -> tuple[Action, ...]:
    mine = table.players[table.active].columns
    opponent = table.players[1 - table.active]
    theirs = opponent.columns
    phase = table.phase
    actions: list[Action]
    if isinstance(phase, Main):  # nearly every step, and a class pattern is slow
        actions = _placings(hand, mine)
        if cancels_on_own_turn(table.rules):
            _add_cancels(actions, table, hand, theirs)
        _add_effects(actions, table, hand)
        actions.append(_END_TURN)
        return tuple(actions)
    match phase:
        case Discarding():
            actions = [_discard(card) for card in hand]
        case Responding():
            target, face = to_answer(phase)
            actions = [_cancel(card, target) for card in hand if card in MATCHES[face]]
            actions.append(Allow())
        case Reviving():
            actions = _placings(in_order(table.discard), mine)
        case Trading():
            actions = [_trade(give, take) for give in hand for take in opponent.shown]
        case DestroyingColumn():
            actions = [_destroy_column(column) for column in exposed(theirs)]
        case SwappingColumns():
            actions = [SwapColumns(a, b) for a in unshielded(mine) for b in unshielded(theirs)]
        case DestroyingCards():
            targets = [placed for n in phase.columns for placed in reach(theirs[n], table.rules)]
            actions = [DestroyCard(placed.card) for placed in targets]
        case Shielding():
            actions = _placings((phase.card,), mine)
        case Over():
            actions = []
        case _:
            assert_never(phase)
    return tuple(actions)


def _placings(cards: Sequence[Card], columns: Columns) -> list[Action]:
    actions: list[Action] = []
    for index in 0, 1, 2:
        pile = columns[index]._pile
        faces, earns = pile.accepts, pile.earns_draw
        placings = _PLACINGS[index][earns]
        for card in cards:
            if card in faces:
                actions += placings[card]
            elif card in JOKERS:
                actions += _joker_placings(card, index, earns, faces)
    return actions


@lru_cache(maxsize=1024)
def _joker_placings(joker: Card, column: int, earns: bool, faces: frozenset[Card]) -> list[Place]:
    return [each for face in in_order(faces) for each in _ways(joker, column, face, earns)]


@cache
def _ways(card: Card, column: int, face: Card | None, earns: bool) -> tuple[Place, ...]:
    draws = (True, False) if earns else (True,)
    return tuple([Place(card, column, face, draw) for draw in draws])


_PLACINGS: Final = [
    [{card: _ways(card, column, None, earns) for card in FACES} for earns in (False, True)]
    for column in (0, 1, 2)
]


def _add_cancels(
    actions: list[Action], table: Public, hand: tuple[Card, ...], theirs: Columns
) -> None:
    for column in theirs:
        if column.cards:
            for placed in reach(column, table.rules):
                matches = MATCHES[placed.face]
                for card in hand:
                    if card in matches:
                        actions.append(_cancel(card, placed.card))


def _add_effects(actions: list[Action], table: Public, hand: tuple[Card, ...]) -> None:
    other_cards = len(hand) - 1
    for card in hand:
        for play, unmet_requirement in _EFFECT_PLAYS[card]:
            if unmet_requirement(table, other_cards) is None:
                actions.append(play)
