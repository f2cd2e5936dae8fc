"""States for the adapters' tests."""

import random
from functools import cache

import colunas
from tests.golden.stored import FOLDER
from tests.support import ALL_RULES


@cache
def golden_states():
    """States in every phase, which never change."""
    logs = [path.with_name("log.json") for path in sorted(FOLDER.glob("v1/*/state.json"))]
    logs = [colunas.loads(path.read_bytes(), colunas.GameLog) for path in logs]
    return [state for log in logs for state in colunas.replay(log)]


def varied_action(actions, choose):
    """Each type of action is as likely as any other, or a joker's faces would crowd them out."""
    kind = choose(list(dict.fromkeys(map(type, actions))))
    return choose([action for action in actions if type(action) is kind])


@cache
def varied_states():
    """The golden states, and the beginning of a game under each set of rules."""
    states = list(golden_states())
    for seed, rules in enumerate(ALL_RULES):
        state, choose = colunas.new_game(seed, rules=rules), random.Random(seed).choice
        for _ in range(30):
            if not state.is_over:
                state = colunas.apply(state, varied_action(colunas.legal_actions(state), choose))
                states.append(state)
    return states
