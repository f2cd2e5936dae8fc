"""The strategies of ``colunas.testing``."""

from collections import Counter
from itertools import combinations
from typing import get_args

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import colunas
from colunas import Rules, phases, testing
from tests.model.support import PHASES, examples, has_shield
from tests.support import ALL_RULES, SETTINGS, position, run_python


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


def changed(rules):
    return {name for name, values in SETTINGS.items() if getattr(rules, name) != values[0]}


def test_rules_gives_every_pair_of_switches_each_way_and_the_first_values_of_each():
    drawn = sample(testing.rules(), 200)
    for pair in combinations(SETTINGS, 2):
        assert len({frozenset(changed(rules).intersection(pair)) for rules in drawn}) == 4, pair
    for name, values in SETTINGS.items():
        assert {getattr(rules, name) for rules in drawn} >= set(values[:4]), name
    assert any((rules.max_draws or 0) > 54 for rules in drawn)


def test_rules_shrink_to_the_defaults():
    assert smallest(testing.rules()) == Rules()


def test_failing_rules_shrink_to_the_one_switch_that_matters():
    assert smallest(testing.rules(), lambda rules: rules.max_draws) == Rules(max_draws=1)


def test_500_states_are_valid_and_reach_every_rare_case_many_times():
    reached = Counter()
    for state in sample(testing.states(), 500):
        assert colunas.violations(state) == ()
        reached.update([type(state.phase), *changed(state.rules)])
        reached["an empty deck"] += not state.deck
        reached["a shield"] += has_shield(state)
        reached["shown cards"] += any(side.shown for side in state.players)
        reached["both jokers in a column"] += any(
            sum(placed.card.is_joker for placed in column.cards) == 2
            for side in state.players
            for column in side.columns
        )
        if state.result:
            reached["a win by columns" if state.result.by == "columns" else "another ending"] += 1
        if most := state.rules.max_draws:
            reached[{0: "no draw", most: "all draws"}.get(state.draws_left, "some draws")] += 1
    # About 50 of each phase are due, so a generator that could miss one by luck fails here.
    cases = [*PHASES, *SETTINGS, "an empty deck", "a shield", "shown cards"]
    cases += ["both jokers in a column", "no draw", "some draws", "all draws"]
    cases += ["a win by columns", "another ending"]
    assert [case for case in cases if reached[case] < 15] == []


@examples(0.5)
@given(testing.states(rules=st.sampled_from(ALL_RULES)))
def test_states_take_a_strategy_for_their_rules(state):
    assert state.rules in ALL_RULES
    assert colunas.violations(state) == ()


def test_every_phase_is_reached_with_every_switch_changed():
    rules = Rules(**{name: values[-1] for name, values in SETTINGS.items()})
    states = sample(testing.states(rules=rules), 100)
    assert {type(state.phase) for state in states} == set(PHASES)
    assert not any(map(colunas.violations, states))


def test_states_keep_to_given_rules_and_to_the_phases_that_these_allow():
    states = sample(testing.states(rules=Rules(ace_high=True)), 60)
    assert {state.rules for state in states} == {Rules(ace_high=True)}
    assert set(PHASES) - {type(state.phase) for state in states} == {
        phases.Responding,
        phases.SwappingColumns,
        phases.DestroyingCards,
        phases.Shielding,
    }


def test_a_game_may_have_ended_from_outside_with_no_winner_and_with_cards_in_play():
    def is_that(state):
        return state.is_over and state.winner is None and state.phase.held

    search = settings(max_examples=1000, phases=[Phase.generate])
    assert colunas.violations(find(testing.states(), is_that, settings=search)) == ()


def test_from_type_gives_every_result_and_every_ending_from_outside():
    results = set(sample(st.from_type(colunas.Result), 100))
    endings = {(each.winner, each.by) for each in sample(st.from_type(colunas.events.Ended), 100)}
    assert len(results) == 3 * 5 + 2
    assert endings == {(each.winner, each.by) for each in results if each.by != "columns"}


def test_states_shrink_to_a_bare_table():
    assert smallest(testing.states()) == position(seed=0)


def test_a_failing_state_shrinks_to_the_cards_that_matter():
    state = smallest(testing.states(), lambda state: isinstance(state.phase, phases.Trading))
    assert len(state.deck) == 51  # all but the queen and one card in each hand
    assert state.rules == Rules()


def test_actions_gives_all_ten_types_and_shrinks_to_ending_the_turn():
    assert set(map(type, sample(testing.actions(), 300))) == set(get_args(colunas.Action))
    assert smallest(testing.actions()) == colunas.EndTurn()


def test_the_actions_of_a_state_or_a_view_are_its_legal_ones():
    state = position(hands=("AS 7H", ""), columns=([], ["7S"]))
    for game in state, colunas.view(state, 0):
        assert set(sample(testing.actions(game), 100)) == set(colunas.legal_actions(state))
    assert testing.actions(colunas.view(state, 1)).is_empty


def test_logs_are_valid_and_of_every_kind():
    reached = Counter()
    for log in sample(testing.logs(), 60):
        report = colunas.validate(log)
        assert report.valid
        reached["finished" if report.finished else "claimed" if log.result else "open"] += 1
        reached["from a seed" if log.start is None else "from a state"] += 1
        reached["chance"] += any(move.chance for move in log.moves)
        reached["meta"] += bool(log.meta)
        told = colunas.Game.from_log(log).events(None)
        reached["ended"] += any(isinstance(event, colunas.events.Ended) for event in told)
    assert len(+reached) == 8


@examples(0.2)
@given(st.data(), testing.rules())
def test_logs_keep_to_given_rules(data, rules):
    log = data.draw(testing.logs(rules=rules))
    assert next(colunas.replay(log)).rules == rules


def test_logs_take_a_strategy_for_their_rules():
    two = [Rules(max_draws=1), Rules(jokers_alone=True)]
    logs = sample(testing.logs(rules=st.sampled_from(two)), 30)
    assert {(next(colunas.replay(log)).rules, log.start is None) for log in logs} == {
        (rules, seeded) for rules in two for seeded in (False, True)
    }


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


@pytest.mark.parametrize("strategy", [testing.states, testing.logs])
def test_a_strategy_that_gives_no_rules_fails_when_it_is_drawn_from(strategy):
    with pytest.raises(colunas.ArgumentError):
        sample(strategy(rules=st.just(True)), 1)


@pytest.mark.parametrize("cls", [*get_args(colunas.Action), Rules])
def test_from_type_gives_each_type_of_action_and_rules(cls):
    assert set(map(type, sample(st.from_type(cls), 10))) == {cls}


def test_from_type_needs_no_more_than_the_import():
    program = """
import typing, colunas.testing
from hypothesis import HealthCheck, given, settings

UNTIMED = settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
types = set()

@settings(UNTIMED, max_examples=15)
@given(...)
def check(state: colunas.GameState, log: colunas.GameLog, rules: colunas.Rules):
    assert not colunas.violations(state) and colunas.validate(log).valid

@settings(UNTIMED, max_examples=200)
@given(...)
def collect(action: colunas.Action):
    types.add(type(action))

check(), collect()
assert types == set(typing.get_args(colunas.Action))
"""
    done = run_python("-W", "error", "-c", program)
    assert (done.returncode, done.stderr.decode()) == (0, "")
