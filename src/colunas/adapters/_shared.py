"""What both adapters do alike."""

from collections.abc import Iterator
from contextlib import contextmanager

from colunas._model.state import GameState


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
