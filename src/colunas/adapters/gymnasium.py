"""Colunas against a bot, as a Gymnasium environment. It needs the ``gymnasium`` extra."""

from collections.abc import Callable
from typing import Any, Literal, SupportsIndex

from colunas import IllegalAction, Rules, View
from colunas._model.coerce import to_integer, to_player_or_none
from colunas._model.rules import DEFAULT_RULES
from colunas._statistics import DEFAULT_MAX_MOVES
from colunas.adapters._encoding import VIEW_SIZE, encode_view
from colunas.adapters._episodes import RENDER_MODES, Episodes, payoffs
from colunas.adapters._extras import needs_extra
from colunas.adapters._numbering import ACTIONS, legal_mask, numbered_action
from colunas.bots import Bot
from colunas.simulation._makers import to_maker

with needs_extra("gymnasium"):
    import gymnasium
    import numpy as np

__all__ = ["env"]


def env(
    opponent: Callable[..., Bot],
    *,
    rules: Rules = DEFAULT_RULES,
    seat: SupportsIndex | None = None,
    first_player: SupportsIndex | None = None,
    max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
    render_mode: Literal["human", "ansi"] | None = None,
) -> Any:
    """Make a ``gymnasium.Env`` in which one learner plays against a bot.

    An action is an index into :data:`~colunas.adapters.ACTIONS`, and an observation is
    :func:`~colunas.adapters.encode_view` of the learner's view, as an int8 array. ``step`` plays
    the learner's action, and then lets the bot play until the learner must act again. The step
    that ends the game pays 1 for a win and -1 for a loss, whoever made the last move.

    The method ``action_masks()`` gives a bool array of the legal actions. **An action outside
    it loses the game.** The method ``view()`` gives the learner's :class:`~colunas.View`.

    ``reset(seed=n)`` deals ``new_game(n)``, and fixes the seat, the bot's seed and all later
    games. A guessable seed gives the deck away.

    :param opponent: a bot's class, or a function that builds a bot, as in
        :func:`~colunas.simulation.simulate`. It is called for every game, with ``seed=`` if it
        takes one. An error in the bot is raised from ``step`` or ``reset``.
    :param rules: the expansion and the house rules.
    :param seat: the learner's seat, 0 or 1. Without one, it is drawn for every game.
    :param first_player: the seat that starts. Without one, each game's seed decides.
    :param max_moves: a game still open after this many actions, the bot's included, is
        truncated, with no reward. If the bot uses them all before the learner's first move, the
        first step takes any action and truncates.
    :param render_mode: ``"ansi"`` makes ``render`` return the board as the learner sees it;
        ``"human"`` prints it after every reset and step.
    :raises ArgumentError: for a bad value.
    """
    options = dict(locals())  # the arguments, by name
    made = _Env(options)
    # Gymnasium's tools make copies of an environment from its spec.
    made.spec = gymnasium.envs.registration.EnvSpec("Colunas-v0", f"{__name__}:env", kwargs=options)
    return made


# What mypy objects to here depends on whether Gymnasium is installed.
class _Env(Episodes, gymnasium.Env):  # type: ignore[misc, type-arg, unused-ignore]
    # Gymnasium warns if there is no frame rate, even for text.
    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(self, options: dict[str, Any]) -> None:
        super().__init__(options["rules"], options["max_moves"], options["render_mode"])
        self._make_bot = to_maker(options["opponent"])
        self._fixed_seat = to_player_or_none(options["seat"])
        self._first_player = to_player_or_none(options["first_player"])
        self._seat = 0
        self._needs_reset = True
        self._mask = bytes(len(ACTIONS))
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.observation_space = gymnasium.spaces.Box(0, 1, (VIEW_SIZE,), np.int8)

    def reset(
        self, *, seed: SupportsIndex | None = None, options: object = None
    ) -> tuple[Any, dict[str, Any]]:
        seed = None if seed is None else to_integer(seed, "a seed", 0)
        super().reset(seed=seed)
        self._needs_reset = True  # in case the bot raises
        chance = self.np_random
        self._deal(chance.bytes(16).hex() if seed is None else seed, self._first_player)
        self._seat = int(chance.integers(2)) if self._fixed_seat is None else self._fixed_seat
        self._bot = self._make_bot(int(chance.integers(2**32)))
        self._let_the_bot_play()
        self._needs_reset = False
        # The bot can use up the move limit before the learner's first move. Only a step can
        # report that, so the first step then takes any action and truncates.
        is_to_act = self._game.to_act == self._seat
        return self._observe(legal_mask(self.view()) if is_to_act else b"\1" * len(ACTIONS))

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._needs_reset:
            raise gymnasium.error.ResetNeeded("no game is being played: call reset() first")
        chosen = numbered_action(action)
        self._needs_reset = True  # until it is known that the game goes on
        if self._moves_left:
            try:
                self._play(chosen)
            except IllegalAction as refusal:
                observation, info = self._observe(bytes(len(ACTIONS)))
                return observation, -1.0, True, False, info | {"illegal": refusal.reason.value}
            self._let_the_bot_play()
        terminated = self._game.is_over
        truncated = not (terminated or self._moves_left)
        self._needs_reset = terminated or truncated
        observation, info = self._observe(legal_mask(self.view()))
        return observation, payoffs(self._game)[self._seat], terminated, truncated, info

    def _let_the_bot_play(self) -> None:
        seat = 1 - self._seat
        while self._game.to_act == seat and self._moves_left:
            try:
                self._play(self._bot.choose(self._view(seat)))
            except Exception as error:
                error.add_note(f"This was a move of the opponent, {self._make_bot.name}.")
                raise

    def _observe(self, mask: bytes) -> tuple[Any, dict[str, Any]]:
        self._mask = mask
        if self.render_mode == "human":
            self.render()
        observation = np.frombuffer(bytearray(encode_view(self.view())), np.int8)
        # Gymnasium's own `action_space.sample` takes a mask only as int8.
        return observation, {"action_mask": self.action_masks().astype(np.int8)}

    def action_masks(self) -> Any:
        return np.frombuffer(bytearray(self._mask), np.bool_)

    def view(self) -> View:
        return self._view(self._seat)

    def render(self) -> Any:
        return self._render(self._seat)


# `gymnasium.make` reads the render modes from the entry point, and offers "ansi_list" only then.
env.metadata = _Env.metadata  # type: ignore[attr-defined]
