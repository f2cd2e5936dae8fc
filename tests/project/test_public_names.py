"""No name becomes public, or stops being so, by accident."""

import inspect

import pytest

import colunas
from tests.project import public_names
from tests.support import run_python


def test_the_public_names_are_those_listed():
    """If the change is meant, run ``python -m tests.project.public_names``."""
    assert public_names.current() == public_names.LISTED.read_text(encoding="utf-8").split()


def test_the_command_names_its_version():
    assert run_python("-m", "colunas", "--version").stdout.split() == [
        b"colunas",
        colunas.__version__.encode(),
    ]


def test_dir_shows_the_public_names_and_an_unknown_one_is_an_attribute_error():
    names = {name for name in dir(colunas) if name[0] != "_"}
    assert names - {"adapters", "bots", "notation", "simulation", "testing"} == set(colunas.__all__)
    with pytest.raises(AttributeError, match="no_such_name"):
        _ = colunas.no_such_name


@pytest.mark.parametrize("name", public_names.MODULES)
def test_every_class_and_function_has_a_docstring_and_every_error_is_ours(name):
    module = public_names.load(name)
    for value in (getattr(module, each) for each in public_names.names(module)):
        if inspect.isclass(value) or inspect.isfunction(value):
            assert value.__doc__, value
        if inspect.isclass(value) and issubclass(value, Exception):
            assert issubclass(value, colunas.ColunasError)
