"""``colunas simulate``."""

import contextlib
import errno
import io
import json
import os
import select
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import attrs
import pytest

import colunas
from colunas.bots import GreedyBot, RandomBot
from colunas.simulation import SimulationReport, simulate
from tests.support import ROOT, TRIED, run_colunas, run_python

PLAYERS = "tests.simulation.players"
IMPORTABLE = {"PYTHONPATH": os.pathsep.join([str(ROOT), *filter(None, [os.getenv("PYTHONPATH")])])}
#: Each of these tests starts several interpreters, which is too slow for the plain run.
slow = pytest.mark.integration


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(capsys):
    def run(line):
        return run_colunas(["simulate", *line.split()]), *capsys.readouterr()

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


def test_every_switch_has_a_flag(cli):
    switches = {name: TRIED[name][-1] for name in attrs.fields_dict(colunas.Rules)}
    flags = [
        f"--{name.replace('_', '-')}{'' if value is True else f'={value}'}"
        for name, value in switches.items()
    ]
    out = cli(f"digger random --games 1 --max-moves 1 --json {' '.join(flags)}")[1]
    report = colunas.loads(out, SimulationReport)
    assert (report.rules, report.bots[0].name) == (colunas.Rules(**switches), "DiggerBot")


def test_max_draws_runs_from_0_to_99(cli):
    code, _, err = cli("random random --max-draws 100")
    assert code == 2
    assert "from 0 to 99" in err


@pytest.mark.parametrize(("flag", "version"), [("", 1), ("--max-draws 0", 2)])
def test_a_report_and_its_logs_are_stamped_by_their_rules(cli, flag, version):
    out = cli(f"random random --games 2 --json --logs logs {flag}")[1]
    documents = [out, *Path("logs").read_text().splitlines()]
    assert {json.loads(each)["version"] for each in documents} == {version}


def test_a_budget_and_a_move_limit(cli):
    out = cli("search:2 search --games 1 --max-moves 1 --json")[1]
    report = colunas.loads(out, SimulationReport)
    assert [bot.name for bot in report.bots] == ["SearchBot(iterations=2)", "SearchBot"]
    assert report.unfinished.count == 1
    assert "(default: 2000)" in " ".join(cli("--help")[1].split())


def test_jobs_change_no_byte(cli):
    outputs = [cli(f"greedy random --games 20 --seed a --jobs {n} --logs {n}") for n in (1, 2)]
    assert outputs[0] == outputs[1]
    assert Path("1").read_bytes() == Path("2").read_bytes() != b""


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=slow)])
def test_a_bot_of_ones_own_is_found_here_and_may_print(jobs):
    Path("mine.py").write_text(f"from {PLAYERS} import Chatty as Bot")
    # -P leaves this folder off the path, as the installed command does.
    line = f"-P -m colunas simulate mine:Bot random --games 2 --json --jobs {jobs}"
    done = run_python(*line.split(), env=IMPORTABLE)
    assert colunas.loads(done.stdout, SimulationReport).bots[0].name == "Chatty"
    assert b"thinking" in done.stderr
    assert b"aloud" in done.stderr


def test_on_one_job_a_bot_is_loaded_once_may_read_and_exits_in_good_order():
    Path("learner.py").write_text(
        "import atexit\nfrom colunas.bots import RandomBot\n"
        "atexit.register(print, 'saved', input())"
    )
    line = "-m colunas simulate learner:RandomBot random --games 3 --seed a"
    done = run_python(*line.split(), input=b"weights\n")
    assert done.stderr == b"saved weights\n"
    assert done.stdout.decode() == f"{simulate([RandomBot, RandomBot], games=3, seed='a')}\n"


def test_a_bot_that_fails_to_load_is_tried_once_with_the_interpreters_flags():
    Path("learner.py").write_text("print('loading', __debug__)\nopen('weights')")
    done = run_python("-O", "-m", "colunas", "simulate", "learner:Bot", "random")
    assert (done.returncode, done.stderr.count(b"loading False")) == (2, 1)


HELPED = """
import atexit, multiprocessing, sys
from concurrent.futures import ProcessPoolExecutor
from colunas.bots import RandomBot

def bot():
    global pool
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(1, context)
    over = context.Event()
    context.Process(target=over.wait).start()
    atexit.register(over.set)
    print(pool.submit(abs, -1).result(), ascii(input()))
    return RandomBot()
"""


def test_a_bot_may_keep_processes_of_its_own_and_reads_input_as_python_was_told_to():
    Path("helped.py").write_text(HELPED)
    line = "-m colunas simulate helped:bot random --games 1"
    env = {"PYTHONIOENCODING": "latin-1", "PYTHONWARNINGS": "ignore"}
    done = run_python(*line.split(), input=b"\xe3\n", env=env)
    assert (done.returncode, done.stderr) == (0, b"1 '\\xe3'\n")


def test_a_bot_need_not_be_picklable(cli):
    Path("nameless.py").write_text("from colunas.bots import RandomBot\nbot = lambda: RandomBot()")
    assert cli("nameless:bot random --games 2")[0] == 0


def test_logs_replace_a_file_only_when_asked(cli):
    Path("logs").write_text("precious")
    assert cli("random random --logs logs") == (
        2,
        "",
        "colunas: logs exists; add --overwrite to replace it\n",
    )
    assert cli("random nobody --logs logs --overwrite")[0] == 2
    assert cli("random no:body --logs logs --overwrite")[0] == 2
    for wrong in "--seed=", "--games 0", "--max-moves 0", "--hand-limit 55", "--jobs 0":
        assert cli(f"random random {wrong} --logs logs --overwrite")[0] == 2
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
        ("broken:Bot random", "SyntaxError"),
        ("json:JSONDecoder random", "no method choose"),
        ("random random --games 0", "--games"),
        ("random random --games many", "many"),
        ("random random --max-moves 100001", "from 1 to 100000"),
        ("random random --jobs 0", "--jobs"),
        ("random random --jobs 2 --scheduler x", "not allowed with"),
        ("random random --scheduler=", "needs an address"),
        ("random random --scheduler x", 'needs the extra "dask"'),
        ("random random --logs -", "needs a file's name"),
        ("random random --logs .", "needs a file's name"),
        ("random random --logs . --overwrite", "needs a file's name"),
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


@pytest.mark.parametrize("bot", ["Crasher", "StuckThenCrashes"])
@slow
def test_a_dead_worker_is_one_line(cli, bot):
    code, out, err = cli(f"{PLAYERS}:{bot} random --seed 1 --jobs 2")
    assert code == 2
    assert out.startswith("Partial report")
    assert len(err.splitlines()) == 1


@slow
def test_a_failure_is_reported_while_a_later_game_is_stuck():
    with running(f"{PLAYERS}:FailsThenStuck {PLAYERS}:Passer --games 2 --jobs 2") as process:
        out, err = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["games"]) == (1, 0)
    assert err.startswith(b"colunas: FailsThenStuck (player 0) failed")


def test_a_bot_may_raise_ctrl_c_itself(cli):
    code, out, err = cli(f"{PLAYERS}:Interrupted random --seed 1")
    assert (code, out[:14], err) == (130, "Partial report", "")


@slow
def test_a_full_disk_leaves_whole_lines_for_the_games_of_the_report():
    resource = pytest.importorskip("resource", reason="needs POSIX")
    line = "-m colunas simulate random random --games 9999 --seed 1 --json --logs logs --jobs 2"
    done = run_python(
        *line.split(),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (50_000, 50_000)),
    )
    assert (done.returncode, done.stderr) == (2, b"colunas: logs: File too large\n")
    assert colunas.loads(done.stdout, SimulationReport).games == count_valid_logs()


@pytest.mark.parametrize(
    ("platform", "file", "code"), [("win32", None, 141), ("win32", "a?b", 2), ("linux", None, 2)]
)
def test_on_windows_a_closed_pipe_is_an_invalid_argument(monkeypatch, platform, file, code):
    error = OSError(errno.EINVAL, "Invalid argument", file)
    monkeypatch.setattr(
        sys, "stdout", Mock(write=Mock(side_effect=error), fileno=Mock(side_effect=OSError))
    )
    monkeypatch.setattr(sys, "platform", platform)
    assert run_colunas(["schema", "log"]) == code


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextlib.contextmanager
def running(line, hang_up=signal.SIG_DFL):
    """A run in a group of its own. Its pipes close only once the workers have gone too."""

    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, hang_up)

    line = f"-m colunas simulate {line} --seed=1 --json --logs=logs"
    with subprocess.Popen(
        [sys.executable, *line.split()],
        env=os.environ | IMPORTABLE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=prepare,
    ) as process:
        try:
            yield process
        except BaseException:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise


def is_stuck():
    return any(Path().glob("stuck-*")) and has_logs()


def has_logs():
    return Path("logs").exists() and Path("logs").stat().st_size


def check_interrupted(process):
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, b"")
    report = colunas.loads(out, SimulationReport)
    assert report.games_planned > report.games == count_valid_logs()


# A terminal signals the whole group; `kill` signals one process.
@pytest.mark.parametrize(
    ("line", "send", "name"),
    [
        (f"{PLAYERS}:StuckInC random", "killpg", "SIGINT"),
        pytest.param(f"{PLAYERS}:Deaf random --jobs 2", "kill", "SIGTERM", marks=slow),
        pytest.param(f"{PLAYERS}:StuckWithAChild random", "killpg", "SIGHUP", marks=slow),
        pytest.param("random random --games 999999", "kill", "SIGTERM", marks=slow),
    ],
)
def test_one_signal_ends_any_bot_and_leaves_whole_lines_and_a_report(line, send, name):
    with running(line) as process:
        wait_until(is_stuck if PLAYERS in line else has_logs)
        getattr(os, send)(process.pid, signal.Signals[name])
        check_interrupted(process)


@contextlib.contextmanager
def in_the_middle_of_a_line():
    """A run whose logs go to a pipe that is too small for the first of them."""
    os.mkfifo("logs")
    line = f"{PLAYERS}:Passer {PLAYERS}:Passer --max-moves 5000 --overwrite"
    with running(line) as process, open("logs", "rb") as logs:
        assert select.select([logs], [], [], 60)[0]
        yield process, logs


def test_a_signal_waits_until_the_line_is_whole_and_the_report_counts_it():
    with in_the_middle_of_a_line() as (process, logs):
        process.terminate()
        (entry,) = colunas.read_logs(logs)
        out, err = process.communicate(timeout=60)
    assert len(entry.log.moves) == 5000
    assert (process.returncode, json.loads(out)["games"], err) == (130, 1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="looks into /proc")
@slow
def test_a_second_signal_does_not_wait_for_a_log_file_that_hangs():
    with in_the_middle_of_a_line() as (process, _):
        process.terminate()
        # A signal wakes the process, so once it sleeps again it has dealt with that one.
        wait_until(lambda: ") S " in Path(f"/proc/{process.pid}/stat").read_text())
        time.sleep(0.3)  # a quicker one would be taken for an echo of the first
        process.terminate()
        out, err = process.communicate(timeout=60)
    assert (process.returncode, json.loads(out)["games"], err) == (130, 0, b"")


@pytest.mark.parametrize("code", [0, 130])
@slow
def test_the_report_comes_first_and_a_bot_may_take_its_time_to_save_unless_stopped(code):
    Path("saver.py").write_text(
        "import atexit, os, time\nfrom colunas.bots import RandomBot\n"
        "@atexit.register\ndef save():\n"
        "    while not os.path.exists('go'): time.sleep(0.02)\n"
        "    print('saved')"
    )
    with running("saver:RandomBot random --games 3") as process:
        assert json.loads(process.stdout.readline())["games"] == count_valid_logs() == 3
        (process.terminate if code else Path("go").touch)()
        assert process.communicate(timeout=60) == (b"", b"" if code else b"saved\n")
    assert process.returncode == code


@slow
def test_a_signal_to_a_worker_alone_is_a_dead_worker_and_leaves_no_orphan():
    with running(f"{PLAYERS}:StuckWithAChild random") as process:
        wait_until(is_stuck)
        (marker,) = Path().glob("stuck-*")
        os.kill(int(marker.name.removeprefix("stuck-")), signal.SIGTERM)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, len(err.splitlines())) == (2, 1)
    assert json.loads(out)["games"] == count_valid_logs()


@slow
def test_workers_end_with_a_parent_that_is_killed():
    bot = "StuckWithAChild" if sys.platform == "linux" else "Deaf"
    with running(f"{PLAYERS}:{bot} random --jobs 2") as process:
        wait_until(is_stuck)
        process.kill()
        assert process.communicate(timeout=60) == (b"", b"")


@slow
def test_a_run_under_nohup_survives_a_hang_up():
    with running("random random --games 300 --jobs 2", hang_up=signal.SIG_IGN) as process:
        wait_until(has_logs)
        os.killpg(process.pid, signal.SIGHUP)
        assert json.loads(process.communicate(timeout=60)[0])["games"] == 300
    assert process.returncode == 0


ON_A_TERMINAL = """
import os, pty, signal, sys, termios
pid, terminal = pty.fork()
if not pid:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.execv(sys.executable, [sys.executable, *"-m colunas simulate asks:Bot random".split()])
seen = b""
while b"key?" not in seen:
    seen += os.read(terminal, 999)
os.write(terminal, b"\\x03")
code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
print(code, bool(termios.tcgetattr(terminal)[3] & termios.ECHO))
"""


@slow
def test_ctrl_c_at_a_bots_prompt_leaves_the_terminal_as_it_was():
    Path("asks.py").write_text("import tty\ntty.setcbreak(0)\ninput('key?')")
    assert run_python("-c", ON_A_TERMINAL).stdout == b"130 True\n"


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
    code = "import sys, colunas.__main__; print(*sys.modules)"
    loaded = set(run_python("-c", code).stdout.decode().split())
    assert "argparse" in loaded
    assert not loaded & {"colunas.bots", "colunas.simulation", "multiprocessing", "tqdm"}
