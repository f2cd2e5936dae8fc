"""Playing one game between two bots, and the error for a bot that fails."""

import traceback
from collections.abc import Callable, Iterable
from functools import partial
from hashlib import sha256
from typing import Any, SupportsIndex, final

from attrs import asdict, field, frozen

from colunas import Action, ColunasError, GameLog, GameState, Result, apply, new_game, record, view
from colunas._model.errors import brief, printable
from colunas._model.rules import DEFAULT_RULES, Rules
from colunas._statistics import DEFAULT_MAX_MOVES, to_max_moves
from colunas.bots import Bot
from colunas.simulation._makers import Maker, to_makers


@final
@frozen(kw_only=True, auto_exc=False)
class BotError(ColunasError):
    """A bot raised an exception or chose an illegal action.

    :func:`play_game` with the same bots and rules, this :attr:`seed` and this
    :attr:`first_player` plays the game again. ``str(error)`` names the seed, so it is for
    the host and not for the players.
    """

    #: The bot's name.
    bot: str
    #: Which player it was.
    player: int
    #: The seed of the game.
    seed: str = field(repr=False)
    #: Who started the game.
    first_player: int
    #: The index of the move that it failed to make, from 0; None if it could not be built.
    move_index: int | None
    #: What went wrong, in one English line.
    cause: str = field(repr=False)
    #: The bot's traceback as text, which can cross between processes; None if it raised nothing.
    traceback: str | None = field(repr=False)

    def __str__(self) -> str:
        index = self.move_index
        when = "before the first move" if index is None else f"at moves[{index}]"
        return printable(
            f"{self.bot} (player {self.player}) failed {when} of the game with seed {self.seed} "
            f"and first player {self.first_player}: {self.cause}"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(BotError, **asdict(self)), ()


def play_game(
    bots: Iterable[Callable[..., Bot]],
    *,
    seed: str | SupportsIndex | None = None,
    rules: Rules = DEFAULT_RULES,
    first_player: SupportsIndex | None = None,
    max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
) -> GameLog:
    """Play one game as :func:`simulate` does, and return its log.

    Given the seed and first player of a simulated game, it plays that game again.

    :param bots: players 0 and 1, as in :func:`simulate`.
    :param seed: as in :func:`~colunas.new_game`. The bots' seeds follow from it by a hash.
    :param rules: the expansion and the house rules.
    :param first_player: 0 or 1. Without one, the seed decides.
    :param max_moves: a game still open after this many moves ends by ``"limit"``, with no winner.
    :raises BotError: if a bot raises or plays illegally. What it raised is the ``__cause__``.
    :raises ArgumentError: for a bad argument.

    >>> from colunas.bots import GreedyBot, RandomBot
    >>> from colunas.simulation import play_game
    >>> log = play_game([GreedyBot, RandomBot])
    >>> colunas.validate(log).valid, log.meta["players"]
    (True, ['GreedyBot', 'RandomBot'])
    """
    makers, limit = to_makers(bots), to_max_moves(max_moves)
    start = new_game(seed, rules=rules, first_player=first_player)
    return to_log(makers, start, *play(makers, start, limit))


def derive(seed: str, label: str) -> bytes:
    """A seed for some part of a run. It does not give away the seed that it comes from."""
    return sha256(f"{seed}:simulation:{label}".encode()).digest()


def play(
    makers: tuple[Maker, ...], start: GameState, max_moves: int
) -> tuple[list[Action], GameState]:
    """The moves of one game, and its last state."""
    state, bots, player, refused = start, [], 0, None
    actions: list[Action] = []
    try:
        for player, make in enumerate(makers):
            # 32 bits, which is all that some libraries take.
            bots.append(make(int.from_bytes(derive(start.rng.seed, f"bot {player}")[:4])))
        while state.to_act is not None and len(actions) < max_moves:
            player = state.to_act
            action = bots[player].choose(view(state, player))
            try:
                state = apply(state, action)
            except ColunasError as error:
                refused = f"it returned {brief(action)}, which is no action"
                if isinstance(action, Action):
                    refused = f"it chose {action!r}, which is illegal: {error}"
                raise
            actions.append(action)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise BotError(
            bot=makers[player].name,
            player=player,
            seed=start.rng.seed,
            first_player=start.active,
            move_index=len(actions) if len(bots) == 2 else None,
            cause=refused or _raised(error),
            traceback=None if refused else "".join(traceback.format_exception(error)),
        ) from error
    return actions, state


def _raised(error: BaseException) -> str:
    summary = traceback.TracebackException.from_exception(error)
    summary.__notes__ = None
    what, place = list(summary.format_exception_only())[-1].strip(), summary.stack[-1]
    return f"it raised {what[:200]} ({place.filename}, line {place.lineno})"


def to_log(
    makers: tuple[Maker, ...], start: GameState, actions: list[Action], end: GameState
) -> GameLog:
    result = None if end.is_over else Result(None, "limit")
    return record(start, actions, result=result, meta={"players": [each.name for each in makers]})
