"""Measure how well the ``win_chance`` of ``analyse`` predicts who wins.

Run as ``python tests/benchmarks/calibration.py``. Each game between two diggers gives one
position, picked at random, so the forecasts are independent. The best action is played there,
and the diggers finish the game.
"""

import argparse
import random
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
    """The best action's chance in one position, and whether its player went on to win."""
    bot = DiggerBot(seed=f"{seed} bot")
    states = played_on(colunas.new_game(seed, rules=rules), bot)
    state = random.Random(seed).choice(states[:-1])
    best = analyse(colunas.view(state, state.to_act), seed=f"{seed} hint")[0]
    end = played_on(colunas.apply(state, best.action), bot)[-1]
    return best.win_chance, end.winner == state.to_act


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="under each rule set")
    parser.add_argument("--seed", default="calibration")
    arguments = parser.parse_args()
    everything = []
    for name, rules in RULES.items():
        found = [forecast(f"{arguments.seed} {name} {n}", rules) for n in range(arguments.games)]
        share = mean(won for _, won in found)
        print(
            f"{name}: forecast {mean(chance for chance, _ in found):.0%}, won {share:.0%}; "
            f"Brier score {mean((chance - won) ** 2 for chance, won in found):.3f}, "
            f"against {share * (1 - share):.3f} for the best constant forecast",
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
