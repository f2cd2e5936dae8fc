"""Measure how well the ``win_chance`` of ``analyse`` predicts who wins.

Run as ``python tests/benchmarks/calibration.py``. Each game between two diggers gives one
position, picked at random, so the forecasts are independent. The best action is played there,
and the diggers finish the game.
"""

import argparse
import random
import time
from statistics import mean

from strength import RULES

import colunas
from colunas.bots import DiggerBot, analyse

MOST_MOVES = 2000
BANDS = 5


def played_on(state, bot):
    states = [state]
    while not state.is_over and len(states) <= MOST_MOVES:
        state = colunas.apply(state, bot.choose(colunas.view(state, state.to_act)))
        states.append(state)
    return states


def forecast(seed, rules):
    """The best action's chance in one position, whether its player won, and the hint's time."""
    bot = DiggerBot(seed=f"{seed} bot")
    states = played_on(colunas.new_game(seed, rules=rules), bot)
    state = random.Random(seed).choice(states[:-1])
    began = time.process_time()
    best = analyse(colunas.view(state, state.to_act), seed=f"{seed} hint")[0]
    seconds = time.process_time() - began
    end = played_on(colunas.apply(state, best.action), bot)[-1]
    return (best.win_chance, end.winner == state.to_act), seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="under each rule set")
    parser.add_argument("--seed", default="calibration")
    arguments = parser.parse_args()
    everything = []
    for name, rules in RULES.items():
        seeds = [f"{arguments.seed} {name} {n}" for n in range(arguments.games)]
        found, seconds = zip(*[forecast(seed, rules) for seed in seeds], strict=True)
        share = mean(won for _, won in found)
        print(
            f"{name}: forecast {mean(chance for chance, _ in found):.0%}, won {share:.0%}; "
            f"Brier score {mean((chance - won) ** 2 for chance, won in found):.3f}, "
            f"against {share * (1 - share):.3f} for the best constant forecast; "
            f"CPU seconds: mean {mean(seconds):.2f}, slowest {max(seconds):.1f}",
            flush=True,
        )
        everything += found
    for band in range(BANDS):
        found = [each for each in everything if min(int(each[0] * BANDS), BANDS - 1) == band]
        if found:
            chances, wins = zip(*found, strict=True)
            print(
                f"{band / BANDS:.0%} to {(band + 1) / BANDS:.0%}: {len(found)} positions, "
                f"forecast {mean(chances):.0%}, won {mean(wins):.0%}"
            )


if __name__ == "__main__":
    main()
