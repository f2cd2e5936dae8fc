"""``colunas simulate``. Bots and workers load only when it runs, so other commands start fast."""

import argparse
import contextlib
import errno
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, Final, TextIO

from colunas._cli.console import INVALID, OK, complain
from colunas._display.english import SWITCHES
from colunas._model.errors import ArgumentError
from colunas._model.limits import MAX_INTEGER, MAX_MOVES
from colunas._model.rng import to_seed
from colunas._model.rules import SETTINGS, Rules
from colunas._model.simulation import DEFAULT_MAX_MOVES, SimulationReport
from colunas._model.text import brief
from colunas._protocol.codec import dumps

NAME: Final = "simulate"
SUMMARY: Final = "Play many games between two bots, and report the statistics."

_MAX_JOBS: Final = 1024
_WRITE_ERRORS: Final = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "bots",
        nargs=2,
        metavar="BOT",
        help="players 0 and 1: random, greedy, search, search:ITERATIONS or your own module:Class",
    )
    parser.add_argument(
        "--games", type=_up_to(MAX_INTEGER), default=100, metavar="N", help="(default: 100)"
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
    from colunas._cli.bot_names import find_bot
    from colunas._cli.workers import workers
    from colunas.simulation import BotError, simulate
    from colunas.simulation._interrupts import ending_as_ctrl_c
    from colunas.simulation._makers import check_sendable, to_makers

    if arguments.overwrite and arguments.logs is None:
        raise ArgumentError("--overwrite needs --logs FILE")
    reports: list[SimulationReport] = []
    try:
        with contextlib.ExitStack() as stack:
            # What a bot prints must not mix with the report.
            stack.enter_context(contextlib.redirect_stdout(sys.stderr))
            stack.enter_context(ending_as_ctrl_c())

            # All that can be refused comes before the file is touched.
            bots = [find_bot(name) for name in arguments.bots]
            seed = None if arguments.seed is None else to_seed(arguments.seed)
            executor, slots = stack.enter_context(
                workers(arguments.jobs, arguments.scheduler, complain)
            )
            check_sendable(to_makers(bots), executor)
            logs = stack.enter_context(_log_file(arguments.logs, arguments.overwrite))
            show = stack.enter_context(_progress_bar(arguments.games))

            def keep(report: SimulationReport) -> None:
                reports[:] = [report]
                show(report.games)

            simulate(
                bots,
                games=arguments.games,
                seed=seed,
                rules=Rules(**{name: getattr(arguments, name) for name in SETTINGS}),
                max_moves=arguments.max_moves,
                executor=executor,
                max_pending=4 * slots,
                logs=logs,
                progress=keep,
            )
    except BotError as error:
        complain(str(error))
        return INVALID
    finally:
        for report in reports:  # however the run ended
            print(dumps(report) if arguments.json else report, flush=True)
    return OK


@contextlib.contextmanager
def _log_file(name: str | None, overwrite: bool) -> Iterator[TextIO | None]:
    if name is None:
        yield None
        return
    if name in {"", "-"}:
        raise ArgumentError("--logs needs a file's name; standard output is for the report")
    if os.path.isdir(name):
        raise ArgumentError(f"--logs needs a file's name, and {name} is a directory")
    try:
        file = open(name, "w" if overwrite else "x", encoding="utf-8", newline="\n")  # noqa: SIM115
    except FileExistsError:
        raise ArgumentError(f"{name} exists; add --overwrite to replace it") from None
    try:
        with file:
            yield file
    except OSError as error:
        if error.errno not in _WRITE_ERRORS:
            raise
        _drop_broken_line(name)
        raise OSError(error.errno, error.strerror, name) from None


def _drop_broken_line(name: str) -> None:
    """A full disk stops a write anywhere."""
    if os.path.isfile(name):
        with contextlib.suppress(OSError), open(name, "rb+") as file:
            file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))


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
