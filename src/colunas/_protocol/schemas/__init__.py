"""The JSON Schemas. The files beside this one are generated from the model's declarations."""

import json
from typing import Any, Final, Literal, get_args

from colunas._model.errors import ArgumentError, brief

SchemaName = Literal[
    "action",
    "state",
    "log",
    "view",
    "update",
    "choice",
    "event",
    "refusal",
    "report",
    "simulation",
    "protocol",
]
NAMES: Final = get_args(SchemaName)


def schema(name: SchemaName) -> dict[str, Any]:
    """Return a JSON Schema (2020-12) as plain data. Each call gives a fresh copy.

    :param name: ``"action"``, ``"state"``, ``"log"``, ``"view"``, ``"update"``, ``"choice"``,
        ``"event"``, ``"refusal"``, ``"report"`` or ``"simulation"``; or ``"protocol"``, a bundle of
        them all in which each definition stands once. Generate code from the bundle.
    :raises ArgumentError: for any other name.

    >>> colunas.schema("action")["$defs"]["Discard"]["required"]
    ['type', 'card']
    """
    data: dict[str, Any] = json.loads(schema_text(name))
    return data


def schema_text(name: SchemaName) -> str:
    from importlib.resources import files  # slow to import, and every command imports NAMES

    if not isinstance(name, str) or name not in NAMES:
        raise ArgumentError(f"unknown schema {brief(name)}; expected one of: {', '.join(NAMES)}")
    return (files(__name__) / f"{name}.json").read_text(encoding="ascii")
