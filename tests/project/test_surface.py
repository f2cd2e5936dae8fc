"""Every public name is for ever."""

import inspect
import pkgutil

import pytest

import colunas
from tests.project import surface
from tests.support import run_python


def test_nothing_that_was_promised_has_gone_or_changed():
    assert sorted(surface.pinned() - surface.current()) == []


def test_nothing_became_public_by_accident():
    """If a new line is meant to stay for ever, run ``python -m tests.project.surface``."""
    assert sorted(surface.current() - surface.pinned()) == []


def test_every_public_module_is_pinned():
    found = [name for _, name, _ in pkgutil.walk_packages(colunas.__path__, "colunas.")]
    public = {name for name in found if "._" not in name}
    # Importing the OpenSpiel adapter registers a game, and it has no names of its own.
    assert public == {*surface.MODULES[1:], "colunas.adapters.openspiel"}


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


@pytest.mark.parametrize("name", surface.MODULES)
def test_every_class_and_function_has_a_docstring_and_every_error_is_ours(name):
    module = surface.load(name)
    for value in (getattr(module, each) for each in module.__all__):
        if inspect.isclass(value) or inspect.isfunction(value):
            assert value.__doc__, value
        if inspect.isclass(value) and issubclass(value, Exception):
            assert issubclass(value, colunas.ColunasError)
