"""The guide's tables are the real numbering and layout, and its examples run."""

import re
from itertools import groupby

import pytest

from colunas.adapters import ACTIONS, VIEW_SHAPES
from tests.support import ROOT

GUIDE = (ROOT / "docs/guides/adapters.md").read_text(encoding="utf-8")


def test_the_table_of_numbers_is_right():
    runs = [list(run) for _, run in groupby(range(len(ACTIONS)), lambda n: type(ACTIONS[n]))]
    rows = re.findall(r"^\| (\d+)(?:–(\d+))? \| `(\w+)` \|", GUIDE, re.MULTILINE)
    assert [(int(first), int(last or first), name) for first, last, name in rows] == [
        (run[0], run[-1], type(ACTIONS[run[0]]).__name__) for run in runs
    ]


def test_the_table_of_parts_is_right():
    rows = re.findall(r"^\| `(\w+)` \| ([\d ×]+) \|", GUIDE, re.MULTILINE)
    shapes = [(name, tuple(map(int, shape.split("×")))) for name, shape in rows]
    assert shapes == list(VIEW_SHAPES.items())


@pytest.mark.integration
@pytest.mark.parametrize(
    ("library", "is_finished"),
    [
        ("gymnasium", lambda names: names["env"].view().is_over),
        ("pettingzoo", lambda names: not names["env"].agents),
        ("pyspiel", lambda names: names["state"].is_terminal()),
    ],
)
def test_each_example_plays_a_game_to_its_end(library, is_finished):
    """The docs' own build skips these where the extra is missing."""
    pytest.importorskip(library)
    (code,) = re.findall(rf'find_spec\("{library}"\) is None\n(.*?)```', GUIDE, re.DOTALL)
    names = {}
    exec(code, names)
    assert is_finished(names)
