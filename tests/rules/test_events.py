"""The exact events of each kind of move, for both players."""

import pytest

from colunas import (
    Allow,
    Cancel,
    Chance,
    DestroyCard,
    DestroyColumn,
    Discard,
    EndTurn,
    Place,
    PlayEffect,
    Rules,
    SwapColumns,
    Trade,
    step,
)
from colunas import events as e
from tests.rules.support import BOTH, CRAZY, full_suit, play, short_deck
from tests.support import position

ROLL = PlayEffect("JK1", "roll")


@pytest.fixture(params=[0, 1])
def me(request):
    return request.param


@pytest.fixture
def you(me):
    return 1 - me


@pytest.fixture
def table(me):
    """Build a position in which the first of each pair belongs to the active player."""

    def build(hands=("", ""), columns=((), ()), **layout):
        order = slice(None, None, -1 if me else 1)
        return position(hands=hands[order], columns=columns[order], active=me, **layout)

    return build


def events(state, action, die=None):
    return list(step(state, action, chance=Chance(die=die)).events)


def began(player, card, effect, source="hand"):
    return e.EffectBegan(player=player, card=card, effect=effect, source=source)


def released(player, card):
    return e.Discarded(player=player, card=card, source="held")


def drew(player, cards):
    return e.Drew(player=player, count=len(cards.split()), cards=cards.split())


def rolled(player, die):
    return [began(player, "JK1", "roll"), e.Rolled(player=player, die=die)]


def test_ending_a_turn(table, me, you):
    assert events(table(turn=4, deck="9D"), EndTurn()) == [
        e.TurnEnded(player=me, turn=4),
        e.TurnBegan(player=you, turn=5),
        drew(you, "9D"),
    ]


@pytest.mark.parametrize(
    ("theirs", "lanes"),
    [(["AS", "9H", "9D"], [1, 2]), (["9S", "5D", "9D"], [0, 2]), (["9S", "9H", "9D"], [0, 1, 2])],
)
def test_a_win(table, you, theirs, lanes):
    state = table(columns=(["5S", "5H"], theirs))
    assert events(state, EndTurn())[1:] == [
        e.TurnBegan(player=you, turn=2),
        e.Won(player=you, lanes=lanes),
    ]


def test_a_win_with_the_ace_high(table, you):
    state = table(columns=(["5S", "5H", "AH"], ["AS", "9H", "9D"]), rules=Rules(ace_high=True))
    assert events(state, EndTurn())[-1] == e.Won(player=you, lanes=[0, 1])


def test_a_shield_ends_before_its_turn_does(table, me):
    state = table(columns=(["", "JK1=7H"], []), shields={(me, 1): 1}, rules=CRAZY)
    assert events(state, EndTurn())[:2] == [
        e.ShieldEnded(player=me, column=1),
        e.TurnEnded(player=me, turn=1),
    ]


def test_placing_and_stacking(table, me):
    state = table(("JK1", ""), (["", "", "7S"], []), deck="9D")
    placed = e.Placed(player=me, card="JK1", face="7H", column=2, source="hand")
    assert events(state, Place("JK1", 2, "7H")) == [placed, drew(me, "9D")]
    assert events(state, Place("JK1", 2, "7H", draw=False)) == [placed]


def test_cancelling(table, me):
    assert events(table(("7S", ""), ([], ["", "7H"])), Cancel("7S", "7H")) == [
        e.Cancelled(player=me, card="7S", target="7H", column=1, source="hand")
    ]


def test_drawing_two(table, me):
    assert events(table(("AS", ""), deck="9D 2C"), PlayEffect("AS", "draw_two")) == [
        began(me, "AS", "draw_two"),
        drew(me, "9D 2C"),
        released(me, "AS"),
    ]


def test_a_draw_that_is_split_by_a_reshuffle_and_then_lost():
    assert events(short_deck("9D 3C", hands=("JK1", ""), discard="2C", rules=CRAZY), ROLL, 5) == [
        *rolled(0, 5),
        drew(0, "9D 3C"),
        e.Reshuffled(count=1),
        drew(0, "2C"),
        e.DrawLost(player=0, count=2),
        released(0, "JK1"),
    ]


def test_reviving(table, me):
    state, effect = (
        table(("2S", ""), (["9C"], []), discard="9D", deck="2C"),
        PlayEffect("2S", "revive"),
    )
    assert events(state, effect) == [began(me, "2S", "revive")]
    assert events(play(state, effect), Place("9D", 0)) == [
        e.Placed(player=me, card="9D", face="9D", column=0, source="discard"),
        drew(me, "2C"),
        released(me, "2S"),
    ]


def test_drawing_three(table, me):
    state, effect = table(("JS", ""), deck="9D 2C 5H"), PlayEffect("JS", "draw_three")
    assert events(state, effect) == [began(me, "JS", "draw_three"), drew(me, "9D 2C 5H")]
    state = play(state, effect)
    assert events(state, Discard("2C")) == [e.Discarded(player=me, card="2C", source="hand")]
    assert events(play(state, Discard("2C")), Discard("9D")) == [
        e.Discarded(player=me, card="9D", source="hand"),
        released(me, "JS"),
    ]


def test_trading(table, me, you):
    state, effect = table(("QS 5S", "9D 2C")), PlayEffect("QS", "trade")
    assert events(state, effect) == [
        began(me, "QS", "trade"),
        e.HandShown(player=you, cards=["2C", "9D"]),
    ]
    assert events(play(state, effect), Trade("5S", "9D")) == [
        e.Traded(player=me, give="5S", take="9D"),
        released(me, "QS"),
    ]


def test_destroying_a_column(table, me):
    state, effect = table(("KS 5S", ""), ([], ["", "9D JK1=2D"])), PlayEffect("KS", "destroy")
    assert events(state, effect) == [began(me, "KS", "destroy")]
    assert events(play(state, effect), DestroyColumn(1)) == [
        e.ColumnDestroyed(player=me, column=1, cards=["9D", "JK1"])
    ]


def test_a_play_that_is_allowed(table, me, you):
    state, action = table(("7S", "2C"), rules=BOTH), Place("7S", 1)
    assert events(state, action) == [e.Announced(player=me, play=action)]
    assert events(play(state, action), Allow()) == [
        e.Allowed(player=you),
        e.Placed(player=me, card="7S", face="7S", column=1, source="held"),
    ]


def test_a_play_that_an_empty_hand_cannot_answer(table, me, you):
    action = Cancel("7S", "7H")
    assert events(table(("7S", ""), ([], ["7H"]), rules=BOTH), action) == [
        e.Announced(player=me, play=action),
        e.Allowed(player=you),
        e.Cancelled(player=me, card="7S", target="7H", column=0, source="held"),
    ]


def test_a_play_that_is_made_void(table, me, you):
    action = Place("7S", 1)
    state = play(table(("7S 7C 2C", "7H 7D"), rules=BOTH), action)
    assert events(state, Cancel("7H", "7S")) == [e.Answered(player=you, card="7H", target="7S")]
    state = play(state, Cancel("7H", "7S"), Cancel("7C", "7H"), Cancel("7D", "7C"))
    assert events(state, Allow()) == [
        e.Allowed(player=me),
        e.Voided(player=me, play=action),
        released(me, "7S"),
        released(you, "7H"),
        released(me, "7C"),
        released(you, "7D"),
    ]


def test_an_effect_whose_requirement_has_lapsed(table, me, you):
    state = play(table(("QS QC", "QH"), rules=BOTH), PlayEffect("QS", "trade"), Cancel("QH", "QS"))
    assert events(state, Cancel("QC", "QH")) == [
        e.Answered(player=me, card="QC", target="QH"),
        e.Allowed(player=you),
        released(you, "QH"),
        released(me, "QC"),
        began(me, "QS", "trade", "held"),
        e.Fizzled(player=me, card="QS"),
        released(me, "QS"),
    ]


def test_rolling_a_1(table, me, you):
    assert events(table(("JK1", ""), rules=CRAZY, deck="9D"), ROLL, 1) == [
        *rolled(me, 1),
        released(me, "JK1"),
        e.TurnEnded(player=me, turn=1),
        e.TurnBegan(player=you, turn=2),
        drew(you, "9D"),
    ]


@pytest.fixture
def after_rolling(table, me):
    def build(die):
        state = table(("JK1", "2C"), (["", "7S"], ["", "", "9D"]), rules=CRAZY, deck="5H")
        result = step(state, ROLL, chance=Chance(die=die))
        assert list(result.events) == rolled(me, die)
        return result.state

    return build


def test_rolling_a_2(after_rolling, me):
    assert events(after_rolling(2), SwapColumns(1, 2)) == [
        e.ColumnsSwapped(player=me, mine=1, theirs=2),
        released(me, "JK1"),
    ]


def test_rolling_a_3(after_rolling, me):
    assert events(after_rolling(3), DestroyCard("9D")) == [
        e.CardDestroyed(player=me, column=2, card="9D"),
        released(me, "JK1"),
    ]


def test_rolling_a_4(after_rolling, me, you):
    assert events(after_rolling(4), Discard("2C")) == [
        e.Discarded(player=you, card="2C", source="hand"),
        released(me, "JK1"),
    ]


def test_rolling_a_6(after_rolling, me):
    assert events(after_rolling(6), Place("JK1", 1, "7H")) == [
        e.Placed(player=me, card="JK1", face="7H", column=1, source="held"),
        e.ShieldRaised(player=me, column=1, shield_until=3),
        drew(me, "5H"),
    ]


@pytest.mark.parametrize("die", [3, 4, 6])
def test_a_roll_that_leaves_nothing_to_choose(table, me, die):
    state = table(("JK1", ""), ([full_suit(suit) for suit in "SHD"], []), rules=CRAZY)
    assert events(state, ROLL, die) == [
        *rolled(me, die),
        e.Fizzled(player=me, card="JK1"),
        released(me, "JK1"),
    ]
