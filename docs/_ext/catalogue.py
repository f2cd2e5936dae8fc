"""The manual's tables, as Markdown."""

import inspect
import json
import re
import typing
from pathlib import Path

import attrs
from actions import ACTIONS
from sphinx.pycode import ModuleAnalyzer

import colunas
from colunas._engine.transitions import TRANSITIONS
from colunas._model.fields import type_name


def _table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _codes(words):
    return ", ".join(f"`{word}`" for word in words)


def _markdown(text):
    return " ".join(re.sub(r":\w+:`~?([^`]+)`", r"`\1`", text).replace("``", "`").split())


def _summary(cls):
    return _markdown(inspect.getdoc(cls).split("\n\n")[0])


def _fields(cls):
    return [field for field in attrs.fields(cls) if field.name != "type"]


def _field_doc(cls, field):
    docs = ModuleAnalyzer.for_module(cls.__module__).find_attr_docs()
    return _markdown(" ".join(docs[cls.__name__, field.name]))


def invariants():
    return _table(["code", "what holds"], [[f"`{i}`", i.sentence] for i in colunas.Invariant])


def transitions():
    rows = [
        [f"`{type_name(phase)}`", f"`{type_name(action)}`", _codes(map(type_name, each.leads_to))]
        for phase, by_action in TRANSITIONS.items()
        for action, each in by_action.items()
    ]
    return _table(["phase", "action", "next phase"], rows)


def actions():
    parts = []
    for example, reasons in ACTIONS.items():
        cls = type(example)
        phases = [type_name(phase) for phase, legal in TRANSITIONS.items() if cls in legal]
        parts += [
            f"### `{type_name(cls)}`",
            f"{{class}}`~colunas.{cls.__name__}`: {_summary(cls)}",
            f"```json\n{json.dumps(colunas.to_data(example))}\n```",
            "\n".join(f"- `{f.name}`: {_field_doc(cls, f)}" for f in _fields(cls)),
            f"Phases\n: {_codes(phases)}",
            f"Refusals\n: {_codes(reasons.split())}" if reasons else "",
        ]
    return "\n\n".join(parts)


def reasons():
    """A test holds the stored refusals' details against the engine's."""
    files = sorted(Path(__file__).parents[2].glob("tests/golden/*/samples/refusal.jsonl"))
    stored = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    details = {each["reason"]: _codes(each["details"]) for each in stored}
    rows = [[f"`{code}`", details[code], _markdown(code.sentence)] for code in colunas.Reason]
    return _table(["reason", "details", "message"], rows)


def _union(module, union):
    rows = [
        [
            f"{{class}}`{type_name(cls)} <colunas.{module}.{cls.__name__}>`",
            _codes(field.name for field in _fields(cls)),
            _summary(cls),
        ]
        for cls in typing.get_args(union)
    ]
    return _table(["`type`", "fields", "meaning"], rows)


def annotations():
    """An entry for each name of the pydantic adapter, which may lack its extra here."""
    public = Path(__file__).parents[2].joinpath("tests/project/public_names.txt").read_text()
    homes = {"Event": "events.", "Phase": "phases.", "SimulationReport": "simulation."}
    entries = [
        f".. data:: {name}\n\n   Annotates :obj:`colunas.{homes.get(name, '')}{name}`.\n"
        for name in re.findall(r"\.pydantic\.(\w+)", public)
    ]
    return "\n".join(["```{eval-rst}", *entries, "```"])


def events():
    return _union("events", colunas.events.Event)


def phases():
    return _union("phases", colunas.phases.Phase)
