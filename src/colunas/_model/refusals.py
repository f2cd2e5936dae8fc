"""Why an action is refused: the reasons, their sentences, and the error."""

from collections.abc import Mapping
from typing import Any, Final, final

from attrs import field, frozen

from colunas._model.cards import Card
from colunas._model.coerce import to_code
from colunas._model.errors import Code, ColunasError, printable
from colunas._model.fields import of_its_type
from colunas._model.frozen_json import freeze


class Reason(Code):
    """The stable code of a refusal. Each member equals its text: ``reason == "mixed_pile"``.

    The fields of its ``sentence`` are the details of a refusal. A release may add reasons,
    and never changes or drops one.
    """

    GAME_OVER = ("game_over", "The game is over.")
    SPECTATOR = ("spectator", "A spectator cannot play.")
    NOT_YOUR_MOVE = ("not_your_move", "It is not your move.")
    WRONG_PHASE = ("wrong_phase", "You cannot do that now. You must {phase}.")
    NOT_IN_HAND = ("not_in_hand", "{card} is not in your hand.")
    NOT_IN_DISCARD = ("not_in_discard", "{card} is not in the discard pile.")
    NOT_IN_OPPONENT_HAND = ("not_in_opponent_hand", "{card} is not in your opponent's hand.")
    NOT_IN_OPPONENT_COLUMN = (
        "not_in_opponent_column",
        "{target} is not in any of your opponent's columns.",
    )
    NOT_THE_ROLLED_JOKER = (
        "not_the_rolled_joker",
        "You must place {expected}, which you rolled, not {card}.",
    )
    FACE_REQUIRED = ("face_required", "Say which card {card} stands for.")
    FACE_NOT_ALLOWED = (
        "face_not_allowed",
        "{card} cannot stand for another card: only a joker can.",
    )
    MIXED_PILE = (
        "mixed_pile",
        "{face} does not fit your {column} column: a pile is all of one rank or all of one suit.",
    )
    REPEATED_RANK = (
        "repeated_rank",
        "{face} does not fit your {column} column: a suit pile cannot hold a rank twice.",
    )
    FITS_NO_COLUMN = ("fits_no_column", "{card} fits none of your columns.")
    NO_DRAW_TO_DECLINE = (
        "no_draw_to_decline",
        "Your {column} column is empty, so there is no draw to decline.",
    )
    RESPONSE_ONLY = (
        "response_only",
        "Under these rules you can only cancel a card as it is played.",
    )
    NOT_THE_LAST_CARD = (
        "not_the_last_card",
        "You can only answer {expected}, the card just played, not {target}.",
    )
    NO_MATCH = (
        "no_match",
        "{card} cannot cancel {face}: a joker cancels anything, "
        "and any other card only its own rank in the other colour.",
    )
    NOT_TOP_CARD = (
        "not_top_card",
        "Under these rules you can only reach a top card, and {target} is covered.",
    )
    SHIELDED_COLUMN = ("shielded_column", "That column is shielded.")
    EMPTY_COLUMN = ("empty_column", "Your opponent's {column} column is empty.")
    COLUMN_ALREADY_HIT = (
        "column_already_hit",
        "Your opponent's {column} column has already lost a card.",
    )
    NO_SUCH_EFFECT = ("no_such_effect", "{card} cannot be played to {effect}.")
    CRAZY_ODDS_OFF = ("crazy_odds_off", "Rolling the die needs the Crazy Odds expansion.")
    NOTHING_TO_REVIVE = (
        "nothing_to_revive",
        "No card in the discard pile fits any of your columns.",
    )
    NO_OTHER_CARD = ("no_other_card", "You need another card in your hand to {effect}.")
    OPPONENT_HAND_EMPTY = ("opponent_hand_empty", "Your opponent has no card to trade.")
    NOTHING_TO_DESTROY = (
        "nothing_to_destroy",
        "Your opponent has no column with cards and no shield.",
    )
    DIE_NOT_ROLLED = ("die_not_rolled", "The move names a die, but rolls none.")
    DRAW_NOT_IN_DECK = (
        "draw_not_in_deck",
        "The move names {card} as drawn, but it is not in the deck.",
    )
    TOO_FEW_DRAWS = ("too_few_draws", "The move draws more cards than it names ({named}).")
    TOO_MANY_DRAWS = (
        "too_many_draws",
        "The move names more cards ({named}) than it draws ({drawn}).",
    )
    NO_REVIVE_DRAW = (
        "no_revive_draw",
        "Under these rules a revived card earns no draw to decline.",
    )
    NOT_FACING = (
        "not_facing",
        "Under these rules you can only swap two columns that face each other.",
    )
    DIE_NOT_NAMED = ("die_not_named", "The move rolls the die, but does not name the roll.")
    OVER_HAND_LIMIT = (
        "over_hand_limit",
        "You hold more cards than the limit of {limit}. Play or discard one first.",
    )
    CANNOT_UNDO = (
        "cannot_undo",
        "You can only take back your own last move, "
        "and only if it drew no card, rolled no die and showed no hand.",
    )


def _to_reason(value: Reason | str) -> Reason:
    return to_code(value, Reason, "reason")


def _to_details(value: Mapping[str, Any]) -> Mapping[str, Any]:
    return freeze(value, level=4)  # as in a report: bad_move.refusal.details


@final
@frozen(auto_exc=False, getstate_setstate=False)
class IllegalAction(ColunasError, ValueError):
    """Why the rules refuse an action: :func:`apply` raises it, :func:`why_illegal` returns it.

    It is also a value: it compares equal by its fields and can be written as JSON. It tells
    the acting player nothing that they do not know already, unless they chose the move's
    :class:`Chance`, which only a host may do.
    """

    #: Why the action was refused, as a code that never changes.
    reason: Reason = field(converter=_to_reason)
    #: The facts of the refusal as read-only JSON values, such as card codes and columns from 0.
    details: Mapping[str, Any] = field(converter=_to_details)
    #: A sentence for the player, in English. Its wording may change between releases.
    message: str = field(validator=of_its_type)

    def __str__(self) -> str:
        return printable(self.message)

    def __reduce__(self) -> tuple[Any, ...]:
        return IllegalAction, (self.reason, self.details, self.message), vars(self)  # and notes


#: The words for the details that are neither cards nor plain numbers. People count columns
#: from 1.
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
        "main": "go on with your turn",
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


#: What a check gives: a refusal, or None for a legal action.
Verdict = IllegalAction | None


def refusal(reason: Reason, **facts: Card | str | int | None) -> IllegalAction:
    details = {key: fact.value if isinstance(fact, Card) else fact for key, fact in facts.items()}
    words = {key: PHRASES[key][fact] if key in PHRASES else fact for key, fact in details.items()}
    return IllegalAction(reason, details, reason.sentence.format_map(words))
