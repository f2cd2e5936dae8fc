"""How surely and how fast the notation rebuilds games, and how soon it refuses too much.

python -m tests.benchmarks.notation [GAMES]
"""

import sys
import time
import tracemalloc
from collections import Counter

import colunas
from colunas import GameLog, ProtocolError, notation
from tests.notation.brute_force import compare
from tests.notation.scribe import long_game, notes, plays, steps
from tests.support import ALL_RULES

FEATURES = ["reshuffled", "answered", "traded", "rolled", "draw_limited"]
TOO_MUCH = {
    "33 MiB": lambda: "#" * 33 * 2**20,
    "five million moves in a line": lambda: "1. A:" + " end" * 5_000_000,
    "two million turns": lambda: "1. A:\n" + "".join(f"{n}.\n" for n in range(2, 2_000_000)),
    "five million draws": lambda: "1. A:" + " +?" * 5_000_000,
    "a million colons": lambda: "seed: a\nA" + ": b" * 1_000_000,
    "a million levels": lambda: "meta: " + '{"a":' * 1_000_000,
    "a title of a million words": lambda: "a-" * 1_000_000,
}


def timed(text):
    start = time.process_time()
    try:
        value = notation.loads(text, GameLog)
    except ProtocolError as error:
        value = error
    return value, time.process_time() - start


def rebuild(games):
    counts, seconds = Counter(), 0.0
    for seed in range(games):
        log = long_game(seed, ALL_RULES[seed % len(ALL_RULES)], 150)
        happened = {event.type for *_, made in steps(log) for event in made.events}
        for seats in (0,), (1,), ():
            back, spent = timed(notes(log, seats, explicit=seed % 2))
            assert plays(back) == plays(log)
            assert colunas.validate(back)
            counts.update(["records", *happened.intersection(FEATURES)], moves=len(log.moves))
            seconds += spent
    print(f"rebuilt: {dict(counts)}; {seconds / counts['moves'] * 1e6:.0f} µs a move")


def against_brute_force(games):
    counts = [compare(seed, ALL_RULES[seed % len(ALL_RULES)]) for seed in range(games)]
    narrowed, refused = map(sum, zip(*counts, strict=True))
    print(f"brute force agrees on {games} records: {narrowed} doubtful words, {refused} refused")


def endless(length):
    """Players who only draw and discard never win, and reshuffle all the time."""
    start = state = colunas.new_game("endless")
    actions = []
    while len(actions) < length:
        legal = colunas.legal_actions(state)
        drawing = [each for each in legal if getattr(each, "effect", "").startswith("draw")]
        actions.append(drawing[0] if drawing and len(actions) % 5 else legal[-1])
        state = colunas.apply(state, actions[-1])
    return colunas.record(start, actions)


def growth():
    times = []
    for length in 1_000, 10_000, 100_000:
        back, spent = timed(notes(endless(length), ()))
        assert len(back.moves) == length
        times.append(spent)
    print(f"ten times the moves: {times[1] / times[0]:.1f}, then {times[2] / times[1]:.1f} times")


def long_names():
    """A name's length times the number of lines must not be the cost."""
    times = []
    for size in 1, 10:
        name, count = "é" * 10_000 * size, 1_000 * size
        text = f"players: {name}, B\n" + "".join(f"note{n}x: text\n" for n in range(count))
        text += "1. B:\n" + "".join(f"{n}.{' B:' * (n % 2)}\n" for n in range(2, count))
        log, reading = timed(text)
        tracemalloc.start()
        written = notation.dumps(log)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        times.append((reading, len(written), peak))
    ratios = [f"{large / small:.1f}" for small, large in zip(*times, strict=True)]
    print("ten times the name and the lines: reading {}, text {}, memory {} times".format(*ratios))


def limits():
    for name, make in TOO_MUCH.items():
        error, spent = timed(make())
        assert isinstance(error, ProtocolError)
        print(f"{name}: refused in {spent:.2f} s")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    limits()
    growth()
    long_names()
    rebuild(count)
    against_brute_force(count // 10)
