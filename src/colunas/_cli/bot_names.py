"""The bots that the words on the command line name."""

import os
import pkgutil
import sys
from collections.abc import Callable
from functools import partial
from typing import Final

from colunas._model.errors import ArgumentError
from colunas._model.text import brief, hint
from colunas.bots import Bot, GreedyBot, RandomBot, SearchBot
from colunas.simulation._makers import to_maker

_OURS: Final[dict[str, Callable[..., Bot]]] = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "search": SearchBot,
}


def find_bot(name: str) -> Callable[..., Bot]:
    """The bot that a word on the command line names."""
    if name in _OURS:
        return _OURS[name]
    module, colon, rest = name.partition(":")
    if not colon:
        raise ArgumentError(f"unknown bot {brief(name)}{hint(name, [*_OURS, 'module:Class'])}")
    if module == "search" and not rest[:1].isidentifier():
        if not (rest.isdecimal() and len(rest) <= 9 and int(rest)):
            raise ArgumentError(f"iterations are a number from 1 to 999999999, not {brief(rest)}")
        return partial(SearchBot, iterations=int(rest))
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())  # last, so that no file there hides a library
    try:
        build: Callable[..., Bot] = pkgutil.resolve_name(name)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        cause = f"{type(error).__name__}: {error}"
        raise ArgumentError(f"cannot load the bot {brief(name)}: {cause}") from error
    return to_maker(build).build
