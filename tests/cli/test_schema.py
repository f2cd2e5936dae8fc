"""``colunas schema``."""

import json

import pytest

from colunas import schema
from tests.schemas.documents import NAMES
from tests.support import run_colunas, run_python


@pytest.mark.parametrize("name", NAMES)
def test_it_prints_the_shipped_schema(name, capsys):
    assert run_colunas(["schema", name]) == 0
    printed = capsys.readouterr()
    assert (json.loads(printed.out), printed.err) == (schema(name), "")


@pytest.mark.parametrize("name", ["logs", "../shapes", "\x1b[2J"])
def test_an_unknown_name_gets_the_known_ones(name, capsys):
    assert run_colunas(["schema", name]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert all(each in printed.err for each in NAMES)
    assert "\x1b" not in printed.err


def test_it_works_from_any_folder_and_in_any_encoding(tmp_path):
    env = {"PYTHONIOENCODING": "ascii"}
    done = run_python("-m", "colunas", "schema", "log", cwd=tmp_path, env=env)
    assert (done.returncode, json.loads(done.stdout)) == (0, schema("log"))
