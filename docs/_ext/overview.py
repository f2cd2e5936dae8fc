"""The reference's first page: every public name with the first paragraph of its entry."""

from pathlib import Path

from docutils import nodes
from entries import entries, is_member, modules
from sphinx import addnodes
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

PAGE = "api/index"
PUBLIC = Path(__file__).parents[2] / "tests/project/public_names.txt"


class Placeholder(nodes.Element):
    """Stands for a table until every page has been read."""


class Summaries(SphinxDirective):
    """``{summaries} PAGE`` lists that page's names. Without a page, it lists those in its body."""

    optional_arguments = 1
    has_content = True

    def run(self):
        page = f"api/{self.arguments[0]}" if self.arguments else None
        return [Placeholder(page=page, listed=" ".join(self.content).split())]


def _summaries(doctree):
    """Each name's label and summary, in the page's order. A module comes before its names."""
    found = {name: [(name, name, summary)] for name, summary in modules(doctree)}
    for name, entry in entries(doctree):
        if not is_member(entry):
            label = entry[0]["fullname"] + "()" * (entry["objtype"] == "function")
            summary = entry[-1].next_node(nodes.paragraph)
            found.setdefault(entry[0]["module"], []).append((name, label, summary))
    return {name: (label, summary) for rows in found.values() for name, label, summary in rows}


def _item(name, label, summary):
    code = nodes.literal("", label, classes=["xref"])
    link = addnodes.pending_xref("", code, refdomain="py", reftype="obj", reftarget=name)
    summary = summary.deepcopy()
    summary["ids"] = []
    for inner in summary.findall(addnodes.pending_xref):
        inner["refdoc"] = PAGE
    classes = ["module"] if label == name else []
    return nodes.definition_list_item(
        "", nodes.term("", "", link, classes=classes), nodes.definition("", summary)
    )


class FillIn(SphinxPostTransform):
    default_priority = 5  # before links are resolved

    def run(self):
        if self.env.docname != PAGE:
            return
        tables = list(self.document.findall(Placeholder))
        pages = [table["page"] for table in tables if table["page"]]
        by_page = {page: _summaries(self.env.get_doctree(page)) for page in pages}
        every = {name: row for rows in by_page.values() for name, row in rows.items() if row[1]}
        for table in tables:
            names = by_page[table["page"]] if table["page"] else table["listed"]
            items = [_item(name, *every[name]) for name in names if name in every]
            table.replace_self(nodes.definition_list("", *items, classes=["summaries"]))
        wanted = PUBLIC.read_text(encoding="utf-8").split()
        wanted += [name for table in tables for name in table["listed"]]
        for name in sorted(set(wanted) - set(every)):
            logging.getLogger(__name__).warning(f"{name} needs an entry and a summary in docs/api")


def setup(app):
    app.add_directive("summaries", Summaries)
    app.add_post_transform(FillIn)
    # The page quotes the others, so it is written again whenever any is.
    app.connect("env-updated", lambda _app, _env: [PAGE])
