"""How an episode is rendered, and what it pays."""

import warnings
from typing import Final, Literal, get_args

from colunas import GameState, View, board
from colunas._model.coerce import to_word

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
