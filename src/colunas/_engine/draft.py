"""The state that one move is changing. It moves cards about, and knows no rule."""

from collections.abc import Callable
from typing import Final

from attrs import define, fields_dict

from colunas._model.cards import Card, in_order
from colunas._model.columns import Column
from colunas._model.events import Discarded, Event, Source
from colunas._model.state import GameState, PlayerState, StateFields
from colunas._model.trusted import trusted, trusted_copy

_player: Final = trusted(PlayerState)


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


class Draft(StateFields):
    """A state whose fields can be assigned. It lives for one call of the reducer."""

    __slots__ = ("events", "script")

    #: Where the events go, or None if nobody asked for them.
    events: list[Event] | None
    script: Script | None

    def take_from_hand(self, player: int, card: Card) -> None:
        side = self.players[player]
        shown = without(side.shown, card) if card in side.shown else side.shown
        side = _player(hand=without(side.hand, card), shown=shown, columns=side.columns)
        self.players = (self.players[0], side) if player else (side, self.players[1])

    def add_to_hand(self, player: int, cards: tuple[Card, ...]) -> None:
        side = self.players[player]
        side = _player(hand=in_order(side.hand + cards), shown=side.shown, columns=side.columns)
        self.players = (self.players[0], side) if player else (side, self.players[1])

    def show(self, player: int, cards: tuple[Card, ...]) -> None:
        side = self.players[player]
        side = _player(hand=side.hand, shown=in_order({*side.shown, *cards}), columns=side.columns)
        self.players = (self.players[0], side) if player else (side, self.players[1])

    def set_column(self, player: int, index: int, column: Column) -> None:
        side = self.players[player]
        columns = [*side.columns]
        columns[index] = column
        side = _player(hand=side.hand, shown=side.shown, columns=tuple(columns))
        self.players = (self.players[0], side) if player else (side, self.players[1])

    def discard_card(self, player: int, card: Card, source: Source) -> None:
        """Put a card that has already left its place on the discard pile."""
        self.discard += (card,)
        if self.events is not None:
            self.events.append(Discarded(player=player, card=card, source=source))


draft_of: Final[Callable[[GameState], Draft]] = trusted_copy(Draft, fields_dict(GameState))
freeze: Final[Callable[[Draft], GameState]] = trusted_copy(GameState, fields_dict(GameState))
