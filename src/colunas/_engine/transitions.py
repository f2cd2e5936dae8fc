"""The one table of which actions each phase takes, and of the rules for each such pair."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final

from attrs import frozen

from colunas._engine.draft import Draft
from colunas._engine.rulebook import (
    cancelling,
    crazy_odds,
    effects,
    follow_ups,
    placing,
    responses,
    turns,
)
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
from colunas._model.refusals import Verdict
from colunas._model.table import Hand, Table


@frozen(eq=False)
class Transition:
    #: Lists the legal actions of this type. Types that stand in for each other share one.
    listed: Callable[[Table, Hand], Sequence[Action]]
    #: Gives the refusal of an illegal one.
    check: Callable[[Table, Hand, Any], Verdict]
    #: Carries out a legal one. It takes the draft, the phase and the action.
    carry_out: Callable[[Draft, Any, Any], None]
    #: The phases that can follow. The manual draws these, and the tests hold the engine to them.
    leads_to: tuple[type[Phase], ...]


def _always_legal(_table: Table, _hand: Hand, _action: Action) -> Verdict:
    return None


# A roll of 1 ends the turn, so an effect can end the game.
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

#: Within a phase, the actions stand in the order in which `legal_actions` lists them.
TRANSITIONS: Final[Mapping[type[Phase], Mapping[type[Action], Transition]]] = {
    Main: {
        Place: Transition(
            placing.list_placings, placing.check_from_hand, responses.play, (Main, Responding)
        ),
        Cancel: Transition(
            cancelling.list_cancels, cancelling.check_cancel, responses.play, (Main, Responding)
        ),
        PlayEffect: Transition(
            effects.list_effects,
            effects.check_effect,
            responses.play,
            (Main, Responding, *_AFTER_AN_EFFECT),
        ),
        EndTurn: Transition(turns.list_endings, turns.check_end_turn, turns.end_turn, (Main, Over)),
        Discard: Transition(
            turns.list_endings, turns.check_excess_discard, turns.discard_excess, (Main,)
        ),
    },
    Responding: {
        # An answer settles a play only if the opponent, who answers next, has no card left. So no
        # trade can follow. Nor can a roll, since that chain would need a third joker.
        Cancel: Transition(
            responses.list_answers,
            responses.check_answer,
            responses.answer,
            (Main, Responding, Discarding, Reviving, DestroyingColumn),
        ),
        Allow: Transition(
            responses.list_allow, _always_legal, responses.allow, (Main, *_AFTER_AN_EFFECT)
        ),
    },
    Discarding: {
        Discard: Transition(
            follow_ups.list_discards,
            follow_ups.check_discard,
            follow_ups.discard,
            (Main, Discarding),
        )
    },
    Reviving: {
        Place: Transition(
            follow_ups.list_revivals, follow_ups.check_revival, follow_ups.revive, (Main,)
        )
    },
    Trading: {
        Trade: Transition(follow_ups.list_trades, follow_ups.check_trade, follow_ups.trade, (Main,))
    },
    DestroyingColumn: {
        # Main follows only in a built position whose player has no card to discard.
        DestroyColumn: Transition(
            follow_ups.list_columns_to_destroy,
            follow_ups.check_column_to_destroy,
            follow_ups.destroy_column,
            (Main, Discarding),
        )
    },
    SwappingColumns: {
        SwapColumns: Transition(
            crazy_odds.list_swaps, crazy_odds.check_swap, crazy_odds.swap_columns, (Main,)
        )
    },
    DestroyingCards: {
        DestroyCard: Transition(
            crazy_odds.list_cards_to_destroy,
            crazy_odds.check_card_to_destroy,
            crazy_odds.destroy_card,
            (Main, DestroyingCards),
        )
    },
    Shielding: {
        Place: Transition(
            crazy_odds.list_shieldings, crazy_odds.check_shielding, crazy_odds.shield, (Main,)
        )
    },
    Over: {},
}
