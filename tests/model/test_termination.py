"""Under ``max_draws`` every turn ends: each move lowers a number that cannot fall below 0.

`check_step` holds that number against every step that it sees, so the induction tests and the
state machine check it too.
"""

from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import colunas
from colunas import PlayEffect, Rules, testing
from tests.model.checks import moves_left_at_most
from tests.model.support import outcomes
from tests.rules.support import short_deck
from tests.support import TRIED

LIMITS = st.sampled_from([most for most in TRIED["max_draws"] if most is not None])


@given(testing.states(rules=st.builds(evolve, testing.rules(), max_draws=LIMITS)))
def test_every_legal_action_ends_the_turn_or_lowers_the_measure(state):
    measure = moves_left_at_most(state)
    for action, after in outcomes(state):
        assert after.turn == state.turn + 1 or 0 <= moves_left_at_most(after) < measure, action


def aces_played(rules, stop):
    """How often two aces can draw each other in one turn, counting no further than `stop`."""
    state = short_deck(hands=("AS", ""), discard="AH", rules=rules)
    for count in range(stop):
        if not state.players[0].hand:
            return count
        state = colunas.apply(state, PlayEffect(state.players[0].hand[0], "draw_two"))
    return stop


def test_the_limit_stops_a_loop_that_is_endless_without_it():
    assert aces_played(Rules(), stop=500) == 500
    assert [aces_played(Rules(max_draws=most), stop=500) for most in (0, 4, 99)] == [1, 5, 100]
