"""``colunas validate``."""

import argparse
from collections import Counter
from collections.abc import Iterator
from typing import Final

from attrs import evolve

from colunas._cli.console import INVALID, OK, UNREADABLE, Progress, complain, entries
from colunas._engine.fair_deal import to_commitments, why_not_kept
from colunas._engine.logs import validate
from colunas._model.log import GameLog
from colunas._model.report import Report, unreadable
from colunas._protocol.codec import dumps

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


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="one log, JSON Lines or an array of logs, gzipped or not; - is standard input",
    )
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
    parser.epilog = (
        "Exit 0: all valid. 1: a log breaks the rules, its claim, a --require flag or the "
        "commitments. 2: something is unreadable or malformed, or the call is wrong. "
        "The highest wins."
    )


def run(arguments: argparse.Namespace) -> int:
    commitments = arguments.commitments and to_commitments(arguments.commitments)
    tally: Counter[str] = Counter()
    progress = Progress()
    try:
        for name in arguments.files:
            before = tally.total()
            for report, log in _reports(name):
                cause = why_not_kept(log, commitments) if commitments and log and report else None
                outcome = "not fairly dealt" if cause else _outcome(report, arguments)
                tally[outcome] += 1
                if arguments.json or outcome != "valid":
                    progress.clear()
                    # The input may stay open, so a verdict must not wait in a buffer.
                    line = dumps(report) if arguments.json else _line(report, outcome, cause)
                    print(line, flush=True)
                if arguments.json and cause:  # a report's JSON has no place for it
                    complain(_line(report, outcome, cause))
                progress.show(tally.total())
            # In an archive, the valid logs would bury the faults.
            if tally.total() == before + 1 and outcome == "valid" and not arguments.json:
                progress.clear()
                print(_line(report, outcome, cause), flush=True)
    finally:
        progress.clear()
    if not arguments.json:
        counts = ", ".join(f"{tally[each]} {each}" for each in _EXIT_CODES if tally[each])
        print(f"{tally.total()} log{'' if tally.total() == 1 else 's'}: {counts}")
    return max(_EXIT_CODES[outcome] for outcome in tally)


def _reports(name: str) -> Iterator[tuple[Report, GameLog | None]]:
    for entry in entries(name):
        if entry.error is not None:
            yield evolve(unreadable(entry.error), origin=entry.origin), None
        elif entry.log is not None:
            yield evolve(validate(entry.log), origin=entry.origin), entry.log


def _outcome(report: Report, arguments: argparse.Namespace) -> str:
    if not report.valid:
        return "invalid" if report.error is None else "unreadable"
    if arguments.require_finished and not report.finished:
        return "not finished"
    if arguments.require_seeded and not report.seeded:
        return "not seeded"
    return "valid"


def _line(report: Report, outcome: str, cause: str | None) -> str:
    if cause:
        return f"{report.origin}: does not keep the commitments: {cause}"
    if report.valid and outcome != "valid":
        return f"{report.origin}: {outcome}, though otherwise {report}"
    return f"{report.origin}: {report}"
