"""no_revive_draw: a card placed in phase reviving earns no draw."""

import colunas
from colunas import Place, PlayEffect, Rules
from tests.rules.support import hand, legal, play, refused, roll
from tests.support import position

RULES = Rules(no_revive_draw=True, crazy_odds=True)
START = position(
    hands=("2C 7D JK1", ""), columns=(["7S"], []), discard="7H", deck="9C", rules=RULES
)
REVIVING = play(START, PlayEffect("2C", "revive"))


def test_a_revived_card_earns_nothing():
    assert hand(play(REVIVING, Place("7H", 0)), 0) == "7D JK1"


def test_there_is_nothing_to_decline():
    assert legal(REVIVING, Place) == [Place("7H", column) for column in (0, 1, 2)]
    assert not any(choice.optional_draw for choice in colunas.choices(REVIVING))
    assert refused(REVIVING, Place("7H", 0, draw=False)) == "no_revive_draw"
    assert colunas.why_illegal(REVIVING, Place("7H", 0, draw=False)).details == {"column": 0}
    assert refused(REVIVING, Place("7H", 1, draw=False)) == "no_draw_to_decline"


def test_stacking_from_the_hand_and_a_shield_still_draw():
    assert hand(play(START, Place("7D", 0)), 0) == "2C 9C JK1"
    assert hand(play(roll(START, 6), Place("JK1", 0, "7C")), 0) == "2C 7D 9C"
