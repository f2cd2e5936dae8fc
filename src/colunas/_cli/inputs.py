"""Finding the games of the files that a command is given, and judging each."""

import argparse
import glob
import os
import sys
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from attrs import evolve, frozen

from colunas import Action, ArgumentError, GameLog, Origin, ProtocolError, Report, validate
from colunas._cli.console import INVALID, OK, UNREADABLE
from colunas._files import read_entries, source_name
from colunas._model.report import unreadable


@frozen
class Judged:
    """One game of a file, with its verdict."""

    #: The verdict, with the game's origin.
    report: Report
    #: The game, or None if it is unreadable. Notes that break the rules give their legal part.
    log: GameLog | None = None
    #: The action that was refused, if one was.
    refused: Action | None = None
    #: For notes that break the rules: the line, the turn and the word at which they do.
    place: str = ""
    #: For notes that are readable but invalid: what is wrong, and where.
    fault: str = ""

    @property
    def exit_code(self) -> int:
        if self.report.valid:
            return OK
        return INVALID if self.report.error is None else UNREADABLE

    def __str__(self) -> str:
        if not self.fault:
            return f"{self.report.origin}: {self.report}"
        bad = self.report.bad_move
        reason = "" if bad is None else f" [{bad.refusal.reason}]"
        return f"{self.report.origin}: invalid: {self.fault}{reason}"


def add_inputs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="JSON logs, or games in the notation, gzipped or not; a pattern such as *.json; or - "
        "for standard input",
    )
    parser.add_argument(
        "--format",
        choices=["json", "text"],
        help="read JSON or the notation (default: by the content, unless named .json or .jsonl)",
    )
    parser.epilog = (
        "Exit 0: all valid. 1: a game breaks the rules or its claim, or fails a check that you "
        "asked for. 2: something is unreadable or malformed, or the call is wrong. The highest "
        "wins."
    )


def names(arguments: argparse.Namespace) -> Iterator[str]:
    """The files' names. Patterns are expanded here, since Windows's shells do not."""
    for given in arguments.files:
        matches = sorted(glob.glob(given.replace("[", "[[]"))) if _is_pattern(given) else []
        yield from matches or [given]


def _is_pattern(name: str) -> bool:
    """Only * and ? are wild: on Windows they cannot be part of a file's name, but [ can."""
    return ("*" in name or "?" in name) and not os.path.lexists(name)


def games(files: Iterable[str], format: str | None) -> Iterator[Judged]:
    """Each game of some files, where ``-`` is standard input."""
    for name in files:
        try:
            yield from _judged(sys.stdin.buffer if name == "-" else name, format)
        except OSError as error:
            cause = "no file matches this pattern" if _is_pattern(name) else error.strerror
            yield _unopened(name, cause)
        except ArgumentError:  # it may be a log's text, so none of it is repeated
            yield _unopened("<argument>", "that is no file name; give - to read standard input")


def _judged(file: str | BinaryIO, format: str | None) -> Iterator[Judged]:
    for entry, notes in read_entries(file, source_name(file), format):
        if notes and notes.report is not None:
            report = evolve(notes.report, origin=entry.origin)
            yield Judged(report, notes.log, notes.action, notes.place, notes.fault)
        elif entry.error:
            yield Judged(evolve(unreadable(entry.error), origin=entry.origin))
        elif log := entry.log:
            bad = (report := evolve(validate(log), origin=entry.origin)).bad_move
            yield Judged(report, log, None if bad is None else log.moves[bad.index].action)


def _unopened(name: str, cause: str | None) -> Judged:
    report = unreadable(ProtocolError(f"cannot open the file: {cause}"))
    return Judged(evolve(report, origin=Origin(file=name, line=1, game=1)))
