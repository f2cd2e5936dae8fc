"""Find the reference's entries in a page that Sphinx has read."""

from docutils import nodes
from sphinx import addnodes


def entries(doctree):
    """Yield the full name and the node of each function, class, member and constant."""
    for entry in list(doctree.findall(addnodes.desc)):
        yield f"{entry[0]['module']}.{entry[0]['fullname']}", entry


def modules(doctree):
    """Yield the name of each module, and the first paragraph of its docstring."""
    for node in list(doctree.findall(nodes.Element)):
        for anchor in node["ids"]:
            if anchor.startswith("module-"):  # Sphinx puts it on that paragraph, or on the section.
                summary = node.next_node(nodes.paragraph, include_self=True)
                yield anchor.removeprefix("module-"), summary


def is_member(entry):
    return isinstance(entry.parent, addnodes.desc_content)
