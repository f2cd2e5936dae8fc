"""What a user's type checker makes of the public names."""

from typing import get_args

import pytest

import colunas
from tests.support import run_python

USE = """
from typing import assert_never, assert_type
import colunas
from colunas import *
from colunas.events import *
from colunas.phases import *

state = apply(new_game(1, rules=Rules(cancel_timing="both")), Place("7H", 0), player=None)
assert_type(loads(dumps(state), GameState), GameState)
assert_type(loads("", Action), Action)
assert_type(from_data({}, Phase), Phase)
assert_type(from_data([], list[Event]), list[Event])
colunas.nonsense  # type: ignore[attr-defined]  # --strict reports this if it is not needed
GameLog(seed="a", moves=[EndTurn()])  # type: ignore[list-item]
GameLog(seed="a", moves=[Move(EndTurn())])
assert_type(Game(state).play(EndTurn(), player=0).view(0), View)
assert_type(board(view(state, 0)).svg(), str)
"""


def match(name, classes):
    cases = "".join(f"        case {cls.__name__}(): pass\n" for cls in classes)
    end = "        case _: assert_never(value)\n"
    return f"def on_{len(classes)}_{name}(value: {name}) -> None:\n    match value:\n{cases}{end}"


@pytest.mark.integration  # mypy takes some seconds
def test_a_match_is_exhaustive_exactly_when_it_names_every_class(tmp_path):
    unions = {
        "Action": colunas.Action,
        "Phase": colunas.phases.Phase,
        "Event": colunas.events.Event,
    }
    code = USE + "".join(
        match(name, get_args(union)) + match(name, get_args(union)[:-1])
        for name, union in unions.items()
    )
    (tmp_path / "use.py").write_text(code)
    done = run_python("-m", "mypy", "--strict", "use.py", cwd=tmp_path)
    errors = [line for line in done.stdout.decode().splitlines() if ": error:" in line]
    assert [line.split('"')[3] for line in errors] == ["SwapColumns", "Over", "Ended"], errors
