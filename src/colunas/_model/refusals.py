"""Why an action is refused: the reasons, their English sentences and the error."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Final, final

from attrs import field, frozen

from colunas._model.cards import Card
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


# A sentence's fields are details of its refusal. Sentences count columns from 1, as people do.
SENTENCES: Final = {
    Reason.GAME_OVER: "The game is over.",
    Reason.SPECTATOR: "A spectator cannot play.",
    Reason.NOT_YOUR_MOVE: "It is not your move.",
    Reason.WRONG_PHASE: "You cannot do that now. You must {phase}.",
    Reason.NOT_IN_HAND: "{card} is not in your hand.",
    Reason.NOT_IN_DISCARD: "{card} is not in the discard pile.",
    Reason.NOT_IN_OPPONENT_HAND: "{card} is not in your opponent's hand.",
    Reason.NOT_IN_OPPONENT_COLUMN: "{target} is not in any of your opponent's columns.",
    Reason.NOT_THE_ROLLED_JOKER: "You must place {expected}, which you rolled, not {card}.",
    Reason.FACE_REQUIRED: "Say which card {card} stands for.",
    Reason.FACE_NOT_ALLOWED: "{card} cannot stand for another card: only a joker can.",
    Reason.MIXED_PILE: (
        "{face} does not fit your {column} column: a pile is all of one rank or all of one suit."
    ),
    Reason.REPEATED_RANK: (
        "{face} does not fit your {column} column: a suit pile cannot hold a rank twice."
    ),
    Reason.FITS_NO_COLUMN: "{card} fits none of your columns.",
    Reason.NO_DRAW_TO_DECLINE: "Your {column} column is empty, so there is no draw to decline.",
    Reason.RESPONSE_ONLY: "Under these rules you can only cancel a card as it is played.",
    Reason.NOT_THE_LAST_CARD: "You can only answer {expected}, the card just played, not {target}.",
    Reason.NO_MATCH: (
        "{card} cannot cancel {face}: a joker cancels anything, "
        "and any other card only its own rank in the other colour."
    ),
    Reason.NOT_TOP_CARD: (
        "Under these rules you can only reach a top card, and {target} is covered."
    ),
    Reason.SHIELDED_COLUMN: "That column is shielded.",
    Reason.EMPTY_COLUMN: "Your opponent's {column} column is empty.",
    Reason.COLUMN_ALREADY_HIT: "Your opponent's {column} column has already lost a card.",
    Reason.NO_SUCH_EFFECT: "{card} cannot be played to {effect}.",
    Reason.CRAZY_ODDS_OFF: "Rolling the die needs the Crazy Odds expansion.",
    Reason.NOTHING_TO_REVIVE: "No card in the discard pile fits any of your columns.",
    Reason.NO_OTHER_CARD: "You need another card in your hand to {effect}.",
    Reason.OPPONENT_HAND_EMPTY: "Your opponent has no card to trade.",
    Reason.NOTHING_TO_DESTROY: "Your opponent has no column with cards and no shield.",
    Reason.DIE_NOT_ROLLED: "The move names a die, but rolls none.",
    Reason.DRAW_NOT_IN_DECK: "The move names {card} as drawn, but it is not in the deck.",
    Reason.TOO_FEW_DRAWS: "The move draws more cards than it names ({named}).",
    Reason.TOO_MANY_DRAWS: "The move names more cards ({named}) than it draws ({drawn}).",
}

#: The words for the details that are neither cards nor plain numbers.
PHRASES: Final[Mapping[str, Mapping[Any, str]]] = {
    "column": {0: "first", 1: "second", 2: "third"},
    "effect": {
        "draw_two": "draw two cards",
        "revive": "revive a card",
        "draw_three": "draw three cards",
        "trade": "trade a card",
        "destroy": "destroy a column",
        "roll": "roll the die",
    },
    "phase": {
        "main": "play a card or end your turn",
        "responding": "cancel the card just played, or allow it",
        "discarding": "discard a card first",
        "reviving": "place a card from the discard pile first",
        "trading": "choose the cards to trade first",
        "destroying_column": "choose the column to destroy first",
        "swapping_columns": "choose the columns to swap first",
        "destroying_cards": "choose a card to destroy first",
        "shielding": "place the joker first",
    },
}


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

    #: The stable code.
    reason: Reason = field(converter=_to_reason)
    #: The facts behind it, as read-only JSON values: card codes, columns from 0, and so on.
    details: Mapping[str, Any] = field(converter=_to_details)
    #: A sentence for the player, in English. Its wording may change between releases.
    message: str = field(validator=is_a(str))

    def __str__(self) -> str:
        return printable(self.message)

    def __reduce__(self) -> tuple[Any, ...]:
        return IllegalAction, (self.reason, self.details, self.message), vars(self)  # and notes


def refusal(reason: Reason, **facts: Card | str | int) -> IllegalAction:
    details = {key: fact.value if isinstance(fact, Card) else fact for key, fact in facts.items()}
    words = {key: PHRASES[key][fact] if key in PHRASES else fact for key, fact in details.items()}
    return IllegalAction(reason, details, SENTENCES[reason].format_map(words))
