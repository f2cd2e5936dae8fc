"""What happened during a step. A field that a viewer may not know is None for that viewer."""

from collections.abc import Iterable
from typing import Literal, final

from attrs import field, frozen

from colunas._model.actions import Effect, Play, to_effect
from colunas._model.cards import Card, to_card, to_card_or_none, to_cards, to_cards_or_none, to_face
from colunas._model.coerce import (
    CARD_COUNT,
    COLUMN,
    DIE,
    MAX_MOVES,
    PLAYER,
    TURN,
    to_instance,
    to_tuple,
    to_word,
)
from colunas._model.fields import (
    declare,
    each_in_range,
    in_range,
    in_range_or_none,
    of_its_type,
    public,
    tag,
)
from colunas._model.phases import Ending, to_ending
from colunas._model.state import GameState

#: Where a card comes from. A *held* card has left a hand and waits with the phase.
Source = Literal["hand", "held"]
#: Only a placed card can also come from the discard pile.
PlacedFrom = Literal["hand", "held", "discard"]


def _to_source(value: Source) -> Source:
    return to_word(value, Source, "source")


def _to_placed_from(value: PlacedFrom) -> PlacedFrom:
    return to_word(value, PlacedFrom, "source")


@final
@frozen(kw_only=True)
class TurnEnded:
    """A turn ended, by choice or by a roll of 1."""

    #: Whose turn it was.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The turn's number.
    turn: int = field(converter=in_range, metadata=public(TURN))
    type: Literal["turn_ended"] = tag("turn_ended")


@final
@frozen(kw_only=True)
class TurnBegan:
    """A turn began. The victory check and the draw come next."""

    #: Whose turn it is.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The turn's number.
    turn: int = field(converter=in_range, metadata=public(TURN))
    type: Literal["turn_began"] = tag("turn_began")


@final
@frozen(kw_only=True)
class Won:
    """A player led two lanes as their turn began, and the game is over."""

    #: The winner.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The lanes that they lead, ascending.
    lanes: tuple[int, ...] = field(converter=each_in_range, metadata=public(COLUMN, longest=3))
    type: Literal["won"] = tag("won")


@final
@frozen(kw_only=True)
class Drew:
    """Cards went from the deck to a hand. A reshuffle splits a draw into two of these."""

    #: Who drew.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: How many cards.
    count: int = field(converter=in_range, metadata=public(CARD_COUNT))
    #: The cards in the order drawn; None for any viewer but that player.
    cards: tuple[Card, ...] | None = field(
        converter=to_cards_or_none, repr=False, metadata=declare(audience="its_player")
    )
    type: Literal["drew"] = tag("drew")


@final
@frozen(kw_only=True)
class DrawLost:
    """The deck and the discard pile were both empty, so the rest of a draw was lost."""

    #: Who was to draw.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: How many cards they did not get.
    count: int = field(converter=in_range, metadata=public(CARD_COUNT))
    type: Literal["draw_lost"] = tag("draw_lost")


@final
@frozen(kw_only=True)
class DrawLimited:
    """A player had no draws left under ``max_draws``, so the rest of a draw was lost."""

    #: Who was to draw.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: How many cards they did not get.
    count: int = field(converter=in_range, metadata=public(CARD_COUNT))
    type: Literal["draw_limited"] = tag("draw_limited")


@final
@frozen(kw_only=True)
class Reshuffled:
    """The whole discard pile was shuffled into a new deck."""

    #: How many cards the new deck holds.
    count: int = field(converter=in_range, metadata=public(CARD_COUNT))
    type: Literal["reshuffled"] = tag("reshuffled")


@final
@frozen(kw_only=True)
class Placed:
    """A card went on top of a player's own column."""

    #: Who placed it.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The physical card.
    card: Card = field(converter=to_card, metadata=public())
    #: What it counts as.
    face: Card = field(converter=to_face, metadata=public())
    #: Their column.
    column: int = field(converter=in_range, metadata=public(COLUMN))
    #: Where the card was: in their hand, held by the phase, or in the discard pile.
    source: PlacedFrom = field(converter=_to_placed_from, metadata=public())
    type: Literal["placed"] = tag("placed")


@final
@frozen(kw_only=True)
class Cancelled:
    """A card in a column, then the card that cancelled it, went to the discard pile."""

    #: Who cancelled.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The cancelling card.
    card: Card = field(converter=to_card, metadata=public())
    #: The physical card that was cancelled.
    target: Card = field(converter=to_card, metadata=public())
    #: The opponent's column that lost it.
    column: int = field(converter=in_range, metadata=public(COLUMN))
    #: Where the cancelling card was: in their hand, or held by the phase.
    source: Source = field(converter=_to_source, metadata=public())
    type: Literal["cancelled"] = tag("cancelled")


@final
@frozen(kw_only=True)
class EffectBegan:
    """A card was played for an effect. It is held until the effect is finished."""

    #: Who played it.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The effect card.
    card: Card = field(converter=to_card, metadata=public())
    #: The effect that it was played for.
    effect: Effect = field(converter=to_effect, metadata=public())
    #: Where the card was: in their hand, or held already while it could be answered.
    source: Source = field(converter=_to_source, metadata=public())
    type: Literal["effect_began"] = tag("effect_began")


@final
@frozen(kw_only=True)
class Fizzled:
    """An effect did nothing: its requirement was no longer met, or it had no legal choice."""

    #: Who played it.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The effect card, which is discarded next.
    card: Card = field(converter=to_card, metadata=public())
    type: Literal["fizzled"] = tag("fizzled")


@final
@frozen(kw_only=True)
class Discarded:
    """A card went to the discard pile from a hand, or after being held."""

    #: Whose card it was.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The card.
    card: Card = field(converter=to_card, metadata=public())
    #: Where it was: in their hand, or held as an effect card, an answer or a void play.
    source: Source = field(converter=_to_source, metadata=public())
    type: Literal["discarded"] = tag("discarded")


@final
@frozen(kw_only=True)
class Announced:
    """A play's card left the hand, and is held while the opponent may answer."""

    #: Who made the play.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The play.
    play: Play = field(validator=of_its_type, metadata=public())
    type: Literal["announced"] = tag("announced")


@final
@frozen(kw_only=True)
class Answered:
    """A card left a hand to cancel the card played just before it, and is held."""

    #: Who answered.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The answer.
    card: Card = field(converter=to_card, metadata=public())
    #: The physical card that it cancels.
    target: Card = field(converter=to_card, metadata=public())
    type: Literal["answered"] = tag("answered")


@final
@frozen(kw_only=True)
class Allowed:
    """A player gave no answer, by choice or with an empty hand."""

    #: Who let the last card stand.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    type: Literal["allowed"] = tag("allowed")


@final
@frozen(kw_only=True)
class Voided:
    """A play was cancelled for good. Its card and the answers are discarded next."""

    #: Who made the play.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The play.
    play: Play = field(validator=of_its_type, metadata=public())
    type: Literal["voided"] = tag("voided")


@final
@frozen(kw_only=True)
class HandShown:
    """A whole hand was shown to the other player, for a trade."""

    #: Whose hand it is.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: Its cards, in card order; None for a spectator.
    cards: tuple[Card, ...] | None = field(
        converter=to_cards_or_none, repr=False, metadata=declare(audience="both_players")
    )
    type: Literal["hand_shown"] = tag("hand_shown")


@final
@frozen(kw_only=True)
class Traded:
    """Two cards changed hands, and both count as shown in their new hands."""

    #: Who chose the trade.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The card that they gave; None for a spectator.
    give: Card | None = field(
        converter=to_card_or_none, repr=False, metadata=declare(audience="both_players")
    )
    #: The card that they took; None for a spectator.
    take: Card | None = field(
        converter=to_card_or_none, repr=False, metadata=declare(audience="both_players")
    )
    type: Literal["traded"] = tag("traded")


@final
@frozen(kw_only=True)
class ColumnDestroyed:
    """A whole column went to the discard pile."""

    #: Who destroyed it.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The opponent's column.
    column: int = field(converter=in_range, metadata=public(COLUMN))
    #: Its physical cards, bottom first.
    cards: tuple[Card, ...] = field(converter=to_cards, metadata=public())
    type: Literal["column_destroyed"] = tag("column_destroyed")


@final
@frozen(kw_only=True)
class CardDestroyed:
    """One card of a column went to the discard pile."""

    #: Who destroyed it.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: The opponent's column.
    column: int = field(converter=in_range, metadata=public(COLUMN))
    #: The physical card.
    card: Card = field(converter=to_card, metadata=public())
    type: Literal["card_destroyed"] = tag("card_destroyed")


@final
@frozen(kw_only=True)
class ColumnsSwapped:
    """Two columns changed sides."""

    #: Who swapped them.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: That player's column.
    mine: int = field(converter=in_range, metadata=public(COLUMN))
    #: The opponent's column.
    theirs: int = field(converter=in_range, metadata=public(COLUMN))
    type: Literal["columns_swapped"] = tag("columns_swapped")


@final
@frozen(kw_only=True)
class Rolled:
    """The die was rolled."""

    #: Who rolled.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: What it shows, 1 to 6.
    die: int = field(converter=in_range, metadata=public(DIE))
    type: Literal["rolled"] = tag("rolled")


@final
@frozen(kw_only=True)
class ShieldRaised:
    """A column was shielded, replacing any earlier shield on it."""

    #: Its owner.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: Their column.
    column: int = field(converter=in_range, metadata=public(COLUMN))
    #: The last turn of the shield.
    shield_until: int = field(converter=in_range, metadata=public(TURN))
    type: Literal["shield_raised"] = tag("shield_raised")


@final
@frozen(kw_only=True)
class ShieldEnded:
    """A shield ran out. Its joker stays."""

    #: Its owner.
    player: int = field(converter=in_range, metadata=public(PLAYER))
    #: Their column.
    column: int = field(converter=in_range, metadata=public(COLUMN))
    type: Literal["shield_ended"] = tag("shield_ended")


@final
@frozen(kw_only=True)
class Ended:
    """The game was ended from outside, as by a resignation. No event follows."""

    #: Who won, if anyone did.
    winner: int | None = field(converter=in_range_or_none, metadata=public(PLAYER))
    #: How it ended.
    by: Ending = field(converter=to_ending, metadata=public())
    type: Literal["ended"] = tag("ended")


Event = (
    TurnEnded
    | TurnBegan
    | Won
    | Drew
    | DrawLost
    | DrawLimited
    | Reshuffled
    | Placed
    | Cancelled
    | EffectBegan
    | Fizzled
    | Discarded
    | Announced
    | Answered
    | Allowed
    | Voided
    | HandShown
    | Traded
    | ColumnDestroyed
    | CardDestroyed
    | ColumnsSwapped
    | Rolled
    | ShieldRaised
    | ShieldEnded
    | Ended
)


def to_events(values: Iterable[Event]) -> tuple[Event, ...]:
    return tuple([to_instance(each, Event, "an event") for each in to_tuple(values, "events")])


@final
@frozen(kw_only=True)
class Step:
    """The next state and the events of one move. Both hold secrets, so only the host sees them."""

    #: The next state.
    state: GameState = field(validator=of_its_type)
    #: What happened, in order. Pass them through :func:`~colunas.view_events` for a viewer.
    events: tuple[Event, ...] = field(converter=to_events, metadata=declare(longest=MAX_MOVES))
