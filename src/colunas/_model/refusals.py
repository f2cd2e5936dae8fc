"""Why an action is refused: the reasons, and the error."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, final

from attrs import field, frozen

from colunas._model.coerce import is_a, to_code
from colunas._model.errors import ColunasError
from colunas._model.mapping import freeze
from colunas._model.text import printable


class Reason(StrEnum):
    """The stable code of a refusal. Each member equals its text: ``reason == "mixed_pile"``.

    A release may add reasons, and never changes or drops one.
    """

    GAME_OVER = "game_over"
    SPECTATOR = "spectator"
    NOT_YOUR_MOVE = "not_your_move"
    WRONG_PHASE = "wrong_phase"
    NOT_IN_HAND = "not_in_hand"
    NOT_IN_DISCARD = "not_in_discard"
    NOT_IN_OPPONENT_HAND = "not_in_opponent_hand"
    NOT_IN_OPPONENT_COLUMN = "not_in_opponent_column"
    NOT_THE_ROLLED_JOKER = "not_the_rolled_joker"
    FACE_REQUIRED = "face_required"
    FACE_NOT_ALLOWED = "face_not_allowed"
    MIXED_PILE = "mixed_pile"
    REPEATED_RANK = "repeated_rank"
    FITS_NO_COLUMN = "fits_no_column"
    NO_DRAW_TO_DECLINE = "no_draw_to_decline"
    RESPONSE_ONLY = "response_only"
    NOT_THE_LAST_CARD = "not_the_last_card"
    NO_MATCH = "no_match"
    NOT_TOP_CARD = "not_top_card"
    SHIELDED_COLUMN = "shielded_column"
    EMPTY_COLUMN = "empty_column"
    COLUMN_ALREADY_HIT = "column_already_hit"
    NO_SUCH_EFFECT = "no_such_effect"
    CRAZY_ODDS_OFF = "crazy_odds_off"
    NOTHING_TO_REVIVE = "nothing_to_revive"
    NO_OTHER_CARD = "no_other_card"
    OPPONENT_HAND_EMPTY = "opponent_hand_empty"
    NOTHING_TO_DESTROY = "nothing_to_destroy"
    DIE_NOT_ROLLED = "die_not_rolled"
    DRAW_NOT_IN_DECK = "draw_not_in_deck"
    TOO_FEW_DRAWS = "too_few_draws"
    TOO_MANY_DRAWS = "too_many_draws"
    NO_REVIVE_DRAW = "no_revive_draw"
    NOT_FACING = "not_facing"


def _to_reason(value: Reason | str) -> Reason:
    return to_code(value, Reason, "reason")


def _to_details(value: Mapping[str, Any]) -> Mapping[str, Any]:
    return freeze(value, level=4)  # as in a report: bad_move.refusal.details


@final
@frozen(auto_exc=False, getstate_setstate=False)
class IllegalAction(ColunasError, ValueError):
    """A refusal: :func:`~colunas.apply` raises it and :func:`~colunas.why_illegal` returns it.

    It is also a value: it compares equal by its fields and can be written as JSON. It tells
    the acting player nothing that they do not know already, unless they chose the move's
    :class:`Chance`, which only a host may do.
    """

    #: Why the action was refused, as a code that never changes.
    reason: Reason = field(converter=_to_reason)
    #: The facts of the refusal as read-only JSON values, such as card codes and columns from 0.
    details: Mapping[str, Any] = field(converter=_to_details)
    #: A sentence for the player, in English. Its wording may change between releases.
    message: str = field(validator=is_a(str))

    def __str__(self) -> str:
        return printable(self.message)

    def __reduce__(self) -> tuple[Any, ...]:
        return IllegalAction, (self.reason, self.details, self.message), vars(self)  # and notes
