"""What one viewer may know. No field here can hold a seed, the deck or a hidden card."""

from typing import final

from attrs import field, frozen

from colunas._model.cards import Card, to_cards
from colunas._model.coerce import CARD_COUNT, DRAWS, PLAYER, TURN
from colunas._model.columns import Column
from colunas._model.fields import (
    declare,
    each_of_its_class,
    in_range,
    in_range_or_none,
)
from colunas._model.lanes import Lane
from colunas._model.phases import Phase, to_phase
from colunas._model.rules import Rules, to_rules
from colunas._model.trusted import Vouchable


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
class View(Vouchable):
    """All that one player, or a spectator, may know of a state: safe to send to them.

    Get one from :func:`~colunas.view` or :func:`~colunas.loads`. Its ``repr`` shows no hand.
    """

    #: Whose view it is; None for a spectator.
    viewer: int | None = field(converter=in_range_or_none, metadata=declare(PLAYER))
    #: The expansion and the house rules.
    rules: Rules = field(converter=to_rules)
    #: The turn's number, from 1.
    turn: int = field(converter=in_range, metadata=declare(TURN))
    #: Whose turn it is.
    active: int = field(converter=in_range, metadata=declare(PLAYER))
    #: What the game waits for.
    phase: Phase = field(converter=to_phase)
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
    #: Who won, or None while the game goes on.
    winner: int | None = field(converter=in_range_or_none, metadata=declare(PLAYER))
    #: How many more cards the active player may draw this turn; None without ``max_draws``.
    draws_left: int | None = field(
        default=None, converter=in_range_or_none, metadata=declare(DRAWS, since=2)
    )

    @property
    def is_over(self) -> bool:
        """Whether someone has won."""
        return self.winner is not None
