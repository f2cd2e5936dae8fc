"""The phases: what the game waits for. All that a phase holds is public."""

from typing import Final, Literal, final

from attrs import field, frozen

from colunas._model.actions import Play, to_play
from colunas._model.cards import Card, to_card, to_cards
from colunas._model.coerce import CARD_COUNT, COLUMN, PLAYER, to_instance
from colunas._model.fields import declare, each_in_range, in_range, tag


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
    play: Play = field(converter=to_play)
    #: The cards played against it and against each other, oldest first.
    answers: tuple[Card, ...] = field(converter=to_cards)
    type: Literal["responding"] = tag("responding")

    def actor(self, active: int) -> int:
        """Return who may answer next during the turn of `active`."""
        return active if len(self.answers) % 2 else 1 - active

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


@final
@frozen
class Over:
    """The game has ended, and nobody acts."""

    #: Who won.
    winner: int = field(converter=in_range, metadata=declare(PLAYER))
    type: Literal["over"] = tag("over")

    def actor(self, active: int) -> None:
        """Return None, since nobody acts."""

    @property
    def held(self) -> tuple[Card, ...]:
        return ()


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


def to_phase(value: Phase) -> Phase:
    return to_instance(value, Phase, "a phase")
