"""Link each entry to its line on a page of highlighted source.

``sphinx.ext.viewcode`` would give no link to a property, an inherited method or a type alias.
"""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

import colunas

PACKAGE = Path(colunas.__file__).parent
SOURCES = {path: path.read_text(encoding="utf-8") for path in sorted(PACKAGE.rglob("*.py"))}


def _page(path):
    return f"source/{path.relative_to(PACKAGE).with_suffix('').as_posix()}"


def _assignment(module, name):
    """A constant does not know its file: it is its module's own, or else a private one."""
    own = Path(inspect.getfile(resolve_name(module)))
    private = [path for path in SOURCES if "/_" in _page(path)]
    for path in [own, *private]:
        if found := re.search(rf"^{name}(:| =)", SOURCES[path], re.MULTILINE):
            return path, SOURCES[path].count("\n", 0, found.start()) + 1
    raise LookupError(f"no file assigns {module}.{name}")


def _link(_domain, info):
    """A field or an enum's member has no link of its own: its class has one."""
    module, name = info["module"], info["fullname"]
    owner, _, last = name.rpartition(".")
    value = inspect.getattr_static(resolve_name(f"{module}:{owner}"), last, None) if owner else None
    value = getattr(value, "fget", value) if owner else resolve_name(f"{module}:{name}")
    value = inspect.unwrap(value) if inspect.isroutine(value) else value
    if inspect.isfunction(value) or (inspect.isclass(value) and not owner):
        path, line = Path(inspect.getfile(value)), inspect.getsourcelines(value)[1]
    elif owner:
        return None
    else:
        path, line = _assignment(module, name)
    return f"../{_page(path)}.html#line-{line}"


def _pages(app):
    for path, text in SOURCES.items():
        title = path.relative_to(PACKAGE.parent).as_posix()
        code = app.builder.highlighter.highlight_block(text, "python", linespans="line")
        body = f'<section class="source"><h1>{title}</h1>{code}</section>'
        yield _page(path), {"title": title, "body": body}, "page.html"


def _configure(_app, config):
    config.linkcode_resolve = _link


def setup(app):
    app.setup_extension("sphinx.ext.linkcode")
    app.connect("config-inited", _configure)
    app.connect("html-collect-pages", _pages)
