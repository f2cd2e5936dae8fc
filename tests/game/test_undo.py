"""A player takes back only a move of their own from which nobody learned anything."""

import pytest

import colunas
from colunas import Allow, Cancel, Chance, EndTurn, Game, Place, PlayEffect, Rules, Trade
from tests.support import position


def game(**switches):
    rules = Rules(crazy_odds=True, **switches)
    return Game(position(hands=("7H QS JK1", "7C 9D"), columns=(["7S"], []), rules=rules))


def why_no_undo(game, player):
    with pytest.raises(colunas.IllegalAction) as raised:
        game.undo(player=player)
    return raised.value.reason


@pytest.mark.parametrize("action", [Place("7H", 0, draw=False), Place("7H", 1)])
def test_a_harmless_move_is_taken_back_by_its_player_alone(action):
    after = game().play(action, player=0)
    assert after.undo(player=0) == after.undo(player=colunas.ANY_PLAYER) == game()
    assert (why_no_undo(after, 1), why_no_undo(after, None)) == ("cannot_undo", "spectator")
    assert [after.update(viewer).can_undo for viewer in (0, 1, None)] == [True, False, False]


@pytest.mark.parametrize(
    ("action", "chance"),
    [
        (Place("7H", 0), None),
        (PlayEffect("QS", "trade"), None),
        (PlayEffect("JK1", "roll"), Chance(die=2)),
        (EndTurn(), None),
    ],
)
def test_a_draw_for_anyone_a_roll_or_a_shown_hand_stays(action, chance):
    after = game().play(action, player=0, chance=chance)
    for player in 0, 1, colunas.ANY_PLAYER:
        assert why_no_undo(after, player) == "cannot_undo"
    assert not after.update(0).can_undo


def test_there_is_nothing_to_take_back_at_the_start():
    assert why_no_undo(game(), 0) == why_no_undo(game(), colunas.ANY_PLAYER) == "cannot_undo"


@pytest.mark.parametrize("answer", [Cancel("7C", "7H"), Allow()])
def test_the_opponent_s_answer_is_not_the_player_s_to_take_back(answer):
    waiting = game(cancel_timing="both").play(Place("7H", 1), player=0)
    answered = waiting.play(answer, player=1)
    assert why_no_undo(answered, 0) == "cannot_undo"
    assert answered.undo(player=1) == waiting


def test_a_trade_is_taken_back_but_not_the_queen_that_showed_the_hand():
    shown = game().play(PlayEffect("QS", "trade"), player=0)
    assert shown.play(Trade("7H", "9D"), player=0).undo(player=0) == shown
    assert why_no_undo(shown, 0) == "cannot_undo"


def test_an_ending_is_not_taken_back():
    ended = game().play(Place("7H", 1), player=0).end(colunas.Result(1, "timeout"))
    assert why_no_undo(ended, 0) == "game_over"
    assert not ended.update(0).can_undo
