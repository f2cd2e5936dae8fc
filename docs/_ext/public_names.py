"""Show every type under its public name, never under the private module that defines it."""

import importlib
import inspect
import re
import typing
from collections.abc import Iterable

import attrs
from docutils import nodes
from sphinx import addnodes
from sphinx.util import logging
from sphinx.util.inspect import stringify_signature

import colunas
from colunas._model.errors import Code

_LONGEST_LINE = 80
MODULES = ["colunas"] + [
    f"colunas.{name}" for name in ("phases", "events", "bots", "simulation", "adapters")
]
ALIASES = {
    "colunas.phases.Phase": colunas.phases.Phase,
    "colunas.events.Event": colunas.events.Event,
} | {
    f"colunas.{name}": value
    for name in colunas.__all__
    if typing.get_args(value := getattr(colunas, name))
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


def _fold_aliases(parent):
    """Turn ``Place | Cancel | ...`` back into ``Action``, and a list of words into ``Effect``."""
    for name, alias in ALIASES.items():
        members = [
            repr(each) if isinstance(each, str) else _private(each)
            for each in typing.get_args(alias)
        ]
        kinds = addnodes.pending_xref | addnodes.desc_sig_literal_string
        parts = [node for node in parent.children if isinstance(node, kinds)]
        for start, first in enumerate(parts):
            run = parts[start : start + len(members)]
            if [part.get("reftarget", part.astext()) for part in run] == members:
                label = nodes.Text(name.rpartition(".")[2])
                parent[parent.index(first) : parent.index(run[-1]) + 1] = [
                    addnodes.pending_xref("", label, refdomain="py", reftype="obj", reftarget=name)
                ]


def _drop_later_overloads(doctree):
    """The first overload is the one to read; the rest only serve type checkers."""
    for entry in doctree.findall(addnodes.desc):
        if entry["objtype"] == "function":
            del entry[1:-1]


def _break_long_signatures(doctree):
    """Sphinx would measure them with their private names, and so break nearly all."""
    for parameters in doctree.findall(addnodes.desc_parameterlist):
        shown = parameters.parent.deepcopy()
        for variant in list(shown.findall(addnodes.pending_xref_condition)):
            if variant["condition"] != "resolved":
                variant.parent.remove(variant)
        parameters["multi_line_parameter_list"] = len(shown.astext()) > _LONGEST_LINE


def _rename(app, doctree):
    _drop_later_overloads(doctree)
    for signature in doctree.findall(addnodes.desc_signature):
        for parent in list(signature.findall(nodes.Element)):
            _fold_aliases(parent)
    for link in list(doctree.findall(addnodes.pending_xref)):
        target = link["reftarget"]
        if target.startswith("colunas.") and target.endswith(".T"):  # a type variable
            link.replace_self(nodes.Text("T"))
        elif target.endswith("SupportsIndex"):  # The first page says that NumPy's integers do too.
            link.replace_self(nodes.Text("int"))
        elif link.get("reftype") == "exc" and target in colunas.__all__:  # from any module
            link["reftarget"] = f"colunas.{target}"
        else:
            link["reftarget"] = PUBLIC.get(target, target)
    _break_long_signatures(doctree)
    objects = app.env.domains["py"].objects
    for name in [name for name, entry in objects.items() if entry.aliased]:
        del objects[name]


class _Shown(str):
    """A default, as a person would write it."""

    __repr__ = str.__str__


def _as_accepted(cls, parameter):
    """attrs gives a parameter its converter's type, unless that converter reads a declaration."""
    if parameter.annotation is typing.Any:
        kind = getattr(attrs.fields(cls), parameter.name).type
        if typing.get_origin(kind) is tuple:
            kind = Iterable[typing.get_args(kind)[0]]
        parameter = parameter.replace(annotation=kind)
    if parameter.default is attrs.NOTHING:  # It follows from the other arguments.
        parameter = parameter.replace(default=_Shown("..."))
    return parameter


def _signature(_app, what, _name, value, _options, signature, returns):
    if signature in {None, "", "()"}:
        return None
    if what in {"class", "exception"}:
        is_protocol = typing.Protocol in value.__bases__
        if not inspect.isfunction(value.__init__) or hasattr(value, "__members__") or is_protocol:
            return "", None
        shown = [
            _as_accepted(value, parameter)
            for parameter in inspect.signature(value).parameters.values()
            if parameter.name != "type" and not parameter.name.startswith("_")
        ]
        signature = stringify_signature(inspect.Signature(shown), unqualified_typehints=True)
        signature = signature.replace("~typing.Literal", "Literal")  # or it is not shortened
    signature = signature.replace("Callable[[...],", "Callable[...,")
    return signature.replace(repr(colunas.Rules()), "Rules()"), returns


def _list_codes(_app, what, _name, value, _options, lines):
    """The members of ``Reason`` and ``Invariant`` have sentences in place of docstrings."""
    if what == "class" and issubclass(value, Code):
        lines += ["", ".. attribute:: sentence", "   :type: str", ""]
        lines += ["   What a member means, in English, as listed here."]
        for code in value:
            lines += ["", f".. attribute:: {code.name}", f"   :value: {code.value!r}", ""]
            lines += ["   " + re.sub(r"\{\w+\}", r"``\g<0>``", code.sentence)]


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
    app.connect("autodoc-process-docstring", _list_codes)
