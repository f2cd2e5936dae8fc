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


def chances(view, **options):
    return {each.action: each.win_chance for each in analyse(view, seed=1, iterations=6, **options)}


PAIRS = ["9S 9C", "8S 8C", "7S 7C"]


@pytest.mark.parametrize("hand", ["", "5H 6H"])
def test_a_loss_is_proved_where_no_luck_is_left(hand):
    view = view_of(hands=(hand, "5C"), columns=([], PAIRS), rules=Rules(max_draws=0))
    assert set(chances(view).values()) == {0}


def test_a_chance_that_rests_on_a_draw_is_never_0():
    view = view_of(hands=("5H 6H", "5C"), columns=([], PAIRS))
    assert 0 < max(chances(view).values()) < 0.2
    assert chances(view, actions=[EndTurn()]) == {EndTurn(): 0}


def test_a_win_is_proved_only_if_every_card_of_the_opponents_is_known():
    def chance(theirs="5H 6D", shown="5H 6D", turn_draws=0):
        rules = Rules(turn_draws=turn_draws, max_draws=0)
        view = view_of(hands=("", theirs), shown=("", shown), columns=(PAIRS, []), rules=rules)
        return chances(view)[EndTurn()]

    assert chance() == 1
    assert 0.5 < chance(turn_draws=1) < 1
    assert 0.5 < chance(shown="5H") < 1
    assert chance("KH KD 5H 6D", "KH KD 5H 6D") < 1


def test_exactly_the_given_actions_are_scored():
    view = view_of(hands=("6S 6H 6C", "3C 8C 10C"), columns=([], ["QS QC", "8D 8H"]), turn=7)
    wasted, useful = Place("6S", 2), Place("6S", 0)
    found = chances(view, actions=[EndTurn(), wasted, useful, EndTurn()])
    assert list(found) == [useful, wasted, EndTurn()]
    assert found[useful] > found[wasted] > found[EndTurn()] == 0
    assert analyse(view, actions=[]) == ()


@pytest.mark.parametrize("rules", ALL_RULES[3::6])
def test_any_legal_action_can_be_scored(rules):
    for state in random_game(2, rules)[0][-5:-1]:
        actions = colunas.legal_actions(state)[::-9][:3]
        found = analyse(colunas.view(state, state.to_act), actions=actions, iterations=1, seed=1)
        assert {each.action for each in found} == set(actions)


def test_an_illegal_action_is_refused():
    with pytest.raises(colunas.IllegalAction) as caught:
        analyse(view_of(hands=("9S", "")), actions=[Place("9H", 0)])
    assert caught.value.reason == "not_in_hand"


def test_placings_on_lanes_that_look_alike_are_listed_once():
    found = analyse(view_of(hands=("9S", "5C")), iterations=1)
    assert [type(each.action) for each in found].count(Place) == 1


def test_the_search_finds_a_win_that_takes_the_whole_turn():
    """No single play changes a lane, and only all four take two leads."""
    state = position(
        hands=("9S 9H 6S 6H", "5C"),
        shown=("", "5C"),
        columns=([], ["QS", "QH", "JD JC"]),
        rules=Rules(max_draws=0),
    )
    bot = SearchBot(seed=1, iterations=12)
    while state.turn == 1:
        state = colunas.apply(state, bot.choose(colunas.view(state, 0)))
    assert state.leader == 0


def test_a_larger_budget_gives_more_samples():
    few, many = (analyse(OPENING, iterations=n, seed=1)[0].samples for n in (2, 12))
    assert few <= 2 < many <= 12


@pytest.mark.parametrize(
    ("view", "options"),
    [
        (colunas.view(colunas.new_game(1, first_player=0), 1), {}),
        (colunas.new_game(1), {}),
        (OPENING, {"iterations": 0}),
        (OPENING, {"seed": []}),
        (OPENING, {"actions": EndTurn()}),
        (OPENING, {"actions": ["end"]}),
    ],
)
def test_a_bad_argument_is_refused(view, options):
    with pytest.raises(ArgumentError):
        analyse(view, **options)


def test_a_revival_may_begin_a_taller_pile_in_place_of_taking_the_lead_at_once():
    """The promise of two leads holds for the turn, and not for each follow-up choice."""
    state = position(
        hands=("2C QS QH", "5C"),
        columns=(["9S 9C"], ["", "JS JC", "3D"]),
        discard="QD 8H",
        rules=Rules(max_draws=0),
    )
    state = colunas.apply(state, colunas.PlayEffect("2C", "revive"))
    assert Place("QD", 1) in chances(colunas.view(state, 0))
    bot = SearchBot(seed=1)
    state = colunas.apply(state, Place("QD", 1))
    while state.turn == 1:
        state = colunas.apply(state, bot.choose(colunas.view(state, 0)))
    assert state.leader == 0
