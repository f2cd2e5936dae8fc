"""The phases: what the game waits for. All that a phase holds is public."""

from functools import cache
from typing import Final, Literal, final

from attrs import field, frozen

from colunas._model.actions import Play
from colunas._model.cards import Card, to_card, to_cards
from colunas._model.coerce import CARD_COUNT, COLUMN, PLAYER, to_instance, to_word
from colunas._model.errors import ArgumentError
from colunas._model.fields import (
    declare,
    each_in_range,
    in_range,
    in_range_or_none,
    of_its_type,
    tag,
)
from colunas._model.trusted import Vouchable


class _FollowUp:
    """What the phases have in common in which an effect waits for a choice."""

    __slots__ = ()
    card: Card

    def actor(self, active: int) -> int:
        """Return who acts in this phase during the turn of `active`."""
        return active

    @property
    def held(self) -> tuple[Card, ...]:
        """The cards that are in no hand, column or pile while this phase lasts."""
        return (self.card,)


@final
@frozen
class Main:
    """The active player makes any number of plays, then ends the turn."""

    type: Literal["main"] = tag("main")

    def actor(self, active: int) -> int:
        """Return who acts in this phase during the turn of `active`."""
        return active

    @property
    def held(self) -> tuple[Card, ...]:
        """No card waits outside the hands, the columns and the piles."""
        return ()


@final
@frozen
class Responding:
    """A play waits for an answer. The opponent acts after an even number of answers."""

    #: The play, whose card is already out of the hand.
    play: Play = field(validator=of_its_type)
    #: The cards played against it and against each other, oldest first.
    answers: tuple[Card, ...] = field(converter=to_cards)
    type: Literal["responding"] = tag("responding")

    def actor(self, active: int) -> int:
        """Return who may answer next during the turn of `active`."""
        return 1 - active if self.stands else active

    @property
    def stands(self) -> bool:
        """Whether the play takes effect if nobody answers again: each answer undoes the last."""
        return len(self.answers) % 2 == 0

    @property
    def held(self) -> tuple[Card, ...]:
        """The play's card and the answers, which are in no hand, column or pile."""
        return (self.play.card, *self.answers)


@final
@frozen
class Discarding(_FollowUp):
    """A player must discard because of a jack, a king or a roll of 4."""

    #: The effect card, which is discarded when the effect is finished.
    card: Card = field(converter=to_card)
    #: Who discards.
    player: int = field(converter=in_range, metadata=declare(PLAYER))
    #: How many cards they must still discard, from 1 to the size of that hand.
    count: int = field(converter=in_range, metadata=declare(CARD_COUNT))
    type: Literal["discarding"] = tag("discarding")

    def actor(self, active: int) -> int:
        """Return who discards, whoever's turn it is."""
        return self.player


@final
@frozen
class Reviving(_FollowUp):
    """The active player places a card from the discard pile."""

    #: The effect card, which is discarded when the effect is finished.
    card: Card = field(converter=to_card)
    type: Literal["reviving"] = tag("reviving")


@final
@frozen
class Trading(_FollowUp):
    """The active player sees the opponent's hand and picks a card to give and one to take."""

    #: The effect card, which is discarded when the effect is finished.
    card: Card = field(converter=to_card)
    type: Literal["trading"] = tag("trading")


@final
@frozen
class DestroyingColumn(_FollowUp):
    """The active player picks an opponent's column to destroy."""

    #: The effect card, which is discarded when the effect is finished.
    card: Card = field(converter=to_card)
    type: Literal["destroying_column"] = tag("destroying_column")


@final
@frozen
class SwappingColumns(_FollowUp):
    """After a roll of 2, the active player picks two columns to exchange."""

    #: The rolled joker.
    card: Card = field(converter=to_card)
    type: Literal["swapping_columns"] = tag("swapping_columns")


@final
@frozen
class DestroyingCards(_FollowUp):
    """After a roll of 3, the active player destroys one card in each opposing column."""

    #: The rolled joker.
    card: Card = field(converter=to_card)
    #: The opponent's columns that have yet to lose a card, in ascending order.
    columns: tuple[int, ...] = field(converter=each_in_range, metadata=declare(COLUMN, longest=3))
    type: Literal["destroying_cards"] = tag("destroying_cards")


@final
@frozen
class Shielding(_FollowUp):
    """After a roll of 6, the active player places the joker, which shields its column."""

    #: The rolled joker.
    card: Card = field(converter=to_card)
    type: Literal["shielding"] = tag("shielding")


Ending = Literal["columns", "resignation", "timeout", "agreement", "adjudication", "limit"]


def to_ending(value: Ending) -> Ending:
    return to_word(value, Ending, "ending")


@final
@frozen
class Result:
    """How a game ended.

    :raises ArgumentError: for ``"columns"`` without a winner.
    """

    #: Who won. It may be None for any ending but ``"columns"``.
    winner: int | None = field(converter=in_range_or_none, metadata=declare(PLAYER))
    #: How the game ended. ``"columns"`` means that the winner led two lanes at the start of their
    #: turn. Any other ending, such as a resignation, comes from outside, while the game is open.
    by: Ending = field(converter=to_ending)

    def __attrs_post_init__(self) -> None:
        if self.by == "columns" and self.winner is None:
            raise ArgumentError('a result by "columns" needs a winner')


#: There are only seventeen results, and building one costs as much as a third of a move.
result_of: Final = cache(Result)


@final
@frozen
class Over:
    """The game has ended, and nobody acts."""

    #: Who won. It may be None for any ending but ``"columns"``.
    winner: int | None = field(converter=in_range_or_none, metadata=declare(PLAYER))
    #: How the game ended, as in a :class:`~colunas.Result`.
    by: Ending = field(default="columns", converter=to_ending, metadata=declare(since=3))
    #: The cards that were being played when an ending came from outside.
    held: tuple[Card, ...] = field(default=(), converter=to_cards, metadata=declare(since=3))
    type: Literal["over"] = tag("over")

    def __attrs_post_init__(self) -> None:
        if self.result.by == "columns" and self.held:
            raise ArgumentError('no card is held after a win by "columns"')

    def actor(self, active: int) -> None:
        """Return None, since nobody acts."""

    @property
    def result(self) -> Result:
        """The winner and the ending, as one value."""
        return result_of(self.winner, self.by)


#: A phase in which an effect waits for a choice.
FollowUp = (
    Discarding
    | Reviving
    | Trading
    | DestroyingColumn
    | SwappingColumns
    | DestroyingCards
    | Shielding
)

Phase = Main | Responding | FollowUp | Over

MAIN: Final = Main()


class InPhase(Vouchable):
    """What a state and a view both know from their phase."""

    __slots__ = ()
    phase: Phase

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, in any way."""
        return type(self.phase) is Over

    @property
    def result(self) -> Result | None:
        """How the game ended, in any way, or None while it goes on."""
        return self.phase.result if type(self.phase) is Over else None


def to_phase(value: Phase) -> Phase:
    return to_instance(value, Phase, "a phase")
