"""The state that one move is changing. It moves cards about, and knows no rule."""

from collections.abc import Callable
from typing import Final

from attrs import define, fields_dict, setters

from colunas._model.cards import Card, in_order
from colunas._model.columns import Column, Columns
from colunas._model.events import Discarded, Event, Source
from colunas._model.state import GameState, PlayerState, StateFields
from colunas._model.table import Hand
from colunas._model.trusted import trusted_copy

_side: Final[Callable[[Hand, Hand, Columns], PlayerState]] = trusted_copy(PlayerState, ())


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    rest = [*cards]
    rest.remove(card)
    return tuple(rest)


@define
class Script:
    """What is left of a move's `Chance`: a real die and real draws that it has yet to use."""

    die: int | None
    draws: tuple[Card, ...] | None
    #: How many draws the move named at first.
    named: int


@define(eq=False, repr=False, init=False, on_setattr=setters.NO_OP)
class Draft(StateFields):
    """A state whose fields can be assigned. It lives for one call of the reducer."""

    #: Where the events go, or None if nobody asked for them.
    events: list[Event] | None = None
    script: Script | None = None

    def take_from_hand(self, player: int, card: Card) -> None:
        side = self.players[player]
        shown = without(side.shown, card) if card in side.shown else side.shown
        self._set(player, _side(without(side.hand, card), shown, side.columns))

    def add_to_hand(self, player: int, cards: tuple[Card, ...]) -> None:
        side = self.players[player]
        hand = in_order(side.hand + cards)
        self._set(player, _side(hand, side.shown, side.columns))

    def show(self, player: int, cards: tuple[Card, ...]) -> None:
        side = self.players[player]
        shown = in_order({*side.shown, *cards})
        self._set(player, _side(side.hand, shown, side.columns))

    def set_column(self, player: int, index: int, column: Column) -> None:
        side = self.players[player]
        columns = [*side.columns]
        columns[index] = column
        self._set(player, _side(side.hand, side.shown, tuple(columns)))

    def discard_card(self, player: int, card: Card, source: Source) -> None:
        """Put a card that has already left its place on the discard pile."""
        self.discard += (card,)
        if self.events is not None:
            self.events.append(Discarded(player=player, card=card, source=source))

    def _set(self, player: int, side: PlayerState) -> None:
        self.players = (self.players[0], side) if player else (side, self.players[1])


draft_of: Final[Callable[[GameState, list[Event] | None, Script | None], Draft]] = trusted_copy(
    Draft, fields_dict(GameState)
)
frozen_state: Final[Callable[[Draft], GameState]] = trusted_copy(GameState, fields_dict(GameState))
