"""What the model tests share."""

from typing import get_args

from hypothesis import settings

import colunas
from colunas import Chance, events, phases

PHASES = get_args(phases.Phase)


def examples(share):
    """A share of the loaded profile's examples, for a test that is slower or quicker than most."""
    return settings(max_examples=max(1, int(settings.default.max_examples * share)))


def steps(state):
    """Each legal action with its step: once for each face, where it rolls the die."""
    for action in colunas.legal_actions(state):
        result = colunas.step(state, action)
        yield action, result
        if any(isinstance(event, events.Rolled) for event in result.events):
            for die in range(1, 7):
                yield action, colunas.step(state, action, chance=Chance(die=die))


def outcomes(state):
    """As `steps`, with only the state after each action."""
    return ((action, result.state) for action, result in steps(state))


def has_shield(state):
    return any(column.shield_until for side in state.players for column in side.columns)
