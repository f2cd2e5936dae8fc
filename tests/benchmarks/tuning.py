"""Fit the search's networks, or tune one style of the digger's weights.

``python tests/benchmarks/tuning.py network limited`` (or ``unlimited``) fits that network from
nothing, in a few minutes, and writes it to ``networks.json`` in the source. It needs NumPy.

``python tests/benchmarks/tuning.py weights '{"max_draws": 3}'`` tunes the style that those rules
use, from the numbers in the source, and prints it. That needs a few hundred thousand games.
"""

import argparse
import json
import random
from pathlib import Path

import numpy as np

import colunas
from colunas import EndTurn, Rules, phases
from colunas.bots import _evaluator
from colunas.bots._appraisal import bits, lane
from colunas.bots._options import ranked
from colunas.bots._weights import STYLES, Weights, style_of, weights_for

MOST_TURNS = 60
GAMES = {"limited": 18_000, "unlimited": 2_000}
HIDDEN_UNITS, EPOCHS, BATCH, DECAY = 16, 20, 1024, 1e-4
#: The share of turns with random moves, which show the network what the digger would never do.
WILD_TURNS = 0.25
ENDING, GOING_ON = 0, 1
#: How much of a position's value comes from the rest of the game, and not from the network.
TRUST_IN_LATER = {ENDING: 0.6, GOING_ON: 0.8}
#: What follows a position, in place of a row's number: a result, or a turn that says nothing.
LOST, UNFINISHED, WON, WILD = -4, -3, -2, -1


def some_rules(name, chance):
    """The recommended or the default rules in half of the games, and any others in the rest."""
    limited = name == "limited"
    if chance.random() < 0.55:
        return Rules(max_draws=3 if limited else None)
    return Rules(
        max_draws=chance.choice([0, 1, 2, 3, 3, 3, 5, 10]) if limited else None,
        cancel_timing=chance.choice(["own_turn", "own_turn", "response", "both"]),
        crazy_odds=chance.random() < 0.4,
        turn_draws=chance.choice([1, 1, 1, 1, 1, 1, 0, 2, 4]),
        hand_limit=chance.choice([None] * 6 + [2, 5, 7]),
        starting_hand=chance.choice([5, 5, 5, 3, 8]),
    )


def record_game(rules, chance, first):
    """Rows for a game between diggers: the features, the output, the trust and what follows."""
    rows, latest = [], {}

    def note(state, output, blanks=()):
        found = _evaluator.features(state, _evaluator.unknown_cards(state) | bits(blanks))
        if output == ENDING:
            found[1] = chance.randrange(5) / 3  # so that it learns to ignore the draws left
        if state.active in latest:
            latest[state.active][3] = first + len(rows)
        # A row with blanks knows less than the one before it, so it passes no guess back.
        rows.append([found, output, 1 if blanks else TRUST_IN_LATER[output], WILD])
        latest[state.active] = rows[-1]

    state, turn = colunas.new_game(chance.getrandbits(64), rules=rules), 0
    while not state.is_over and state.turn < MOST_TURNS:
        if state.turn != turn:
            turn, is_wild, hands = state.turn, chance.random() < WILD_TURNS, []
            if is_wild:
                latest.clear()
        actions, hand = ranked(state, weights_for(state), chance), state.players[state.active].hand
        action, can_end = actions[0], state.leader != 1 - state.active
        if is_wild and state.to_act == state.active and chance.random() < 0.4:
            others = [each for each in actions[1:9] if each != EndTurn()]
            action = chance.choice(
                others + [EndTurn()] * (can_end and EndTurn() in actions) or actions
            )
        if isinstance(state.phase, phases.Main):
            hands.append(set(hand))
            if not is_wild and (len(hands) == 1 or chance.random() < 0.5):
                note(state, GOING_ON, hands[-1] - chance.choice(hands[-4:]))
            if action == EndTurn() and can_end:
                if chance.random() < 0.4:
                    note(state, ENDING, chance.sample(hand, min(len(hand), chance.randint(1, 3))))
                note(state, ENDING)
        state = colunas.apply(state, action)
    for player, row in latest.items():
        row[3] = {None: UNFINISHED, player: WON, 1 - player: LOST}[state.winner]
    return rows


def examples(name, games, chance):
    parts, count = [], 0
    for _ in range(games):
        if rows := record_game(some_rules(name, chance), chance, count):
            kinds = np.float32, np.int64, np.float32, np.int64
            parts.append(list(map(np.array, zip(*rows, strict=True), kinds)))
            count += len(rows)
    return [np.concatenate(each) for each in zip(*parts, strict=True)]


def fit(inputs, output, trust, follows):
    """Temporal-difference learning: each position is fitted to what followed it, by Adam."""
    chance = np.random.default_rng(0)
    shapes = (HIDDEN_UNITS, inputs.shape[1]), (2, HIDDEN_UNITS + 1)
    layers = [chance.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    means, squares = [0 * each for each in layers], [0 * each + 1e-4 for each in layers]

    def forward(rows):
        units = np.insert(np.maximum(inputs[rows] @ layers[0].T, 0), 0, 1, axis=1)
        odds = np.einsum("ij,ij->i", units, layers[1][output[rows]])
        return units, (1 + np.tanh(odds / 2)) / 2

    # A win comes as a turn begins, so it must be cut off as often as the turns that go on.
    follows = np.where((follows == WON) & (chance.random(len(follows)) < WILD_TURNS), WILD, follows)
    trust, taught = np.where(follows == WILD, 0, trust), np.flatnonzero(follows != WILD)
    for epoch in range(EPOCHS):
        guesses = values = forward(slice(None))[1]
        for _ in range(25):
            targets = np.append(values, np.float32([0, 0.5, 1, 0]))[follows]
            values = guesses + trust * (targets - guesses)
        rate = 0.005 * min(1, 1.5 * (1 - epoch / EPOCHS)) ** 1.5
        for rows in np.array_split(chance.permutation(taught), len(taught) // BATCH + 1):
            units, guess = forward(rows)
            errors = np.eye(2, dtype=np.float32)[output[rows]] * (guess - targets[rows])[:, None]
            inner = (errors @ layers[1] * (units > 0))[:, 1:]
            for n, slope in enumerate([inner.T @ inputs[rows], errors.T @ units]):
                pull = slope / len(rows) + DECAY * layers[n]
                means[n] += 0.1 * (pull - means[n])
                squares[n] += 0.01 * (pull * pull - squares[n])
                layers[n] -= rate * means[n] / (np.sqrt(squares[n]) + 1e-7)
    return [each.astype(float).round(3).tolist() for each in layers]


def store(name, network):
    path = Path(_evaluator.__file__).with_name("networks.json")
    networks = json.loads(path.read_bytes()) if path.exists() else {}
    text = json.dumps(networks | {name: network}, separators=(",", ":"))
    path.write_text(text.replace("],", "],\n") + "\n", encoding="utf-8")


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
    parser.add_argument("what", choices=["network", "weights"])
    parser.add_argument("which", help="limited or unlimited; for weights, the switches as JSON")
    parser.add_argument("--games", type=int)
    arguments = parser.parse_args()
    which, games, chance = arguments.which, arguments.games, random.Random("tuning")
    if arguments.what == "network":
        store(which, fit(*examples(which, games or GAMES[which], chance)))
    else:
        for name, value in tune(Rules(**json.loads(which)), games or 200_000, chance).items():
            print(f"{name:20}{value:7.2f}")


if __name__ == "__main__":
    main()
