"""Measure how ``colunas simulate`` scales with processes, and its memory with games.

Run as ``python tests/benchmarks/parallel.py`` on a quiet machine with two cores or more. It exits
with 1 if a target is missed. Times are those of the whole command, start-up included.
"""

import argparse
import os
import subprocess
import sys
import time

SPEED_UP = 1.7
MOST_GROWTH = 1.1


def run(*arguments):
    """The command's output, its wall time, and the peak memory of its largest process in MiB."""
    command = [sys.executable, "-m", "colunas", "simulate", "--seed=parallel", "--json", *arguments]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return output, time.perf_counter() - began, usage.ru_maxrss / unit


def speed(games, repeats):
    seconds, outputs = {1: [], 2: []}, set()
    for _ in range(repeats):
        for jobs, times in seconds.items():
            output, elapsed, _ = run("greedy", "greedy", f"--games={games}", f"--jobs={jobs}")
            outputs.add(output)
            times.append(elapsed)
    one, two = min(seconds[1]), min(seconds[2])
    print(f"{games} greedy games, best of {repeats}: 1 job {one:.1f} s, 2 jobs {two:.1f} s")
    print(f"  speed-up {one / two:.2f} (target {SPEED_UP}); equal reports: {len(outputs) == 1}")
    return one / two >= SPEED_UP and len(outputs) == 1


def memory(games):
    """Bounded caches and batches take some 20,000 games to reach their full size."""
    options = ["random", "random", "--jobs=2", f"--logs={os.devnull}", "--overwrite"]
    few, many = (run(*options, f"--games={count}")[2] for count in (games, 3 * games))
    print(f"peak memory with logs: {few:.1f} MiB for {games} games, {many:.1f} for {3 * games}")
    return many <= few * MOST_GROWTH


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for the speed-up")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--memory-games", type=int, default=20_000, help="and thrice as many")
    arguments = parser.parse_args()
    met = [speed(arguments.games, arguments.repeats), memory(arguments.memory_games)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
