"""Fit one of the search's networks from nothing, and write it to ``networks.json`` in the source.

Run as ``python tests/benchmarks/fitting.py short`` (or ``long``). It needs NumPy, and for short
turns GCC or Clang, since the planner learns those by self-play in ``self_play.c``. Long turns are
learned from games between diggers. The position where each plan stops is fitted to where the same
player's later plans stop, and in the end to the result: the method is known as TD-Leaf.
"""

import argparse
import ctypes
import json
import random
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np

import colunas
from colunas import EndTurn, Rules, phases
from colunas.bots import _evaluator
from colunas.bots._appraisal import bits
from colunas.bots._options import ranked
from colunas.bots._proofs import Line
from colunas.bots._standing import LOSING, standing
from colunas.bots._weights import weights_for

MOST_TURNS, BATCH = 60, 512
#: How much of a position's value comes from the rest of the game, and not from the network.
TRUST_IN_LATER = 0.6
#: Self-play: its rounds, the positions in each, the width of the beam, and the percentage of
#: decisions that are random, to show the network what a good player would never do.
ROUNDS, POSITIONS, WIDTH, WILD = 480, 50_000, 1, 5
DIGGER_GAMES = 1500
STOPPING, GOING_ON = 0, 1
#: What follows a position, in place of a row's number: a result, or a random move.
LOST, UNFINISHED, WON, NOTHING = -4, -3, -2, -1


class Learner:
    def __init__(self, inputs, units, decay):
        self.chance, self.decay = np.random.default_rng(0), decay
        shapes = (inputs, units), (2, units + 1)
        self.layers = [self.chance.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
        self.means = [0 * each for each in self.layers]
        self.squares = [0 * each + 1e-4 for each in self.layers]

    def forward(self, inputs, output):
        units = np.insert(np.maximum(inputs @ self.layers[0], 0), 0, 1, axis=1)
        return units, (1 + np.tanh(np.einsum("ij,ij->i", units, self.layers[1][output]) / 2)) / 2

    def learn(self, inputs, output, follows, rate):
        """One pass of Adam, in which each position is fitted to a blend of all that followed it."""
        guesses = values = self.forward(inputs, output)[1]
        for _ in range(15):
            targets = np.append(values, np.float32([0, 0.5, 1, 0]))[follows]
            values = np.where(
                follows == NOTHING, guesses, guesses + TRUST_IN_LATER * (targets - guesses)
            )
        taught = self.chance.permutation(np.flatnonzero(follows != NOTHING))
        for rows in np.array_split(taught, len(taught) // BATCH + 1):
            units, guess = self.forward(inputs[rows], output[rows])
            errors = np.eye(2, dtype=np.float32)[output[rows]] * (guess - targets[rows])[:, None]
            inner = (errors @ self.layers[1] * (units > 0))[:, 1:]
            for n, slope in enumerate([inputs[rows].T @ inner, errors.T @ units]):
                pull = slope / len(rows) + self.decay * self.layers[n]
                self.means[n] += 0.1 * (pull - self.means[n])
                self.squares[n] += 0.01 * (pull * pull - self.squares[n])
                self.layers[n] -= rate * self.means[n] / (np.sqrt(self.squares[n]) + 1e-7)
                self.layers[n][abs(self.layers[n]) < 1e-12] = 0  # tiny floats are slow


def digger_game(rules, chance):
    """Yields each state with the digger's action, or now and then with a random one and True."""
    state = colunas.new_game(chance.getrandbits(64), rules=rules)
    while not state.is_over and state.turn < MOST_TURNS:
        actions = ranked(state, weights_for(state), chance)
        is_wild = chance.random() < (0.15 if actions[0] == EndTurn() else 0.01)
        is_wild = is_wild and state.to_act == state.active and standing(state) != LOSING
        yield state, actions[0], is_wild
        state = colunas.apply(state, chance.choice(actions[:9]) if is_wild else actions[0])
    yield state, None, False


def record_long_game(rows, chance):
    """Add a row for some positions: the features, the output that judges them, and what follows."""
    rules = Rules(
        max_draws=chance.choice([None] * 6 + [7, 12]),
        cancel_timing=chance.choice(["own_turn"] * 4 + ["response", "both", "both"]),
        crazy_odds=chance.random() < 0.4,
        turn_draws=chance.choice([1] * 12 + [0, 2, 4]),
    )
    waiting, hands = ([], []), []

    def note(state, blanks, output):
        rows.append([_evaluator.features(state, blanks), output, NOTHING])
        waiting[state.active].append(rows[-1])

    def close(player, follows):
        while waiting[player]:
            waiting[player].pop()[2] = follows

    for state, action, is_wild in digger_game(rules, chance):
        if isinstance(state.phase, phases.Main):
            blanks = Line.start(state).blanks
            hands = [*hands[-3:], bits(state.players[state.active].hand)]
            if action == EndTurn() and standing(state) != LOSING:
                close(state.active, len(rows))
                note(state, blanks, STOPPING)
            if is_wild or len(hands) == 1 or chance.random() < 0.4:
                if is_wild:
                    close(state.active, len(rows))
                note(state, blanks, GOING_ON)
                # The latest draws stand in for the blanks of a plan.
                if drawn := hands[-1] & ~chance.choice(hands):
                    note(state, blanks | drawn, STOPPING)
            if is_wild:
                close(state.active, NOTHING)
            if action == EndTurn():
                hands = []
    for player in 0, 1:
        close(player, {None: UNFINISHED, player: WON, 1 - player: LOST}[state.winner])


def fit_long():
    rows, chance, epochs = [], random.Random("long"), 16
    for _ in range(DIGGER_GAMES):
        record_long_game(rows, chance)
    examples = [*map(np.array, zip(*rows, strict=True), (np.float32, np.int64, np.int64))]
    learner = Learner(len(rows[0][0]), units=16, decay=5e-4)
    for epoch in range(epochs):
        learner.learn(*examples, rate=0.004 * (1 - epoch / epochs) ** 1.5)
    return learner.layers


def compiled():
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("self_play.c"), f"{folder}/self_play.so"
        options = "-O3", "-march=native", "-ffast-math", "-fPIC", "-shared"
        subprocess.run(["cc", *options, source, "-o", built, "-lm"], check=True)
        return ctypes.CDLL(built)


def address(array):
    return ctypes.c_void_p(array.ctypes.data)


def count_features(library):
    """Also checks that C and Python give the same features."""
    found, chance = np.zeros(160, np.float32), random.Random("check")
    for state, action, _ in (
        step for _ in range(40) for step in digger_game(Rules(max_draws=3), chance)
    ):
        if action is None:
            continue
        sides = state.players[state.active], state.players[1 - state.active]
        columns = [column.cards for side in sides for column in side.columns]
        blanks = Line.start(state).blanks | bits(sides[0].hand[: chance.randrange(3)])
        sets = [
            *(side.hand for side in sides),
            *([each.card for each in cards] for cards in columns),
        ]
        sets += state.deck, state.discard, sides[1].shown
        faces = {
            each.card: bits([each.face]).bit_length() - 1 for cards in columns for each in cards
        }
        numbers = faces.get("JK1", 0), faces.get("JK2", 0), state.draws_left, 3, 1, 0, 0
        count = library.features(
            struct.pack("12Q7h0Q", *map(bits, sets), blanks, *numbers), address(found)
        )
        np.testing.assert_allclose(
            found[: count - 1], _evaluator.features(state, blanks), atol=1e-4
        )
    return count


def self_play_rounds(rounds):
    """Yields the layers after each round."""
    library = compiled()
    count, room = count_features(library), POSITIONS + 10_000
    learner, games, latest = Learner(count, units=64, decay=2e-5), np.zeros(1, np.int64), []
    for done in range(rounds):
        arrays = np.zeros((room, count), np.float32), *np.zeros((2, room), np.int64)
        settings = WIDTH + (done > rounds // 2), WILD, POSITIONS
        rows = library.self_play(
            *map(address, learner.layers), *settings, *map(address, [*arrays, games])
        )
        latest = [*latest[-3:], [each[:rows] for each in arrays]]
        for examples in latest:
            learner.learn(*examples, rate=0.002 * (1 - done / rounds) ** 2 + 0.00003)
        print(f"round {done + 1} of {rounds}: {games[0]} games", flush=True)
        # The bot is never free of its promise, and self-play has neither answers nor dice.
        yield (
            learner.layers[0][:-1] * (np.arange(count - 1) < count - 3)[:, None],
            learner.layers[1],
        )


def store(name, layers):
    path = Path(_evaluator.__file__).with_name("networks.json")
    networks = json.loads(path.read_bytes())
    networks[name] = [
        (each.astype(float).round(3) + 0).tolist() for each in (layers[0].T, layers[1])
    ]
    text = json.dumps(networks, separators=(",", ":"))
    path.write_text(text.replace("],", "],\n") + "\n", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("turns", choices=["short", "long"])
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="of self-play")
    arguments = parser.parse_args()
    if arguments.turns == "long":
        store("long", fit_long())
    else:
        for layers in self_play_rounds(arguments.rounds):
            store("short", layers)


if __name__ == "__main__":
    main()
