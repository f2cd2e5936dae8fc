"""Say which release brought each name, member and parameter, as releases.ini has it."""

from configparser import ConfigParser
from pathlib import Path

from docutils import nodes
from entries import entries, is_member, modules
from sphinx import addnodes
from sphinx.util import logging

TABLE = Path(__file__).with_suffix(".ini")
FIRST = "0.1.0"


def _read():
    table = ConfigParser()
    table.optionxform = str  # Names keep their capitals.
    table.read(TABLE, encoding="utf-8")
    return {"colunas": FIRST} | {
        f"{owner}.{name}": release
        for release in table.sections()
        for owner, names in table[release].items()
        for name in names.split()
    }


RELEASES = _read()


def _release(name):
    if name not in RELEASES:
        logging.getLogger(__name__).warning(f"{name} has no release in docs/_ext/{TABLE.name}")
    return RELEASES.get(name, FIRST)


def _note(release, parameters=()):
    """What ``versionadded`` would write."""
    words = f"Added in version {release}{': ' if parameters else ''}"
    line = nodes.paragraph("", "", nodes.inline("", words, classes=["versionmodified", "added"]))
    for place, parameter in enumerate(parameters):
        line += [nodes.Text(", " if place else ""), nodes.literal("", parameter)]
    line += nodes.Text(".")
    return addnodes.versionmodified("", "", line, type="versionadded", version=release)


def _notes(name, entry):
    """A member or a parameter that is as old as its owner needs no note."""
    release = _release(name)
    if release != (_release(name.rpartition(".")[0]) if is_member(entry) else FIRST):
        yield _note(release)
    later = {}
    for parameter in entry[0].findall(addnodes.desc_parameter):
        word = parameter.next_node(addnodes.desc_sig_name)  # None for a bare * or /
        if word and (since := _release(f"{name}.{word.astext()}")) != release:
            later.setdefault(since, []).append(word.astext())
    for since in sorted(later):
        yield _note(since, later[since])


def _add_notes(app, doctree):
    if not app.env.docname.startswith("api/"):
        return
    app.env.note_dependency(TABLE)
    for note in list(doctree.findall(addnodes.versionmodified)):
        if note["type"] == "versionadded":  # The table would say it a second time.
            note.parent.remove(note)
    for name, summary in modules(doctree):
        if (release := _release(name)) != FIRST:
            summary.parent.insert(summary.parent.index(summary) + 1, _note(release))
    for name, entry in entries(doctree):
        body = entry[-1]
        first_member = body.first_child_matching_class(addnodes.index)
        end = len(body) if first_member is None else first_member
        body[end:end] = list(_notes(name, entry))


def setup(app):
    app.connect("doctree-read", _add_notes, priority=950)  # once overloads are dropped
