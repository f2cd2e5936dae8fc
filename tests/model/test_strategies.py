"""The strategies of ``colunas.testing``."""

from collections import Counter
from typing import get_args

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import colunas
from colunas import Rules, phases, testing
from tests.model.support import PHASES, examples, has_shield
from tests.support import ALL_RULES, run_python


def sample(strategy, count):
    values = []

    @settings(max_examples=count)
    @given(strategy)
    def collect(value):
        values.append(value)

    collect()
    return values


def smallest(strategy, condition=lambda _: True):
    search = settings(max_examples=2000, database=None, phases=[Phase.generate, Phase.shrink])
    return find(strategy, condition, settings=search)


def test_the_public_names():
    assert testing.__all__ == ["actions", "logs", "rules", "states"]
    assert [name for name in dir(testing) if not name.startswith("_")] == testing.__all__


def test_without_hypothesis_the_error_names_the_extra():
    program = "import sys; sys.modules['hypothesis'] = None; import colunas, colunas.testing"
    last_line = run_python("-c", program).stderr.decode().splitlines()[-1]
    assert last_line.startswith("ModuleNotFoundError: colunas.testing needs Hypothesis")
    assert '"testing" extra' in last_line


def test_rules_gives_all_48_and_shrinks_to_the_defaults():
    assert set(sample(testing.rules(), 100)) == set(ALL_RULES)
    assert smallest(testing.rules()) == Rules()


def test_500_states_are_valid_and_reach_every_rare_case_many_times():
    reached = Counter()
    for state in sample(testing.states(), 500):
        assert colunas.violations(state) == ()
        reached[type(state.phase)] += 1
        reached["an empty deck"] += not state.deck
        reached["a shield"] += has_shield(state)
        reached["shown cards"] += any(side.shown for side in state.players)
    # About 50 of each phase are due, so a generator that could miss one by luck fails here.
    cases = [*PHASES, "an empty deck", "a shield", "shown cards"]
    assert [case for case in cases if reached[case] < 15] == []


def test_states_keep_to_given_rules_and_to_the_phases_that_these_allow():
    states = sample(testing.states(rules=Rules(ace_high=True)), 150)
    assert {state.rules for state in states} == {Rules(ace_high=True)}
    assert set(PHASES) - {type(state.phase) for state in states} == {
        phases.Responding,
        phases.SwappingColumns,
        phases.DestroyingCards,
        phases.Shielding,
    }


def test_states_shrink_to_a_bare_table():
    assert smallest(testing.states()) == colunas.position(seed=0)


def test_a_failing_state_shrinks_to_the_cards_that_matter():
    state = smallest(testing.states(), lambda state: isinstance(state.phase, phases.Trading))
    assert len(state.deck) == 51  # all but the queen and one card in each hand


def test_actions_gives_all_ten_types_and_shrinks_to_ending_the_turn():
    assert set(map(type, sample(testing.actions(), 300))) == set(get_args(colunas.Action))
    assert smallest(testing.actions()) == colunas.EndTurn()


def test_the_actions_of_a_state_or_a_view_are_its_legal_ones():
    state = colunas.position(hands=("AS 7H", ""), columns=([], ["7S"]))
    for game in state, colunas.view(state, 0):
        assert set(sample(testing.actions(game), 100)) == set(colunas.legal_actions(state))
    assert testing.actions(colunas.view(state, 1)).is_empty


def test_logs_are_valid_and_of_every_kind():
    reached = Counter()
    for log in sample(testing.logs(), 100):
        report = colunas.validate(log)
        assert report.valid
        reached["finished" if report.finished else "claimed" if log.result else "open"] += 1
        reached["from a seed" if log.start is None else "from a state"] += 1
        reached["chance"] += any(move.chance for move in log.moves)
        reached["meta"] += bool(log.meta)
    assert len(+reached) == 7


@examples(0.2)
@given(st.data(), testing.rules())
def test_logs_keep_to_given_rules(data, rules):
    log = data.draw(testing.logs(rules=rules))
    assert next(colunas.replay(log)).rules == rules


def test_logs_shrink_to_a_deal_with_no_moves():
    assert smallest(testing.logs()) == colunas.GameLog(seed="0", first_player=0, moves=[])


@pytest.mark.parametrize(
    "build",
    [
        lambda: testing.states(rules={"crazy_odds": True}),
        lambda: testing.logs(rules="both"),
        lambda: testing.actions("main"),
    ],
)
def test_a_bad_argument_fails_at_once(build):
    with pytest.raises(colunas.ArgumentError):
        build()
