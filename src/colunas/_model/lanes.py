"""Comparing facing columns. The stronger one leads its lane, and a tie counts for nobody."""

from collections.abc import Sequence
from typing import Final, Literal, final

from attrs import field, frozen

from colunas._model.actions import Cancel, Place, PlayEffect
from colunas._model.coerce import PLAYER, to_word
from colunas._model.columns import Column, stacked, strength, unstacked
from colunas._model.fields import declare, in_range_or_none
from colunas._model.phases import Discarding, Main, Responding, Trading
from colunas._model.rules import Rules
from colunas._model.table import Table

Criterion = Literal["shield", "jokers", "kind", "size", "rank", "tie"]


def _to_criterion(value: Criterion) -> Criterion:
    return to_word(value, Criterion, "criterion")


@final
@frozen
class Lane:
    """How two facing columns compare.

    >>> colunas.position(columns=(["2S 2H", "5C", ""], ["3D 9D KD", "6C", ""])).lanes[:2]
    (Lane(leader=0, criterion='kind'), Lane(leader=1, criterion='rank'))
    """

    #: The player with the stronger column, or None in a tie.
    leader: int | None = field(converter=in_range_or_none, metadata=declare(PLAYER))
    #: The first test that told the columns apart. In order, the tests are a shield, both jokers,
    #: the kind of pile, the number of cards and the highest rank. If none did, it is ``"tie"``.
    criterion: Criterion = field(converter=_to_criterion)


_TIE: Final = Lane(None, "tie")
#: The shared `Lane` values, by leader and then by the part of the strength that decided.
_LED_BY: Final = [
    [Lane(leader, criterion) for criterion in ("shield", "jokers", "kind", "size", "rank")]
    for leader in (0, 1)
]


def compare(first: Column, second: Column, rules: Rules) -> Lane:
    """Compare player 0's column with player 1's."""
    ours, theirs = strength(first, rules), strength(second, rules)
    if ours == theirs:
        return _TIE
    part = 0
    while ours[part] == theirs[part]:
        part += 1
    return _LED_BY[theirs > ours][part]


def lanes(table: Table) -> tuple[Lane, ...]:
    first, second = table.players[0].columns, table.players[1].columns
    return tuple([compare(first[n], second[n], table.rules) for n in (0, 1, 2)])


def leads_two(mine: Sequence[Column], theirs: Sequence[Column], rules: Rules) -> bool:
    leads = 0
    for lane in 0, 1, 2:
        if mine[lane].cards and strength(mine[lane], rules) > strength(theirs[lane], rules):
            leads += 1
    return leads >= 2


def leader(table: Table) -> int | None:
    first, second = table.players[0].columns, table.players[1].columns
    if leads_two(first, second, table.rules):
        return 0
    return 1 if leads_two(second, first, table.rules) else None


#: The phases in which the game goes on, and no choice that must be made can change a column.
_SETTLED: Final = (Main, Responding, Discarding, Trading)


def about_to_win(table: Table) -> int | None:
    """Who wins if both players only pass from here on. Nobody can pass up an effect's choice."""
    player, phase = table.active, table.phase
    if type(phase) not in _SETTLED:
        return None
    mine, theirs = [*table.players[player].columns], [*table.players[1 - player].columns]
    match phase.play if type(phase) is Responding and phase.stands else None:
        case Place(card, index, face):
            mine[index] = stacked(mine[index], card, face or card)
        case Cancel(_, target):
            theirs = [unstacked(column, target) for column in theirs]
        case PlayEffect(_, "revive" | "destroy" | "roll"):
            return None
    # No shield lasts beyond turn + 2, and one more check for each player then settles it.
    for turn in range(table.turn, table.turn + 4):
        after = [Column(each.cards) if each.shield_until == turn else each for each in mine]
        player, mine, theirs = 1 - player, theirs, after
        if leads_two(mine, theirs, table.rules):
            return player
    return None
