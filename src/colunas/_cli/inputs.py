"""Finding the games of a file, in JSON or in the notation, and judging each.

Importing the notation would slow the start of every command, so the commands import it only
inside the functions that need it.
"""

import argparse
import glob
import io
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Final

from attrs import evolve, frozen

from colunas._cli.console import INVALID, OK, UNREADABLE
from colunas._engine.replay import validate
from colunas._model.actions import Action
from colunas._model.errors import ArgumentError, ProtocolError
from colunas._model.log import GameLog
from colunas._model.report import LogEntry, Origin, Report, unreadable
from colunas._protocol.archives import read_logs, text_chunks
from colunas._protocol.json_text import skip_space

_TEXT_SUFFIXES: Final = (".txt", ".colunas")
#: How many bytes are looked at to see whether a file begins as JSON.
_BEGINNING: Final = 2**16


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
        help="JSON logs, or games in the notation in a .txt or .colunas file; gzipped or not; "
        "a pattern such as *.json; or - for standard input",
    )
    parser.add_argument(
        "--format",
        choices=["json", "text"],
        help="read JSON or the notation, whatever the file is called (default: text for a .txt "
        "or .colunas file that does not begin as JSON, else json)",
    )
    parser.epilog = (
        "Exit 0: all valid. 1: a game breaks the rules or its claim, or fails a check that you "
        "asked for. 2: something is unreadable or malformed, or the call is wrong. The highest "
        "wins."
    )


def files(arguments: argparse.Namespace) -> Iterator[Iterator[Judged]]:
    """The games of each file. Patterns are expanded here, since Windows's shells do not."""
    for given in arguments.files:
        matches = sorted(glob.glob(given.replace("[", "[[]"))) if _is_pattern(given) else []
        for name in matches or [given]:
            yield _games(name, arguments.format)


def _is_pattern(name: str) -> bool:
    """Only * and ? are wild: on Windows they cannot be part of a file's name, but [ can."""
    return ("*" in name or "?" in name) and not os.path.lexists(name)


def games(arguments: argparse.Namespace) -> Iterator[Judged]:
    return chain.from_iterable(files(arguments))


def _games(name: str, format: str | None) -> Iterator[Judged]:
    """Each game of a file, or of standard input for ``-``."""
    try:
        if name != "-":
            yield from _of_file(name, format)
        elif sys.stdin is None:
            yield _unopened(name, "standard input is closed")
        elif format == "text":
            yield from _of_text(text_chunks(sys.stdin.buffer), "<stdin>")
        else:
            yield from _of_json(read_logs(sys.stdin.buffer))
    except OSError as error:
        yield _unopened(
            name, "no file matches this pattern" if _is_pattern(name) else error.strerror
        )
    except ArgumentError:  # it may be a log's text, so none of it is repeated
        yield _unopened("<argument>", "that is no file name; give - to read standard input")


def _of_file(name: str, format: str | None) -> Iterator[Judged]:
    by_path = read_logs(name)  # this opens nothing yet, but refuses what is no path
    may_be_text = name.lower().removesuffix(".gz").endswith(_TEXT_SUFFIXES)
    if format == "json" or not (format or may_be_text):
        yield from _of_json(by_path)
        return
    with io.BufferedReader(io.FileIO(name), _BEGINNING) as file:
        if format is None and _begins_as_json(file.peek()):
            yield from _of_json(read_logs(file))
        else:
            yield from _of_text(text_chunks(file), name)


def _begins_as_json(beginning: bytes) -> bool:
    """A blank or unreadable beginning counts as JSON, whose reader then says what is wrong."""
    from colunas.notation._reading import JSON_START

    text = ""
    try:
        for chunk in text_chunks(io.BytesIO(beginning)):
            text += chunk
            if len(text) > _BEGINNING:
                break
    except (ProtocolError, UnicodeError):
        pass  # the bytes were cut off within a character or within the gzip data
    start = skip_space(text, 0)
    return start == len(text) or JSON_START.match(text, start) is not None


def _of_json(entries: Iterable[LogEntry]) -> Iterator[Judged]:
    for entry in entries:
        if entry.error is None:
            yield _of_log(entry.log, entry.origin)
        else:
            yield Judged(evolve(unreadable(entry.error), origin=entry.origin))


def _of_text(chunks: Iterable[str], name: str) -> Iterator[Judged]:
    from colunas.notation._reading import read_games

    for number, reading in enumerate(read_games(chunks, None), 1):
        origin = Origin(file=name, line=reading.line, game=number)
        if reading.report is None:
            yield _of_log(reading.log, origin)
        else:
            report = evolve(reading.report, origin=origin)
            yield Judged(
                report, reading.log, reading.action, reading.place, str(reading.fault or "")
            )


def _of_log(log: GameLog | None, origin: Origin) -> Judged:
    assert log is not None
    report = evolve(validate(log), origin=origin)
    bad = report.bad_move
    return Judged(report, log, None if bad is None else log.moves[bad.index].action)


def _unopened(name: str, cause: str | None) -> Judged:
    report = unreadable(ProtocolError(f"cannot open the file: {cause}"))
    return Judged(evolve(report, origin=Origin(file=name, line=1, game=1)))


def filled_in_warning(log: GameLog, lang: str) -> str:
    """A warning if the log's hidden cards were filled in when its notes were read, or else ""."""
    if log.start is None:
        return ""
    from colunas._model.log import FILLED_IN
    from colunas.notation._mistakes import say

    return say("filled_in", lang) if log.start.rng.seed == FILLED_IN else ""
