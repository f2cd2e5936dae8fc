"""The browser example's server, in a thread or in a process, on a free port of this machine."""

import contextlib
import importlib
import subprocess
import sys
import threading
import time

import pytest

import colunas
from tests.support import ROOT

EXAMPLE = ROOT / "examples" / "browser"
END = {"type": "end_turn"}


def example(name):
    """One of the example's modules, which import one another as a script's modules do."""
    for needed in "fastapi", "uvicorn", "websockets":
        pytest.importorskip(needed)
    if str(EXAMPLE) not in sys.path:
        sys.path.append(str(EXAMPLE))
    return importlib.import_module(name)


def until(condition, seconds=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


@contextlib.contextmanager
def in_thread(app):
    """Serve an application, and give its address."""
    server = example("server").Server(app, "127.0.0.1", 0)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield until(lambda: getattr(server, "address", None))
    finally:
        server.should_exit = True
        thread.join(60)


@contextlib.contextmanager
def in_process(*flags, cwd=None):
    """Start the server by its command, and give the process and its address. It ends by SIGKILL."""
    command = [sys.executable, example("server").__file__, "--port", "0", *map(str, flags)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=cwd, text=True, **pipes) as process:
        try:
            line = process.stdout.readline()
            assert line, process.stderr.read()
            yield process, line.split()[3]
        finally:
            process.kill()


def port_of(address):
    return int(address.rstrip("/").rsplit(":", 1)[1])


def client_of(address):
    return pytest.importorskip("httpx").Client(base_url=address, trust_env=False, timeout=60)


class Clock:
    """The server's clock, which a test moves by hand."""

    def __init__(self):
        self.now = 1_900_000_000.0

    def __call__(self):
        return self.now


class Seat:
    """Whoever holds this key, asking through this client."""

    def __init__(self, client, key):
        self.client, self.key = client, key

    def get(self, path="", **headers):
        return self.client.get(f"/api/seat{path}", headers={"key": self.key, **headers})

    def post(self, path, body=None):
        return self.client.post(f"/api/seat{path}", json=body or {}, headers={"key": self.key})

    def report(self, **headers):
        return self.get(**headers).raise_for_status().json()

    def play(self, action=END):
        self.post(f"/play/{self.report()['version']}", action).raise_for_status()

    def undo(self):
        return self.post(f"/undo/{self.report()['version']}")

    def log(self):
        return colunas.loads(self.get("/log").raise_for_status().text, colunas.GameLog)

    def other(self, field):
        """The seat whose key is this field of the report."""
        return Seat(self.client, self.report()[field])


def new_seat(client, opponent="friend", rules=None, **query):
    query = {"opponent": opponent, "name": "Ana"} | query
    created = client.post("/api/games", params=query, json=rules or {})
    return Seat(client, created.raise_for_status().json()["key"])


def accept(client, invite, secret="a guest's own random secret"):
    headers = {"invite": invite, "secret": secret}
    return client.post("/api/invitation?name=João", json={}, headers=headers)


def open_game(client, **options):
    """Seats 0 and 1, and the spectators'."""
    host = new_seat(client, **options)
    guest = Seat(client, accept(client, host.report()["invite"]).json()["key"])
    return host, guest, host.other("watch")


def refusal(response):
    return response.status_code, response.json().get("error")
