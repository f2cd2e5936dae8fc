"""A group of legal actions that a frontend offers as one button."""

from typing import final

from attrs import field, frozen

from colunas._model.actions import Action, Place, to_action
from colunas._model.cards import Card, to_card_or_none, to_cards
from colunas._model.coerce import to_flag
from colunas._model.errors import ArgumentError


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
    action: Action = field(converter=to_action)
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
