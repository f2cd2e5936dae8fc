"""Tune one column of the digger's weights, or fit one of the search's, and print it.

Run as ``python tests/benchmarks/tuning.py weights '{"max_draws": 3}'``, or with ``prospects``.
The rules decide which column it is. Both start from the numbers in the source. Fitting needs about
ten thousand games, and tuning a few hundred thousand, which takes hours: the weights in the source
were found with a faster copy of the game, which is not in the repository.
"""

import argparse
import json
import math
import random

import attrs

import colunas
from colunas import phases
from colunas.bots import _prospects
from colunas.bots import _weights as weights
from colunas.bots._appraisal import lane
from colunas.bots._options import ranked

MOST_TURNS = 60


def play(seed, rules, choose):
    state = colunas.new_game(seed, rules=rules, first_player=0)
    while not state.is_over and state.turn < MOST_TURNS:
        state = colunas.apply(state, choose(state))
    return 0.5 if state.winner is None else float(state.winner == 0)


def tune(rules, games, chance):
    """Nudge all weights at random, both ways, and move towards the version that wins."""
    style = weights.style_of(rules)
    now = attrs.asdict(weights._COLUMNS[style])
    steps = {name: max(map(abs, row)) / 8 for name, row in weights._TABLE.items()}

    def duel(seed, *players):
        def choose(state):
            weights._COLUMNS[style] = players[state.to_act]
            return ranked(state, weights.weights_for(state))[0]

        return play(seed, rules, choose)

    for done in range(0, games, 2):
        nudge = {name: chance.choice((-step, step)) for name, step in steps.items()}
        up, down = (
            weights.Weights(**{name: now[name] + sign * nudge[name] for name in now})
            for sign in (1, -1)
        )
        seed = chance.getrandbits(64)
        lead = duel(seed, up, down) - duel(seed, down, up)
        rate = 0.015 * (1.1 - done / games)
        now = {name: now[name] + rate * lead * nudge[name] for name in now}
        lane.cache_clear()
    return now


def fit(rules, games, chance):
    """Logistic regression, by stochastic gradient descent."""
    examples, seen = [], []

    def choose(state):
        actions = ranked(state, weights.weights_for(state))
        if not isinstance(state.phase, phases.Main):
            return actions[0]
        if chance.random() < 1 / 3:
            seen.append((_prospects.features(state), state.active))
        return chance.choice(actions) if chance.random() < 1 / 25 else actions[0]

    for _ in range(games):
        result = play(chance.getrandbits(64), rules, choose)
        examples += [(features, 1 - result if active else result) for features, active in seen]
        seen.clear()

    now = {name: row[weights.style_of(rules)] for name, row in _prospects._WEIGHTS.items()}
    steps = 10 * len(examples)
    for done in range(steps):
        features, result = chance.choice(examples)
        odds = sum(now[name] * value for name, value in features.items())
        error = result - (1 + math.tanh(odds / 2)) / 2
        for name, value in features.items():
            now[name] += 0.003 * (1 - done / steps) * error * value
    return now


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["weights", "prospects"])
    parser.add_argument("rules", type=json.loads, help="the switches, as a JSON object")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", default="tuning")
    arguments = parser.parse_args()
    method = tune if arguments.what == "weights" else fit
    found = method(colunas.Rules(**arguments.rules), arguments.games, random.Random(arguments.seed))
    for name, value in found.items():
        print(f"{name:20}{value:7.2f}")


if __name__ == "__main__":
    main()
