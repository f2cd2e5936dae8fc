"""``colunas convert``."""

import argparse
import codecs
import sys
from typing import Final

from colunas._cli.console import OK, UNREADABLE, complain
from colunas._cli.inputs import add_inputs, filled_in_warning, games
from colunas._model.errors import ProtocolError
from colunas._model.log import GameLog
from colunas._protocol.codec import dumps

NAME: Final = "convert"
SUMMARY: Final = "Print games as JSON Lines, or in the notation."

# Without it, a text whose first game has to stay in JSON would be taken for a JSON file.
_OPENING: Final = "# Colunas games\n"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--to", required=True, choices=["json", "text"], help="what to print")
    add_inputs(parser)


def run(arguments: argparse.Namespace) -> int:
    code, is_first = OK, True
    for game in games(arguments):
        code, origin = max(code, game.exit_code), game.report.origin
        # An invalid JSON log can still be converted whole. Faulty notes give only a part of their
        # game, so they are left out.
        if game.log is None or game.fault:
            complain(f"{game} (not converted)")
            continue
        if not game.report.valid:
            complain(str(game))
        warning = filled_in_warning(game.log, "en")
        try:
            if arguments.to == "json":
                text = dumps(game.log) + "\n"
            else:
                text = _text(game.log, warning, is_first)
        except ProtocolError as error:
            complain(f"{origin}: {error} (not converted)")
            code = UNREADABLE
            continue
        if warning:
            complain(f"{origin}: {warning}")
        print(text, end="", flush=True)
        is_first = False
    return code


def _text(log: GameLog, warning: str, is_first: bool) -> str:
    from colunas.notation._writing import BETWEEN_GAMES, write_game

    # The reader cannot read a legacy code page, so output that is not UTF-8 gets plain ASCII.
    is_utf8 = codecs.lookup(getattr(sys.stdout, "encoding", None) or "utf-8").name == "utf-8"
    before = (_OPENING if is_first else BETWEEN_GAMES) + (f"# {warning}\n" if warning else "")
    return before + write_game(log, "en", ascii=not is_utf8)
