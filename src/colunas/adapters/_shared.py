"""What the adapters do alike."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, Literal, get_args

from colunas._display.board import board
from colunas._model.coerce import to_word
from colunas._model.state import GameState
from colunas._model.view import View

_RenderMode = Literal["human", "ansi"]
RENDER_MODES: Final = list(get_args(_RenderMode))


def to_render_mode(value: str | None) -> str | None:
    return None if value is None else to_word(value, _RenderMode, "render_mode")


def show(view: View, render_mode: str | None) -> str | None:
    """What ``render`` does in Gymnasium and in PettingZoo."""
    if render_mode == "ansi":
        return str(board(view))
    if render_mode == "human":
        print(board(view))
    else:
        warnings.warn('render() does nothing without render_mode="human" or "ansi"', stacklevel=3)
    return None


def payoffs(state: GameState | None) -> list[float]:
    """1 for a win and -1 for a loss. A game that nobody has won pays nothing, whoever leads."""
    winner = None if state is None else state.winner
    return [0.0 if winner is None else 1.0 if player == winner else -1.0 for player in (0, 1)]


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'colunas.adapters.{extra} needs the "{extra}" extra ({error}). '
            f'In the folder of the colunas source, run: pip install ".[{extra}]"',
            name=error.name,
        ) from None
