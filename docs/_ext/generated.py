"""Directives that write parts of the manual from the source, so that they cannot drift."""

import ast
from typing import ClassVar

import catalogue
import diagram
from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

import colunas
from colunas._cli.main import make_parser


class Generated(SphinxDirective):
    """``{generated} NAME`` is the Markdown that ``catalogue.NAME()`` returns."""

    required_arguments = 1

    def run(self):
        text = getattr(catalogue, self.arguments[0])()
        return self.parse_text_to_nodes(text, allow_section_headings=True)


class Board(SphinxDirective):
    """``{board}`` draws player 0's view of a position, given as ``position``'s arguments."""

    has_content = True
    option_spec: ClassVar = {"lang": directives.unchanged, "crazy-odds": directives.flag}

    def run(self):
        call = ast.parse(f"position({' '.join(self.content)})", mode="eval").body
        state = colunas.position(
            rules=colunas.Rules(crazy_odds="crazy-odds" in self.options),
            **{keyword.arg: ast.literal_eval(keyword.value) for keyword in call.keywords},
        )
        svg = colunas.board(colunas.view(state, 0), lang=self.options.get("lang", "en")).svg()
        return [nodes.raw("", f'<div class="board">{svg}</div>', format="html")]


class StateDiagram(SphinxDirective):
    def run(self):
        return [nodes.raw("", f'<div class="diagram">{diagram.svg()}</div>', format="html")]


class CommandHelp(SphinxDirective):
    """``{command-help} NAME`` is what ``colunas NAME --help`` prints."""

    required_arguments = 1

    def run(self):
        (commands,) = [each for each in make_parser()._actions if isinstance(each.choices, dict)]
        text = commands.choices[self.arguments[0]].format_help()
        return [nodes.literal_block(text, text, language="text")]


def setup(app):
    app.add_directive("generated", Generated)
    app.add_directive("board", Board)
    app.add_directive("state-diagram", StateDiagram)
    app.add_directive("command-help", CommandHelp)
