"""Counting games. All counts are whole numbers, so their sum is the same in any grouping."""

from collections import Counter
from itertools import accumulate
from math import sqrt
from typing import Final, get_args

from attrs import Factory, define

from colunas._model.actions import Effect, PlayEffect
from colunas._model.simulation import BotScore, EffectUse, GameLength, Share
from colunas.simulation._games import Game

_Z: Final = 1.959963984540054  # 95% of a normal distribution lies within so many deviations


@define
class Tally:
    """Its size is bounded by the move limit, however many games it counts."""

    #: Games by first player and winner.
    results: Counter[tuple[int, int | None]] = Factory(Counter)
    #: Finished games by length.
    moves: Counter[int] = Factory(Counter)
    turns: Counter[int] = Factory(Counter)
    #: By effect: its plays, and the games that had any.
    plays: Counter[Effect] = Factory(Counter)
    games_with: Counter[Effect] = Factory(Counter)

    def count(self, game: Game) -> None:
        self.results[game.start.active, game.end.winner] += 1
        if game.end.is_over:
            self.moves[len(game.actions)] += 1
            self.turns[game.end.turn] += 1
        effects = [action.effect for action in game.actions if type(action) is PlayEffect]
        self.plays.update(effects)
        self.games_with.update(set(effects))

    def add(self, other: "Tally") -> None:
        self.results.update(other.results)
        self.moves.update(other.moves)
        self.turns.update(other.turns)
        self.plays.update(other.plays)
        self.games_with.update(other.games_with)

    @property
    def games(self) -> int:
        return self.results.total()

    def share(self, *results: tuple[int, int | None]) -> Share:
        return wilson(sum(self.results[result] for result in results), self.games)

    def score(self, player: int, name: str) -> BotScore:
        def wins_when(first: int) -> Share:
            games = sum(self.results[first, winner] for winner in (0, 1, None))
            return wilson(self.results[first, player], games)

        return BotScore(
            name=name,
            wins=self.share((0, player), (1, player)),
            wins_first=wins_when(player),
            wins_second=wins_when(1 - player),
        )

    def effects(self) -> tuple[EffectUse, ...]:
        return tuple(
            EffectUse(effect=effect, plays=self.plays[effect], games=self.games_with[effect])
            for effect in get_args(Effect)
        )


def wilson(count: int, total: int) -> Share:
    square = _Z * _Z
    middle = count + square / 2
    spread = _Z * sqrt(count * (total - count) / max(total, 1) + square / 4)
    low = (middle - spread) / (total + square) if count else 0.0
    high = (middle + spread) / (total + square) if count < total else 1.0
    return Share(count=count, total=total, low=round(low, 6), high=round(high, 6))


def length(games_by_length: Counter[int]) -> GameLength | None:
    if not games_by_length:
        return None
    games, lengths = games_by_length.total(), sorted(games_by_length)
    up_to = zip(lengths, accumulate(games_by_length[each] for each in lengths), strict=True)
    return GameLength(
        mean=round(sum(each * games_by_length[each] for each in lengths) / games, 6),
        shortest=lengths[0],
        median=next(each for each, so_far in up_to if 2 * so_far >= games),
        longest=lengths[-1],
    )
