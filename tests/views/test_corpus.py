"""The other tests here are only as good as the games that they run on."""

from typing import get_args

import pytest

from colunas import events, phases
from tests.support import ALL_RULES
from tests.views.corpus import PHASES, all_transitions, every_phase_and_rule_set, one_state_a_phase


@pytest.mark.parametrize("rules", ALL_RULES)
def test_every_phase_that_the_rules_allow_is_reached(rules):
    expected = set(PHASES)
    if not rules.crazy_odds:
        expected -= {phases.SwappingColumns, phases.DestroyingCards, phases.Shielding}
    if rules.cancel_timing == "own_turn":
        expected -= {phases.Responding}
    assert {type(state.phase) for state in one_state_a_phase(rules)} == expected


def test_every_event_happens():
    seen = {type(event) for each in all_transitions() for event in each.events}
    assert seen == set(get_args(events.Event)) - {events.Ended}  # No move brings that about.


def test_the_counter_is_met_empty_part_used_and_full():
    limited = [state for state in every_phase_and_rule_set() if state.rules.max_draws]
    found = {(state.draws_left > 0, state.draws_left < state.rules.max_draws) for state in limited}
    assert found == {(False, True), (True, True), (True, False)}
