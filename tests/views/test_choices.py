from collections import Counter

import pytest

import colunas
from colunas import Card, Place
from tests.views.corpus import every_phase, every_phase_and_rule_set


def unfold(choice):
    for face in choice.faces or [None]:
        yield choice.pick(face=face)
        if choice.optional_draw:
            yield choice.pick(face=face, draw=False)


def test_choices_cover_exactly_the_legal_actions():
    for state in every_phase_and_rule_set():
        offered = [action for choice in colunas.choices(state) for action in unfold(choice)]
        assert Counter(offered) == Counter(colunas.legal_actions(state))


def test_a_cards_choices_are_its_share_of_them_all():
    for state in every_phase():
        everything = colunas.choices(state)
        for card in Card:
            mine = tuple(choice for choice in everything if choice.card is card)
            assert colunas.choices(state, card) == mine


def test_only_the_player_to_act_has_choices():
    for state in every_phase():
        for viewer in (0, 1, None):
            expected = colunas.choices(state) if viewer == state.to_act else ()
            assert colunas.choices(colunas.view(state, viewer)) == expected


def test_a_jokers_faces_are_gathered_under_each_column():
    state = colunas.position(hands=("JK1", ""), columns=(["7S 7H", "2C 9C"], []))
    placings = [each for each in colunas.choices(state, "JK1") if isinstance(each.action, Place)]
    assert [(each.action.column, len(each.faces), each.optional_draw) for each in placings] == [
        (0, 4, True),
        (1, 11, True),
        (2, 52, False),
    ]


@pytest.mark.parametrize(
    ("card", "column", "options"),
    [
        ("JK1", 0, {}),
        ("JK1", 0, {"face": "8H"}),
        ("7D", 0, {"face": "7C"}),
        ("7D", 1, {"draw": False}),
    ],
)
def test_a_choice_gives_nothing_that_it_does_not_offer(card, column, options):
    state = colunas.position(hands=("JK1 7D", ""), columns=(["7S 7H"], []))
    with pytest.raises(colunas.ArgumentError):
        colunas.choices(state, card)[column].pick(**options)
