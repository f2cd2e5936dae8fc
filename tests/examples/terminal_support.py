"""Running the terminal example on typed lines."""

import io
import runpy
import sys

import pytest

import colunas
from tests.support import ROOT, position

SCRIPT = ROOT / "examples" / "terminal.py"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run the program on typed lines, or on a function from the latest output to a line."""

    def run(typist, *arguments):
        screen, lines = [], None if callable(typist) else iter(typist)

        def answer(_prompt):
            screen.append(capsys.readouterr().out)
            line = typist(screen[-1]) if lines is None else next(lines, EOFError)
            if not isinstance(line, str):
                raise line
            return line

        monkeypatch.chdir(tmp_path)
        monkeypatch.syspath_prepend(SCRIPT.parent)
        monkeypatch.setattr("builtins.input", answer)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
        monkeypatch.setattr(sys, "argv", ["terminal.py", *map(str, arguments)])
        runpy.run_path(str(SCRIPT), run_name="__main__")
        return "".join([*screen, capsys.readouterr().out])

    return run


def store(path, **setup):
    path.write_text(colunas.dumps(colunas.record(position(**setup), [])))


def saved(path):
    return colunas.loads(path.read_bytes(), colunas.GameLog)


def actions(path):
    return [move.action for move in saved(path).moves]
