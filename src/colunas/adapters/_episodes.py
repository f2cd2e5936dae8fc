"""What the environments share: one game after another, each with a move limit and a payoff."""

import warnings
from typing import Final, Literal, SupportsIndex, get_args

from colunas import Action, ArgumentError, GameState, Rules, View, apply, board, new_game, view
from colunas._model.coerce import to_word
from colunas._model.rules import to_rules
from colunas._statistics import to_max_moves

_RenderMode = Literal["human", "ansi"]
RENDER_MODES: Final = list(get_args(_RenderMode))


class Episodes:
    def __init__(self, rules: Rules, max_moves: SupportsIndex, render_mode: str | None) -> None:
        self._rules, self._max_moves = to_rules(rules), to_max_moves(max_moves)
        if render_mode is not None:
            to_word(render_mode, _RenderMode, "render_mode")
        self.render_mode = render_mode

    def _deal(self, seed: str | SupportsIndex | None, first_player: int | None = None) -> None:
        self._game = new_game(seed, rules=self._rules, first_player=first_player)
        self._moves_left = self._max_moves

    def _play(self, action: Action) -> None:
        self._game = apply(self._game, action)
        self._moves_left -= 1

    def _view(self, seat: int | None) -> View:
        if not hasattr(self, "_game"):
            raise ArgumentError("there is no game to view yet: call reset() first")
        return view(self._game, seat)

    def _render(self, seat: int | None) -> str | None:
        if self.render_mode == "ansi":
            return str(board(self._view(seat)))
        if self.render_mode == "human":
            print(board(self._view(seat)))
        else:
            warnings.warn('render() needs render_mode="human" or "ansi"', stacklevel=3)
        return None


def payoffs(state: GameState | None) -> list[float]:
    """1 for a win and -1 for a loss. A game that nobody has won pays nothing, whoever leads."""
    winner = None if state is None else state.winner
    return [0.0 if winner is None else 1.0 if player == winner else -1.0 for player in (0, 1)]
