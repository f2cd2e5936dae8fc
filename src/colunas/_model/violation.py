"""The names and sentences of the invariants. The engine checks them."""

from typing import final

from attrs import field, frozen

from colunas._model.coerce import to_code
from colunas._model.errors import ArgumentError, Code
from colunas._model.fields import of_its_type


class Invariant(Code):
    """The stable code of a condition that every valid state meets. It equals its text."""

    EACH_CARD_ONCE = (
        "each_card_once",
        "Each of the 54 cards appears exactly once, those that the phase holds included.",
    )
    LEGAL_PILES = (
        "legal_piles",
        "Every column is empty, a single card, a rank pile or a suit pile.",
    )
    TRUE_FACES = ("true_faces", "Only a joker has a face other than itself.")
    HANDS_IN_ORDER = (
        "hands_in_order",
        "Each hand, and each list of shown cards, is in card order.",
    )
    SHOWN_IN_HAND = ("shown_in_hand", "Shown cards lie within their hand, once each.")
    TRADE_SHOWS_HAND = (
        "trade_shows_hand",
        "In phase trading, the opponent's whole hand is shown.",
    )
    SHIELD_NEEDS_CRAZY_ODDS = ("shield_needs_crazy_odds", "A shield occurs only with crazy_odds.")
    SHIELD_ON_JOKER = ("shield_on_joker", "A shielded column holds a joker.")
    SHIELD_EXPIRY = (
        "shield_expiry",
        "A shield lasts until turn or turn + 2 for the active player, "
        "and until turn + 1 for the other.",
    )
    PHASE_FITS_RULES = (
        "phase_fits_rules",
        "Phase responding holds a play that the switches let the opponent answer, "
        "and a follow-up phase belongs to an effect that they allow.",
    )
    PHASE_FITS_CARD = (
        "phase_fits_card",
        "The card that a follow-up phase holds has an effect that leads to that phase. "
        "In phase discarding, that effect makes that player discard at least count cards.",
    )
    PHASE_FITS_TABLE = (
        "phase_fits_table",
        "A follow-up phase has a legal action. In phase discarding, count is from 1 to the size "
        "of that hand. In phase destroying_cards, the columns ascend, and each has cards and no "
        "shield. In phase responding, the player to act has a card.",
    )
    PLAY_WAS_LEGAL = (
        "play_was_legal",
        "In phase responding, the play is legal in phase main once its card and the answers "
        "are back in their players' hands.",
    )
    ANSWERS_MATCH = (
        "answers_match",
        "In phase responding, each answer matches the card just before it.",
    )
    WINNER_LEADS = (
        "winner_leads",
        "After a win by columns, the winner is the active player and leads two lanes.",
    )
    DRAWS_LEFT_FITS_RULES = (
        "draws_left_fits_rules",
        "draws_left is null exactly when max_draws is, and otherwise lies from 0 to max_draws.",
    )


def _to_invariant(value: Invariant | str) -> Invariant:
    return to_code(value, Invariant, "invariant")


@final
@frozen
class Violation:
    """One way in which a state breaks an invariant. It may name hidden cards."""

    #: The invariant that is broken.
    invariant: Invariant = field(converter=_to_invariant)
    #: Where and how it is broken, in English. The ``repr`` leaves it out.
    message: str = field(validator=of_its_type, repr=False)

    def __str__(self) -> str:
        return f"{self.invariant}: {self.message}"


class InvalidState(ArgumentError):
    """A state breaks the invariants. The message lists every fault."""

    #: Every way in which the state breaks an invariant.
    violations: tuple[Violation, ...]

    def __init__(self, violations: tuple[Violation, ...]) -> None:
        super().__init__(violations)
        self.violations = violations

    def __str__(self) -> str:
        return "invalid state: " + "; ".join(map(str, self.violations))
