"""Tune one style of the digger's weights, from the numbers in the source, and print it.

``python tests/benchmarks/tuning.py '{"max_draws": 3}'`` tunes the style that those rules use. That
needs a few hundred thousand games.
"""

import argparse
import json
import random

import colunas
from colunas import Rules
from colunas.bots._appraisal import lane
from colunas.bots._options import ranked
from colunas.bots._weights import STYLES, Weights, style_of, weights_for

MOST_TURNS = 60


def tune(rules, games, chance):
    """Nudge all weights at random, both ways, and move towards the version that wins."""
    style = style_of(rules)
    now = vars(STYLES[style])
    steps = {name: max(abs(vars(each)[name]) for each in STYLES) / 8 for name in now}

    def duel(seed, *players):
        state = colunas.new_game(seed, rules=rules, first_player=0)
        while not state.is_over and state.turn < MOST_TURNS:
            STYLES[style] = players[state.to_act]
            state = colunas.apply(state, ranked(state, weights_for(state))[0])
        return 0.5 if state.winner is None else float(state.winner == 0)

    for done in range(0, games, 2):
        nudge = {name: chance.choice((-step, step)) for name, step in steps.items()}
        up, down = (
            Weights({name: now[name] + sign * nudge[name] for name in now}) for sign in (1, -1)
        )
        seed = chance.getrandbits(64)
        lead = duel(seed, up, down) - duel(seed, down, up)
        rate = 0.015 * (1.1 - done / games)
        now = {name: now[name] + rate * lead * nudge[name] for name in now}
        lane.cache_clear()
    return now


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("switches", type=json.loads, help="as JSON")
    parser.add_argument("--games", type=int, default=200_000)
    arguments = parser.parse_args()
    tuned = tune(Rules(**arguments.switches), arguments.games, random.Random("tuning"))
    for name, value in tuned.items():
        print(f"{name:20}{value:7.2f}")


if __name__ == "__main__":
    main()
