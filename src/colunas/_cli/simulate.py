"""``colunas simulate``. Bots and workers load only when it runs, so other commands start fast."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, Final

from colunas import ArgumentError, Rules, dumps
from colunas._cli.console import INVALID, OK, complain
from colunas._display.describe import SWITCHES
from colunas._model.coerce import MAX_INTEGER, to_integer
from colunas._model.errors import brief
from colunas._model.rules import SETTINGS
from colunas._model.state import to_seed
from colunas._statistics import DEFAULT_MAX_MOVES, SimulationReport, to_max_moves

_MAX_JOBS: Final = 1024


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "bots",
        nargs=2,
        metavar="BOT",
        help="players 0 and 1: random, greedy, digger, search, search:ITERATIONS "
        "or your own module:Class",
    )
    parser.add_argument(
        "--games", type=int, default=100, metavar="N", help="how many games to play (default: 100)"
    )
    parser.add_argument(
        "--seed", help="repeat a run; a guessable seed gives the decks away (default: random)"
    )
    parser.add_argument(
        "--max-moves",
        type=int,
        default=DEFAULT_MAX_MOVES,
        metavar="N",
        help="stop a game there, and count it as unfinished (default: %(default)s)",
    )

    rules = parser.add_argument_group("rules")
    for name, settings in SETTINGS.items():
        rules.add_argument(f"--{name.replace('_', '-')}", help=SWITCHES[name], **_as_flag(settings))

    where = parser.add_argument_group("where to play").add_mutually_exclusive_group()
    where.add_argument("--jobs", type=int, metavar="N", help="on so many processes (default: 1)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="on a Dask cluster (extra: dask)")

    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="print the report as JSON")
    output.add_argument("--logs", metavar="FILE", help="write every game there, as JSON Lines")
    output.add_argument("--overwrite", action="store_true", help="let --logs replace a file")
    parser.epilog = (
        "Exit 0: all games were played. 1: a bot raised or played illegally. 2: the call is wrong, "
        "or a file or a worker failed. 130: interrupted. A run that stops early reports on the "
        "games so far."
    )


def _as_flag(settings: tuple[Any, ...]) -> dict[str, Any]:
    """How the command line takes a switch with these values, of which the first is the default."""
    default, last = settings[0], settings[-1]
    if isinstance(last, bool):
        return {"action": "store_true"}
    if isinstance(last, str):
        return {"choices": settings, "default": default}
    return {"type": int, "default": default, "metavar": "N"}


def run(arguments: argparse.Namespace) -> int:
    from colunas._cli import bot_names, workers
    from colunas.simulation import BotError, simulate

    # The arguments are checked before the log file is opened, so that a mistake cannot empty it.
    if arguments.overwrite and arguments.logs is None:
        raise ArgumentError("--overwrite needs --logs FILE")
    jobs = 1 if arguments.jobs is None else to_integer(arguments.jobs, "--jobs", 1, _MAX_JOBS)
    games = to_integer(arguments.games, "--games", 1, MAX_INTEGER)
    max_moves = to_max_moves(arguments.max_moves)
    seed = None if arguments.seed is None else to_seed(arguments.seed)
    rules = Rules(**{name: getattr(arguments, name) for name in SETTINGS})
    ours = {name: bot_names.our_bot(name) for name in arguments.bots}
    latest: SimulationReport | None = None

    def keep(report: SimulationReport) -> None:
        nonlocal latest
        latest = report
        show(report.games)

    with ExitStack() as stack:
        executor = stack.enter_context(workers.start(jobs, arguments.scheduler))
        stack.enter_context(workers.stoppable())
        bots = [ours[name] or bot_names.users_bot(name, executor) for name in arguments.bots]
        logs: Any = None if arguments.logs is None else stack.enter_context(_Logs(arguments))
        try:
            with _progress_bar(games) as show:
                simulate(
                    bots,
                    games=games,
                    seed=seed,
                    rules=rules,
                    max_moves=max_moves,
                    executor=executor,
                    max_pending=4 * executor.jobs,
                    logs=logs,
                    progress=keep,
                )
        except BotError as error:
            stack.callback(complain, str(error))  # below the report
            return INVALID
        finally:
            if latest is not None:
                print(dumps(latest) if arguments.json else latest, flush=True)
        executor.shutdown()
    return OK


class _Logs(io.FileIO):
    """Takes back a line that it cannot finish. There is no buffer, so closing cannot try again."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        name = arguments.logs
        if name in {"", "-"} or os.path.isdir(name):  # standard output is for the report
            raise ArgumentError(f"--logs needs a file's name, not {brief(name)}")
        try:
            super().__init__(name, "w" if arguments.overwrite else "x")
        except FileExistsError:
            raise ArgumentError(f"{name} exists; add --overwrite to replace it") from None

    def write(self, text: Any) -> int:
        line, written = text.encode(), 0
        try:
            while written < len(line):
                written += super().write(line[written:])
        except OSError as error:
            with suppress(OSError):  # a pipe cannot take anything back
                self.truncate(self.tell() - written)
            raise OSError(error.errno, error.strerror, self.name) from None
        return written


@contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[int], object]]:
    if sys.stderr.isatty():
        try:
            from tqdm import tqdm
        except ImportError:
            complain('for a progress bar, install the extra "progress" (tqdm)')
        else:
            with tqdm(total=total, unit="game", leave=False) as bar:
                yield lambda games: bar.update(games - bar.n)
            return
    yield lambda _games: None
