"""Hints: what `analyse` lists, and how the search behind it spends its budget."""

import pytest

import colunas
from colunas import ArgumentError, EndTurn, Place, Rules
from colunas.bots import SearchBot, analyse
from tests.support import ALL_RULES, position, random_game

OPENING = colunas.view(colunas.new_game(1, first_player=0), 0)


def view_of(**setup):
    return colunas.view(position(**setup), 0)


@pytest.mark.parametrize("rules", ALL_RULES[::8])
def test_estimates_are_legal_distinct_sorted_and_repeatable(rules):
    state = random_game(1, rules)[0][-4]
    view = colunas.view(state, state.to_act)
    found = analyse(view, iterations=2, seed=1)
    actions, chances = [each.action for each in found], [each.win_chance for each in found]
    assert 1 <= len(set(actions)) == len(actions) <= 5
    assert set(actions) <= set(colunas.legal_actions(view))
    assert chances == sorted(chances, reverse=True)
    assert 0 <= chances[-1] <= chances[0] <= 1
    assert all(each.samples >= 1 for each in found)
    assert found == analyse(view, iterations=2, seed="1")


def test_a_certain_result_has_a_certain_chance():
    (lost,) = analyse(view_of(hands=("", "5C"), columns=([], ["9S", "9H"])), iterations=3)
    assert (lost.action, lost.win_chance) == (EndTurn(), 0)
    won = view_of(hands=("", ""), columns=(["9S 9C", "8S 8C", "7S 7C"], []), deck="5H")
    assert analyse(won, iterations=5, seed=1)[0].win_chance == 1


def test_placings_on_lanes_that_look_alike_are_listed_once():
    found = analyse(view_of(hands=("9S", "5C")), iterations=1)
    assert [type(each.action) for each in found].count(Place) == 1


def test_the_search_finds_a_win_that_takes_the_whole_turn():
    """Two leads would fall to the opponent's king, and three would not."""
    state = position(
        hands=("9H 8H 7H", "KD 5C"),
        shown=("", "KD 5C"),
        columns=(["9S", "8S", "7S"], ["QS", "QH", "QD"]),
        rules=Rules(max_draws=0),
    )
    bot = SearchBot(seed=1, iterations=12)
    while state.turn == 1:
        state = colunas.apply(state, bot.choose(colunas.view(state, 0)))
    assert [lane.leader for lane in state.lanes] == [0, 0, 0]


def test_a_larger_budget_gives_more_samples():
    few, many = (analyse(OPENING, iterations=n, seed=1)[0].samples for n in (2, 12))
    assert few <= 2 < many <= 12


@pytest.mark.parametrize(
    ("view", "options", "words"),
    [
        (colunas.view(colunas.new_game(1, first_player=0), 1), {}, "player 0 is to act"),
        (colunas.new_game(1), {}, "expected a View"),
        (OPENING, {"iterations": 0}, "iterations"),
        (OPENING, {"seed": []}, "seed"),
    ],
)
def test_a_bad_argument_is_refused(view, options, words):
    with pytest.raises(ArgumentError, match=words):
        analyse(view, **options)
