"""What many tests share."""

import itertools
import os
import random
import runpy
import subprocess
import sys
from functools import partial
from pathlib import Path
from unittest import mock

import attrs

import colunas
from colunas._model.fields import declared
from colunas._model.rules import SETTINGS

ROOT = Path(__file__).parent.parent

#: A test must give the same cards on every run, so its positions have a known seed.
position = partial(colunas.position, seed="position")

#: The values of each switch that the tests try: all of them, or a few of a number's.
TRIED = {
    name: values if len(values) <= 5 else (*values[:3], values[4], values[-1])
    for name, values in SETTINGS.items()
}
# Huge hands are slow, and with no draw for a turn a game may never end. The strategies try those.
TRIED |= {"starting_hand": (5, 1, 8), "turn_draws": (1, 3), "hand_limit": (None, 0, 4)}


def _combinations(names, **fixed):
    for values in itertools.product(*[TRIED[name] for name in names]):
        yield dict(zip(names, values, strict=True)) | fixed


def _covering_every_pair(**fixed):
    """A few rule sets among which any two settings of two switches occur together."""
    free = [name for name in TRIED if name not in fixed]
    missing = [pair for two in itertools.combinations(free, 2) for pair in _combinations(two)]
    choose = random.Random(0).choice
    while missing:
        tries = [{name: choose(TRIED[name]) for name in free} | missing[0] for _ in range(10)]
        best = max(tries, key=lambda each: sum(pair.items() <= each.items() for pair in missing))
        missing = [pair for pair in missing if not pair.items() <= best.items()]
        yield colunas.Rules(**best, **fixed)


_FIRST = [switch.name for switch in attrs.fields(colunas.Rules) if declared(switch).since == 1]

#: Every combination of the switches of version 1.
VERSION_1_RULES = sorted(
    [colunas.Rules(**switches) for switches in _combinations(_FIRST)],
    key=lambda rules: TRIED["cancel_timing"].index(rules.cancel_timing),
)

#: Those, and every pair of settings. Some switches do nothing without the die or without answers,
#: so the pairs are covered a second time with both turned on.
ALL_RULES = list(
    dict.fromkeys(
        [
            *VERSION_1_RULES,
            *_covering_every_pair(),
            *_covering_every_pair(crazy_odds=True, cancel_timing="both"),
        ]
    )
)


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


def run_colunas(arguments):
    """Run ``python -m colunas`` in this process, and return its exit code."""
    try:
        with mock.patch.object(sys, "argv", ["colunas", *arguments]):
            runpy.run_module("colunas", run_name="__main__")
    except SystemExit as stop:
        return stop.code


def run_python(*arguments, env=None, **options):
    """Run this Python in a new process, and capture its output as bytes."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        timeout=120,
        env=os.environ | (env or {}),
        **options,
    )
