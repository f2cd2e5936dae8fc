"""The work that an executor is given: a range of games, each a function of its number."""

import time
from typing import Any

from attrs import asdict, frozen

from colunas._engine.rulebook.setting_up import new_game
from colunas._model.rules import Rules
from colunas.simulation._errors import BotError
from colunas.simulation._games import derive, play, to_log
from colunas.simulation._makers import Maker
from colunas.simulation._tally import Outcome, outcome


@frozen(kw_only=True, repr=False)
class Plan:
    makers: tuple[Maker, ...]
    games: int
    seed: str
    rules: Rules
    max_moves: int
    logged: bool


@frozen(repr=False)
class Batch:
    """The games of a range, up to the first in which a bot failed."""

    #: Each game's outcome and its line for the logs, which is empty if no logs are kept.
    games: list[tuple[Outcome, str]]
    error: BotError | None
    seconds: float

    def __reduce__(self) -> tuple[Any, ...]:
        # The error travels as plain values. Once Dask is imported, pickling an exception also
        # pickles its cause, and a bot's own exception may hold a lock or an open file.
        return _received, (self.games, self.error and asdict(self.error), self.seconds)


def _received(
    games: list[tuple[Outcome, str]], error: dict[str, Any] | None, seconds: float
) -> Batch:
    return Batch(games, BotError(**error) if error else None, seconds)


def play_batch(plan: Plan, first: int, stop: int) -> Batch:
    began = time.perf_counter()
    games, failure = [], None
    for number in range(first, stop):
        # Each game has a deal of its own, since the intervals assume independent games.
        seed = derive(plan.seed, f"game {number}")[:16].hex()
        start = new_game(seed, rules=plan.rules, first_player=number % 2)
        try:
            game = play(plan.makers, start, plan.max_moves)
        except BotError as error:
            failure = error
            break
        line = ""
        if plan.logged:
            from colunas._protocol.codec import dumps  # slow to load in every worker

            line = dumps(to_log(game, plan.makers)) + "\n"
        games.append((outcome(game), line))
    return Batch(games, failure, time.perf_counter() - began)
