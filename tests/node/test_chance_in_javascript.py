"""The JavaScript on the protocol page gives the library's deals, dice and reshuffles."""

import shutil

import pytest

import colunas
from tests.support import ROOT, position

pytestmark = pytest.mark.integration

SEEDS = ["demo", "coração ♥", "🃏" * 256, " a:1:b ", "e\u0301", "\u00e9", -7, 2**53 - 1, *range(30)]
PILE = list(colunas.Card)[:-2]


def codes(cards):
    return [card.value for card in cards]


def die(seed):
    state = position(hands=("JK1", ""), rules=colunas.Rules(crazy_odds=True), seed=seed)
    events = colunas.step(state, colunas.PlayEffect("JK1", "roll")).events
    return next(event.die for event in events if isinstance(event, colunas.events.Rolled))


def reshuffled(seed):
    state = position(hands=("JK1 JK2", ""), discard=PILE, seed=seed)
    after = colunas.apply(state, colunas.EndTurn())
    return codes(after.players[1].hand + after.deck)


@pytest.mark.parametrize("switches", [{}, {"starting_hand": 20}])
def test_javascript_reproduces_the_deal_the_die_and_a_reshuffle(node, switches):
    shutil.copy(ROOT / "docs/chance.mjs", node.folder)
    answers = node.ask("deals.mjs", {"seeds": SEEDS, "pile": codes(PILE), **switches})
    for seed, answer in zip(SEEDS, answers, strict=True):
        state = colunas.new_game(seed, rules=colunas.Rules(**switches))
        assert answer["first"] == state.active
        assert list(map(set, answer["hands"])) == [set(codes(p.hand)) for p in state.players]
        assert answer["deck"] == codes(state.deck)
        assert answer["die"] == die(seed)
        assert answer["reshuffled"] == reshuffled(seed)
    assert {answer["die"] for answer in answers} == {1, 2, 3, 4, 5, 6}
