"""The transition table lists exactly the steps that occur.

The induction tests and the state machine check each of their steps against it too.
"""

from typing import get_args

import colunas
from colunas import Rules, phases
from colunas._engine.transitions import TRANSITIONS
from tests.model.support import PHASES, outcomes
from tests.rules.support import full_suit
from tests.support import position

ALL_ON = Rules(crazy_odds=True, cancel_timing="both")
# These piles take few cards, which keeps the walk short.
PICKY = [full_suit("D"), "5H 6H 7H 8H 9H 10H", "5S 5C"]

#: Small positions, and how many moves deep to walk from each.
WALKS = [
    *[
        (position(hands=("JK1 6S", "7C 8C"), columns=(PICKY, ["6C", "7S", "8S"]),
                  discard="2H", rules=rules), 3)
        for rules in (Rules(crazy_odds=True), ALL_ON)
    ],
    *[
        (position(hands=(f"{rank}S {rank}C 9C", f"{rank}H"), columns=([], ["6C"]), discard="7H",
                  rules=ALL_ON), 3)
        for rank in "2JK"
    ],
    (position(hands=("JK1 6S", ""), columns=(PICKY, ["6C"]), rules=ALL_ON), 1),
    (position(columns=([], ["6C"]), phase=phases.DestroyingColumn("KS")), 1),
    (position(hands=("JK1", ""), columns=([], ["6C"]), rules=Rules(crazy_odds=True)), 2),
    *[
        (position(hands=("JK1", "9C"), columns=(PICKY, ["6S 6C", "7S 7C"]), rules=rules), 2)
        for rules in (Rules(crazy_odds=True), ALL_ON)
    ],
    (position(hands=("9H", ""), rules=Rules(hand_limit=0)), 1),
    (position(hands=("9H", "5S"), columns=([], ["9C"]), rules=ALL_ON), 1),
]  # fmt: skip


def steps(state, depth):
    for action, after in outcomes(state):
        yield type(state.phase), type(action), type(after.phase)
        if depth > 1 and (after.phase != phases.Main()):
            yield from steps(after, depth - 1)


def test_every_observed_step_is_in_the_table_and_every_entry_is_observed():
    observed = {step for state, depth in WALKS for step in steps(state, depth)}
    assert observed == {
        (phase, action, after)
        for phase, row in TRANSITIONS.items()
        for action, transition in row.items()
        for after in transition.leads_to
    }


def test_the_table_has_every_phase_and_every_action():
    assert len(PHASES) == len(get_args(colunas.Action)) == 10
    assert set(TRANSITIONS) == set(PHASES)
    assert {kind for row in TRANSITIONS.values() for kind in row} == set(get_args(colunas.Action))
