"""The verdict on a log."""

import pickle

import attrs
import pytest

import colunas
from colunas import Chance, EndTurn, GameLog, Move, Place, Result
from tests.support import position

# Player 1 wins as soon as player 0 ends the turn.
LOSING = position(hands=("2S", ""), columns=([], ["9D", "9C"]))
OPEN_ENDINGS = ["resignation", "timeout", "agreement", "adjudication", "limit"]


def verdict(*moves, result=None):
    return colunas.validate(GameLog(start=LOSING, moves=moves, result=result))


def test_an_unfinished_game_is_valid():
    report = verdict(Move(Place("2S", 2)))
    assert (report.valid, report.finished, report.winner, bool(report)) == (True, False, None, True)
    assert str(report) == (
        "valid: there is no result after 1 move (not all chance came from a seed)"
    )


def test_a_finished_game_need_not_claim_anything():
    report = verdict(Move(EndTurn()))
    assert (report.valid, report.finished, report.winner) == (True, True, 1)


def test_the_report_names_the_first_bad_move_its_player_and_its_refusal():
    report = verdict(Move(Place("2S", 0)), Move(Place("2S", 1)), Move(colunas.Allow()))
    refusal = colunas.why_illegal(colunas.apply(LOSING, Place("2S", 0)), Place("2S", 1))
    assert report.bad_move == colunas.BadMove(index=1, player=0, refusal=refusal)
    assert (bool(report), report.moves_replayed, report.false_claim) == (False, 1, None)
    assert str(report) == "invalid: moves[1] by player 0: 2S is not in your hand. [not_in_hand]"
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_move_that_names_the_wrong_player():
    bad = verdict(Move(EndTurn(), player=1)).bad_move
    assert (bad.index, bad.player, bad.refusal.reason) == (0, 1, "not_your_move")


def test_a_move_after_the_end():
    report = verdict(Move(EndTurn()), Move(EndTurn()), result=Result(0, "columns"))
    assert str(report) == "invalid: moves[1]: The game is over. [game_over]"
    assert report.false_claim is None


def test_a_claim_by_columns_needs_that_winner():
    assert verdict(Move(EndTurn()), result=Result(1, "columns")).valid
    assert not verdict(result=Result(1, "columns")).valid
    report = verdict(Move(EndTurn()), result=Result(0, "columns"))
    assert (report.valid, report.false_claim) == (False, Result(0, "columns"))
    assert str(report) == (
        "invalid: the result claims a win for player 0 by columns, but player 1 won after 1 move"
    )


@pytest.mark.parametrize("by", OPEN_ENDINGS)
@pytest.mark.parametrize("winner", [0, 1, None])
def test_any_other_claim_needs_an_open_game_and_does_not_finish_it(winner, by):
    report = verdict(result=Result(winner, by))
    assert (report.valid, report.finished, report.winner) == (True, False, None)
    report = verdict(Move(EndTurn()), result=Result(winner, by))
    assert (report.valid, report.false_claim) == (False, Result(winner, by))
    assert f"by {by}, but player 1 won" in str(report)


def test_seeded_means_no_start_and_no_chance():
    assert colunas.validate(GameLog(seed="s", moves=[Move(EndTurn())])).seeded
    assert not colunas.validate(GameLog(start=colunas.new_game("s"), moves=[])).seeded
    moves = [Move(EndTurn()), Move(EndTurn(), chance=Chance())]
    assert not colunas.validate(GameLog(seed="s", moves=moves)).seeded


def test_a_start_that_breaks_an_invariant_is_not_well_formed():
    report = colunas.validate(GameLog(start=attrs.evolve(LOSING, discard=["2S"]), moves=[]))
    assert report == colunas.Report(
        valid=False, finished=False, seeded=False, winner=None, moves_replayed=0, error=report.error
    )
    assert str(report) == "unreadable: $.start: invalid state: each_card_once: more than once: 2S"


ORIGIN = colunas.Origin(file=None, line=1, game=1)


@pytest.mark.parametrize(
    "build",
    [
        lambda: attrs.evolve(verdict(), valid="no"),
        lambda: attrs.evolve(verdict(), valid=False),
        lambda: attrs.evolve(verdict(), error=colunas.ProtocolError("cause")),
        lambda: attrs.evolve(verdict(), winner=0),
        lambda: attrs.evolve(ORIGIN, file=5),
        lambda: colunas.BadMove(index=0, player=0, refusal="no"),
        lambda: colunas.LogEntry(origin=ORIGIN, log=None, error=None),
        lambda: colunas.ProtocolError(5),
        lambda: colunas.ProtocolError("cause", line="1"),
        lambda: colunas.IllegalAction("no_such_reason", {}, "No."),
        lambda: colunas.IllegalAction("game_over", {}, None),
        lambda: colunas.Violation("no_such_invariant", "no"),
        lambda: colunas.Step(state=LOSING, events=["drew"]),
        lambda: colunas.dumps(verdict(), indent="x"),
    ],
)
def test_a_part_of_a_verdict_that_would_misbehave_later_fails_at_once(build):
    with pytest.raises(colunas.ArgumentError):
        build()


def test_a_refusal_keeps_its_moves_index_through_pickling():
    with pytest.raises(colunas.IllegalAction) as caught:
        colunas.record(LOSING, [colunas.Allow()])
    assert pickle.loads(pickle.dumps(caught.value)).__notes__ == ["at moves[0]"]
