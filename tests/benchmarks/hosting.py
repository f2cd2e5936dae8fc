"""Time what a host does for each move, and the reading of states and views.

python -m tests.benchmarks.hosting [--rounds N]

Each figure is a multiple of the time that the json module alone takes on the same messages.
"""

import argparse
import itertools
import json
import random
import statistics
import time

import colunas

MOVES = 1000
VIEWERS = (0, 1, None)
SEEDS = itertools.count()


def fresh_games():
    """Whole random games that no earlier round has seen: a start, and each action as text."""
    games = []
    while sum(len(texts) for _, texts in games) < MOVES:
        seed = next(SEEDS)
        choice, state, texts = random.Random(seed).choice, colunas.new_game(seed), []
        while not state.is_over:
            action = choice(colunas.legal_actions(state))
            texts.append(colunas.dumps(action))
            state = colunas.apply(state, action)
        games.append((colunas.new_game(seed), texts))
    return games


def host(state, texts):
    """Take each action of a game, and yield the text to send to each seat and to a spectator."""
    for text in texts:
        step = colunas.step(state, colunas.loads(text, colunas.Action))
        state = step.state
        for viewer in VIEWERS:
            view = colunas.view(state, viewer)
            message = {
                "view": colunas.to_data(view),
                "choices": colunas.to_data(colunas.choices(view)),
                "events": colunas.to_data(colunas.view_events(step.events, viewer)),
            }
            yield json.dumps(message)


def seconds(results):
    """The CPU time that it takes to run an iterator to its end."""
    start = time.process_time()
    for _ in results:
        pass
    return time.process_time() - start


def hosting(games):
    ours = plain = 0
    for game in games:
        ours += seconds(host(*game))
        plain += seconds(map(json.dumps, [json.loads(text) for text in host(*game)]))
    return ours, plain, sum(len(texts) for _, texts in games)


def states_of(games):
    for state, texts in games:
        for text in texts:
            yield (state := colunas.apply(state, colunas.loads(text, colunas.Action)))


def reading(values):
    texts, cls = [colunas.dumps(value) for value in values], type(values[0])
    ours = seconds(colunas.loads(text, cls) for text in texts)
    return ours, seconds(map(json.loads, texts)), len(texts)


def reading_states(games):
    return reading(list(states_of(games)))


def reading_views(games):
    return reading([colunas.view(state, state.active) for state in states_of(games)])


def report(title, baseline, measure, rounds):
    measure(fresh_games())  # The first use of a class generates its hooks.
    timings = [measure(fresh_games()) for _ in range(rounds)]
    ratios = sorted(ours / plain for ours, plain, _ in timings)
    each = statistics.median(ours / count for ours, _, count in timings)
    print(
        f"{title}: {statistics.median(ratios):.2f}x {baseline} "
        f"({ratios[0]:.2f} to {ratios[-1]:.2f}); {each * 1e6:.0f} us"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=9)
    rounds = parser.parse_args().rounds
    report("hosting a move for two seats and a spectator", "json.dumps", hosting, rounds)
    report("reading a state", "json.loads", reading_states, rounds)
    report("reading a view", "json.loads", reading_views, rounds)
