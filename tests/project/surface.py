"""All that is promised to stay, one fact a line. Run it to add new lines to surface.txt."""

import enum
import importlib
import importlib.util
import inspect
import json
import sys
import typing
from importlib import resources
from pathlib import Path
from unittest import mock

import attrs

import colunas
from colunas._cli.main import make_parser
from tests.golden.stored import stored

PINNED = Path(__file__).with_suffix(".txt")
MODULES = ["colunas"] + [
    f"colunas.{name}"
    for name in [
        "phases",
        "events",
        "fair",
        "notation",
        "bots",
        "simulation",
        "testing",
        "adapters",
        "adapters.pettingzoo",
        "adapters.gymnasium",
        "adapters.pydantic",
    ]
]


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


def _parameters(name, function):
    every = inspect.signature(function).parameters.values()
    parameters = [p for p in every if p.name != "self" and p.name[0] != "_"]
    for place, p in enumerate(parameters):
        kind = {p.KEYWORD_ONLY: "keyword", p.POSITIONAL_ONLY: f"only at {place}"}
        default = "required" if p.default is p.empty else f"= {p.default!r}"
        default = default.replace(repr(colunas.Rules()), "Rules()")
        yield f"{name}({p.name}) {kind.get(p.kind, f'at {place}')} {default}"


def _class(name, cls):
    if issubclass(cls, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in cls)
        yield from (f"{name}.{key}" for key, each in vars(cls).items() if type(each) is property)
        yield from (f"{name}.{key}" for key in vars(next(iter(cls))) if key[0] != "_")
    elif inspect.isfunction(cls.__init__) and typing.Protocol not in cls.__bases__:
        yield from _parameters(name, cls.__init__)
    if issubclass(cls, Exception):
        yield from (f"{name} is a {base.__name__}" for base in cls.__mro__[1:-3])
    for member, value in inspect.getmembers(cls):
        is_method = inspect.isfunction(value) or (inspect.ismethod(value) and value.__self__ is cls)
        if is_method and (member[0] != "_" or member == "_repr_svg_"):
            yield f"{name}.{member}"
            yield from _parameters(f"{name}.{member}", value)
        elif isinstance(value, property) and member[0] != "_":
            yield f"{name}.{member}"
    for field in attrs.fields(cls) if attrs.has(cls) else ():
        if field.name[0] != "_":
            yield f"{name}.{field.name}"
            if typing.get_origin(field.type) is typing.Literal:
                yield from (f"{name}.{field.name} may be {w}" for w in typing.get_args(field.type))


def _python():
    for module in map(load, MODULES):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if isinstance(value, type):
                yield from _class(name, value)
            elif inspect.isfunction(value):
                yield from _parameters(name, value)


def _unexported():
    """What users reach without ``__all__``."""
    if hasattr(colunas, "__version__"):
        yield "colunas.__version__"
    env, game = load("colunas.adapters.pettingzoo")._Env, load("colunas.adapters.openspiel")
    yield f"PettingZoo name {env.metadata['name']}"
    yield from _parameters("PettingZoo env.view", env.view)
    if "state" in vars(env):
        yield "PettingZoo env.state"
    single = load("colunas.adapters.gymnasium")._Env
    yield from (f"Gymnasium env.{name}" for name in vars(single) if name[0] != "_")
    yield f"OpenSpiel game {game._GAME_TYPE['short_name']}"
    yield from (f"OpenSpiel parameter {key} = {value}" for key, value in game._DEFAULTS.items())
    yield from _parameters("OpenSpiel state.view", game._State.view)


def _command_line():
    yield from (f"$ colunas {flag}" for flag in make_parser()._option_string_actions)
    (commands,) = [each for each in make_parser()._actions if isinstance(each.choices, dict)]
    for command, parser in commands.choices.items():
        for option in parser._actions:
            for flag in option.option_strings or [option.metavar or option.dest]:
                name = f"$ colunas {command} {flag}"
                yield (
                    name
                    if option.default in (None, False, "==SUPPRESS==")
                    else (f"{name} = {option.default}")
                )
                yield from (f"{name} may be {choice}" for choice in option.choices or ())


def _json():
    for file in (resources.files("colunas._protocol") / "schemas").iterdir():
        if file.name.endswith(".json"):
            schema = json.loads(file.read_text(encoding="utf-8"))
            for part in [schema, *schema.get("$defs", {}).items()]:
                title, shape = part if isinstance(part, tuple) else (file.name, part)
                yield from (f"JSON {title}.{key}" for key in shape.get("properties", ()))


def _details():
    for name, data in stored():
        if name == "refusal":
            yield from (f"JSON details of {data['reason']}: {key}" for key in data["details"])


def current():
    return {*_python(), *_unexported(), *_command_line(), *_json(), *_details()}


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


def pin():
    """Add the new lines. It never drops one, nor lets an old call lack a required argument."""
    old, new = pinned(), current() - pinned()
    breaks = [line for line in new if line.endswith(" required") and line.partition("(")[0] in old]
    if breaks:
        sys.exit("These would break existing calls:\n" + "\n".join(sorted(breaks)))
    PINNED.write_text("\n".join(sorted(old | new)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    pin()
