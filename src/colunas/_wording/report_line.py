"""A report as one English line."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from colunas._model.report import Report


def report_line(report: "Report") -> str:
    if report.error is not None:
        return f"unreadable: {report.error}"
    if report.bad_move is not None:
        bad = report.bad_move
        by = "" if bad.player is None else f" by player {bad.player}"
        return f"invalid: moves[{bad.index}]{by}: {bad.refusal} [{bad.refusal.reason}]"
    end = f"player {report.winner} won" if report.finished else "the game is still open"
    end += f" after {report.moves_replayed} move{'' if report.moves_replayed == 1 else 's'}"
    if report.false_claim is not None:
        claim = report.false_claim
        what = "an end" if claim.winner is None else f"a win for player {claim.winner}"
        return f"invalid: the result claims {what} by {claim.by}, but {end}"
    return f"valid: {end}{'' if report.seeded else ' (not all chance came from a seed)'}"
