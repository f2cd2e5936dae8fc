"""The transition table: which actions a phase takes, and which phases can follow each."""

from collections.abc import Mapping
from typing import Final

from colunas._model.actions import (
    Action,
    Allow,
    Cancel,
    DestroyCard,
    DestroyColumn,
    Discard,
    EndTurn,
    Place,
    PlayEffect,
    SwapColumns,
    Trade,
)
from colunas._model.phases import (
    DestroyingCards,
    DestroyingColumn,
    Discarding,
    Main,
    Over,
    Phase,
    Responding,
    Reviving,
    Shielding,
    SwappingColumns,
    Trading,
)

# A roll of 1 ends the turn, so it can end the game.
_AFTER_AN_EFFECT: Final = (
    Discarding,
    Reviving,
    Trading,
    DestroyingColumn,
    SwappingColumns,
    DestroyingCards,
    Shielding,
    Over,
)

TRANSITIONS: Final[Mapping[type[Phase], Mapping[type[Action], tuple[type[Phase], ...]]]] = {
    Main: {
        Place: (Main, Responding),
        Cancel: (Main, Responding),
        PlayEffect: (Main, Responding, *_AFTER_AN_EFFECT),
        EndTurn: (Main, Over),
    },
    Responding: {
        # A cancel carries the play out only when it leaves the opponent, with an empty hand,
        # to answer next. So no trade follows, and no roll: that would take a third joker.
        Cancel: (Main, Responding, Discarding, Reviving, DestroyingColumn),
        Allow: (Main, *_AFTER_AN_EFFECT),
    },
    Discarding: {Discard: (Main, Discarding)},
    Reviving: {Place: (Main,)},
    Trading: {Trade: (Main,)},
    # Main follows only from a built position whose player has nothing left to discard.
    DestroyingColumn: {DestroyColumn: (Main, Discarding)},
    SwappingColumns: {SwapColumns: (Main,)},
    DestroyingCards: {DestroyCard: (Main, DestroyingCards)},
    Shielding: {Place: (Main,)},
    Over: {},
}
