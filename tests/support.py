"""What many tests share."""

import itertools
import os
import random
import subprocess
import sys
from pathlib import Path

import colunas

ROOT = Path(__file__).parent.parent

ALL_RULES = [
    colunas.Rules(
        crazy_odds=crazy_odds,
        cancel_timing=timing,
        top_card_only=top_card_only,
        ace_high=ace_high,
        both_skip_first_draw=skip,
    )
    for timing in ("own_turn", "response", "both")
    for crazy_odds, top_card_only, ace_high, skip in itertools.product((False, True), repeat=4)
]


def random_game(seed, rules=ALL_RULES[0]):
    """The states and the actions of a whole game of uniform random play."""
    choose = random.Random(seed).choice
    states, actions = [colunas.new_game(seed, rules=rules)], []
    while not states[-1].is_over:
        actions.append(choose(colunas.legal_actions(states[-1])))
        states.append(colunas.apply(states[-1], actions[-1]))
    return states, actions


def random_log(seed, rules=ALL_RULES[0], **options):
    states, actions = random_game(seed, rules)
    return colunas.record(states[0], actions, **options)


def run_python(*arguments, env=None, **options):
    """Run this Python in a new process, and capture its output as bytes."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        timeout=120,
        env=os.environ | (env or {}),
        **options,
    )
