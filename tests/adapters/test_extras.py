"""Each adapter needs only its own extra, and says so when that is missing."""

import pytest

from tests.support import run_python

LIBRARIES = ("numpy", "gymnasium", "pettingzoo", "pyspiel", "pydantic")


def run_without(libraries, code):
    return run_python("-c", f"import sys; sys.modules |= dict.fromkeys({libraries!r}); {code}")


def test_the_numbering_and_the_encoding_need_no_library():
    done = run_without(
        LIBRARIES,
        "import colunas; assert 'colunas.adapters' not in sys.modules; "
        "from colunas.adapters import *; "
        "print(len(ACTIONS), max(encode_view(colunas.view(colunas.new_game(), 0))))",
    )
    assert done.stdout.split() == [b"4278", b"1"], done.stderr


@pytest.mark.parametrize("extra", ["gymnasium", "pettingzoo", "openspiel", "pydantic"])
def test_a_missing_extra_is_named_with_the_way_to_install_it(extra):
    last = run_without(LIBRARIES, f"import colunas.adapters.{extra}").stderr.splitlines()[-1]
    assert last.decode().startswith(f"ModuleNotFoundError: colunas.adapters.{extra} needs")
    assert last.decode().endswith(f'pip install ".[{extra}]"')


@pytest.mark.integration
@pytest.mark.parametrize(
    ("extra", "own", "others"),
    [
        ("gymnasium", "gymnasium", ["pettingzoo", "pyspiel"]),
        ("pettingzoo", "pettingzoo", ["pyspiel"]),
        ("openspiel", "pyspiel", LIBRARIES[1:3]),
    ],
)
def test_no_adapter_needs_another_s_library(extra, own, others):
    pytest.importorskip(own)
    done = run_without(others, f"import colunas.adapters.{extra}")
    assert done.returncode == 0, done.stderr
