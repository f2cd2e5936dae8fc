"""The state that one move is changing. It moves cards about, and knows no rule."""

from collections.abc import Callable
from typing import Any, Final, TypeVar

from attrs import define, fields_dict

from colunas._engine import prebuilt
from colunas._model.cards import Card, in_order
from colunas._model.columns import Column, Columns
from colunas._model.events import Event, Source
from colunas._model.state import GameState, PlayerState, StateFields
from colunas._model.table import Hand
from colunas._model.trusted import trusted_copy

T = TypeVar("T")

_side: Final[Callable[[Hand, Hand, Columns], PlayerState]] = trusted_copy(PlayerState, None)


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
    """A state whose fields can be assigned. It lives for one call of `changed`."""

    __slots__ = ()

    players: list[PlayerState]  # type: ignore[assignment]
    #: Where the events go, or None if nobody asked for them.
    events: list[Event] | None = StateFields._events  # type: ignore[attr-defined]
    script: Script | None = StateFields._script  # type: ignore[attr-defined]

    def take_from_hand(self, player: int, card: Card) -> None:
        side = self.players[player]
        shown = without(side.shown, card) if card in side.shown else side.shown
        self.players[player] = _side(without(side.hand, card), shown, side.columns)

    def add_to_hand(self, player: int, cards: tuple[Card, ...]) -> None:
        side = self.players[player]
        self.players[player] = _side(in_order(side.hand + cards), side.shown, side.columns)

    def show(self, player: int, cards: tuple[Card, ...]) -> None:
        side = self.players[player]
        self.players[player] = _side(side.hand, in_order({*side.shown, *cards}), side.columns)

    def set_column(self, player: int, index: int, column: Column) -> None:
        side = self.players[player]
        columns = [*side.columns]
        columns[index] = column
        self.players[player] = _side(side.hand, side.shown, tuple(columns))

    def discard_card(self, player: int, card: Card, source: Source) -> None:
        """Put a card that has already left its place on the discard pile."""
        self.discard += (card,)
        if self.events is not None:
            self.events.append(prebuilt.events.Discarded(player=player, card=card, source=source))


_draft_of: Final = trusted_copy(Draft, fields_dict(GameState))


def changed(
    state: GameState,
    change: Callable[[Draft, Any, T], None],
    argument: T,
    events: list[Event] | None,
    script: Script | None,
) -> GameState:
    """The state that `change` makes of a draft, given the old phase and the argument."""
    draft = _draft_of(state)
    draft.players, draft.events, draft.script = [*state.players], events, script
    change(draft, state.phase, argument)
    draft.players, draft.events, draft.script = tuple(draft.players), None, None
    # As in `trusted`, nothing but this one name may refer to the draft by now.
    draft.__class__ = GameState
    return draft  # type: ignore[no-any-return]
