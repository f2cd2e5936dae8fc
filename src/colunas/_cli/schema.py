"""``colunas schema``."""

import argparse
from typing import Final

from colunas._cli.console import OK
from colunas._protocol.schemas import NAMES, schema_text

NAME: Final = "schema"
SUMMARY: Final = "Print the JSON Schema (2020-12) of a document."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", choices=NAMES, metavar="NAME", help=f"one of: {', '.join(NAMES)}")


def run(arguments: argparse.Namespace) -> int:
    print(schema_text(arguments.name), end="")
    return OK
