"""Sphinx settings. The build needs no network and no program but Python."""

import doctest
import sys
from importlib.util import find_spec
from pathlib import Path

import colunas

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "colunas"
release = colunas.__version__
extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "generated",
    "overview",
    "public_names",
    "releases",
    "source_pages",
]
exclude_patterns = ["_build"]
default_role = "literal"
myst_enable_extensions = ["deflist"]
myst_heading_anchors = 3

html_theme = "furo"
html_title = f"colunas {release}"
html_static_path = ["_static"]
html_css_files = ["colunas.css"]
html_show_copyright = False
html_show_sourcelink = html_copy_source = False

autodoc_default_options = {"members": True}
# The pages build without the adapters' extras; only their examples need them.
autodoc_mock_imports = [
    name
    for name in ("gymnasium", "pettingzoo", "pydantic", "pydantic_core", "pyspiel")
    if not find_spec(name)
]
autodoc_member_order = "bysource"
python_display_short_literal_types = True
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

# Outside names would need intersphinx, and so the network. A typo in one of ours stays fatal.
nitpick_ignore_regex = [
    (
        "py:.*",
        r"(cattrs|collections|concurrent|enum|hypothesis|json|numpy|os|pettingzoo|pyspiel|typing)\..*"
        r"|secrets|(Import|OS|Type|Value)Error|KeyboardInterrupt",
    ),
]

doctest_default_flags = doctest.ELLIPSIS | doctest.DONT_ACCEPT_TRUE_FOR_1
doctest_global_setup = """
import os, tempfile
import colunas
_home, _scratch = os.getcwd(), tempfile.TemporaryDirectory()
os.chdir(_scratch.name)
"""
doctest_global_cleanup = "os.chdir(_home); _scratch.cleanup()"


def _page_language(_app, page, _template, context, _doctree):
    if page in {"rules/portugues", "rules/decisoes", "guides/anotar"}:
        context["language"] = "pt-BR"


def setup(app):
    app.connect("html-page-context", _page_language)
