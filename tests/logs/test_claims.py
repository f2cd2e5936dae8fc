"""A report carries the result of a valid log, whatever the ending."""

import attrs
import pytest

import colunas
from colunas import EndTurn, Report, Result
from tests.support import random_log


def report(result):
    return colunas.validate(colunas.record(colunas.new_game("a"), [EndTurn()], result=result))


@pytest.mark.parametrize("result", [Result(1, "resignation"), Result(None, "agreement")])
def test_an_outside_ending_is_a_field_and_no_win_by_columns(result):
    found = report(result)
    assert (found.result, found.finished, found.winner) == (result, False, None)
    data = colunas.to_data(found)
    assert (data["version"], data["result"]) == (3, colunas.to_data(result))
    read = colunas.from_data(data, Report)
    assert (read, str(read)) == (found, str(found))
    assert result.by in str(found)
    assert found != report(None)


def test_a_win_by_columns_is_a_result_that_needs_nothing_new_in_json():
    log = random_log(1)
    for found in map(colunas.validate, [log, attrs.evolve(log, result=None)]):
        data = colunas.to_data(found)
        assert (found.result, data["version"], "result" in data) == (log.result, 1, False)
        assert colunas.from_data(data, Report) == found


def test_an_open_game_and_an_invalid_log_have_no_result():
    illegal = colunas.GameLog(
        seed="a", moves=[colunas.Move(colunas.Allow())], result=Result(0, "timeout")
    )
    false = attrs.evolve(random_log(1), result=Result(0, "timeout"))
    assert [each.result for each in map(colunas.validate, [illegal, false])] == [None, None]
    assert report(None).result is None


def test_a_result_must_fit_the_rest_of_the_report():
    won = colunas.validate(random_log(1))
    invalid = colunas.validate(colunas.GameLog(seed="a", moves=[], result=Result(0, "columns")))
    for found, result in [
        (won, None),
        (won, Result(won.winner, "timeout")),
        (won, Result(1 - won.winner, "columns")),
        (report(None), Result(0, "columns")),
        (invalid, Result(0, "timeout")),
    ]:
        with pytest.raises(colunas.ArgumentError):
            attrs.evolve(found, result=result)
