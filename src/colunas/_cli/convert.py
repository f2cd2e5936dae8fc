"""``colunas convert``."""

import argparse
import codecs
import os
import stat
import sys
from contextlib import ExitStack
from typing import Final

from colunas import ANY_PLAYER, ArgumentError, ColunasError, GameLog, dumps
from colunas._cli.console import OK, UNREADABLE, complain
from colunas._cli.inputs import add_inputs, games, names
from colunas._files import says_json
from colunas._model.log import known_seats

# The reader takes this line for a separator, so one output can be appended to another.
_OPENING: Final = "# Colunas games\n"
_FILLED_IN: Final = "Cards that nobody wrote down were filled in, and may not be the real ones."


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--to", choices=["json", "text"], help="what to write (with --as, the default is text)")
    add("--as", dest="seat", type=int, choices=[0, 1], help="keep only what this player saw")
    add("--output", metavar="FILE", help="write UTF-8 to this file, and not to standard output")
    add("--overwrite", action="store_true", help="let --output replace a file")
    add_inputs(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.to is None and arguments.seat is None:
        raise ArgumentError("say what to write: --to json, --to text, --as 0 or --as 1")
    files, code = [*names(arguments)], OK
    if any(_is_output(name, arguments.output) for name in files):
        raise ArgumentError("the output is one of the inputs; write to another file")
    if arguments.output is not None:
        _check_output(arguments.output, arguments)
    with ExitStack() as stack:
        output, before = None, _OPENING
        for game in games(files, arguments.format):
            code, origin = max(code, game.exit_code), game.report.origin
            # An invalid JSON log can still be converted whole. Faulty notes give only a part of
            # their game, so they are left out.
            if game.log is None or game.fault:
                complain(f"{game} (not converted)")
                continue
            if not game.report.valid:
                complain(str(game))
            try:
                log, text = _converted(game.log, arguments)
            except ColunasError as error:
                complain(f"{origin}: {error} (not converted)")
                code = UNREADABLE
                continue
            if is_filled_in := text[0] == "{" and known_seats(log) not in (None, (0, 1)):
                complain(f"{origin}: {_FILLED_IN}")
            if arguments.to != "json":
                text, before = before + f"# {_FILLED_IN}\n" * is_filled_in + text, "\n---\n"
            # The file is opened only now, so that a run that converts nothing leaves it as it was.
            if output is None and arguments.output is not None:
                output = stack.enter_context(open(arguments.output, "w", encoding="utf-8"))
            print(text, end="", file=output, flush=True)
    return code


def _check_output(name: str, arguments: argparse.Namespace) -> None:
    if name == "-" or name.lower().endswith(".gz"):
        raise ArgumentError("--output writes a plain file; leave it out to write to a pipe")
    if arguments.to != "json" and says_json(name):
        raise ArgumentError("a file of that name is read as JSON; pass --to json, or rename it")
    if os.path.isfile(name) and os.path.getsize(name) and not arguments.overwrite:
        raise ArgumentError(f"{name} exists; add --overwrite to replace it")


def _converted(log: GameLog, arguments: argparse.Namespace) -> tuple[GameLog, str]:
    if arguments.to == "json" and arguments.seat is None:
        return log, dumps(log) + "\n"
    from colunas import notation  # it would slow the start of every command

    seat = ANY_PLAYER if arguments.seat is None else arguments.seat
    text = notation.dumps(log, seat=seat, ascii=arguments.output is None and _stdout_needs_ascii())
    if arguments.to == "json":
        return (log := notation.loads(text, GameLog)), dumps(log) + "\n"
    return log, text


def _stdout_needs_ascii() -> bool:
    """The reader reads no legacy code page, and PowerShell may decode a pipe in one."""
    is_utf8 = codecs.lookup(sys.stdout.encoding or "utf-8").name == "utf-8"
    return not is_utf8 or (sys.platform == "win32" and not sys.stdout.isatty())


def _is_output(name: str, output: str | None) -> bool:
    """Whether an input is the file that is written, by any name or through a redirection."""
    try:
        read = os.stat(sys.stdin.fileno() if name == "-" else name)
        written = os.stat(sys.stdout.fileno() if output is None else output)
    except (OSError, ValueError):  # it may be a file that the output will create
        return output is not None and os.path.abspath(name) == os.path.abspath(output)
    return stat.S_ISREG(read.st_mode) and os.path.samestat(read, written)
