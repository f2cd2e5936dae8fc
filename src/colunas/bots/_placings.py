"""Placings are most of the legal actions, and most of a joker's are alike."""

from functools import lru_cache

from colunas._engine.reducer import legal_actions
from colunas._model.actions import Action, Place
from colunas._model.cards import Card
from colunas._model.columns import Column, accepts, stacked, strength
from colunas._model.state import GameState


class _Stackings(dict[tuple[Card, Card | None], Column]):
    def __init__(self, column: Column) -> None:
        self._column = column

    def __missing__(self, key: tuple[Card, Card | None]) -> Column:
        card, face = key
        column = self[key] = stacked(self._column, card, face or card)
        return column


@lru_cache(maxsize=256)
def stackings(column: Column) -> _Stackings:
    """What a column becomes, by the card and the face that are placed on it."""
    return _Stackings(column)


def distinct_actions(state: GameState) -> list[Action]:
    """The legal actions, never declining a draw, and with the jokers' placings folded.

    Two of them are equivalent when they make the same column equally strong. The one that is
    kept leaves the most cards of the hand stackable there.
    """
    actions: list[Action] = []
    jokers: list[Place] = []
    for action in legal_actions(state):
        if type(action) is not Place:
            actions.append(action)
        elif action.draw:
            (actions if action.face is None else jokers).append(action)
    if not jokers:
        return actions

    me, rules = state.players[state.active], state.rules
    hand, stacks = frozenset(me.hand), [stackings(column) for column in me.columns]
    kept: dict[object, tuple[int, Action]] = {}
    for action in jokers:
        column = stacks[action.column][action.card, action.face]
        key, fit = (action.column, strength(column, rules)), len(accepts(column) & hand)
        if key not in kept or fit > kept[key][0]:
            kept[key] = fit, action
    return actions + [action for _, action in kept.values()]
