"""``colunas simulate``. Bots and workers load only when it runs, so other commands start fast."""

import argparse
import io
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, Final

from colunas._cli.console import INVALID, OK, complain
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
#: These all mean Ctrl-C. Windows has no SIGHUP.
_STOPS: Final = [each for each in signal.Signals if each.name in {"SIGINT", "SIGTERM", "SIGHUP"}]
#: Wrappers such as ``timeout`` signal both the command and its group. That is one request.
_ECHO_SECONDS: Final = 0.25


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
        with suppress(ValueError):
            if least <= (number := int(text)) <= most:
                return number
        raise argparse.ArgumentTypeError(
            f"expected a whole number from {least} to {most}, not {brief(text)}"
        )

    return parse


def run(arguments: argparse.Namespace) -> int:
    from colunas.simulation import BotError

    try:
        _play(arguments)
    except BotError as error:
        complain(str(error))
        return INVALID
    return OK


def _play(arguments: argparse.Namespace) -> None:
    """Play the games, and print the report however they end."""
    from colunas.simulation import simulate

    # The arguments are checked before the log file is opened, so that a mistake cannot empty it.
    if arguments.overwrite and arguments.logs is None:
        raise ArgumentError("--overwrite needs --logs FILE")
    seed = None if arguments.seed is None else to_seed(arguments.seed)
    rules = Rules(**{name: getattr(arguments, name) for name in SETTINGS})
    latest: SimulationReport | None = None
    unsaved = io.StringIO()

    def save(report: SimulationReport) -> None:
        """Take a batch into the log file and the report, or else into neither."""
        nonlocal latest
        with signals.held():
            if file is not None:
                _append(file, unsaved.getvalue().encode())
                unsaved.truncate(unsaved.seek(0))
            latest = report
        show(report.games)

    with _Signals() as signals, ExitStack() as stack:
        workers = _workers(arguments, stack)
        file = None if arguments.logs is None else stack.enter_context(_open_logs(arguments))
        try:
            with _progress_bar(arguments.games) as show:
                simulate(
                    games=arguments.games,
                    seed=seed,
                    rules=rules,
                    max_moves=arguments.max_moves,
                    logs=None if file is None else unsaved,
                    progress=save,
                    **workers,
                )
        finally:
            with signals.held():
                if latest is not None:
                    print(dumps(latest) if arguments.json else latest, flush=True)


def _workers(arguments: argparse.Namespace, stack: ExitStack) -> dict[str, Any]:
    """The arguments of ``simulate`` that say who plays, and where. The stack ends the workers."""
    from colunas._cli.bot_names import UsersBot, our_bot

    jobs, ours = arguments.jobs or 1, {name: our_bot(name) for name in arguments.bots}
    if jobs == 1 and arguments.scheduler is None and all(ours.values()):
        return {"bots": [ours[name] for name in arguments.bots]}

    from colunas._cli.workers import Processes, cluster  # Pyodide cannot import it
    from colunas.simulation._runner import result

    executor: Any
    if arguments.scheduler is None:
        executor = stack.enter_context(Processes(jobs))
    else:
        executor, jobs = stack.enter_context(cluster(arguments.scheduler))
    loads = [(ours[name], partial(UsersBot, name)) for name in arguments.bots]
    bots = [bot or result(executor, executor.submit(load), load) for bot, load in loads]
    # A lone worker plays one game at a time, so that stopping loses no finished game.
    size = 1 if jobs == 1 else None
    return {"bots": bots, "executor": executor, "max_pending": 4 * jobs, "batch_size": size}


class _Signals(ExitStack):
    """While it is open, the signals that ask us to stop raise KeyboardInterrupt."""

    def __init__(self) -> None:
        super().__init__()
        self._is_held = False
        self._came: float | None = None
        for number in _STOPS:
            if signal.getsignal(number) != signal.SIG_IGN:  # as SIGHUP is under nohup
                self.callback(signal.signal, number, signal.signal(number, self._handle))

    def _handle(self, _number: int, _frame: object) -> None:
        if self._came is None:
            self._came = time.monotonic()
            if not self._is_held:
                raise KeyboardInterrupt
        elif time.monotonic() > self._came + _ECHO_SECONDS:
            raise KeyboardInterrupt

    @contextmanager
    def held(self) -> Iterator[None]:
        """Put off the first signal until the block is done. A second one breaks in, if it hangs."""
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = False
        if self._came is not None:
            raise KeyboardInterrupt


def _open_logs(arguments: argparse.Namespace) -> io.FileIO:
    name = arguments.logs
    if name in {"", "-"}:
        raise ArgumentError("--logs needs a file's name; standard output is for the report")
    if os.path.isdir(name):
        raise ArgumentError(f"--logs needs a file's name, and {name} is a directory")
    try:
        return io.FileIO(name, "w" if arguments.overwrite else "x")
    except FileExistsError:
        raise ArgumentError(f"{name} exists; add --overwrite to replace it") from None


def _append(file: io.FileIO, lines: bytes) -> None:
    """A write that fails is taken back. There is no buffer, so closing cannot try it again."""
    written = 0
    try:
        while written < len(lines):
            written += file.write(lines[written:])
    except OSError as error:
        with suppress(OSError):  # a pipe cannot take anything back
            file.truncate(file.tell() - written)
        raise OSError(error.errno, error.strerror, file.name) from None


@contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[int], object]]:
    with ExitStack() as stack:
        bar = None
        if sys.stderr is not None and sys.stderr.isatty():
            try:
                from tqdm import tqdm
            except ImportError:
                complain('for a progress bar, install the extra "progress" (tqdm)')
            else:
                bar = stack.enter_context(tqdm(total=total, unit="game", leave=False))
        yield lambda games: bar is None or bar.update(games - bar.n)
