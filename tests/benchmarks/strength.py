"""Measure the bots against each other over both seats, and their CPU time a move.

Run as ``python tests/benchmarks/strength.py``; it takes about 10 minutes.
"""

import argparse
import statistics
import sys
import time

import colunas
from colunas import Rules
from colunas.bots import DiggerBot, GreedyBot, RandomBot, SearchBot
from colunas.simulation import simulate

RULES = {
    "default": Rules(),
    "limited": Rules(max_draws=3),
    "answered": Rules(cancel_timing="both", crazy_odds=True),
}
#: The bot, its opponent, and the games under each rule set.
MATCHES = {
    "greedy": (GreedyBot, RandomBot, {"default": 400}),
    "digger": (DiggerBot, GreedyBot, dict.fromkeys(RULES, 100)),
    "search": (SearchBot, DiggerBot, dict.fromkeys(RULES, 200)),
}


def measure(bot, opponent, rules, games, seed):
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

    report = simulate([Timed, opponent], games=games, seed=seed, rules=RULES[rules], progress=show)
    score = report.bots[0]
    print(f"{bot.__name__} against {opponent.__name__}, {rules}: {score.wins}")
    print(f"  going first   {score.wins_first}\n  going second  {score.wins_second}")
    print(f"  unfinished    {report.unfinished}")
    percentiles = statistics.quantiles(seconds, n=100, method="inclusive")
    print(
        f"  CPU ms a move, over {len(seconds)}: mean {1000 * statistics.mean(seconds):.2f}, "
        f"99th percentile {1000 * percentiles[98]:.2f}, slowest {1000 * max(seconds):.2f}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=MATCHES)
    parser.add_argument("--rules", choices=RULES)
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", default="strength")
    arguments = parser.parse_args()
    print(f"colunas {colunas.__version__}, Python {sys.version.split()[0]}")
    for name, (bot, opponent, games) in MATCHES.items():
        for rules in games:
            if arguments.only in {None, name} and arguments.rules in {None, rules}:
                measure(bot, opponent, rules, arguments.games or games[rules], arguments.seed)


if __name__ == "__main__":
    main()
