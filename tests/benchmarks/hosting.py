"""Time what a host does for each move, a stateless request, and reading states and views.

python -m tests.benchmarks.hosting [--rounds N]

Each figure is a multiple of a baseline, timed in the same run on the same games. No game is used
twice. The parts of a figure are multiples of the same baseline.
"""

import argparse
import itertools
import json
import random
import statistics
import time
from collections import Counter

import colunas

MOVES = 1000
LONG_GAME = 70
VIEWERS = (0, 1, None)
SEEDS = itertools.count()
BASELINE = "baseline"


class Stopwatch(Counter):
    """CPU seconds for each part of the work."""

    def time(self, part, work, *arguments, **options):
        start = time.thread_time()
        result = work(*arguments, **options)
        self[part] += time.thread_time() - start
        return result


def fresh_games():
    """Whole random games that no earlier round has seen: a start, and the actions."""
    games = []
    while sum(len(actions) for _, actions in games) < MOVES:
        seed = next(SEEDS)
        choice, actions = random.Random(seed).choice, []
        start = state = colunas.new_game(seed)
        while not state.is_over:
            actions.append(choice(colunas.legal_actions(state)))
            state = colunas.apply(state, actions[-1])
        games.append((start, actions))
    return games


def long_games():
    """Random games end sooner, so here nobody ends a turn that loses, unless they must."""
    games = []
    while len(games) * LONG_GAME < MOVES:
        seed = next(SEEDS)
        shuffle, actions = random.Random(seed).shuffle, []
        start = state = colunas.new_game(seed)
        while state and len(actions) <= LONG_GAME:
            shuffle(options := [*colunas.legal_actions(state)])
            steps = ((action, colunas.apply(state, action)) for action in options)
            action, state = next((step for step in steps if not step[1].is_over), (None, None))
            actions.append(action)
        if state:
            games.append((start, actions))
    return games


def hosting(start, actions):
    """Take each action as text, and write an update for each seat and for a spectator."""
    watch, game = Stopwatch(), colunas.Game(start)
    cursors = {viewer: game.update(viewer).cursor for viewer in VIEWERS}
    messages = []
    for text in [json.dumps(colunas.to_data(action)) for action in actions]:
        action = watch.time("loads", colunas.loads, text, colunas.Action)
        game = watch.time("play", game.play, action, player=game.state.to_act)
        for viewer in VIEWERS:
            update = watch.time("update", game.update, viewer, since=cursors[viewer])
            cursors[viewer] = update.cursor
            messages.append(watch.time("dumps", colunas.dumps, update))
    for message in messages:
        watch.time(BASELINE, json.dumps, json.loads(message))
    return watch


def request(start, actions):
    """Load a stored game, play its last action, store it, and write one update."""
    watch, whole = Stopwatch(), colunas.Game.from_log(colunas.record(start, actions))
    before, seat = whole.at(-1), whole.moves[-1].player
    stored, cursor = colunas.dumps(before), before.update(seat).cursor
    game = watch.time("loads", colunas.loads, stored, colunas.Game)
    game = watch.time("play", game.play, actions[-1], player=seat)
    watch.time("dumps of the game", colunas.dumps, game)
    update = watch.time("update", game.update, seat, since=cursor)
    watch.time("dumps of the update", colunas.dumps, update)
    watch.time(BASELINE, colunas.validate, before.log())
    return watch


def reading(values):
    watch = Stopwatch()
    for value, text in [(value, colunas.dumps(value)) for value in values]:
        watch.time("loads", colunas.loads, text, type(value))
        watch.time(BASELINE, json.loads, text)
    return watch


def reading_states(start, actions):
    return reading(colunas.replay(colunas.record(start, actions)))


def reading_views(start, actions):
    states = colunas.replay(colunas.record(start, actions))
    return reading(colunas.view(state, state.active) for state in states)


def report(title, baseline, measure, games, rounds):
    for game in games():  # The first use of a class generates its hooks.
        measure(*game)
    watches = [measure(*game) for _ in range(rounds) for game in games()]
    low, middle, high = statistics.quantiles(each.total() / each[BASELINE] - 1 for each in watches)
    print(f"{title}: {middle:.2f}x {baseline} (quartiles {low:.2f} and {high:.2f})")
    parts = [part for part in watches[0] if part != BASELINE]
    for part in parts if len(parts) > 1 else ():
        share = statistics.median(each[part] / each[BASELINE] for each in watches)
        print(f"  {part}: {share:.2f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=9)
    rounds = parser.parse_args().rounds
    report("a move for two seats and a spectator", "json.dumps", hosting, fresh_games, rounds)
    report(f"a stateless request at move {LONG_GAME}", "validate", request, long_games, rounds)
    report("reading a state", "json.loads", reading_states, fresh_games, rounds)
    report("reading a view", "json.loads", reading_views, fresh_games, rounds)
