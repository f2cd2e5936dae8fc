"""Measure the bots against each other over both seats, and their CPU time a move.

Run as ``python tests/benchmarks/strength.py``; it takes about 50 minutes. It exits with 1 if
the lower end of an interval misses its target.
"""

import argparse
import statistics
import sys
import time

import colunas
from colunas.bots import GreedyBot, RandomBot, SearchBot
from colunas.simulation import simulate

MATCHES = {
    "greedy": (GreedyBot, RandomBot, 2000, 0.90),
    "search": (SearchBot, GreedyBot, 400, 0.65),
}


def measure(bot, opponent, games, target, seed):
    seconds = []

    class Timed:
        def __init__(self, *, seed):
            self.bot = bot(seed=seed)

        def choose(self, view):
            began = time.process_time()
            action = self.bot.choose(view)
            seconds.append(time.process_time() - began)
            return action

    def show(report):
        if sys.stderr.isatty():
            print(f"{report.bots[0].wins}\033[K", end="\r", file=sys.stderr)

    report = simulate([Timed, opponent], games=games, seed=seed, progress=show)
    score = report.bots[0]
    print(f"{bot.__name__} against {opponent.__name__}: {score.wins}; target {target:.0%}")
    print(f"  going first   {score.wins_first}\n  going second  {score.wins_second}")
    print(f"  unfinished    {report.unfinished}")
    percentiles = statistics.quantiles(seconds, n=100, method="inclusive")
    print(
        f"  CPU ms a move, over {len(seconds)}: mean {1000 * statistics.mean(seconds):.2f}, "
        f"99th percentile {1000 * percentiles[98]:.2f}, slowest {1000 * max(seconds):.2f}",
        flush=True,
    )
    return score.wins.low >= target


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=MATCHES)
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", default="strength")
    arguments = parser.parse_args()
    print(f"colunas {colunas.__version__}, Python {sys.version.split()[0]}")
    met = [
        measure(bot, opponent, arguments.games or games, target, arguments.seed)
        for name, (bot, opponent, games, target) in MATCHES.items()
        if arguments.only in {None, name}
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
