"""The ten actions. A constructor checks each field alone, and the engine checks legality."""

from enum import Enum
from typing import Final, Literal, final

from attrs import field, frozen

from colunas._model.cards import Card, to_card, to_face_or_none
from colunas._model.coerce import COLUMN, to_flag, to_instance, to_word
from colunas._model.fields import declare, in_range, tag

#: What a card can be played for, other than placing or cancelling.
Effect = Literal["draw_two", "revive", "draw_three", "trade", "destroy", "roll"]


def to_effect(value: Effect) -> Effect:
    return to_word(value, Effect, "effect")


@final
@frozen
class Place:
    """Put a card on top of one of your own columns.

    The card usually comes from your hand. In phase ``reviving`` it comes from the discard pile, and
    in phase ``shielding`` it is the joker that rolled the 6.

    >>> colunas.Place("JK1", 0, face="7H")
    Place(card=Card('JK1'), column=0, face=Card('7H'), draw=True)
    """

    #: The physical card.
    card: Card = field(converter=to_card)
    #: Your column, 0 to 2.
    column: int = field(converter=in_range, metadata=declare(COLUMN))
    #: The card that a joker stands for. A joker needs one, and any other card must have none.
    face: Card | None = field(default=None, converter=to_face_or_none)
    #: False declines the card that stacking earns. That is illegal where no card is earned: on an
    #: empty column, or when reviving under ``no_revive_draw``.
    draw: bool = field(default=True, converter=to_flag)
    type: Literal["place"] = tag("place")


@final
@frozen
class Cancel:
    """Play a matching card against an opponent's card, in a column or just played."""

    #: The card from your hand.
    card: Card = field(converter=to_card)
    #: The card to cancel. For a joker, name the joker itself and not its face.
    target: Card = field(converter=to_card)
    type: Literal["cancel"] = tag("cancel")


@final
@frozen
class PlayEffect:
    """Play a card from the hand for one of its effects."""

    #: The card from your hand.
    card: Card = field(converter=to_card)
    #: The effect to use.
    effect: Effect = field(converter=to_effect)
    type: Literal["play_effect"] = tag("play_effect")


@final
@frozen
class EndTurn:
    """End the turn. The opponent wins at once if they lead two lanes."""

    type: Literal["end_turn"] = tag("end_turn")


@final
@frozen
class Allow:
    """Let the card just played stand, without answering it."""

    type: Literal["allow"] = tag("allow")


@final
@frozen
class Discard:
    """Discard one of the cards that an effect demands."""

    #: The card from your hand.
    card: Card = field(converter=to_card)
    type: Literal["discard"] = tag("discard")


@final
@frozen
class Trade:
    """Exchange a card with the opponent. Spectators must not learn which cards."""

    #: The card from your hand.
    give: Card = field(converter=to_card)
    #: The card from the opponent's hand.
    take: Card = field(converter=to_card)
    type: Literal["trade"] = tag("trade")


@final
@frozen
class DestroyColumn:
    """Send a whole column of the opponent's to the discard pile."""

    #: The opponent's column, 0 to 2.
    column: int = field(converter=in_range, metadata=declare(COLUMN))
    type: Literal["destroy_column"] = tag("destroy_column")


@final
@frozen
class DestroyCard:
    """Send one card of an opponent's column to the discard pile, after rolling a 3."""

    #: The physical card.
    card: Card = field(converter=to_card)
    type: Literal["destroy_card"] = tag("destroy_card")


@final
@frozen
class SwapColumns:
    """Exchange a column with one of the opponent's, after rolling a 2."""

    #: Your column, 0 to 2.
    mine: int = field(converter=in_range, metadata=declare(COLUMN))
    #: The opponent's column, 0 to 2.
    theirs: int = field(converter=in_range, metadata=declare(COLUMN))
    type: Literal["swap_columns"] = tag("swap_columns")


#: An action that takes a card from the hand in phase ``main``, and so can be answered.
Play = Place | Cancel | PlayEffect

Action = Play | EndTurn | Allow | Discard | Trade | DestroyColumn | DestroyCard | SwapColumns


def to_action(value: Action) -> Action:
    return to_instance(value, Action, "an action, such as Place(...) or EndTurn()")


def to_play(value: Play) -> Play:
    return to_instance(value, Play, "a Place, a Cancel or a PlayEffect")


class AnyPlayer(Enum):
    """The type of :data:`~colunas.ANY_PLAYER`, for annotating a wrapper's ``player``."""

    ANY_PLAYER = "ANY_PLAYER"

    def __repr__(self) -> str:
        return "ANY_PLAYER"


ANY_PLAYER: Final = AnyPlayer.ANY_PLAYER
