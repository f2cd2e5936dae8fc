"""The English message of each refusal."""

from collections.abc import Mapping
from typing import Any, Final

#: By reason. A sentence's fields are the details of its refusal.
SENTENCES: Final = {
    "game_over": "The game is over.",
    "spectator": "A spectator cannot play.",
    "not_your_move": "It is not your move.",
    "wrong_phase": "You cannot do that now. You must {phase}.",
    "not_in_hand": "{card} is not in your hand.",
    "not_in_discard": "{card} is not in the discard pile.",
    "not_in_opponent_hand": "{card} is not in your opponent's hand.",
    "not_in_opponent_column": "{target} is not in any of your opponent's columns.",
    "not_the_rolled_joker": "You must place {expected}, which you rolled, not {card}.",
    "face_required": "Say which card {card} stands for.",
    "face_not_allowed": "{card} cannot stand for another card: only a joker can.",
    "mixed_pile": (
        "{face} does not fit your {column} column: a pile is all of one rank or all of one suit."
    ),
    "repeated_rank": (
        "{face} does not fit your {column} column: a suit pile cannot hold a rank twice."
    ),
    "fits_no_column": "{card} fits none of your columns.",
    "no_draw_to_decline": "Your {column} column is empty, so there is no draw to decline.",
    "response_only": "Under these rules you can only cancel a card as it is played.",
    "not_the_last_card": "You can only answer {expected}, the card just played, not {target}.",
    "no_match": (
        "{card} cannot cancel {face}: a joker cancels anything, "
        "and any other card only its own rank in the other colour."
    ),
    "not_top_card": ("Under these rules you can only reach a top card, and {target} is covered."),
    "shielded_column": "That column is shielded.",
    "empty_column": "Your opponent's {column} column is empty.",
    "column_already_hit": "Your opponent's {column} column has already lost a card.",
    "no_such_effect": "{card} cannot be played to {effect}.",
    "crazy_odds_off": "Rolling the die needs the Crazy Odds expansion.",
    "nothing_to_revive": "No card in the discard pile fits any of your columns.",
    "no_other_card": "You need another card in your hand to {effect}.",
    "opponent_hand_empty": "Your opponent has no card to trade.",
    "nothing_to_destroy": "Your opponent has no column with cards and no shield.",
    "die_not_rolled": "The move names a die, but rolls none.",
    "draw_not_in_deck": "The move names {card} as drawn, but it is not in the deck.",
    "too_few_draws": "The move draws more cards than it names ({named}).",
    "too_many_draws": "The move names more cards ({named}) than it draws ({drawn}).",
    "no_revive_draw": "Under these rules a revived card earns no draw to decline.",
    "not_facing": "Under these rules you can only swap two columns that face each other.",
}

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
