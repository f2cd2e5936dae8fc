"""Shields: how long one lasts, and what it protects. A column says how strong it is."""

from typing import Final

from colunas._engine.draft import Draft
from colunas._engine.prebuilt import events
from colunas._model.columns import Column, Columns
from colunas._model.refusals import Reason, Verdict, refusal
from colunas._model.table import Table

#: A shield lasts until the end of its owner's next turn.
_TURNS: Final = 2


def raise_shield(draft: Draft, index: int) -> None:
    player, until = draft.active, draft.turn + _TURNS
    draft.set_column(player, index, Column(draft.players[player].columns[index].cards, until))
    if draft.events is not None:
        draft.events.append(events.ShieldRaised(player=player, column=index, shield_until=until))


def lower_shields(draft: Draft) -> None:
    """Remove the shields that last until the turn that is now ending."""
    player = draft.active
    columns = draft.players[player].columns
    for index in 0, 1, 2:
        column = columns[index]
        if column.shield_until == draft.turn:
            draft.set_column(player, index, Column(column.cards, None))
            if draft.events is not None:
                draft.events.append(events.ShieldEnded(player=player, column=index))


def possible_ends(turn: int, owner_is_active: bool) -> range:
    """The values that ``shield_until`` can have during a turn."""
    return range(turn if owner_is_active else turn + 1, turn + _TURNS + 1, 2)


def is_shielded(column: Column) -> bool:
    return column.shield_until is not None


def is_exposed(column: Column) -> bool:
    """Whether a column can lose cards: it has some, and no shield."""
    return column.shield_until is None if column.cards else False


def exposed(columns: Columns) -> tuple[int, ...]:
    return tuple([n for n in (0, 1, 2) if is_exposed(columns[n])])


def check_unshielded(table: Table, player: int, index: int) -> Verdict:
    if is_shielded(table.players[player].columns[index]):
        return refusal(Reason.SHIELDED_COLUMN, player=player, column=index)
    return None
