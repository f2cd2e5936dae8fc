"""Placing a card on one's own column, wherever the card comes from."""

from collections.abc import Sequence

from colunas._engine.draft import Draft
from colunas._engine.prebuilt import PLACINGS, events, joker_placings
from colunas._engine.rulebook.drawing import draw
from colunas._engine.rulebook.shields import raise_shield
from colunas._model.actions import Place
from colunas._model.cards import JOKERS, Card
from colunas._model.columns import Column, Columns, accepts, stacked
from colunas._model.events import PlacedFrom
from colunas._model.phases import Phase, Reviving
from colunas._model.refusals import Reason, Verdict, refusal
from colunas._model.rules import Rules
from colunas._model.table import Hand, Table


def earns_draw(column: Column, rules: Rules, phase: Phase) -> bool:
    """Whether a card that is placed on it in this phase earns a draw."""
    if not column.cards:
        return False
    return not (rules.no_revive_draw and type(phase) is Reviving)


def list_placings(table: Table, cards: Sequence[Card]) -> Sequence[Place]:
    """Every way to place one of these cards. One that earns a draw may also decline it."""
    rules, phase, columns = table.rules, table.phase, table.players[table.active].columns
    found: list[Place] = []
    for index in 0, 1, 2:
        column = columns[index]
        faces, earns = accepts(column), earns_draw(column, rules, phase)
        usual, declining = PLACINGS[index]
        for card in cards:
            if card in faces:
                found.append(usual[card])
                if earns:
                    found.append(declining[card])
            elif card in JOKERS:
                found += joker_placings(card, index, earns, faces)
    return found


def can_place_any(cards: Sequence[Card], columns: Columns) -> bool:
    for column in columns:
        faces = accepts(column)
        if faces and not (faces.isdisjoint(cards) and JOKERS.isdisjoint(cards)):
            return True
    return False


def check_from_hand(table: Table, hand: Hand, action: Place) -> Verdict:
    if action.card not in hand:
        return refusal(Reason.NOT_IN_HAND, card=action.card)
    return check_fit(table, action)


def check_fit(table: Table, action: Place) -> Verdict:
    """Check everything about a placing except where its card comes from."""
    card, index = action.card, action.column
    if (action.face is None) is (card in JOKERS):
        return refusal(Reason.FACE_NOT_ALLOWED if action.face else Reason.FACE_REQUIRED, card=card)
    face = card if action.face is None else action.face
    column = table.players[table.active].columns[index]
    if face not in accepts(column):
        repeats = column.kind == "suit_pile" and column.cards[0].face.suit == face.suit
        reason = Reason.REPEATED_RANK if repeats else Reason.MIXED_PILE
        return refusal(reason, card=card, face=face, column=index)
    if not (action.draw or earns_draw(column, table.rules, table.phase)):
        reason = Reason.NO_REVIVE_DRAW if column.cards else Reason.NO_DRAW_TO_DECLINE
        return refusal(reason, column=index)
    return None


def place(draft: Draft, action: Place, source: PlacedFrom, shielding: bool = False) -> None:
    """Put a card on its column. The card has already left its source."""
    player, card, index = draft.active, action.card, action.column
    face = card if action.face is None else action.face
    before = draft.players[player].columns[index]
    draft.set_column(player, index, stacked(before, card, face))
    if draft.events is not None:
        draft.events.append(
            events.Placed(player=player, card=card, face=face, column=index, source=source)
        )
    if shielding:
        raise_shield(draft, index)
    if action.draw and earns_draw(before, draft.rules, draft.phase):
        draw(draft, 1)
