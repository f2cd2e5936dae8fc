"""Checking, naming and calling what builds a bot. Every game gets new bots."""

import inspect
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from functools import partial

from attrs import frozen

from colunas._model.coerce import to_tuple
from colunas._model.errors import ArgumentError, brief
from colunas.bots import Bot


@frozen
class Maker:
    name: str
    build: Callable[..., Bot]
    takes_seed: bool

    def __call__(self, seed: int) -> Bot:
        return self.build(seed=seed) if self.takes_seed else self.build()


def to_makers(bots: Iterable[Callable[..., Bot]]) -> tuple[Maker, ...]:
    return tuple([to_maker(bot) for bot in to_tuple(bots, "bots", 2)])


def check_sendable(makers: Iterable[Maker], executor: Executor | None) -> None:
    """Refuse unpicklable bots early. A process pool that meets one can hang as it shuts down."""
    pools = sys.modules.get("concurrent.futures.process")  # Pyodide cannot import it
    if pools is None or not isinstance(executor, pools.ProcessPoolExecutor):
        return
    from multiprocessing.reduction import ForkingPickler

    for maker in makers:
        try:
            ForkingPickler.dumps(maker)
        except Exception as error:
            raise ArgumentError(
                f"{maker.name} cannot be sent to another process; "
                "define it as a class or a function at the top of a module"
            ) from error


def to_maker(build: Callable[..., Bot]) -> Maker:
    if not callable(build):
        advice = ", since every game needs a new bot" if isinstance(build, Bot) else ""
        raise ArgumentError(f"expected a bot's class{advice}, not {brief(build)}")
    name = _name(build)
    if isinstance(build, type) and not callable(getattr(build, "choose", None)):
        raise ArgumentError(f"{name} is no bot: it has no method choose(view)")
    if isinstance(build, partial) and "seed" in build.keywords:
        raise ArgumentError(
            f"{name} cannot keep that seed, since every game gives its bots their own; "
            "seed the run instead"
        )
    try:
        signature = inspect.signature(build)
    except ValueError:  # a compiled class need not have one
        return Maker(name, build, takes_seed=True)
    takes_seed = _accepts(signature, seed=0)
    if not (takes_seed or _accepts(signature)):
        raise ArgumentError(f"{name} cannot be built from seed= alone; use functools.partial")
    return Maker(name, build, takes_seed)


def _accepts(signature: inspect.Signature, **arguments: int) -> bool:
    try:
        signature.bind(**arguments)
    except TypeError:
        return False
    return True


def _name(build: object) -> str:
    """A name that is the same in every run, which a default ``repr`` is not."""
    if not isinstance(build, partial):
        return getattr(build, "__name__", type(build).__name__)
    options = [_option(value) for value in build.args]
    options += [f"{key}={_option(value)}" for key, value in build.keywords.items()]
    return f"{_name(build.func)}({', '.join(options)})"


def _option(value: object) -> str:
    return brief(value) if value is None or isinstance(value, str | int | float) else "..."
