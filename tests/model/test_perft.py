"""How many sequences of legal actions there are of each length, like perft in chess.

The counts in perft.json are this engine's, kept so that no change to it goes unnoticed.
"""

import json
from pathlib import Path

import pytest
from attrs import evolve, fields

import colunas
from colunas._model.fields import declared
from tests.support import position

CASES = json.loads(Path(__file__).with_name("perft.json").read_text(encoding="utf-8"))


def perft(state, depth):
    counts, level = [], [state]
    for left in reversed(range(depth)):
        moves = [(each, action) for each in level for action in colunas.legal_actions(each)]
        counts.append(len(moves))
        level = [colunas.apply(*move) for move in moves] if left else []
    return counts


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_move_counts(case):
    state = colunas.from_data(case["state"], colunas.GameState)
    assert perft(state, len(case["counts"])) == case["counts"]


@pytest.mark.parametrize(
    "switch",
    # The size of the starting hand changes the deal, and no position.
    [
        each
        for each in fields(colunas.Rules)
        if declared(each).since > 1 and each.name != "starting_hand"
    ],
    ids=lambda switch: switch.name,
)
def test_each_later_switch_has_a_position_whose_counts_depend_on_it(switch):
    case = next(case for case in CASES if switch.name in case["state"]["rules"])
    state = colunas.from_data(case["state"], colunas.GameState)
    rules = evolve(state.rules, **{switch.name: switch.default})
    without = evolve(state, rules=rules, draws_left=rules.max_draws)
    assert perft(without, len(case["counts"])) != case["counts"]


def test_move_counts_that_can_be_worked_out_on_paper():
    # First move: 2 cards in 3 columns, or the end of the turn. After a card: the other one in
    # 2 empty columns, or on it with or without the draw, or the end. After the end of the turn:
    # the opponent's drawn card in 3 columns, or the end.
    state = position(hands=("5S 6S", ""), deck="9D")
    assert perft(state, 2) == [2 * 3 + 1, 6 * (2 + 2 + 1) + (3 + 1)]
