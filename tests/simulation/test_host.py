"""A simulation leaves the program that calls it alone, and its logs agree with its report."""

import ast
import asyncio
import copyreg
import errno
import io
import pickle
import signal
import sqlite3
from pathlib import Path
from unittest.mock import Mock

import pytest

import colunas
from colunas.bots import RandomBot
from colunas.simulation import BotError, simulate
from tests.simulation.players import LockRaiser
from tests.simulation.test_executors import Lazy

PACKAGE = Path(colunas.__file__).parent
#: What belongs to the whole process. Only the command line owns one.
PROCESS_WIDE = {
    *["atexit", "logging", "signal", "subprocess"],
    *["os.chdir", "os.dup2", "os.kill", "os._exit", "sys.path", "sys.stderr =", "sys.stdout ="],
    *["contextlib.redirect_stdout", "multiprocessing.Process", "multiprocessing.get_context"],
}


def names_used(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        match node:
            case ast.Import(names):
                yield from (each.name for each in names)
            case ast.ImportFrom(module, names):
                yield from (module, *(f"{module}.{each.name}" for each in names))
            case ast.Attribute(ast.Name(owner), name, ast.Store()):
                yield from (f"{owner}.{name}", f"{owner}.{name} =")
            case ast.Attribute(ast.Name(owner), name):
                yield f"{owner}.{name}"


def test_only_the_command_line_touches_the_process():
    users = {
        path.relative_to(PACKAGE).parts[0]
        for path in PACKAGE.rglob("*.py")
        if PROCESS_WIDE.intersection(names_used(path))
    }
    assert users == {"_cli"}


def test_no_signal_is_sent_by_number_since_windows_would_kill_instead():
    assert not [path for path in PACKAGE.rglob("*.py") if "os.kill" in names_used(path)]


def run(logs, progress=None, **options):
    return simulate([RandomBot] * 2, games=6, seed=1, logs=logs, progress=progress, **options)


@pytest.fixture(scope="module")
def lines():
    run(file := io.StringIO())
    return file.getvalue().splitlines(keepends=True)


def test_an_asyncio_hosts_handler_runs_once():
    async def host():
        loop, calls, last = asyncio.get_running_loop(), [], asyncio.Event()
        loop.add_signal_handler(signal.SIGTERM, calls.append, "stop")
        loop.add_signal_handler(signal.SIGUSR1, last.set)
        run(io.StringIO(), lambda report: report.games == 1 and signal.raise_signal(signal.SIGTERM))
        signal.raise_signal(signal.SIGUSR1)
        await last.wait()
        return calls

    assert asyncio.run(host()) == ["stop"]


def test_a_handler_that_is_set_meanwhile_stays():
    previous = signal.getsignal(signal.SIGINT)
    run(io.StringIO(), lambda report: report.games == 1 and signal.signal(signal.SIGINT, print))
    assert signal.signal(signal.SIGINT, previous) is print


class Halting(io.StringIO):
    """Calls `halt` in the middle of the third line."""

    def __init__(self, halt):
        super().__init__()
        self.halt = halt

    def write(self, text):
        super().write(text[:20])
        if self.getvalue().count("\n") == 2:
            self.halt()
        return super().write(text[20:])


def test_progress_can_stop_a_run_with_the_logs_and_the_report_in_step(lines):
    file, progress = io.StringIO(), Mock(side_effect=[None, None, KeyboardInterrupt])
    with pytest.raises(KeyboardInterrupt):
        run(file, progress, batch_size=2)
    assert [call.args[0].games for call in progress.mock_calls] == [0, 2, 4]
    assert file.getvalue() == "".join(lines[:4])


def test_after_a_failed_write_the_report_counts_the_whole_lines():
    file, reports = Halting(Mock(side_effect=OSError(errno.ENOSPC, "full"))), []
    with pytest.raises(OSError, match="full"):
        run(file, reports.append, batch_size=5)
    assert reports[-1].games == file.getvalue().count("\n") == 2


def test_a_callers_own_writer_and_progress_stay_on_the_callers_thread(lines):
    database = sqlite3.connect(":memory:")  # it refuses any other thread
    database.execute("create table logs (line)")
    table = Mock(write=lambda line: database.execute("insert into logs values (?)", [line]))
    run(table)
    run(io.StringIO(), lambda _report: database.commit())
    assert [line for (line,) in database.execute("select * from logs") if line] == lines
    database.close()


def test_a_failure_travels_without_its_cause(monkeypatch):
    """Importing Dask makes exceptions pickle their causes, as they do here."""
    monkeypatch.setitem(copyreg.dispatch_table, BotError, lambda error: (str, (error.__cause__,)))

    class Pickling(Lazy):
        def submit(self, task, *arguments):
            return super().submit(lambda: pickle.loads(pickle.dumps(task(*arguments))))

    errors = []
    for executor in None, Pickling():
        with pytest.raises(BotError) as caught:
            simulate([LockRaiser, RandomBot], games=99, seed=1, executor=executor)
        errors.append(caught.value)
    assert errors[0] == errors[1]
    assert isinstance(errors[0].__cause__, ValueError)
