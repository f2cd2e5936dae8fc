"""The work that an executor is given: a range of games, each a function of its number."""

import time

from attrs import frozen

from colunas._engine.setup import new_game
from colunas._model.rules import Rules
from colunas.simulation._errors import BotError
from colunas.simulation._games import derive, play, to_log
from colunas.simulation._makers import Maker
from colunas.simulation._tally import Tally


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

    tally: Tally
    lines: str
    error: BotError | None
    seconds: float


def play_batch(plan: Plan, first: int, stop: int) -> Batch:
    began = time.perf_counter()
    tally, lines, failure = Tally(), [], None
    for number in range(first, stop):
        # Each game has a deal of its own, since the intervals assume independent games.
        seed = derive(plan.seed, f"game {number}")[:16].hex()
        start = new_game(seed, rules=plan.rules, first_player=number % 2)
        try:
            game = play(plan.makers, start, plan.max_moves)
        except BotError as error:
            failure = error
            break
        tally.count(game)
        if plan.logged:
            from colunas._protocol.codec import dumps  # slow to load in every worker

            lines.append(dumps(to_log(game, plan.makers)) + "\n")
    return Batch(tally, "".join(lines), failure, time.perf_counter() - began)
