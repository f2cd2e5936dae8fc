"""The public names. Run it to write public_names.txt anew."""

import importlib
import importlib.util
import pkgutil
import sys
from pathlib import Path
from unittest import mock

import colunas

LISTED = Path(__file__).with_suffix(".txt")
_FOUND = [name for _, name, _ in pkgutil.walk_packages(colunas.__path__, "colunas.")]
MODULES = ["colunas", *[name for name in _FOUND if "._" not in name]]


def load(name):
    """An adapter's names are the same with or without its extra."""
    if not name.startswith("colunas.adapters."):
        return importlib.import_module(name)
    outside = ["numpy", "gymnasium", "pettingzoo", "pettingzoo.utils.wrappers", "pyspiel"]
    outside += ["pydantic", "pydantic_core"]
    stand_in = mock.Mock(
        AECEnv=object, Env=object, Game=object, State=object, GameType=mock.Mock(wraps=dict)
    )
    for enumeration in "Dynamics", "ChanceMode", "Information", "Utility", "RewardModel":
        setattr(stand_in.GameType, enumeration, mock.Mock())
    spec = importlib.util.find_spec(name)
    module = importlib.util.module_from_spec(spec)
    with mock.patch.dict(sys.modules, dict.fromkeys(outside, stand_in)):
        spec.loader.exec_module(module)
    return module


def names(module):
    """Importing the OpenSpiel adapter registers a game, so that module has no names."""
    return getattr(module, "__all__", [])


def current():
    return [
        name for each in MODULES for name in [each, *[f"{each}.{n}" for n in names(load(each))]]
    ]


if __name__ == "__main__":
    LISTED.write_text("\n".join(current()) + "\n", encoding="utf-8")
