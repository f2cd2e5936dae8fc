"""The browser example's server, in a thread or in a process, on a free port of this machine."""

import contextlib
import importlib
import subprocess
import sys
import threading
import time

import pytest

from tests.support import ROOT

EXAMPLE = ROOT / "examples" / "browser"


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
