"""What many games between two bots showed."""

from itertools import pairwise
from typing import Final, final

from attrs import field, frozen

from colunas._model.actions import Effect, to_effect
from colunas._model.coerce import COUNT, MAX_INTEGER, MAX_MOVES, Range
from colunas._model.errors import ArgumentError, brief, printable
from colunas._model.fields import (
    declare,
    each_of_its_class,
    in_range,
    of_its_type,
    real_in_range,
)
from colunas._model.rules import Rules
from colunas._model.state import to_seed

#: The rules allow endless play, so a program that plays unattended needs a limit.
DEFAULT_MAX_MOVES: Final = 2000
#: A longer game could not be written as a log.
MOVE_LIMIT: Final = Range("the move limit", 1, MAX_MOVES)
to_max_moves: Final = MOVE_LIMIT.check

_PROPORTION: Final = Range("a proportion", 0, 1)
_MEAN: Final = Range("a mean", 0, MAX_INTEGER)


def _check_order(owner: object, *names: str) -> None:
    for lesser, greater in pairwise(names):
        if (first := getattr(owner, lesser)) > (second := getattr(owner, greater)):
            raise ArgumentError(
                f"{lesser} cannot exceed {greater}, but {brief(first)} exceeds {brief(second)}"
            )


@final
@frozen(kw_only=True)
class Share:
    """A number of games out of a total, with the 95% Wilson interval of its proportion."""

    #: How many games.
    count: int = field(converter=in_range, metadata=declare(COUNT))
    #: Out of how many, unfinished games included. It is never less than the count.
    total: int = field(converter=in_range, metadata=declare(COUNT))
    #: The interval's lower end, from 0 to 1. It is 0 when the total is 0.
    low: float = field(converter=real_in_range, metadata=declare(_PROPORTION))
    #: The interval's upper end, from the lower end to 1. It is 1 when the total is 0.
    high: float = field(converter=real_in_range, metadata=declare(_PROPORTION))

    def __attrs_post_init__(self) -> None:
        _check_order(self, "count", "total")
        _check_order(self, "low", "high")

    @property
    def rate(self) -> float | None:
        """The proportion, from 0 to 1; None when the total is 0."""
        return self.count / self.total if self.total else None

    def __str__(self) -> str:
        if self.rate is None:
            return "0 of 0"
        return f"{self.count} of {self.total}, {self.rate:.1%} ({self.low:.1%} to {self.high:.1%})"


@final
@frozen(kw_only=True)
class BotScore:
    """How one of the two bots did."""

    #: The name of its class, with any options that it was given.
    name: str = field(validator=of_its_type)
    #: Its wins in all games.
    wins: Share = field(validator=of_its_type)
    #: Its wins in the games that it started.
    wins_first: Share = field(validator=of_its_type)
    #: Its wins in the games that the other bot started.
    wins_second: Share = field(validator=of_its_type)


@final
@frozen(kw_only=True)
class GameLength:
    """How long the finished games were, in moves or in turns."""

    #: The average.
    mean: float = field(converter=real_in_range, metadata=declare(_MEAN))
    #: The shortest.
    shortest: int = field(converter=in_range, metadata=declare(COUNT))
    #: The median. For an even number of games, it is the lower of the two middle lengths.
    median: int = field(converter=in_range, metadata=declare(COUNT))
    #: The longest.
    longest: int = field(converter=in_range, metadata=declare(COUNT))

    def __attrs_post_init__(self) -> None:
        _check_order(self, "shortest", "median", "longest")
        _check_order(self, "shortest", "mean", "longest")

    def __str__(self) -> str:
        return f"mean {self.mean:.1f}, median {self.median}, from {self.shortest} to {self.longest}"


@final
@frozen(kw_only=True)
class EffectUse:
    """How often one effect was played, by either bot."""

    #: The effect.
    effect: Effect = field(converter=to_effect)
    #: How many times a card was played for it, even if an answer made the play void.
    plays: int = field(converter=in_range, metadata=declare(COUNT))
    #: In how many games it was played at least once.
    games: int = field(converter=in_range, metadata=declare(COUNT))

    def __attrs_post_init__(self) -> None:
        _check_order(self, "games", "plays")


@final
@frozen(kw_only=True)
class SimulationReport:
    """The statistics of many games between two bots. ``str(report)`` gives them as text.

    It holds no time and nothing about the machine, so equal runs give equal reports.
    """

    #: The seed of the run, from which the seeds of all games and bots follow.
    seed: str = field(converter=to_seed, repr=False)
    #: The expansion and the house rules.
    rules: Rules = field(validator=of_its_type)
    #: The number of moves after which a game was stopped.
    max_moves: int = field(converter=in_range, metadata=declare(MOVE_LIMIT))
    #: How many games were asked for.
    games_planned: int = field(converter=in_range, metadata=declare(COUNT))
    #: How many were played. If it is fewer, the report is partial and covers the first games.
    games: int = field(converter=in_range, metadata=declare(COUNT))
    #: The two bots, as players 0 and 1. They take turns to start.
    bots: tuple[BotScore, ...] = field(converter=each_of_its_class, metadata=declare(length=2))
    #: The games won by the player who started.
    wins_first: Share = field(validator=of_its_type)
    #: The games won by the other player.
    wins_second: Share = field(validator=of_its_type)
    #: The games stopped at the move limit, which nobody won.
    unfinished: Share = field(validator=of_its_type)
    #: The number of moves in a finished game; None if no game was finished.
    moves: GameLength | None = field(validator=of_its_type)
    #: The number of the turn that a finished game ended on; None if no game was finished.
    turns: GameLength | None = field(validator=of_its_type)
    #: The use of each effect, in all games.
    effects: tuple[EffectUse, ...] = field(converter=each_of_its_class)

    def __attrs_post_init__(self) -> None:
        _check_order(self, "games", "games_planned")

    def __str__(self) -> str:
        return "\n".join([printable(line) for line in _lines(self)])


def _lines(report: SimulationReport) -> list[str]:
    games = f"{report.games} game{'' if report.games == 1 else 's'}"
    if report.games < report.games_planned:
        games = f"Partial report: {report.games} of {report.games_planned} games"
    rows: list[tuple[str, object]] = [("Wins, with 95% intervals", "")]
    for player, bot in enumerate(report.bots):
        rows.append((f"  {player}: {bot.name}", bot.wins))
        rows += [("       going first", bot.wins_first), ("       going second", bot.wins_second)]
    rows += [("  whoever went first", report.wins_first)]
    rows += [("  whoever went second", report.wins_second)]
    rows += [(f"Unfinished at move {report.max_moves}", report.unfinished)]
    if report.moves is not None:
        rows += [("Finished games", ""), ("  moves", report.moves), ("  turns", report.turns)]
    if report.games:
        rows.append(("Effects played", ""))
        for use in report.effects:
            often = f"{use.plays / report.games:.2f} a game, in {use.games / report.games:.1%}"
            rows.append((f"  {use.effect}", f"{often} of games"))
    width = max(len(label) for label, value in rows if value)
    table = [f"{label:{width}}  {value}".rstrip() for label, value in rows]
    return [f"{games}, seed {report.seed}", repr(report.rules), "", *table]
