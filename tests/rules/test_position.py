"""Building a state from a few card codes."""

import pickle

import pytest

import colunas
from colunas import Card, Rng, Rules, phases
from tests.rules.support import CODES, CRAZY, codes, columns, hand, shields, shown, shuffle
from tests.support import position


def test_by_default_every_card_is_in_the_deck_and_player_0_starts_turn_1():
    state = position()
    assert (state.turn, state.active, state.phase, state.rules) == (1, 0, phases.Main(), Rules())
    assert (codes(state.deck).split(), state.rng) == (
        shuffle("position", 0, CODES),
        Rng("position", 1),
    )


def test_each_card_goes_where_it_is_named_and_the_rest_is_shuffled_under_the_deck():
    state = position(
        hands=("KS 2H", "9D 3C"),
        shown=("KS 2H", "9D"),
        columns=(["", "7S JK1=7H"], ["8C 4C", "", "JK2=AS"]),
        shields={(0, 1): 10, (1, 2): 9},
        discard="QD 5S",
        deck="JH 6S",
        phase=phases.Reviving("4H"),
        active=1,
        turn=9,
        rules=CRAZY,
        seed=7,
    )
    assert [hand(state, 0), hand(state, 1)] == ["2H KS", "3C 9D"]
    assert [shown(state, 0), shown(state, 1)] == ["2H KS", "9D"]
    assert [columns(state, 0), columns(state, 1)] == [
        ["", "7S JK1=7H", ""],
        ["8C 4C", "", "JK2=AS"],
    ]
    assert [shields(state, 0), shields(state, 1)] == [[None, 10, None], [None, None, 9]]
    assert (state.turn, state.active, state.rules, state.rng) == (9, 1, CRAZY, Rng("7", 1))
    assert (state.phase, codes(state.discard)) == (phases.Reviving("4H"), "QD 5S")
    named = {"KS", "2H", "9D", "3C", "7S", "JK1", "8C", "4C", "JK2", "QD", "5S", "JH", "6S", "4H"}
    assert codes(state.deck).split() == ["JH", "6S", *shuffle(7, 0, set(CODES) - named)]


@pytest.mark.parametrize(
    "cards", ["10H,AH", " 10h,\tah\n", "T♥ A♥\ufe0f", ["10H", Card("AH")], ("10H", "AH")]
)
def test_cards_are_a_text_or_a_list_in_any_spelling(cards):
    assert columns(position(columns=([cards], [])), 0)[0] == "10H AH"


def test_the_turn_has_begun_so_there_is_no_victory_check_and_no_draw():
    state = position(columns=(["5S", "6S"], []), turn=5)
    assert (state.leader, state.is_over, hand(state, 0)) == (0, False, "")


def test_no_seed_means_a_secret_one():
    assert position(seed=None).deck != position(seed=None).deck


def test_an_invalid_position_lists_every_fault():
    with pytest.raises(colunas.InvalidState) as raised:
        position(hands=("7S", "7S"), columns=(["2H 3C"], []))
    error = pickle.loads(pickle.dumps(raised.value))
    assert [each.invariant for each in error.violations] == ["each_card_once", "legal_piles"]
    assert str(error) == (
        "invalid state: each_card_once: more than once: 7S; "
        "legal_piles: players[0].columns[0] is neither a rank pile nor a suit pile"
    )


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ({"hands": "7S"}, 'expected a list of hands (one for each player), not "7S"'),
        ({"hands": ["7S"]}, "expected 2 hands (one for each player), not 1"),
        ({"shown": [""] * 3}, "expected 2 lists of shown cards (one for each player), not 3"),
        ({"columns": [[]]}, "expected 2 lists of columns (one for each player), not 1"),
        ({"columns": ["7S", "8S"]}, 'expected a list of columns, not "7S"'),
        ({"columns": ([""] * 4, [])}, "expected 3 columns, not 4"),
        ({"columns": (["JK1"], [])}, 'a joker in a column needs a face, as in "JK1=7H"'),
        ({"columns": (["JK1=JK2"], [])}, "a face is one of the 52 ordinary cards"),
        ({"columns": (["JK1=7H=8H"], [])}, 'unknown card "7H=8H"'),
        ({"hands": ("JK1=7H", "")}, 'unknown card "JK1=7H"'),
        ({"deck": "1S"}, 'unknown card "1S"'),
        ({"deck": {"7S", "8S"}}, "expected a list of cards, not a value of type set"),
        ({"discard": None}, "expected a list of cards, not None"),
        ({"shields": [(0, 0)]}, "expected a dict of shields, not a value of type list"),
        ({"shields": {0: 3}}, "expected a list of numbers (a player and a column), not 0"),
        ({"shields": {(0, 0, 0): 3}}, "expected 2 numbers (a player and a column), not 3"),
        ({"shields": {(-1, 0): 3}}, "a player is a whole number from 0 to 1, not -1"),
        ({"shields": {(0, 3): 3}}, "a column is a whole number from 0 to 2, not 3"),
        ({"active": 2}, "a player is a whole number from 0 to 1, not 2"),
        ({"turn": 0}, "a turn is a whole number of 1 or more, not 0"),
        ({"phase": "main"}, "expected a phase, not text"),
        ({"rules": None}, "expected Rules, not None"),
        ({"seed": ""}, "a seed has 1 to 256 characters; this one is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_argument_is_named(layout, message):
    with pytest.raises(colunas.ArgumentError) as raised:
        position(**layout)
    assert str(raised.value).startswith(message)
