"""Hypothesis warns about a strategy whose ``repr`` has 30,000 characters."""

import pytest

import colunas
from colunas import testing


@pytest.mark.parametrize("name", testing.__all__)
def test_a_strategy_has_a_short_repr(name):
    assert len(repr(getattr(testing, name)())) < 10_000


def test_the_repr_does_not_list_the_legal_actions():
    state = next(
        state
        for state in map(colunas.new_game, range(100))
        if len(colunas.legal_actions(state)) > 150
    )
    assert len(repr(testing.actions(state))) < 1000
