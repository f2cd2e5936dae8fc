"""``colunas validate``."""

import argparse
import sys
from collections import Counter

from attrs import evolve

from colunas import dumps
from colunas._cli.console import INVALID, OK, UNREADABLE, complain
from colunas._cli.inputs import Judged, add_inputs, games, names
from colunas.fair import to_commitments, why_not_kept

#: In the order of the summary.
_OUTCOMES = (
    "valid",
    "not finished",
    "not seeded",
    "not fairly dealt",
    "invalid",
    "unreadable",
)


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
    arguments.commitments = arguments.commitments and to_commitments(arguments.commitments)
    tally: Counter[str] = Counter()
    for name in names(arguments):
        before = tally.total()
        for game in games([name], arguments.format):
            outcome, line = _verdict(game, arguments)
            tally[outcome] += 1
            if arguments.json or outcome != "valid":
                # The input may stay open, so a verdict must not wait in a buffer.
                print(_json(game) if arguments.json else line, flush=True)
            if arguments.json and outcome == "not fairly dealt":  # JSON has no place for the cause
                complain(line)
            if tally.total() % 100 == 0:
                _show_for_now(f"{tally.total()} logs...")
        # In an archive, the valid logs would bury the faults.
        if tally.total() == before + 1 and outcome == "valid" and not arguments.json:
            print(line, flush=True)
    _show_for_now(" " * 20)
    if not arguments.json:
        counts = ", ".join(f"{tally[each]} {each}" for each in _OUTCOMES if tally[each])
        print(f"{tally.total()} log{'' if tally.total() == 1 else 's'}: {counts}")
    return UNREADABLE if tally["unreadable"] else OK if set(tally) == {"valid"} else INVALID


def _show_for_now(text: str) -> None:
    """The cursor goes back to the start of the line, so that the next line covers the text."""
    if sys.stderr.isatty():
        print(text, end="\r", file=sys.stderr, flush=True)


def _verdict(game: Judged, arguments: argparse.Namespace) -> tuple[str, str]:
    """One of the outcomes, and a line that tells it."""
    report = game.report
    if game.log is None or not report.valid:
        return "invalid" if report.error is None else "unreadable", str(game)
    if arguments.commitments and (cause := why_not_kept(game.log, arguments.commitments)):
        return "not fairly dealt", f"{report.origin}: does not keep the commitments: {cause}"
    if arguments.require_finished and not report.finished:
        return "not finished", f"{report.origin}: not finished, though otherwise {report}"
    if arguments.require_seeded and not report.seeded:
        return "not seeded", f"{report.origin}: not seeded, though otherwise {report}"
    return "valid", str(game)


def _json(game: Judged) -> str:
    """A report has no field for a word of the notation, so its message names the word."""
    report = game.report
    if game.fault and (bad := report.bad_move) is not None:
        refusal = evolve(bad.refusal, message=game.fault)
        report = evolve(report, bad_move=evolve(bad, refusal=refusal))
    return dumps(report)
