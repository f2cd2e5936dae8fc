"""Colunas as an OpenSpiel game. It needs the ``openspiel`` extra.

Importing this module registers the game: ``pyspiel.load_game("python_colunas", parameters)``.
The parameters are the fields of :class:`~colunas.Rules`, and ``max_moves``. A parameter cannot be
None, so -1 stands for it. A game's string lists ``max_draws`` and the switches after it only if
they are set, so it is the same in every release.

A state's methods give these:

``view(player)``
    That player's :class:`~colunas.View`, which is what a bot takes, or a spectator's for None.
``observation_tensor``, ``observation_string``
    The player's view. During the deal they give zeros and ``"dealing"``.
``information_state_string``
    Every event as that player saw it, and then their view. It has no tensor.
``resample_from_infostate``
    A state that the player cannot tell from this one, made by :func:`~colunas.sample_state` from
    the present view alone. Its history is empty, and the other player recalls only public events.
``str(state)``
    A spectator's view, so different states can have the same string.
``history()``, ``serialize()``
    Every secret. The second holds a pickle, which another release may not open, so store the
    history.

An observer shows a player's view, a spectator's or, as a string, only the private part of a view.
No observer shows both hands. The wording of the strings may change between releases.
"""

from collections.abc import Callable, Mapping
from math import prod
from typing import Any, Final

from attrs import fields

from colunas import ArgumentError, Rules, View, legal_actions, view
from colunas._model.coerce import to_integer, to_player
from colunas._model.fields import declared
from colunas._model.rules import SETTINGS
from colunas._statistics import DEFAULT_MAX_MOVES, to_max_moves
from colunas.adapters import _chance_tree as tree
from colunas.adapters._encoding import STARTS, VIEW_SHAPES, VIEW_SIZE, encode_view
from colunas.adapters._episodes import payoffs
from colunas.adapters._extras import needs_extra
from colunas.adapters._numbering import ACTIONS, action_number, numbered_action

with needs_extra("openspiel"):
    import numpy as np
    import pyspiel

__all__: list[str] = []

_NONE: Final = -1  # OpenSpiel's parameters cannot be None
_DEFAULTS: Final = {
    **{name: _NONE if values[0] is None else values[0] for name, values in SETTINGS.items()},
    "max_moves": DEFAULT_MAX_MOVES,
}

_GAME_TYPE: Final = pyspiel.GameType(
    short_name="python_colunas",
    long_name="Python Colunas",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class _Game(pyspiel.Game):  # type: ignore[misc]  # OpenSpiel ships no types
    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        params = _DEFAULTS | dict(params or {})
        switches: dict[str, Any] = {
            name: None if value == _NONE and None in SETTINGS[name] else value
            for name, value in params.items()
            if name != "max_moves"
        }
        self._root = tree.deal(Rules(**switches))
        self._max_moves = to_max_moves(params["max_moves"])
        # A game's string lists its parameters, and users store results under that string.
        # Later switches are left out at their defaults, so that it is the same in every release.
        for switch in fields(Rules):
            if declared(switch).left_out_at_default and switches[switch.name] == switch.default:
                del params[switch.name]
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTIONS),
            max_chance_outcomes=len(tree.OUTCOMES),
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=self._max_moves,
        )
        super().__init__(_GAME_TYPE, info, params)

    def new_initial_state(self) -> "_State":
        return _State(self)

    # OpenSpiel assumes that a Python game has no more chance nodes than moves.
    def max_chance_nodes_in_history(self) -> int:
        # After the deal, a move has at most a roll and the five cards that it earns.
        return len(self._root.pools) + self._max_moves * 6

    def max_history_length(self) -> int:
        return self._max_moves + self.max_chance_nodes_in_history()

    max_move_number = max_history_length

    def __reduce__(self) -> tuple[Any, ...]:
        return _Game, (self.get_parameters(),)  # OpenSpiel's own would skip __init__

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        if params:
            raise ArgumentError("the observer takes no parameters")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ArgumentError("an observer sees what one player sees, or what a spectator sees")
        return _Observer(kind)


class _State(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones a state by deep-copying its attributes, so they are few and frozen."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._node = game._root
        self._max_moves = game._max_moves

    def view(self, player: int | None) -> View:
        if self._node.game is None:
            raise ArgumentError("there is no view until the deal is complete")
        return view(self._node.game, player)

    def is_terminal(self) -> bool:
        node = self._node
        return node.game is not None and (node.game.is_over or node.moves >= self._max_moves)

    def current_player(self) -> Any:
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        node = self._node
        return pyspiel.PlayerId.CHANCE if node.pools or node.game is None else node.game.to_act

    def returns(self) -> list[float]:
        return payoffs(self._node.game)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self._node.outcomes()
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def _legal_actions(self, player: int) -> list[int]:
        assert self._node.game is not None
        return sorted(map(action_number, legal_actions(self._node.game)))

    def _apply_action(self, action: int) -> None:
        if self.is_terminal():
            raise ArgumentError("the game has ended")
        node = self._node
        self._node = node.pick(action) if node.pools else node.play(numbered_action(action))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return tree.OUTCOMES[to_integer(action, "a chance outcome", 0, len(tree.OUTCOMES) - 1)]
        return tree.words(numbered_action(action))

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "_State":
        state = _State(self.get_game())
        state._node = self._node.resampled(to_player(player), repr(sampler()))
        return state

    def __str__(self) -> str:
        return "dealing" if self._node.game is None else tree.view_words(self.view(None))


class _Observer:
    """Shows a player's view or a spectator's. Only the whole present view has a tensor.

    Perfect recall adds the events. Without public information, only the private part is left.
    """

    def __init__(self, kind: Any) -> None:
        self._public, self._recall = kind.public_info, kind.perfect_recall
        self._private = kind.private_info != pyspiel.PrivateInfoType.NONE
        if not self._public and (self._recall or not self._private):
            raise ArgumentError("without public information, an observer sees one present hand")
        self.tensor = np.zeros(VIEW_SIZE, np.float32) if self._public and not self._recall else None
        self.dict = {
            name: self.tensor[STARTS[name] :][: prod(shape)].reshape(shape)
            for name, shape in VIEW_SHAPES.items()
            if self.tensor is not None
        }

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            seen = self._view(state, player)
            self.tensor[:] = 0 if seen is None else np.frombuffer(encode_view(seen), np.int8)

    def string_from(self, state: _State, player: int) -> str:
        seen = self._view(state, player)
        if seen is None:
            return "dealing"
        whose = player if self._private else tree.SPECTATOR
        past = state._node.recall[whose] if self._recall else ""
        return past + tree.view_words(seen) if self._public else tree.private_words(seen)

    def _view(self, state: _State, player: int) -> View | None:
        return None if state._node.game is None else state.view(player if self._private else None)


pyspiel.register_game(_GAME_TYPE, _Game)
