"""The ten actions, and the choices that group them. The engine checks whether one is legal."""

from enum import Enum
from typing import Final, Literal, final

from attrs import field, frozen

from colunas._model.cards import Card, to_card, to_card_or_none, to_cards, to_face_or_none
from colunas._model.coerce import COLUMN, to_flag, to_instance, to_word
from colunas._model.errors import ArgumentError
from colunas._model.fields import declare, in_range, of_its_type, tag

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
    """Discard a card, because an effect demands it or the hand is over ``hand_limit``."""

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


class AnyPlayer(Enum):
    """The type of :data:`~colunas.ANY_PLAYER`, for annotating a wrapper's ``player``."""

    ANY_PLAYER = "ANY_PLAYER"

    def __repr__(self) -> str:
        return "ANY_PLAYER"


ANY_PLAYER: Final = AnyPlayer.ANY_PLAYER


@final
@frozen(kw_only=True)
class Choice:
    """One thing that a card can do: one column, one target or one effect."""

    #: The card to pick first, or None for an action such as ending the turn. In a trade it
    #: is the card given. It need not be in the hand: it may lie in the discard pile or in an
    #: opposing column, or be held by the phase.
    card: Card | None = field(converter=to_card_or_none)
    #: The action, which names the destination. It is legal as it stands, unless
    #: :attr:`faces` says that a face must be picked.
    action: Action = field(validator=of_its_type)
    #: The faces that a joker may take in this column, in card order; otherwise empty.
    faces: tuple[Card, ...] = field(converter=to_cards)
    #: Whether this placing earns a card, which the player may decline.
    optional_draw: bool = field(converter=to_flag)

    def pick(self, *, face: Card | str | None = None, draw: bool = True) -> Action:
        """Return this choice's action, with a joker's face set and the draw taken or declined.

        :raises ArgumentError: for a face that is not in :attr:`faces`, for a missing face, or for
            declining a draw that is not optional.
        """
        face = to_card_or_none(face)
        if face not in (self.faces or (None,)):
            offered = " ".join(map(str, self.faces)) or "none"
            raise ArgumentError(f"the faces of this choice are: {offered}; got {face}")
        if not (to_flag(draw) or self.optional_draw):
            raise ArgumentError("this choice has no draw to decline")
        if isinstance(self.action, Place):
            return Place(self.action.card, self.action.column, face, draw)
        return self.action
