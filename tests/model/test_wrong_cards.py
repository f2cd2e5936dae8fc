"""A state whose cards are wrong is refused before its moves are listed or its phase walked."""

import attrs
import pytest

import colunas
from colunas import Card, Invariant, Rules, phases
from tests.support import position

STATE = position(hands=("7H", "9D"), rules=Rules(crazy_odds=True, cancel_timing="both"))


@pytest.mark.parametrize(
    "phase",
    [
        phases.Trading("QS"),
        phases.Reviving("AS"),
        phases.Responding(colunas.Place("7S", 0), [Card("7D")] * 5000),
        phases.DestroyingCards("JK1", [0] * 5000),
    ],
    ids=lambda phase: phase.type,
)
def test_only_the_wrong_cards_are_reported(phase):
    found = colunas.violations(attrs.evolve(STATE, phase=phase))
    assert [each.invariant for each in found] == [Invariant.EACH_CARD_ONCE]
