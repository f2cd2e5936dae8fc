"""swap_facing_only: die face 2 exchanges two facing columns only."""

import colunas
from colunas import Rules, SwapColumns
from tests.rules.support import columns, legal, play, refused, roll
from tests.support import position

SWAPPING = roll(
    position(
        hands=("JK1", ""),
        columns=(["5C"], ["7S", "JK2=8S"]),
        shields={(1, 1): 2},
        rules=Rules(crazy_odds=True, swap_facing_only=True),
    ),
    2,
)


def test_only_facing_columns_without_a_shield_are_offered():
    assert legal(SWAPPING, SwapColumns) == [SwapColumns(0, 0), SwapColumns(2, 2)]
    assert columns(play(SWAPPING, SwapColumns(0, 0)), 0) == ["7S", "", ""]


def test_any_other_swap_is_refused():
    assert refused(SWAPPING, SwapColumns(1, 1)) == "shielded_column"
    assert refused(SWAPPING, SwapColumns(0, 2)) == "not_facing"
    assert colunas.why_illegal(SWAPPING, SwapColumns(0, 2)).details == {"mine": 0, "theirs": 2}
