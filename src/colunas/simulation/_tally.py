"""Counting games, and turning the counts into statistics."""

from collections import Counter
from itertools import accumulate
from math import sqrt
from typing import Final, NamedTuple, get_args

from attrs import Factory, define

from colunas import Effect
from colunas._statistics import BotScore, EffectUse, GameLength, Share

_Z: Final = 1.959963984540054  # 95% of a normal distribution lies within so many deviations


class Outcome(NamedTuple):
    """What the statistics need to know of one game."""

    first_player: int
    #: None if the game was stopped at the move limit.
    winner: int | None
    moves: int
    turns: int
    effects: list[Effect]


@define
class Tally:
    """The counts of a run. Their size depends on the move limit, not on the number of games."""

    #: Games by first player and winner.
    results: Counter[tuple[int, int | None]] = Factory(Counter)
    #: Finished games by length.
    moves: Counter[int] = Factory(Counter)
    turns: Counter[int] = Factory(Counter)
    #: By effect: its plays, and the games that had any.
    plays: Counter[Effect] = Factory(Counter)
    games_with: Counter[Effect] = Factory(Counter)

    def count(self, game: Outcome) -> None:
        self.results[game.first_player, game.winner] += 1
        if game.winner is not None:
            self.moves[game.moves] += 1
            self.turns[game.turns] += 1
        self.plays.update(game.effects)
        self.games_with.update(set(game.effects))

    @property
    def games(self) -> int:
        return self.results.total()

    def share(self, *results: tuple[int, int | None]) -> Share:
        return _wilson(sum(self.results[result] for result in results), self.games)

    def score(self, player: int, name: str) -> BotScore:
        def wins_when(first: int) -> Share:
            games = sum(self.results[first, winner] for winner in (0, 1, None))
            return _wilson(self.results[first, player], games)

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


def _wilson(count: int, total: int) -> Share:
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
