"""The built wheel runs under Pyodide, and plays the same games as on CPython."""

import json
import shutil
import zipfile
from importlib.metadata import version

import pytest

import colunas
from tests.schemas.documents import NAMES
from tests.support import ROOT, random_log, run_python

pytestmark = pytest.mark.integration


@pytest.fixture(scope="module")
def wheels(node):
    folder = node.folder / "wheels"
    pins = [f"{name}=={version(name)}" for name in ("attrs", "cattrs")]
    built = run_python("-m", "pip", "wheel", "--wheel-dir", folder, ROOT, *pins)
    assert built.returncode == 0, built.stderr.decode()
    shutil.copy(ROOT / "examples/pyodide.mjs", node.folder)
    return folder


def play(node, *arguments):
    return node.run("node", "--import", "./offline.mjs", "pyodide.mjs", *arguments)


def test_the_same_seed_gives_the_same_log(node, wheels):
    log = random_log("coração", colunas.Rules(crazy_odds=True))
    assert play(node, wheels, "coração") == colunas.dumps(log) + "\n"


def test_without_a_seed_pyodide_makes_a_secret_one(node, wheels):
    log = colunas.loads(play(node, wheels), colunas.GameLog)
    assert colunas.validate(log).finished
    assert int(log.seed, 16) > 2**64


def test_the_wheel_holds_the_schemas(wheels):
    (wheel,) = wheels.glob("colunas-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {f"colunas/_protocol/schemas/{name}.json" for name in NAMES} <= {*archive.namelist()}


def test_deep_text_is_refused_and_pyodide_lives_on(node, wheels):
    example = (node.folder / "pyodide.mjs").read_text(encoding="utf-8")
    program = """
import io
import colunas
deep = '{"meta":' + "[" * 9000
try:
    colunas.loads(deep, colunas.GameLog)
except colunas.ProtocolError as error:
    print(error)
print(next(colunas.read_logs(io.StringIO(deep))).error)
"""
    script = f"{example}\npyodide.runPython({json.dumps(program)});"
    (node.folder / "deep.mjs").write_text(script, encoding="utf-8")
    assert node.run("node", "--import", "./offline.mjs", "deep.mjs", wheels).count("64 levels") == 2
