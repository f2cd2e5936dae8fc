"""``colunas convert``."""

import argparse
import codecs
import sys
from typing import Final

from colunas._cli.console import OK, UNREADABLE, complain
from colunas._cli.inputs import FILE_HELP, add_format, exit_code, games, verdict
from colunas._model.errors import ProtocolError
from colunas._model.log import GameLog
from colunas._protocol.codec import dumps
from colunas.notation._dealers import is_filled_in
from colunas.notation._mistakes import say
from colunas.notation._writing import BETWEEN_GAMES, write_game

NAME: Final = "convert"
SUMMARY: Final = "Print a file's games as JSON Lines, or in the notation."

# Without it, a text whose first game has to stay in JSON would be taken for a JSON file.
_OPENING: Final = "# Colunas games\n"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--to", required=True, choices=["json", "text"], help="what to print")
    add_format(parser)
    parser.epilog = (
        "Exit 0: all valid. 1: a game breaks the rules or its claim. "
        "2: something is unreadable or malformed, or the call is wrong. The highest wins."
    )


def run(arguments: argparse.Namespace) -> int:
    code, before = OK, _OPENING
    for reading, report in games(arguments.file, arguments.format):
        code = max(code, exit_code(report))
        # An invalid JSON log is still whole. Faulty notes give only a part of their game.
        is_whole = report.valid or reading.report is None
        if not report.valid:
            complain(verdict(reading, report) + ("" if is_whole else " (not converted)"))
        if reading.log is None or not is_whole:
            continue
        try:
            text = before + _text(reading.log) if arguments.to == "text" else _json(reading.log)
        except ProtocolError as error:
            complain(f"{report.origin}: {error} (not converted)")
            code = UNREADABLE
            continue
        if is_filled_in(reading.log):
            complain(f"{report.origin}: {say('filled_in', 'en')}")
        print(text, end="", flush=True)
        before = BETWEEN_GAMES
    return code


def _json(log: GameLog) -> str:
    return dumps(log) + "\n"


def _text(log: GameLog) -> str:
    # Only UTF-8 is read back, and ASCII is the same in whatever else the output may use.
    is_utf8 = codecs.lookup(getattr(sys.stdout, "encoding", None) or "utf-8").name == "utf-8"
    warning = f"# {say('filled_in', 'en')}\n" if is_filled_in(log) else ""
    return warning + write_game(log, "en", ascii=not is_utf8)
