"""Which cards match, and cancelling a card in an opponent's column on one's own turn."""

from collections.abc import Sequence
from typing import Final

from colunas._engine import prebuilt
from colunas._engine.draft import Draft
from colunas._engine.prebuilt import events
from colunas._engine.rulebook.shields import is_exposed, is_shielded
from colunas._model.actions import Cancel
from colunas._model.cards import FACES, JOKERS, Card
from colunas._model.columns import Column, Columns, PlacedCard, unstacked
from colunas._model.events import Source
from colunas._model.refusals import IllegalAction, Reason, Verdict, refusal
from colunas._model.rules import Rules
from colunas._model.table import Hand, Table

#: The cards that cancel each face: the jokers, and its rank in the other colour. A joker that has
#: no face can be cancelled only by the other joker.
MATCHES: Final = dict.fromkeys(JOKERS, JOKERS) | {
    face: JOKERS.union(card for card in FACES[n - n % 4 :][:4] if card.is_red != face.is_red)
    for n, face in enumerate(FACES)
}


def cancels_on_own_turn(rules: Rules) -> bool:
    return rules.cancel_timing != "response"


def reach(column: Column, rules: Rules) -> tuple[PlacedCard, ...]:
    """The cards of a column that a cancel or die face 3 may pick."""
    if not is_exposed(column):
        return ()
    return column.cards[-1:] if rules.top_card_only else column.cards


def list_cancels(table: Table, hand: Hand) -> Sequence[Cancel]:
    found = []
    if cancels_on_own_turn(table.rules):
        for column in table.players[1 - table.active].columns:
            for placed in column.cards:
                matches = MATCHES[placed.face]
                if not matches.isdisjoint(hand) and placed in reach(column, table.rules):
                    for card in hand:
                        if card in matches:
                            found.append(prebuilt.cancel(card, placed.card))
    return found


def check_cancel(table: Table, hand: Hand, action: Cancel) -> Verdict:
    if action.card not in hand:
        return refusal(Reason.NOT_IN_HAND, card=action.card)
    if not cancels_on_own_turn(table.rules):
        return refusal(Reason.RESPONSE_ONLY)
    found = face_of_target(table, action.target, (0, 1, 2))
    return found if isinstance(found, IllegalAction) else check_match(action, found)


def check_match(action: Cancel, face: Card) -> Verdict:
    if action.card not in MATCHES[face]:
        return refusal(Reason.NO_MATCH, card=action.card, target=action.target, face=face)
    return None


def face_of_target(table: Table, card: Card, columns: tuple[int, ...]) -> Card | IllegalAction:
    """The face of a card that may be picked from these columns of the opponent's, or why not."""
    theirs = table.players[1 - table.active].columns
    found = _locate(card, theirs)
    if found is None:
        return refusal(Reason.NOT_IN_OPPONENT_COLUMN, target=card)
    index, placed = found
    if is_shielded(theirs[index]):
        return refusal(Reason.SHIELDED_COLUMN, player=1 - table.active, column=index)
    if index not in columns:
        return refusal(Reason.COLUMN_ALREADY_HIT, column=index)
    if placed not in reach(theirs[index], table.rules):
        return refusal(Reason.NOT_TOP_CARD, target=card, column=index)
    return placed.face


def cancel(draft: Draft, action: Cancel, source: Source) -> None:
    """Carry out a cancel. The cancelling card has already left its source."""
    card, target = action.card, action.target
    index = knock_out(draft, target)
    draft.discard += (card,)
    if draft.events is not None:
        draft.events.append(
            events.Cancelled(
                player=draft.active, card=card, target=target, column=index, source=source
            )
        )


def knock_out(draft: Draft, card: Card) -> int:
    """Discard a card from one of the opponent's columns, and say which column."""
    opponent = 1 - draft.active
    columns = draft.players[opponent].columns
    found = _locate(card, columns)
    assert found is not None
    index, _ = found
    draft.set_column(opponent, index, unstacked(columns[index], card))
    draft.discard += (card,)
    return index


def _locate(card: Card, columns: Columns) -> tuple[int, PlacedCard] | None:
    for index, column in enumerate(columns):
        for placed in column.cards:
            if placed.card is card:
                return index, placed
    return None
