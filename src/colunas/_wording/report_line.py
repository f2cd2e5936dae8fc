"""A report as one English line."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from colunas._model.log import Result
    from colunas._model.report import Report


def report_line(report: "Report") -> str:
    if report.error is not None:
        return f"unreadable: {report.error}"
    if report.bad_move is not None:
        bad = report.bad_move
        by = "" if bad.player is None else f" by player {bad.player}"
        return f"invalid: moves[{bad.index}]{by}: {bad.refusal} [{bad.refusal.reason}]"
    moves = f"{report.moves_replayed} move{'' if report.moves_replayed == 1 else 's'}"
    if report.finished:
        end = f"player {report.winner} won after {moves}"
    elif report._claim is not None:
        end = f"after {moves} the log claims {_claimed(report._claim)}, which cannot be proved"
    elif report._knows_claim:
        end = f"the game is still open after {moves}"
    else:
        end = f"nobody won by columns in {moves}"
    if report.false_claim is not None:
        return f"invalid: the result claims {_claimed(report.false_claim)}, but {end}"
    return f"valid: {end}{'' if report.seeded else ' (not all chance came from a seed)'}"


def _claimed(result: "Result") -> str:
    what = "an end" if result.winner is None else f"a win for player {result.winner}"
    return f"{what} by {result.by}"
