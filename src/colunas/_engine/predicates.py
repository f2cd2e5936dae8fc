"""The tests that the generator, the refusals and the reducer share.

They read only what the acting player knows: a `Public` table and that player's own hand.
"""

from collections.abc import Callable, Sequence
from typing import Final, Protocol

from colunas._model.actions import Effect, Place
from colunas._model.cards import CARDS, FACES, JOKERS, Card
from colunas._model.columns import Column, Columns, PlacedCard
from colunas._model.phases import Phase, Responding, held_cards
from colunas._model.refusals import Reason
from colunas._model.rules import Rules


class Side(Protocol):
    """What both players know of one player's cards."""

    @property
    def hand_size(self) -> int: ...
    @property
    def shown(self) -> tuple[Card, ...]: ...
    @property
    def columns(self) -> Columns: ...


class Public(Protocol):
    """What a state and a view have in common, so that no rule can read a secret."""

    @property
    def rules(self) -> Rules: ...
    @property
    def active(self) -> int: ...
    @property
    def phase(self) -> Phase: ...
    @property
    def discard(self) -> tuple[Card, ...]: ...
    @property
    def players(self) -> Sequence[Side]: ...


_EFFECTS_OF_RANK: Final[dict[int | None, tuple[Effect, ...]]] = {
    1: ("draw_two", "revive"),
    2: ("revive",),
    3: ("revive",),
    4: ("revive",),
    11: ("draw_three",),
    12: ("trade",),
    13: ("destroy",),
    None: ("draw_two", "revive", "draw_three", "trade", "destroy", "roll"),  # a joker
}
EFFECTS: Final = {card: _EFFECTS_OF_RANK.get(card.rank, ()) for card in CARDS}

#: The cards that cancel each face. A joker with no face falls only to the other joker.
MATCHES: Final = dict.fromkeys(JOKERS, JOKERS) | {
    face: JOKERS.union(card for card in FACES[n - n % 4 :][:4] if card.is_red != face.is_red)
    for n, face in enumerate(FACES)
}


def can_place_any(cards: Sequence[Card], columns: Columns) -> bool:
    for column in columns:
        faces = column._pile.accepts
        if faces and not (faces.isdisjoint(cards) and JOKERS.isdisjoint(cards)):
            return True
    return False


def is_shielded(column: Column) -> bool:
    return column.shield_until is not None


def unshielded(columns: Columns) -> tuple[int, ...]:
    return tuple([n for n in (0, 1, 2) if not is_shielded(columns[n])])


def is_exposed(column: Column) -> bool:
    """Whether a column can lose cards: it has some, and no shield."""
    return bool(column.cards) and not is_shielded(column)


def exposed(columns: Columns) -> tuple[int, ...]:
    return tuple([n for n in (0, 1, 2) if is_exposed(columns[n])])


def reach(column: Column, rules: Rules) -> tuple[PlacedCard, ...]:
    """The cards of a column that a cancel or die face 3 may pick."""
    if is_shielded(column):
        return ()
    return column.cards[-1:] if rules.top_card_only else column.cards


def locate(card: Card, columns: Columns) -> tuple[int, PlacedCard] | None:
    for index, column in enumerate(columns):
        for placed in column.cards:
            if placed.card is card:
                return index, placed
    return None


def cancels_on_own_turn(rules: Rules) -> bool:
    return rules.cancel_timing != "response"


def cancels_as_response(rules: Rules) -> bool:
    return rules.cancel_timing != "own_turn"


def to_answer(phase: Responding) -> tuple[Card, Card]:
    """The physical card that the next answer targets, and the face that it must match."""
    card = held_cards(phase)[-1]
    if not phase.answers and isinstance(phase.play, Place):
        return card, phase.play.face or card
    return card, card


def _no_requirement(_table: Public, _other_cards: int) -> None:
    return None


def _to_revive(table: Public, _other_cards: int) -> Reason | None:
    discard = table.discard
    if discard and can_place_any(discard, table.players[table.active].columns):
        return None
    return Reason.NOTHING_TO_REVIVE


def _to_trade(table: Public, other_cards: int) -> Reason | None:
    if not other_cards:
        return Reason.NO_OTHER_CARD
    return None if table.players[1 - table.active].hand_size else Reason.OPPONENT_HAND_EMPTY


def _to_destroy(table: Public, other_cards: int) -> Reason | None:
    if not other_cards:
        return Reason.NO_OTHER_CARD
    for column in table.players[1 - table.active].columns:
        if is_exposed(column):
            return None
    return Reason.NOTHING_TO_DESTROY


def _to_roll(table: Public, _other_cards: int) -> Reason | None:
    return None if table.rules.crazy_odds else Reason.CRAZY_ODDS_OFF


#: Why the active player, with so many cards besides the effect card, cannot play an effect.
UNMET_REQUIREMENT: Final[dict[Effect, Callable[[Public, int], Reason | None]]] = {
    "draw_two": _no_requirement,
    "revive": _to_revive,
    "draw_three": _no_requirement,
    "trade": _to_trade,
    "destroy": _to_destroy,
    "roll": _to_roll,
}
