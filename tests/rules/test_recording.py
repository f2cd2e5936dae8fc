"""What a log keeps of the game that it records."""

import pytest

import colunas
from colunas import EndTurn, Move, Result, new_game, record
from tests.support import position


@pytest.mark.parametrize("start", [new_game("demo"), position()], ids=["a deal", "a position"])
def test_the_result_and_the_meta_are_kept_from_either_kind_of_start(start):
    log = record(start, [], result=Result(1, "timeout"), meta={"table": 7})
    assert (log.result, dict(log.meta)) == (Result(1, "timeout"), {"table": 7})


@pytest.mark.parametrize("first", [0, 1])
def test_a_replay_starts_with_the_named_first_player_whoever_the_seed_would_pick(first):
    start = new_game("demo", first_player=first)
    assert list(colunas.replay(record(start, []))) == [start]


def test_a_result_that_does_not_hold_is_refused_with_what_happened():
    with pytest.raises(colunas.ArgumentError, match="does not hold"):
        record(position(), [], result=Result(0, "columns"))


def test_a_move_that_names_the_wrong_player_is_refused_and_not_corrected():
    with pytest.raises(colunas.IllegalAction, match="not your move"):
        record(position(), [Move(EndTurn(), player=1)])
