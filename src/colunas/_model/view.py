"""What one viewer may know. No field here can hold a seed, the deck or a hidden card."""

from typing import final

from attrs import field, frozen

from colunas._model.actions import Choice
from colunas._model.cards import Card, to_cards
from colunas._model.coerce import CARD_COUNT, DRAWS, PLAYER, TURN, to_flag
from colunas._model.columns import Column
from colunas._model.events import Event, to_events
from colunas._model.fields import (
    declare,
    each_of_its_class,
    in_range,
    in_range_or_none,
    of_its_type,
)
from colunas._model.lanes import Lane, about_to_win
from colunas._model.phases import InPhase, Phase
from colunas._model.rules import Rules


@final
@frozen(kw_only=True)
class PlayerView:
    """One player's side of the table, as a viewer sees it."""

    #: How many cards the hand holds.
    hand_size: int = field(converter=in_range, metadata=declare(CARD_COUNT))
    #: The cards of this hand that the other player has seen, in card order. Both players
    #: know them; for a spectator it is empty.
    shown: tuple[Card, ...] = field(converter=to_cards, repr=False)
    #: The three columns.
    columns: tuple[Column, ...] = field(converter=each_of_its_class, metadata=declare(length=3))


@final
@frozen(kw_only=True)
class View(InPhase):
    """All that one player, or a spectator, may know of a state: safe to send to them.

    Get one from :func:`~colunas.view` or :func:`~colunas.loads`. Its ``repr`` shows no hand.
    """

    #: Whose view it is; None for a spectator.
    viewer: int | None = field(converter=in_range_or_none, metadata=declare(PLAYER))
    #: The expansion and the house rules.
    rules: Rules = field(validator=of_its_type)
    #: The turn's number, from 1.
    turn: int = field(converter=in_range, metadata=declare(TURN))
    #: Whose turn it is.
    active: int = field(converter=in_range, metadata=declare(PLAYER))
    #: What the game waits for.
    phase: Phase = field(validator=of_its_type)
    #: Who must act now, or None once the game is over.
    to_act: int | None = field(converter=in_range_or_none, metadata=declare(PLAYER))
    #: The viewer's hand, in card order; empty for a spectator.
    hand: tuple[Card, ...] = field(converter=to_cards, repr=False)
    #: How many cards the deck holds.
    deck_size: int = field(converter=in_range, metadata=declare(CARD_COUNT))
    #: The discard pile, oldest first.
    discard: tuple[Card, ...] = field(converter=to_cards)
    #: Players 0 and 1, in that order for every viewer.
    players: tuple[PlayerView, ...] = field(converter=each_of_its_class, metadata=declare(length=2))
    #: Who leads each of the three lanes, and by which criterion.
    lanes: tuple[Lane, ...] = field(converter=each_of_its_class, metadata=declare(length=3))
    #: Who leads two lanes, and so wins if that still holds when their turn starts.
    leader: int | None = field(converter=in_range_or_none, metadata=declare(PLAYER))
    #: Who won, or None while the game goes on and after an ending without a winner.
    winner: int | None = field(converter=in_range_or_none, metadata=declare(PLAYER))
    #: How many more cards the active player may draw this turn; None without ``max_draws``.
    draws_left: int | None = field(
        default=None, converter=in_range_or_none, metadata=declare(DRAWS, since=2)
    )

    @property
    def about_to_win(self) -> int | None:
        """Who wins if both players only pass from here on; None if nobody does, or after the end.

        Unlike :attr:`leader`, it knows that shields expire, and that a placing or a cancel takes
        effect once it is allowed. It is None while an effect may yet change the columns.
        """
        return about_to_win(self)


@final
@frozen(kw_only=True)
class Update:
    """All that a client needs after any change, and nothing that its viewer may not know.

    Get one from :meth:`Game.update <colunas.Game.update>`. Its ``repr`` shows no hand.
    """

    #: What to draw.
    view: View = field(validator=of_its_type)
    #: What the viewer can do now. It is empty unless they are to act.
    choices: tuple[Choice, ...] = field(
        converter=each_of_its_class, repr=False, metadata=declare(longest=None)
    )
    #: What happened since the cursor that the client sent, or in the whole game.
    events: tuple[Event, ...] = field(converter=to_events, metadata=declare(longest=None))
    #: Short ASCII text for the client to send back as ``since``. It depends only on what this
    #: viewer has seen.
    cursor: str = field(validator=of_its_type, repr=False, metadata=declare(since=3))
    #: Whether the events are those of the whole game. If so, they replace the client's own.
    from_start: bool = field(converter=to_flag)
    #: Whether this viewer may take back the last move.
    can_undo: bool = field(converter=to_flag)
    #: Who wins if both players only pass from here on, if anyone does.
    about_to_win: int | None = field(converter=in_range_or_none, metadata=declare(PLAYER))
