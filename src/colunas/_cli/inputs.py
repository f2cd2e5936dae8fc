"""Finding the games of a file, in JSON or in the notation, and judging each."""

import argparse
import io
import sys
from collections.abc import Iterable, Iterator
from typing import Final

from attrs import evolve

from colunas._cli.console import INVALID, OK, UNREADABLE
from colunas._engine.logs import validate
from colunas._model.errors import ArgumentError, ProtocolError
from colunas._model.report import LogEntry, Origin, Report, unreadable
from colunas._protocol.decoding import text_chunks
from colunas._protocol.logs import read_logs
from colunas._protocol.syntax import skip_space
from colunas.notation._reading import JSON_START, Reading, read_games

FILE_HELP: Final = (
    "JSON logs, or games in the notation in a .txt or .colunas file; gzipped or not; "
    "- is standard input"
)

_TEXT_SUFFIXES: Final = (".txt", ".colunas")
#: How many bytes are looked at to see whether a file begins as JSON.
_BEGINNING: Final = 2**16


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=["json", "text"],
        help="read JSON or the notation, whatever the file is called (default: text for a .txt "
        "or .colunas file that does not begin as JSON, else json)",
    )


def games(name: str, format: str | None) -> Iterator[tuple[Reading, Report]]:
    """Each game of a file, or of standard input for ``-``, with a verdict that has its origin."""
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
        yield _unopened(name, error.strerror)
    except ArgumentError:  # it may be a log's text, so none of it is repeated
        yield _unopened("<argument>", "that is no file name; give - to read standard input")


def _of_file(name: str, format: str | None) -> Iterator[tuple[Reading, Report]]:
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
    """A beginning that shows nothing counts as JSON, whose reader then says what is wrong."""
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


def _of_json(entries: Iterable[LogEntry]) -> Iterator[tuple[Reading, Report]]:
    for entry in entries:
        report = None if entry.error is None else unreadable(entry.error)
        yield _judged(Reading(line=entry.origin.line, log=entry.log, report=report), entry.origin)


def _of_text(chunks: Iterable[str], name: str) -> Iterator[tuple[Reading, Report]]:
    for number, reading in enumerate(read_games(chunks, None), 1):
        yield _judged(reading, Origin(file=name, line=reading.line, game=number))


def _unopened(name: str, cause: str | None) -> tuple[Reading, Report]:
    report = unreadable(ProtocolError(f"cannot open the file: {cause}"))
    return _judged(Reading(line=1, report=report), Origin(file=name, line=1, game=1))


def _judged(reading: Reading, origin: Origin) -> tuple[Reading, Report]:
    if (report := reading.report) is None:
        assert reading.log is not None
        report = validate(reading.log)
    return reading, evolve(report, origin=origin)


def verdict(reading: Reading, report: Report) -> str:
    """One line on a game. A fault in the notation is placed by its line, turn and word."""
    if reading.false_result is not None:
        return f"{report.origin}: invalid: {reading.false_result}"
    if reading.place and report.bad_move is not None:
        reason = report.bad_move.refusal.reason
        return f"{report.origin}: invalid: {reading.place}: {reading.cause} [{reason}]"
    return f"{report.origin}: {report}"


def exit_code(report: Report) -> int:
    if report.valid:
        return OK
    return INVALID if report.error is None else UNREADABLE
