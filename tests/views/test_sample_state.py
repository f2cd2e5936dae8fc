from collections import Counter

import pytest

import colunas
from colunas import Card
from tests.support import position
from tests.views.corpus import VIEWERS, every_phase_and_rule_set

UNKNOWN = [Card(code) for code in ("AS", "5H", "9D", "JK2")]


def test_a_sample_is_valid_and_gives_exactly_the_view():
    for seed, state in enumerate(every_phase_and_rule_set()):
        for viewer in VIEWERS:
            view = colunas.view(state, viewer)
            sample = colunas.sample_state(view, seed)
            assert not colunas.violations(sample)
            assert colunas.view(sample, viewer) == view
            assert (sample.rules, sample.draws_left) == (state.rules, state.draws_left)


def test_the_seed_decides_the_sample_and_its_chance():
    state = colunas.new_game("the real seed")
    view = colunas.view(state, 0)
    assert colunas.sample_state(view, 1) == colunas.sample_state(view, 1)
    samples = [colunas.sample_state(view, seed) for seed in (1, 2, None, None)]
    assert len({each.deck for each in [state, *samples]}) == 5
    assert len({each.rng.seed for each in [state, *samples]}) == 5


@pytest.mark.parametrize(
    ("viewer", "hands", "shown"),
    [(0, ("KS", "AS 5H QC"), ("", "QC")), (None, ("AS", "5H"), ("", ""))],
)
def test_every_deal_of_the_unknown_cards_is_as_likely(viewer, hands, shown):
    named = {*UNKNOWN, *map(Card, " ".join(hands).split())}
    discard = [card for card in Card if card not in named]
    view = colunas.view(position(hands=hands, shown=shown, discard=discard), viewer)
    deals, each = {0: 12, None: 24}[viewer], 100
    samples = (colunas.sample_state(view, seed) for seed in range(deals * each))
    counts = Counter((sample.players, sample.deck) for sample in samples)
    assert len(counts) == deals
    # Chi-squared with 11 or 23 degrees of freedom passes these bounds once in 1,000 times.
    assert sum((n - each) ** 2 / each for n in counts.values()) < {12: 31.3, 24: 49.7}[deals]


def test_a_state_is_no_view():
    with pytest.raises(colunas.ArgumentError, match="View"):
        colunas.sample_state(colunas.new_game(), 1)
