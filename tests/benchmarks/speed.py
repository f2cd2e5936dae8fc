"""Time colunas against python-chess, interleaved in one process.

python -m tests.benchmarks.speed [--rounds N]
"""

import argparse
import gc
import io
import itertools
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial

import chess
import chess.pgn

import colunas
from tests.support import position

STEPS = 5000
SEEDS = itertools.count()


def seconds_each(work):
    """CPU seconds for each of the units of work that `work` says it did."""
    start = time.process_time()
    units = work()
    return (time.process_time() - start) / units


def colunas_steps(rules=None):
    rules = rules or colunas.Rules()
    choice, steps = random.Random(next(SEEDS)).choice, 0
    while steps < STEPS:
        state = colunas.new_game(next(SEEDS), rules=rules)
        while not state.is_over:
            state = colunas.apply(state, choice(colunas.legal_actions(state)))
            steps += 1
    return steps


def chess_games():
    """Whole random games by seed, played ahead so that looking for their end is not timed."""
    games = {}
    while sum(board.ply() for board in games.values()) < STEPS:
        seed = next(SEEDS)
        choice, board = random.Random(seed).choice, games.setdefault(seed, chess.Board())
        while not board.is_game_over():
            board.push(choice(list(board.generate_legal_moves())))
    return games


def chess_steps(lengths):
    for seed, plies in lengths.items():
        choice, board = random.Random(seed).choice, chess.Board()
        for _ in range(plies):
            moves = list(board.generate_legal_moves())
            board = board.copy(stack=False)
            board.push(choice(moves))
    return sum(lengths.values())


def stored_logs():
    choice, texts, moves = random.Random(next(SEEDS)).choice, [], 0
    while moves < STEPS:
        start = state = colunas.new_game(next(SEEDS))
        actions = []
        while not state.is_over:
            actions.append(choice(colunas.legal_actions(state)))
            state = colunas.apply(state, actions[-1])
        texts.append(colunas.dumps(colunas.record(start, actions)))
        moves += len(actions)
    return texts


def stored_pgns():
    boards = chess_games().values()
    texts = [str(chess.pgn.Game.from_board(board)) for board in boards]
    return texts, sum(board.ply() for board in boards)


def check_logs(texts):
    reports = [colunas.validate(colunas.loads(text, colunas.GameLog)) for text in texts]
    assert all(report.valid for report in reports)
    return sum(report.moves_replayed for report in reports)


def check_pgns(texts, moves):
    assert not any(chess.pgn.read_game(io.StringIO(text)).errors for text in texts)
    return moves


def process_seconds(code, bytecode):
    """Both sides start from compiled bytecode, as an installed package does."""
    env = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", code], check=True, env=env)
    return time.perf_counter() - start


def compare(title, pairs, unit, scale, ratio):
    ours, theirs = zip(*pairs, strict=True)
    ratios = sorted(ratio(*pair) for pair in pairs)
    print(
        f"{title}: {statistics.median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f}); "
        f"colunas {statistics.median(ours) * scale:.1f} {unit}, "
        f"python-chess {statistics.median(theirs) * scale:.1f} {unit}"
    )


def against_chess(rounds):
    def speed(ours, theirs):
        return theirs / ours

    games = [{seed: board.ply() for seed, board in chess_games().items()} for _ in range(rounds)]
    pairs = [
        (seconds_each(colunas_steps), seconds_each(partial(chess_steps, each))) for each in games
    ]
    compare("steps a second", pairs, "us", 1e6, speed)

    # All games are written first, so that none is fresh in a cache when it is read.
    archives = [(stored_logs(), stored_pgns()) for _ in range(rounds)]
    pairs = [
        (seconds_each(partial(check_logs, logs)), seconds_each(partial(check_pgns, *pgns)))
        for logs, pgns in archives
    ]
    compare("stored moves checked a second", pairs, "us", 1e6, speed)

    one_move = "import colunas as c; s = c.new_game(); c.apply(s, c.legal_actions(s)[0])"
    with tempfile.TemporaryDirectory() as bytecode:
        pairs = [
            (process_seconds(one_move, bytecode), process_seconds("import chess", bytecode))
            for _ in range(rounds + 1)
        ]
    compare("time to import (lower is better)", pairs[1:], "ms", 1e3, lambda a, b: a / b)


def random_states(count):
    choice, state = random.Random(0).choice, colunas.new_game(next(SEEDS))
    for _ in range(count):
        yield state
        if state.is_over:
            state = colunas.new_game(next(SEEDS))
        else:
            state = colunas.apply(state, choice(colunas.legal_actions(state)))


def alone(rounds):
    def report(title, work):
        median = statistics.median(seconds_each(work) for _ in range(rounds))
        print(f"{title}: {median * 1e6:.1f} us")

    def each(function, values):
        return lambda: len([function(value) for value in values])

    full = colunas.Rules(crazy_odds=True, cancel_timing="both")
    report("step with the expansion and responses", lambda: colunas_steps(full))

    cards, choice = list(colunas.Card), random.Random(0).choice
    worst = position(
        hands=(cards[14:], cards[:2]),
        columns=([[card] for card in cards[2:5]], [[card] for card in cards[5:8]]),
        discard=cards[8:11],
        rules=full,
    )
    report(
        f"step with both jokers in a 40-card hand ({len(colunas.legal_actions(worst))} actions)",
        each(lambda s: colunas.apply(s, choice(colunas.legal_actions(s))), [worst] * 500),
    )
    states = list(random_states(1000))
    views = [colunas.view(state, state.active) for state in states]
    report("view", each(lambda state: colunas.view(state, state.active), states))
    report("sample_state", each(lambda view: colunas.sample_state(view, next(SEEDS)), views))


def memory():
    tracemalloc.start()
    kept = list(random_states(50_000))
    print(f"each further kept state: {tracemalloc.get_traced_memory()[0] / len(kept):.0f} bytes")
    del kept
    sizes = []
    for _ in range(4):
        for _ in random_states(250_000):
            pass
        gc.collect()
        sizes.append(f"{tracemalloc.get_traced_memory()[0] / 2**20:.1f}")
    print(f"MiB in use after each quarter of a million steps: {', '.join(sizes)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    print(
        f"{platform.python_implementation()} {platform.python_version()}, {platform.machine()}, "
        f"{os.cpu_count()} cores, python-chess {chess.__version__}; median (range) of {rounds}"
    )
    against_chess(rounds)
    alone(rounds)
    memory()
