"""Parsing the command line, and ending without a traceback whatever happens."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from typing import Final, NoReturn

from colunas._cli import convert, replay, schema, simulate, validate
from colunas._cli.console import UNREADABLE, complain, drop
from colunas._model.errors import ColunasError, printable
from colunas._version import __version__

#: Each has ``NAME``, ``SUMMARY``, ``configure(parser)`` and ``run(arguments) -> exit code``.
_COMMANDS: Final = (validate, replay, convert, simulate, schema)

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
    for command in _COMMANDS:
        # An abbreviation that works today would break when a later flag shares its prefix.
        subparser = commands.add_parser(
            command.NAME, help=command.SUMMARY, description=command.SUMMARY, allow_abbrev=False
        )
        command.configure(subparser)
        subparser.set_defaults(run=command.run)
    return parser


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
        if _is_closed_pipe(error):
            return _PIPE_CLOSED
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return UNREADABLE
    except (ColunasError, MemoryError) as error:
        complain(str(error) or "out of memory")
        return UNREADABLE
    return code


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a closed pipe as EINVAL. With a file's name, that means a bad name."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)
