"""Playing one game between two bots."""

import traceback
from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import SupportsIndex

from attrs import frozen

from colunas._engine.reducer import apply
from colunas._engine.replay import record
from colunas._engine.rulebook.setting_up import new_game
from colunas._engine.views import view
from colunas._model.actions import Action
from colunas._model.errors import ColunasError, brief
from colunas._model.log import GameLog
from colunas._model.phases import Result
from colunas._model.rules import DEFAULT_RULES, Rules
from colunas._model.state import GameState
from colunas._statistics import DEFAULT_MAX_MOVES, to_max_moves
from colunas.bots import Bot
from colunas.simulation._errors import BotError
from colunas.simulation._makers import Maker, to_makers


@frozen
class Game:
    start: GameState
    actions: list[Action]
    end: GameState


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
    return to_log(play(makers, start, limit), makers)


def derive(seed: str, label: str) -> bytes:
    """A seed for some part of a run. It does not give away the seed that it comes from."""
    return sha256(f"{seed}:simulation:{label}".encode()).digest()


def play(makers: tuple[Maker, ...], start: GameState, max_moves: int) -> Game:
    def failure(player: int, move: int | None, cause: str, trace: str | None = None) -> BotError:
        return BotError(
            bot=makers[player].name,
            player=player,
            seed=start.rng.seed,
            first_player=start.active,
            move_index=move,
            cause=cause,
            traceback=trace,
        )

    bots = []
    for player, make in enumerate(makers):
        # 32 bits, which is all that some libraries take.
        seed = int.from_bytes(derive(start.rng.seed, f"bot {player}")[:4])
        try:
            bots.append(make(seed))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise failure(player, None, *_raised(error)) from error

    state = start
    actions: list[Action] = []
    while (to_act := state.to_act) is not None and len(actions) < max_moves:
        seen = view(state, to_act)
        try:
            action = bots[to_act].choose(seen)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise failure(to_act, len(actions), *_raised(error)) from error
        try:
            state = apply(state, action)
        except ColunasError as error:
            cause = f"it returned {brief(action)}, which is no action"
            if isinstance(action, Action):
                cause = f"it chose {action!r}, which is illegal: {error}"
            raise failure(to_act, len(actions), cause) from error
        actions.append(action)
    return Game(start, actions, state)


def _raised(error: BaseException) -> tuple[str, str]:
    summary = traceback.TracebackException.from_exception(error)
    summary.__notes__ = None
    what = list(summary.format_exception_only())[-1].strip()
    place = summary.stack[-1]
    cause = f"it raised {what[:200]} ({place.filename}, line {place.lineno})"
    return cause, "".join(traceback.format_exception(error))


def to_log(game: Game, makers: tuple[Maker, ...]) -> GameLog:
    result = None if game.end.is_over else Result(None, "limit")
    names = [maker.name for maker in makers]
    return record(game.start, game.actions, result=result, meta={"players": names})
