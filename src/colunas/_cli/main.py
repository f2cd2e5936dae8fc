"""Parsing the command line, and ending without a traceback whatever happens."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from typing import Final, NoReturn

from colunas._cli import convert, replay, simulate, validate
from colunas._cli.console import OK, UNREADABLE, complain, drop
from colunas._model.errors import ColunasError, printable
from colunas._protocol.schemas import NAMES, schema_text
from colunas._version import __version__

#: Each module has ``configure(parser)`` and ``run(arguments) -> exit code``.
_COMMANDS: Final = {
    "validate": (validate, "Check that game logs follow the rules."),
    "replay": (replay, "Tell the story of a logged game, with a board after each turn."),
    "convert": (convert, "Write games as JSON Lines, in the notation, or as one player saw them."),
    "simulate": (simulate, "Play many games between two bots, and report the statistics."),
}

# What a shell reports for a program that Ctrl-C or SIGPIPE ended.
_INTERRUPTED: Final = 130
_PIPE_CLOSED: Final = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="colunas", description="Tools for the card game Colunas.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"colunas {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, summary: str, run: object) -> argparse.ArgumentParser:
        # An abbreviation that works today would break when a later flag shares its prefix.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(run=run)
        return command

    for name, (module, summary) in _COMMANDS.items():
        module.configure(add(name, summary, module.run))
    schema = add("schema", "Print the JSON Schema (2020-12) of a document.", _print_schema)
    schema.add_argument("name", choices=NAMES, metavar="NAME", help=f"one of: {', '.join(NAMES)}")
    return parser


def _print_schema(arguments: argparse.Namespace) -> int:
    print(schema_text(arguments.name), end="")
    return OK


def main(argv: Sequence[str] | None = None) -> int:
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            arguments = make_parser().parse_args(argv)
            code: int = arguments.run(arguments)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        drop(sys.stdout)
        # Windows reports a closed pipe as EINVAL. With a file's name, that means a bad name.
        on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if on_windows or isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return UNREADABLE
    except (ColunasError, MemoryError) as error:
        complain(str(error) or "out of memory")
        return UNREADABLE
    return code
