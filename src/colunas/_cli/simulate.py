"""``colunas simulate``. Bots and workers load only when it runs, so other commands start fast."""

import argparse
import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, Final, NoReturn

from colunas._cli.console import INVALID, OK, complain
from colunas._cli.log_file import open_logs
from colunas._cli.signals import INTERRUPTED, stop_on_signals
from colunas._display.describe import SWITCHES
from colunas._model.coerce import MAX_INTEGER, MAX_MOVES
from colunas._model.errors import ArgumentError, brief
from colunas._model.rules import SETTINGS, Rules
from colunas._model.state import to_seed
from colunas._protocol.codec import dumps
from colunas._statistics import DEFAULT_MAX_MOVES, SimulationReport

NAME: Final = "simulate"
SUMMARY: Final = "Play many games between two bots, and report the statistics."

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
        "--games",
        type=_up_to(MAX_INTEGER),
        default=100,
        metavar="N",
        help="how many games to play (default: 100)",
    )
    parser.add_argument(
        "--seed", help="repeat a run; a guessable seed gives the decks away (default: random)"
    )
    parser.add_argument(
        "--max-moves",
        type=_up_to(MAX_MOVES),
        default=DEFAULT_MAX_MOVES,
        metavar="N",
        help="stop a game there, and count it as unfinished (default: %(default)s)",
    )

    rules = parser.add_argument_group("rules")
    for name, settings in SETTINGS.items():
        rules.add_argument(f"--{name.replace('_', '-')}", help=SWITCHES[name], **_as_flag(settings))

    where = parser.add_argument_group("where to play").add_mutually_exclusive_group()
    where.add_argument(
        "--jobs", type=_up_to(_MAX_JOBS), metavar="N", help="on so many processes (default: 1)"
    )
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
    least = min(each for each in settings if each is not None)
    return {"type": _up_to(last, least), "default": default, "metavar": "N"}


def _up_to(most: int, least: int = 1) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            if least <= (number := int(text)) <= most:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(
            f"expected a whole number from {least} to {most}, not {brief(text)}"
        )

    return parse


def run(arguments: argparse.Namespace) -> int:
    from colunas._cli.workers import workers
    from colunas.simulation import BotError, simulate

    # The arguments are checked before the log file is opened, so that a mistake cannot empty it.
    if arguments.overwrite and arguments.logs is None:
        raise ArgumentError("--overwrite needs --logs FILE")
    seed = None if arguments.seed is None else to_seed(arguments.seed)
    unprinted: list[SimulationReport] = []

    def print_report() -> None:
        if unprinted:
            report = unprinted.pop()
            print(dumps(report) if arguments.json else report, flush=True)

    with stop_on_signals(insist=lambda: _end_now(print_report)), contextlib.ExitStack() as last:
        try:
            with contextlib.ExitStack() as stack:
                where = stack.enter_context(
                    workers(arguments.bots, arguments.jobs or 1, arguments.scheduler, last)
                )
                logs = None
                if arguments.logs is not None:
                    logs = stack.enter_context(open_logs(arguments.logs, arguments.overwrite))
                show = stack.enter_context(_progress_bar(arguments.games))

                def keep(report: SimulationReport) -> None:
                    unprinted[:] = [report]
                    show(report.games)

                simulate(
                    where.bots,
                    games=arguments.games,
                    seed=seed,
                    rules=Rules(**{name: getattr(arguments, name) for name in SETTINGS}),
                    max_moves=arguments.max_moves,
                    executor=where.executor,
                    batch_size=where.batch_size,
                    max_pending=where.max_pending,
                    logs=logs,
                    progress=keep,
                )
        except BotError as error:
            complain(str(error))
            return INVALID
        finally:
            print_report()  # however the run ended
    return OK


def _end_now(print_report: Callable[[], None]) -> NoReturn:
    """After a second signal, wait for no worker, file or scheduler."""
    import multiprocessing

    try:
        for worker in multiprocessing.active_children():
            worker.kill()
        print_report()
    finally:
        os._exit(INTERRUPTED)


@contextlib.contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[int], object]]:
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda _games: None
        return
    try:
        from tqdm import tqdm
    except ImportError:
        complain('for a progress bar, install the extra "progress" (tqdm)')
        yield lambda _games: None
        return
    with tqdm(total=total, unit="game", leave=False) as bar:
        yield lambda games: bar.update(games - bar.n)
