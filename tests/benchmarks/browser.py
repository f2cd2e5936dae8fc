"""Time the browser example's server on loopback: many games at once, and one long bot turn.

python -m tests.benchmarks.browser [--games N] [--seconds N] [--opponent BOT]

It needs the `integration` extra, and a Unix system.
"""

import argparse
import collections
import http.client
import itertools
import json
import os
import random
import re
import resource
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from websockets.sync.client import connect

import colunas
from tests.examples.browser_site import example, in_process, in_thread, port_of

LONG_TURN = 70
ROUTES = {
    "seat/play/": "a move is acknowledged",
    "seat": "a report arrives",
    "games": "a game begins",
}


class Player:
    """It does what the page does: hear a version on the WebSocket, then fetch the report."""

    def __init__(self, port):
        self.port, self.times = port, collections.defaultdict(list)

    def ask(self, path, body=None, **headers):
        method, began = "GET" if body is None else "POST", time.perf_counter()
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        text = None if body is None else json.dumps(body)
        headers["Content-Type"] = "application/json"
        connection.request(method, f"/api/{path}", text, headers)
        response = connection.getresponse()
        reply = json.load(response)
        connection.close()
        assert response.status == 200, reply
        self.times[re.match("[a-z/]+", path)[0]].append(time.perf_counter() - began)
        return reply

    def reports(self, opponent):
        """Start a game, and yield its reports until it ends."""
        self.key = self.ask(f"games?opponent={opponent}", {})["key"]
        report = {"version": -1, "cursor": "", "result": None}
        with connect(f"ws://127.0.0.1:{self.port}/api/seat/news", proxy=None) as socket:
            socket.send(self.key)
            while not report["result"]:
                if int(socket.recv(60)) > report["version"]:
                    report = self.ask("seat", key=self.key, cursor=report["cursor"])
                    yield report

    def play(self, opponent, deadline, seed):
        """Make a random move about once a second. Give the number of moves of both sides."""
        chance, moves = random.Random(seed), 0
        time.sleep(chance.random())
        while True:
            for report in self.reports(opponent):
                if time.monotonic() > deadline:
                    return moves + report["version"]
                if report["choices"]:
                    time.sleep(chance.uniform(0.5, 1.5))
                    choice = chance.choice(report["choices"])
                    face = {"face": choice["faces"][0]} if choice["faces"] else {}
                    self.ask(
                        f"seat/play/{report['version']}", choice["action"] | face, key=self.key
                    )
            moves += report["version"]


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def many_games(games, seconds, opponent):
    with tempfile.TemporaryDirectory() as folder:
        with in_process(cwd=folder):
            pass
        starting = children_cpu()
        with in_process(cwd=folder) as (_, address), ThreadPoolExecutor(games) as pool:
            players = [Player(port_of(address)) for _ in range(games)]
            deadline = time.monotonic() + seconds
            moves = sum(pool.map(lambda n: players[n].play(opponent, deadline, n), range(games)))
    cpu = children_cpu() - 2 * starting
    print(f"{games} games against {opponent} for {seconds} s: {moves / seconds:.0f} moves a second")
    print(f"  server CPU, without searches: {cpu:.1f} s, or {1000 * cpu / moves:.1f} ms a move")
    for route, what in ROUTES.items():
        cuts = statistics.quantiles([t for each in players for t in each.times[route]], n=100)
        print(f"  {what} in {1000 * cuts[49]:.0f} ms (median), {1000 * cuts[98]:.0f} ms (99%)")


def long_turn(opponent):
    seeds = itertools.count()
    app = example("server").create_app(
        deal=lambda rules: colunas.new_game(next(seeds), first_player=1)
    )
    with in_thread(app) as address:
        for _ in range(8):  # not every deal gives a turn that long
            began = time.monotonic()
            for report in Player(port_of(address)).reports(opponent):
                if report["version"] >= LONG_TURN:
                    print(f"{LONG_TURN} moves by {opponent}: {time.monotonic() - began:.1f} s")
                    return
                if report["choices"]:
                    break
    print(f"{opponent} made no turn of {LONG_TURN} moves")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--opponent", default="greedy")
    arguments = parser.parse_args()
    print(f"The load average is {os.getloadavg()[0]:.1f}, on {os.cpu_count()} processors.")
    many_games(arguments.games, arguments.seconds, arguments.opponent)
    long_turn("digger")
    long_turn("search")


if __name__ == "__main__":
    main()
