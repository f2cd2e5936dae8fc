"""Time and peak memory of `colunas validate` on large and hostile files, under a 1 GiB cap.

python -m tests.benchmarks.reading    (Linux)
"""

import gzip
import json
import resource
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import colunas
from tests.support import random_log

MIB = 2**20
HEAD = '{"format":"colunas.log","version":1,"seed":"s",'
MOVE = '{"action":{"type":"end_turn"}}'

# The child measures itself: a figure from its parent would include the memory of the fork.
CHILD = """
import re, sys, time
from colunas._cli.main import main
start = time.process_time()
code = main(["validate", sys.argv[1]])
peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
print(code, time.process_time() - start, int(peak) / 1024, file=sys.stderr)
"""


@cache
def logs():
    return [colunas.to_data(random_log(seed)) for seed in range(10_000)]


def games(between="\n", indent=None, frame="{}"):
    def make(count):
        return frame.format(between.join(json.dumps(log, indent=indent) for log in logs()[:count]))

    return make


def moves(count, move=MOVE):
    return HEAD + f'"moves":[{",".join([move] * count)}]}}'


def draws(cards):
    return moves(1, MOVE[:-1] + f',"chance":{{"draws":[{cards}]}}}}')


def meta(items):
    return HEAD + f'"moves":[],"meta":{{"a":[{items}]}}}}'


def bomb(start, filler):
    """Two gibibytes once unpacked."""
    block = gzip.compress((filler * (16 * MIB // len(filler))).encode())
    return gzip.compress(start.encode()) + block * 128


SCALING = [
    ("logs", games(), 1_000, 10_000, 0),
    ("indented logs", games(indent=2), 1_000, 10_000, 0),
    ("unindented logs", games(indent=0), 1_000, 10_000, 0),
    ("logs on one line", games(""), 1_000, 10_000, 0),
    ("logs in an array", games(",", frame="[{}]"), 1_000, 10_000, 0),
    ("moves", moves, 10_000, 100_000, 0),
    ("lines that open a list", lambda count: '{"meta":[\n' * count, 1_000, 10_000, 2),
    ("cut logs on one line", lambda count: (HEAD + '"meta":"') * count, 50_000, 500_000, 2),
]
BEYOND_A_LIMIT = {
    "100,001 moves": lambda: moves(100_001),
    "a million moves": lambda: moves(1_000_000),
    "ten million empty moves": lambda: moves(10_000_000, "{}"),
    "a 33 MiB log": lambda: HEAD + f'"moves":[],"meta":{{"a":"{"x" * 33 * MIB}"}}}}',
    "a million levels": lambda: "[" * 1_000_000,
    "65 levels after 29 MiB": lambda: HEAD + '"meta":[' + "[]," * 10**7 + "[" * 63 + "]" * 64 + "}",
    "gzip, 2 GiB of spaces": lambda: bomb("", " "),
    "gzip, 2 GiB of line ends in a log": lambda: bomb(HEAD, "\n"),
    "gzip, 2 GiB of text": lambda: bomb(HEAD + '"meta":{"a":"', "x"),
    "gzip, 2 GiB of moves": lambda: bomb(HEAD + '"moves":[', MOVE + ","),
    "gzip, 2 GiB of empty lists": lambda: bomb(HEAD + '"meta":{"a":[', "[],"),
    "gzip, 2 GiB of levels": lambda: bomb("", "["),
}

# Each of these fills a document of 32 MiB, so it is parsed whole. The number is the exit code.
COSTLIEST = [
    ("4.7 million respelled draws", lambda: draws('"t♥",' * 4_700_000 + '"t♥"'), 2),
    ("meta: 8 million numbers", lambda: meta("1.0," * 8_000_000 + "1"), 0),
    ("meta: 8 million numbers, then NaN", lambda: meta("1.0," * 8_000_000 + "NaN"), 2),
    ("meta: 11 million empty objects", lambda: meta("{}," * 11_000_000 + "1"), 0),
    ("meta: 15 million nested lists", lambda: meta("[[[[[[[[]]]]]]]]," * 1_900_000 + "1"), 2),
]


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))


def measure(title, content, expected_code):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "logs")
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        done = subprocess.run(
            [sys.executable, "-c", CHILD, path], capture_output=True, preexec_fn=cap_memory
        )
    assert done.returncode == 0, done.stderr.decode()
    code, seconds, peak = map(float, done.stderr.split())
    assert code == expected_code, done.stdout.decode()
    said = done.stdout.decode().splitlines()[0].rpartition(": ")[2]
    print(f"{title:36}{seconds:6.2f} s{peak:6.0f} MiB  {said}")
    return seconds, peak


if __name__ == "__main__":
    for unit, make, *counts, code in SCALING:
        small, large = (measure(f"{count:,} {unit}", make(count), code) for count in counts)
        time, memory = large[0] / small[0], large[1] / small[1]
        print(f"ten times the {unit}: {time:.1f}x the time, {memory:.2f}x the memory")
    for title, make in BEYOND_A_LIMIT.items():
        measure(title, make(), 2)
    for title, make, code in COSTLIEST:
        measure(title, make(), code)
