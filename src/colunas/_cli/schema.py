"""``colunas schema``."""

import argparse
from typing import Final

from colunas._cli.console import OK

NAME: Final = "schema"
SUMMARY: Final = "Print the JSON Schema (2020-12) of a document."

_NAMES: Final = (
    "action",
    "state",
    "log",
    "view",
    "choice",
    "event",
    "refusal",
    "report",
    "simulation",
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", choices=_NAMES, metavar="NAME", help=f"one of: {', '.join(_NAMES)}")


def run(arguments: argparse.Namespace) -> int:
    from importlib.resources import files  # the other commands need not wait for it

    schema = files("colunas._protocol") / "schemas" / f"{arguments.name}.json"
    print(schema.read_text(encoding="ascii"), end="")
    return OK
