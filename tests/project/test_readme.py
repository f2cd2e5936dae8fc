"""The README's Python, and the example that its first command runs."""

import re

from tests.support import ROOT, run_python


def test_the_readmes_python_runs():
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    done = run_python("-c", code)
    assert done.returncode == 0, done.stderr
    assert b"Player 0" in done.stdout


def test_the_quickstart_saves_a_valid_log_and_overwrites_nothing(tmp_path):
    (tmp_path / "game.json").write_text("mine")
    done = run_python(ROOT / "examples" / "quickstart.py", cwd=tmp_path)
    assert b"Saved game-2.json, which is valid" in done.stdout, done.stderr
    assert (tmp_path / "game.json").read_text() == "mine"
    check = run_python("-m", "colunas", "validate", "--require-finished", tmp_path / "game-2.json")
    assert check.returncode == 0
