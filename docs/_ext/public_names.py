"""Show every type under its public name, never under the private module that defines it."""

import importlib
import inspect
import typing

import attrs
from docutils import nodes
from sphinx import addnodes
from sphinx.util import logging

import colunas

MODULES = ["colunas"] + [
    f"colunas.{name}" for name in ("phases", "events", "bots", "simulation", "adapters")
]
UNIONS = {
    "colunas.Action": colunas.Action,
    "colunas.phases.Phase": colunas.phases.Phase,
    "colunas.events.Event": colunas.events.Event,
}


def _private(cls):
    return f"{cls.__module__}.{cls.__qualname__}"


CLASSES = {
    f"{module.__name__}.{name}": value
    for module in map(importlib.import_module, MODULES)
    for name in module.__all__
    if isinstance(value := getattr(module, name), type)
}
PUBLIC = {_private(cls): name for name, cls in CLASSES.items()}


def _fold_unions(parent):
    """Turn ``Place | Cancel | ...`` back into ``Action``."""
    for name, union in UNIONS.items():
        members = [_private(cls) for cls in typing.get_args(union)]
        links = [node for node in parent.children if isinstance(node, addnodes.pending_xref)]
        for start, first in enumerate(links):
            run = links[start : start + len(members)]
            if [link["reftarget"] for link in run] == members:
                del parent[parent.index(first) + 1 : parent.index(run[-1]) + 1]
                first.attributes.update(reftarget=name, reftype="obj")
                first[:] = [nodes.Text(name.rpartition(".")[2])]


def _drop_later_overloads(doctree):
    """The first overload is the one to read; the rest only serve type checkers."""
    for entry in doctree.findall(addnodes.desc):
        if entry["objtype"] == "function":
            del entry[1:-1]


def _rename(app, doctree):
    _drop_later_overloads(doctree)
    links = list(doctree.findall(addnodes.pending_xref))
    for parent in {link.parent for link in links}:
        _fold_unions(parent)
    for link in links:
        target = link["reftarget"]
        if target.startswith("colunas.") and target.endswith(".T"):  # a type variable
            link.replace_self(nodes.Text("T"))
        elif link.get("reftype") == "exc" and target in colunas.__all__:  # from any module
            link["reftarget"] = f"colunas.{target}"
        else:
            link["reftarget"] = PUBLIC.get(target, target)
    objects = app.env.domains["py"].objects
    for name in [name for name, entry in objects.items() if entry.aliased]:
        del objects[name]


def _signature(_app, what, _name, value, _options, signature, returns):
    if signature in {None, "", "()"}:
        return None
    if what in {"class", "exception"}:
        if "__init__" not in vars(value) or hasattr(value, "__members__"):
            return "", None
        # A class lists its fields with their types, so its signature needs only their names.
        parameters = inspect.signature(value).parameters.values()
        shown = [p for p in parameters if p.name != "type" and not p.name.startswith("_")]
        signature = str(inspect.Signature([p.replace(annotation=p.empty) for p in shown]))
    return signature.replace(repr(colunas.Rules()), "Rules()"), returns


def _check_fields_are_documented(app, env):
    """autodoc silently skips a field that is inherited or has no comment."""
    documented = env.domains["py"].objects
    for name, cls in CLASSES.items():
        for field in attrs.fields(cls) if attrs.has(cls) else ():
            is_public = field.name != "type" and not field.name.startswith("_")
            if is_public and f"{name}.{field.name}" not in documented:
                logging.getLogger(__name__).warning(f"{name}.{field.name} is not documented")


def setup(app):
    app.connect("env-check-consistency", _check_fields_are_documented)
    app.connect("doctree-read", _rename, priority=900)
    app.connect("autodoc-process-signature", _signature)
