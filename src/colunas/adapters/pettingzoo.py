"""Colunas as a PettingZoo AEC environment. It needs the ``pettingzoo`` extra."""

import random
from typing import Any, ClassVar, Literal, SupportsIndex

from colunas import Rules, View
from colunas._model.coerce import to_word
from colunas._model.rules import DEFAULT_RULES
from colunas._statistics import DEFAULT_MAX_MOVES
from colunas.adapters._encoding import VIEW_SIZE, encode_view
from colunas.adapters._episodes import RENDER_MODES, Episodes, payoffs
from colunas.adapters._extras import needs_extra
from colunas.adapters._numbering import ACTIONS, legal_mask, numbered_action

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]

_Agent = Literal["player_0", "player_1"]


def env(
    *,
    rules: Rules = DEFAULT_RULES,
    max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
    render_mode: Literal["human", "ansi"] | None = None,
) -> AECEnv:
    """Make an environment for the agents ``player_0`` and ``player_1``.

    An action is an index into :data:`~colunas.adapters.ACTIONS`. An observation is a dict of
    two int8 arrays: ``observation``, from :func:`~colunas.adapters.encode_view`, and
    ``action_mask``. The winner gets 1 and the loser -1. One agent may act many times in a row.
    ``state()`` joins both agents' observations. It shows both hands, so give it to a critic and
    never to a player.

    The mask is all zeros for an agent who is not to act. A truncated game keeps its last mask, so
    that a learner can value the last observation. A wrapper may end a game by setting an agent's
    entry in ``terminations`` or ``truncations``; the other is then truncated unless it is
    terminated.

    ``step`` raises :class:`~colunas.IllegalAction` for an action outside the mask, and changes
    nothing. ``reset(seed=n)`` deals ``new_game(n)`` and fixes the deals of later resets. Without a
    seed, every deal is secret. A guessable seed gives the deck away. The method ``view(agent)``
    gives that agent's :class:`~colunas.View`, which is what a bot takes; before the first ``reset``
    it raises :class:`~colunas.ArgumentError`.

    :param rules: the expansion and the house rules.
    :param max_moves: a game still open after this many actions is truncated, with no reward.
    :param render_mode: ``"ansi"`` makes ``render`` return the board as a spectator sees it;
        ``"human"`` prints it after every reset and move.
    :raises ArgumentError: for a bad value.
    """
    return OrderEnforcingWrapper(_Env(rules, max_moves, render_mode))


class _Env(Episodes, AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    metadata: ClassVar = {
        "name": "colunas_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, max_moves: SupportsIndex, render_mode: str | None) -> None:
        super().__init__(rules, max_moves, render_mode)
        self._later_seeds: random.Random | None = None
        self.possible_agents = ["player_0", "player_1"]
        self.action_spaces = {each: spaces.Discrete(len(ACTIONS)) for each in self.possible_agents}
        self.state_space = spaces.Box(0, 1, (2 * VIEW_SIZE,), np.int8)
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (VIEW_SIZE,), np.int8),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        if seed is not None:
            self._deal(seed)
            self._later_seeds = random.Random(self._game.rng.seed)
        else:
            self._deal(self._later_seeds.getrandbits(128) if self._later_seeds else None)
        self.agents = list(self.possible_agents)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._publish()

    def step(self, action: SupportsIndex) -> None:
        # A wrapper may end a game by setting these flags, so they decide, and not the game.
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            for agent in self.agents:  # the game cannot go on with one player
                self.truncations[agent] |= not self.terminations[agent]
            self._was_dead_step(action)
            return
        self._play(numbered_action(action))
        self._publish()

    def _publish(self) -> None:
        game = self._game
        self.rewards = dict(zip(self.agents, payoffs(game), strict=True))
        self._cumulative_rewards = dict(self.rewards)  # only the last move pays
        if game.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
        elif not self._moves_left:
            self.truncations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.agents[game.active if game.to_act is None else game.to_act]
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> View:
        return self._view(self.possible_agents.index(to_word(agent, _Agent, "agent")))

    def observe(self, agent: str) -> dict[str, Any]:
        seen = self.view(agent)
        return {"observation": _array(encode_view(seen)), "action_mask": _array(legal_mask(seen))}

    def state(self) -> Any:
        return _array(b"".join([encode_view(self.view(agent)) for agent in self.possible_agents]))

    def render(self) -> str | None:
        return self._render(None)

    def close(self) -> None:
        """There is nothing to release."""


def _array(bits: bytes) -> Any:
    return np.frombuffer(bytearray(bits), np.int8)  # the copy makes it writable
