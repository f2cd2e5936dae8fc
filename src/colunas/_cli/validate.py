"""``colunas validate``."""

import argparse
import sys
import time
from collections import Counter
from typing import Final

from attrs import evolve

from colunas._cli.console import INVALID, OK, UNREADABLE, complain
from colunas._cli.inputs import Judged, add_inputs, games, names
from colunas._model.report import Report
from colunas._protocol.codec import dumps
from colunas.fair import to_commitments, why_not_kept

NAME: Final = "validate"
SUMMARY: Final = "Check that game logs follow the rules."

_EXIT_CODES: Final = {
    "valid": OK,
    "not finished": INVALID,
    "not seeded": INVALID,
    "not fairly dealt": INVALID,
    "invalid": INVALID,
    "unreadable": UNREADABLE,
}


class _Progress:
    """A count on a terminal's standard error, once a run has taken a moment."""

    _INTERVAL: Final = 0.5

    def __init__(self) -> None:
        self._enabled = sys.stderr is not None and sys.stderr.isatty()
        self._due = time.monotonic() + self._INTERVAL
        self._width = 0

    def show(self, logs: int) -> None:
        if self._enabled and time.monotonic() >= self._due:
            self._due = time.monotonic() + self._INTERVAL
            line = f"{logs:,} logs checked..."
            self._width = len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0


def configure(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON report a line")
    parser.add_argument(
        "--require-finished", action="store_true", help="fail a game that nobody won by columns"
    )
    parser.add_argument(
        "--require-seeded", action="store_true", help="fail a log with a start or with chance"
    )
    parser.add_argument(
        "--commitments",
        nargs=3,
        metavar=("HOST", "P0", "P1"),
        help="fail a log that does not keep the three commitments of a fair deal",
    )


def run(arguments: argparse.Namespace) -> int:
    commitments = arguments.commitments and to_commitments(arguments.commitments)
    tally: Counter[str] = Counter()
    progress = _Progress()
    try:
        for name in names(arguments):
            before = tally.total()
            for game in games([name], arguments.format):
                log, report = game.log, game.report
                cause = why_not_kept(log, commitments) if commitments and log and report else None
                outcome = "not fairly dealt" if cause else _outcome(report, arguments)
                tally[outcome] += 1
                line = _line(game, outcome, cause)
                if arguments.json or outcome != "valid":
                    progress.clear()
                    # The input may stay open, so a verdict must not wait in a buffer.
                    print(_json(game) if arguments.json else line, flush=True)
                if arguments.json and cause:  # a report's JSON has no place for it
                    complain(line)
                progress.show(tally.total())
            # In an archive, the valid logs would bury the faults.
            if tally.total() == before + 1 and outcome == "valid" and not arguments.json:
                progress.clear()
                print(line, flush=True)
    finally:
        progress.clear()
    if not arguments.json:
        counts = ", ".join(f"{tally[each]} {each}" for each in _EXIT_CODES if tally[each])
        print(f"{tally.total()} log{'' if tally.total() == 1 else 's'}: {counts}")
    return max(_EXIT_CODES[outcome] for outcome in tally)


def _json(game: Judged) -> str:
    """A report has no field for a word of the notation, so its message names the word."""
    report = game.report
    if game.fault and (bad := report.bad_move) is not None:
        refusal = evolve(bad.refusal, message=game.fault)
        report = evolve(report, bad_move=evolve(bad, refusal=refusal))
    return dumps(report)


def _outcome(report: Report, arguments: argparse.Namespace) -> str:
    if not report.valid:
        return "invalid" if report.error is None else "unreadable"
    if arguments.require_finished and not report.finished:
        return "not finished"
    if arguments.require_seeded and not report.seeded:
        return "not seeded"
    return "valid"


def _line(game: Judged, outcome: str, cause: str | None) -> str:
    report = game.report
    if cause:
        return f"{report.origin}: does not keep the commitments: {cause}"
    if report.valid and outcome != "valid":
        return f"{report.origin}: {outcome}, though otherwise {report}"
    return str(game)
