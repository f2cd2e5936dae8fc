"""The state that one move is changing. It moves cards about, and knows no rule."""

from collections.abc import Callable
from typing import Any, Final

from attrs import define, fields_dict

from colunas._model.cards import Card, card_order, in_order
from colunas._model.columns import Column
from colunas._model.events import Discarded, Event, Source
from colunas._model.state import GameState, PlayerState, StateFields
from colunas._model.trusted import thawed, trusted_copy

# A move changes a side up to three times, so the draft keeps one copy whose fields can be assigned.
_Side: Final = thawed(PlayerState)
_copy_side: Final = trusted_copy(_Side, fields_dict(PlayerState))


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

    __slots__ = ()

    #: Where the events go, or None if nobody asked for them.
    events: list[Event] | None = None
    script: Script | None = None

    def take_from_hand(self, player: int, card: Card) -> None:
        side = self._own(player)
        hand = [*side.hand]
        hand.remove(card)
        side.hand = tuple(hand)
        if card in side.shown:
            side.shown = without(side.shown, card)

    def add_to_hand(self, player: int, cards: tuple[Card, ...]) -> None:
        side = self._own(player)
        hand = [*side.hand, *cards]
        hand.sort(key=card_order)
        side.hand = tuple(hand)

    def show(self, player: int, cards: tuple[Card, ...]) -> None:
        side = self._own(player)
        side.shown = in_order({*side.shown, *cards})

    def set_column(self, player: int, index: int, column: Column) -> None:
        side = self._own(player)
        left, middle, right = side.columns
        if index == 0:
            side.columns = column, middle, right
        elif index == 1:
            side.columns = left, column, right
        else:
            side.columns = left, middle, column

    def discard_card(self, player: int, card: Card, source: Source) -> None:
        """Put a card that has already left its place on the discard pile."""
        self.discard += (card,)
        if self.events is not None:
            self.events.append(Discarded(player=player, card=card, source=source))

    def _own(self, player: int) -> Any:
        """A player's side, ready to change. It is copied first, since older states share it."""
        side = self.players[player]
        if type(side) is not _Side:
            side = _copy_side(side)
            self.players = (self.players[0], side) if player else (side, self.players[1])
        return side


class _RecordedDraft(Draft):
    """A draft with room for events and a script. A plain one has exactly the slots of a state."""

    __slots__ = ("events", "script")


#: A plain draft with the fields of a state, or of a recorded draft.
draft_of: Final[Callable[[StateFields], Draft]] = trusted_copy(Draft, fields_dict(GameState))
_copy_recorded: Final = trusted_copy(_RecordedDraft, fields_dict(GameState))


def recorded_draft_of(state: GameState, events: list[Event] | None, script: Script | None) -> Draft:
    draft: _RecordedDraft = _copy_recorded(state)
    draft.events, draft.script = events, script
    return draft


def freeze(draft: Draft, before: GameState) -> GameState:
    """Turn a plain draft into the next state. Changing its class makes a move a tenth faster."""
    state: Any = draft
    first, second = state.players
    if type(first) is _Side:
        first.__class__ = PlayerState
    if type(second) is _Side:
        second.__class__ = PlayerState
    # A valid state leads to a valid one. This is `vouch` and `is_vouched`, without the two calls.
    state._vouched = getattr(before, "_vouched", False)
    state.__class__ = GameState
    return state  # type: ignore[no-any-return]
