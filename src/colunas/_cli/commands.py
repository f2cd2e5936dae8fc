"""The subcommands, in the order that ``--help`` lists them."""

from typing import Final

from colunas._cli import convert, replay, schema, simulate, validate

#: Each has ``NAME``, ``SUMMARY``, ``configure(parser)`` and ``run(arguments) -> exit code``.
COMMANDS: Final = (validate, replay, convert, simulate, schema)
