"""``colunas simulate``."""

import contextlib
import io
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import attrs
import pytest

import colunas
from colunas._cli.main import main
from colunas._model.simulation import DEFAULT_MAX_MOVES
from colunas.bots import GreedyBot, RandomBot
from colunas.simulation import SimulationReport, simulate
from tests.support import ROOT, TRIED, run_python

PLAYERS = "tests.simulation.players"
IMPORTABLE = {"PYTHONPATH": str(ROOT)}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])


@pytest.fixture
def cli(capsys):
    def run(line):
        try:
            code = main(["simulate", *line.split()])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


def count_valid_logs():
    text = Path("logs").read_text()
    assert text.endswith("\n")
    logs = [colunas.loads(line, colunas.GameLog) for line in text.splitlines()]
    assert all(map(colunas.validate, logs))
    return len(logs)


def test_text_and_json_give_the_librarys_report(cli):
    report = simulate([GreedyBot, RandomBot], games=6, seed="a")
    assert cli("greedy random --games 6 --seed a") == (0, f"{report}\n", "")
    assert cli("greedy random --games 6 --seed a --json") == (0, f"{colunas.dumps(report)}\n", "")


@pytest.mark.parametrize("switch", attrs.fields_dict(colunas.Rules))
def test_every_switch_has_a_flag(cli, switch):
    value = TRIED[switch][-1]
    flag = f"--{switch.replace('_', '-')}{'' if value is True else f'={value}'}"
    report = colunas.loads(cli(f"random random --games 1 --json {flag}")[1], SimulationReport)
    assert report.rules == colunas.Rules(**{switch: value})


def test_a_budget_and_a_move_limit(cli):
    out = cli("search:2 search --games 1 --max-moves 1 --json")[1]
    report = colunas.loads(out, SimulationReport)
    assert [bot.name for bot in report.bots] == ["SearchBot(iterations=2)", "SearchBot"]
    assert report.unfinished.count == 1
    assert f"(default: {DEFAULT_MAX_MOVES})" in " ".join(cli("--help")[1].split())


def test_jobs_change_no_byte(cli):
    outputs = [cli(f"greedy random --games 20 --seed a --jobs {n} --logs {n}") for n in (1, 2)]
    assert outputs[0] == outputs[1]
    assert Path("1").read_bytes() == Path("2").read_bytes() != b""


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_of_ones_own_is_found_here_and_may_print(jobs):
    Path("mine.py").write_text(f"from {PLAYERS} import Chatty as Bot")
    # -P leaves this folder off the path, as the installed command does.
    line = f"-P -m colunas simulate mine:Bot random --games 2 --json --jobs {jobs}"
    done = run_python(*line.split(), env=IMPORTABLE)
    assert colunas.loads(done.stdout, SimulationReport).bots[0].name == "Chatty"
    assert b"thinking" in done.stderr


def test_a_bot_that_cannot_reach_another_process_is_refused_before_the_logs_are_touched(cli):
    Path("nameless.py").write_text("from colunas.bots import RandomBot\nbot = lambda: RandomBot()")
    Path("logs").write_text("precious")
    code, out, err = cli("nameless:bot random --jobs 2 --logs logs --overwrite")
    assert (code, out, Path("logs").read_text()) == (2, "", "precious")
    assert "<lambda> cannot be sent to another process" in err
    assert cli("nameless:bot random --games 2")[0] == 0


def test_logs_replace_a_file_only_when_asked(cli):
    Path("logs").write_text("precious")
    assert cli("random random --logs logs") == (
        2,
        "",
        "colunas: logs exists; add --overwrite to replace it\n",
    )
    assert cli("random nobody --logs logs --overwrite")[0] == 2
    assert cli("random random --seed= --logs logs --overwrite")[0] == 2
    assert Path("logs").read_text() == "precious"
    assert cli("random random --games 7 --logs logs --overwrite")[0] == 0
    assert count_valid_logs() == 7


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("greedy", "required: BOT"),
        ("gredy random", 'unknown bot "gredy"; did you mean "greedy"?'),
        ("search:0 random", "iterations are a number from 1"),
        ("search:-1 random", "iterations are a number from 1"),
        ("nowhere:Bot random", "No module named 'nowhere'"),
        ("broken:Bot random", "SyntaxError"),
        ("json:Nothing random", "no attribute 'Nothing'"),
        ("json:JSONDecoder random", "no method choose"),
        ("math:pi random", "expected a bot's class"),
        ("random random --games 0", "--games: expected a whole number from 1"),
        ("random random --games many", 'not "many"'),
        ("random random --max-moves 100001", "from 1 to 100000"),
        ("random random --jobs 0", "--jobs"),
        ("random random --jobs 2 --scheduler x", "not allowed with"),
        ("random random --scheduler=", "needs an address"),
        ("random random --scheduler x", 'needs the extra "dask"'),
        ("random random --logs -", "needs a file's name"),
        ("random random --logs .", ". is a directory"),
        ("random random --logs . --overwrite", ". is a directory"),
        ("random random --overwrite", "--overwrite needs --logs"),
        ("closing:Bot random", "GeneratorExit"),
    ],
)
def test_a_wrong_call_is_explained(cli, line, words, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    Path("broken.py").write_text("class")
    Path("closing.py").write_text("raise GeneratorExit")
    code, out, err = cli(line)
    assert (code, out) == (2, "")
    assert words in err


def test_a_failing_bot_is_reported_with_its_seed_and_the_games_so_far(cli):
    code, out, err = cli(f"{PLAYERS}:Raiser random --seed 1 --json --logs logs")
    assert code == 1
    assert colunas.loads(out, SimulationReport).games == count_valid_logs()
    (line,) = err.splitlines()
    assert line.startswith("colunas: Raiser (player 0) failed at moves[")
    assert "of the game with seed " in line
    assert cli(f"{PLAYERS}:Raiser random --seed 1 --json --jobs 2") == (code, out, err)


def test_a_dead_worker_is_one_line(cli):
    code, out, err = cli(f"{PLAYERS}:Crasher random --seed 1 --jobs 2")
    assert code == 2
    assert out.startswith("Partial report")
    assert err.startswith("colunas: the process pool failed: BrokenProcessPool")


def test_a_full_disk_leaves_whole_lines():
    resource = pytest.importorskip("resource", reason="needs POSIX")
    done = run_python(
        *["-m", "colunas", "simulate", "random", "random", "--seed=1", "--json", "--logs=logs"],
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert (done.returncode, done.stderr) == (2, b"colunas: logs: File too large\n")
    assert colunas.loads(done.stdout, SimulationReport).games == count_valid_logs()


def signalled(jobs, send, number):
    """Signal a run whose bot sleeps. Its pipes close only once the workers have gone too."""

    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    line = f"-m colunas simulate {PLAYERS}:Sleeper random --seed 1 --json --logs logs --jobs {jobs}"
    with subprocess.Popen(
        [sys.executable, *line.split()],
        env=os.environ | IMPORTABLE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=prepare,
    ) as process:
        try:
            while process.poll() is None and not (
                any(Path().glob("asleep-*")) and Path("logs").stat().st_size
            ):
                time.sleep(0.02)
            send(process.pid, number)
            out, err = process.communicate(timeout=60)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    return process.returncode, out, err


# A terminal signals the whole group; `kill` signals one process.
@pytest.mark.parametrize(
    ("jobs", "send", "name"),
    [
        (1, "killpg", "SIGINT"),
        (2, "killpg", "SIGINT"),
        (2, "kill", "SIGTERM"),
        (2, "killpg", "SIGHUP"),
    ],
)
def test_ctrl_c_stops_a_slow_bot_and_leaves_whole_lines_and_a_report(jobs, send, name):
    code, out, err = signalled(jobs, getattr(os, send), signal.Signals[name])
    assert (code, err) == (130, b"")
    report = colunas.loads(out, SimulationReport)
    assert report.games_planned > report.games == count_valid_logs()


def test_workers_end_with_a_parent_that_is_killed():
    assert signalled(2, os.kill, signal.SIGKILL)[0] == -signal.SIGKILL


def test_a_run_under_nohup_survives_a_hang_up(cli):
    Path("hangs_up.py").write_text(
        "import signal\nsignal.raise_signal(signal.SIGHUP)\nfrom colunas.bots import RandomBot"
    )
    previous = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        assert cli("hangs_up:RandomBot random --games 1")[0] == 0
    finally:
        signal.signal(signal.SIGHUP, previous)


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("installed", "words"), [(True, "0/3"), (False, 'extra "progress"')])
def test_a_terminal_gets_a_progress_bar_or_a_hint(cli, monkeypatch, installed, words):
    if not installed:
        monkeypatch.setitem(sys.modules, "tqdm", None)
    with contextlib.redirect_stderr(Terminal()) as terminal:
        code, out, _ = cli("random random --games 3")
    assert code == 0
    assert out.startswith("3 games")
    assert words in terminal.getvalue()


def test_other_commands_do_not_load_the_simulation():
    code = "import sys, colunas._cli.main; print(*sys.modules)"
    loaded = set(run_python("-c", code).stdout.decode().split())
    assert "colunas._cli.simulate" in loaded
    assert not loaded & {"colunas.bots", "colunas.simulation", "multiprocessing", "tqdm"}
