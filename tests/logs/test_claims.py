"""A report tells an ending outside the rules as a claim."""

import pickle

import attrs
import pytest

import colunas
from colunas import EndTurn, Report, Result


def report(result):
    return colunas.validate(colunas.record(colunas.new_game("a"), [EndTurn()], result=result))


@pytest.mark.parametrize(
    ("result", "claim"),
    [
        (Result(1, "resignation"), "a win for player 1 by resignation"),
        (Result(None, "agreement"), "an end by agreement"),
    ],
)
def test_a_claim_is_told_as_one_that_cannot_be_proved(result, claim):
    line = f"valid: after 1 move the log claims {claim}, which cannot be proved"
    found = report(result)
    assert str(found) == str(attrs.evolve(found)) == str(pickle.loads(pickle.dumps(found))) == line


def test_the_claim_is_outside_the_json_and_the_equality():
    resigned, still_open = report(Result(1, "resignation")), report(None)
    assert (resigned, hash(resigned)) == (still_open, hash(still_open))
    assert (colunas.dumps(resigned), repr(resigned)) == (
        colunas.dumps(still_open),
        repr(still_open),
    )
    assert str(still_open) == "valid: the game is still open after 1 move"


def test_a_report_read_from_json_says_only_that_nobody_won_by_columns():
    read = colunas.loads(colunas.dumps(report(Result(1, "resignation"))), Report)
    assert str(read) == "valid: nobody won by columns in 1 move"


@pytest.mark.parametrize("key", ["_claim", "claim", "_knows_claim"])
def test_json_cannot_bring_a_claim_along(key):
    with pytest.raises(colunas.ProtocolError, match="unknown key"):
        colunas.from_data(colunas.to_data(report(None)) | {key: True}, Report)


def test_a_claim_that_fails_or_is_never_reached_is_not_kept():
    log = colunas.GameLog(seed="a", moves=[], result=Result(0, "columns"))
    assert str(colunas.validate(log)) == (
        "invalid: the result claims a win for player 0 by columns, "
        "but the game is still open after 0 moves"
    )
    illegal = attrs.evolve(log, moves=[colunas.Move(colunas.Allow())], result=Result(0, "timeout"))
    assert colunas.validate(illegal)._claim is None
