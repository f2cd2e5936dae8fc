"""A real Dask cluster on loopback gives the same results, even when it loses a worker."""

import io
import select
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

import colunas
from colunas.bots import RandomBot
from colunas.simulation import SimulationReport, simulate
from tests.simulation.players import Chatty, CrashesOnce
from tests.support import ROOT, run_python

pytestmark = pytest.mark.integration

ON_LOOPBACK = {
    "threads_per_worker": 1,
    "host": "127.0.0.1",
    "dashboard_address": None,
    "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
}


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed", reason="needs the extra: dask")
    with (
        distributed.LocalCluster(n_workers=2, **ON_LOOPBACK) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def run(bots, **options):
    file = io.StringIO()
    return simulate(bots, games=60, seed="dask", logs=file, **options), file.getvalue()


def command(client, *arguments):
    return ["-m", "colunas", "simulate", *arguments, "--scheduler", client.scheduler.address]


@pytest.mark.parametrize("pure", [False, True])
def test_a_cluster_changes_nothing(client, pure):
    bots = [RandomBot, RandomBot]
    assert run(bots, executor=client.get_executor(pure=pure)) == run(bots)


FAILS_THRICE = """
import sys
from colunas.simulation import BotError, simulate
import distributed  # from here on, a BotError is pickled with its cause
from concurrent.futures import ProcessPoolExecutor
from colunas.bots import RandomBot
from tests.simulation.players import LockRaiser

def fail(executor):
    try:
        simulate([LockRaiser, RandomBot], games=60, seed=1, executor=executor)
    except BotError as error:
        return error

with ProcessPoolExecutor(1) as pool:
    assert fail(pool) == fail(None) is not None
with distributed.Client(sys.argv[1]) as client:
    client.run(exec, "import colunas.simulation, tblib.pickling_support as p; p.install()", {})
    assert fail(client.get_executor(pure=False)) == fail(None)
"""


def test_a_failure_crosses_processes_and_the_cluster_whatever_its_cause_holds(client):
    done = run_python("-c", FAILS_THRICE, client.scheduler.address, cwd=ROOT)
    assert done.returncode == 0, done.stderr


def test_losing_a_worker_in_mid_run_changes_nothing(client, tmp_path):
    marker = tmp_path / "crashed"
    bots = [partial(CrashesOnce, marker), RandomBot]
    before = set(client.nthreads())
    on_cluster = run(bots, executor=client.get_executor(pure=False), batch_size=3)
    assert marker.exists()
    assert len(before - set(client.nthreads())) == 1
    assert on_cluster == run(bots)


def test_the_command_line_plays_a_bot_of_ones_own_on_the_cluster_where_it_prints(client, tmp_path):
    logs, bots = tmp_path / "games.jsonl", ["tests.simulation.players:Chatty", "random"]
    options = ["--games=60", "--seed=dask", "--json", f"--logs={logs}"]
    done = run_python(*command(client, *bots, *options))
    assert (done.returncode, done.stderr) == (0, b"")
    report = colunas.loads(done.stdout, SimulationReport)
    assert (report, logs.read_text()) == run([Chatty, RandomBot])


def test_a_bot_that_the_cluster_cannot_import_is_one_line(client, tmp_path):
    (tmp_path / "only_here.py").write_text("class Bot:\n    def choose(self, view): ...\n")
    done = run_python(*command(client, "only_here:Bot", "random"), cwd=tmp_path)
    assert done.returncode == 2
    (line,) = done.stderr.decode().splitlines()
    assert "only_here" in line


def test_ctrl_c_on_a_cluster_leaves_whole_lines_and_a_report(client, tmp_path):
    logs = tmp_path / "games.jsonl"
    arguments = ["random", "random", "--games=1000000000", "--json", f"--logs={logs}"]
    with subprocess.Popen(
        [sys.executable, *command(client, *arguments)],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while process.poll() is None and not (logs.exists() and logs.stat().st_size):
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, err) == (130, b"")
    entries = list(colunas.read_logs(logs))
    assert all(entry.log for entry in entries)
    assert colunas.loads(out, SimulationReport).games == len(entries)


FORGETFUL_DASK = """
from concurrent.futures import Future

class Client:
    status = "running"
    def __init__(self, *_, **__): pass
    def close(self): pass
    def nthreads(self): return {{"worker": 1}}
    def get_executor(self, **_): return self
    def submit(self, *_):
        {}
        return Future()
"""


@pytest.mark.parametrize("loss", ["self.status = 'closed'", "self.nthreads = None"])
def test_a_task_that_dask_forgets_when_its_scheduler_goes_is_given_up(loss, tmp_path):
    """On a real cluster that is a race, so a stand-in plays the part."""
    (tmp_path / "distributed.py").write_text(FORGETFUL_DASK.format(loss))
    done = run_python(
        *["-m", "colunas", "simulate", "random", "random", "--scheduler", "x"], cwd=tmp_path
    )
    assert done.returncode == 2
    assert b"lost the connection" in done.stderr


def test_a_bad_address_is_one_line(client):
    address = client.scheduler.address.replace("tcp:", "tpc:")
    done = run_python("-m", "colunas", "simulate", "random", "random", "--scheduler", address)
    assert done.returncode == 2
    (line,) = done.stderr.decode().splitlines()
    assert line.startswith(f'colunas: cannot reach the Dask scheduler at "{address}"')


@pytest.mark.parametrize("workers", [0, 1])
def test_no_workers_and_a_lost_scheduler_are_one_line_each(workers, tmp_path):
    distributed = pytest.importorskip("distributed", reason="needs the extra: dask")
    logs = tmp_path / "games.jsonl"
    with distributed.LocalCluster(n_workers=workers, **ON_LOOPBACK) as cluster:
        address = cluster.scheduler_address
        line = f"-m colunas simulate random random --games 1000000000 --json --scheduler {address}"
        with subprocess.Popen(
            [sys.executable, *line.split(), f"--logs={logs}"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                if workers:
                    while process.poll() is None and not (logs.exists() and logs.stat().st_size):
                        time.sleep(0.02)
                    cluster.scale(0)
                assert select.select([process.stderr], [], [], 60)[0]
                notice = process.stderr.readline()
                cluster.close()
                out, err = process.communicate(timeout=60)
            finally:
                process.kill()
    assert "no workers" in notice
    assert (process.returncode, len(err.splitlines())) == (2, 1), err
    assert address in err
    assert colunas.loads(out, SimulationReport).games == len(logs.read_text().splitlines())
