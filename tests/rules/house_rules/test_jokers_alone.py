"""jokers_alone: both jokers outrank the piles only in a column of exactly those two cards."""

import pytest

from colunas import EndTurn, Lane, Place, Rules
from tests.rules.support import play
from tests.support import position

RULES = Rules(jokers_alone=True)


@pytest.mark.parametrize(
    ("mine", "theirs", "lane"),
    [
        ("JK1=2S JK2=3S", "KS KH KD KC", Lane(0, "jokers")),
        ("JK1=2S JK2=3S 4S", "5H 5D", Lane(1, "kind")),
        ("JK1=9S JK2=9H 9D", "5H 5D 5C", Lane(0, "rank")),
        ("JK1=2S JK2=3S 4S", "2H 3H 4H", Lane(None, "tie")),
    ],
)
def test_with_a_third_card_they_count_as_their_faces(mine, theirs, lane):
    assert position(columns=([mine], [theirs]), rules=RULES).lanes[0] == lane
    assert position(columns=([mine], [theirs])).lanes[0] == Lane(0, "jokers")


def test_stacking_on_them_can_lose_the_game():
    columns = (["JK1=2S JK2=3S"], ["5H 5D", "6C"])
    state = position(hands=("4S", ""), columns=columns, rules=RULES)
    assert not play(state, EndTurn()).is_over
    assert play(state, Place("4S", 0), EndTurn()).winner == 1
