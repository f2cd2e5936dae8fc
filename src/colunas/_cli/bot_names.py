"""Finding the bot that a command-line argument names."""

import os
import pkgutil
import sys
from collections.abc import Callable
from concurrent.futures import Executor
from functools import cache, partial
from typing import Final

from colunas._model.errors import ArgumentError, brief, hint
from colunas.bots import Bot, DiggerBot, GreedyBot, RandomBot, SearchBot
from colunas.simulation._makers import Maker, to_maker
from colunas.simulation._runner import result

_OURS: Final[dict[str, Callable[..., Bot]]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "digger": DiggerBot,
    "search": SearchBot,
}


def our_bot(name: str) -> Callable[..., Bot] | None:
    """The library's bot of that name, or None if the name is a user's ``module:Class``."""
    if name in _OURS:
        return _OURS[name]
    module, colon, rest = name.partition(":")
    if not colon:
        raise ArgumentError(f"unknown bot {brief(name)}{hint(name, [*_OURS, 'module:Class'])}")
    if module != "search" or rest[:1].isidentifier():
        return None
    if not (rest.isdecimal() and len(rest) <= 9 and int(rest)):
        raise ArgumentError(f"iterations are a number from 1 to 999999999, not {brief(rest)}")
    return partial(SearchBot, iterations=int(rest))


def users_bot(name: str, executor: Executor) -> Callable[..., Bot]:
    """It is made in a worker, since the bot is imported to check it and to learn its name."""
    load = partial(_UsersBot, name)
    return result(executor, executor.submit(load), load)


class _UsersBot:
    """Stands for a ``module:Class``, and imports it in whichever process builds one."""

    def __init__(self, name: str) -> None:
        self._name, self.__name__ = name, _import(name).name

    def __call__(self, seed: int) -> Bot:
        return _import(self._name)(seed)


@cache
def _import(name: str) -> Maker:
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())  # last, so that no file there hides a library
    try:
        build = pkgutil.resolve_name(name)
    except BaseException as error:
        cause = f"{type(error).__name__}: {error}"
        raise ArgumentError(f"cannot load the bot {brief(name)}: {cause}") from None
    return to_maker(build)
