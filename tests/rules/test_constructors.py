"""A constructor builds a well-behaved value or fails at once."""

import attrs
import pytest

import colunas
from colunas import (
    Cancel,
    Card,
    Chance,
    Column,
    DestroyCard,
    DestroyColumn,
    Discard,
    EndTurn,
    Lane,
    Place,
    PlacedCard,
    PlayEffect,
    Rng,
    Rules,
    SwapColumns,
    Trade,
    phases,
)
from tests.support import position

STATE = position(hands=("7H", "9D"), deck="QC", seed="hush")


def state_with(**changes):
    return attrs.evolve(STATE, **changes)


class Integer:
    """Like NumPy's integers, it is no int but has an index."""

    def __index__(self):
        return 1


def test_card_codes_and_plain_words_build_values_that_work():
    action = Place(card="7H", column=0)
    assert action.card is Card.SEVEN_OF_HEARTS
    assert action in set(colunas.legal_actions(STATE))
    state = state_with(rules=Rules(cancel_timing="both"))
    assert colunas.apply(state, action).phase == phases.Responding(action, [])


def test_any_integer_type_becomes_a_plain_int():
    action = SwapColumns(Integer(), Integer())
    assert (action, type(action.mine), type(action.theirs)) == (SwapColumns(1, 1), int, int)
    assert colunas.new_game(Integer(), first_player=Integer()) == colunas.new_game(
        1, first_player=1
    )


def test_lists_become_tuples_so_that_values_hash():
    assert hash(state_with(deck=list(STATE.deck), players=list(STATE.players))) == hash(STATE)
    assert {Chance(draws=["7H"])} == {Chance(draws=(Card("7H"),))}


@pytest.mark.parametrize("code", ["10H", "10h", " 10H ", "TH", "th", "10♥", "T♥\ufe0f"])
def test_a_card_has_many_spellings(code):
    assert Card(code) is Discard(code).card is Card.TEN_OF_HEARTS


@pytest.mark.parametrize(
    ("code", "facts"),
    [
        ("AS", (1, "S", False, False)),
        ("10H", (10, "H", True, False)),
        ("JD", (11, "D", True, False)),
        ("KC", (13, "C", False, False)),
        ("JK2", (None, None, False, True)),
    ],
)
def test_a_card_knows_its_rank_suit_and_colour(code, facts):
    card = Card(code)
    assert (card.rank, card.suit, card.is_red, card.is_joker) == facts
    assert (str(card), repr(card)) == (code, f"Card('{code}')")


BAD = [
    (Rules, {"cancel_timing": "respons"}, 'unknown cancel_timing "respons"; did you mean "resp'),
    (
        Rules,
        {"cancel_timing": None},
        "the cancel_timing must be text, not None; expected one of: own_turn, ",
    ),
    (Rules, {"crazy_odds": "false"}, 'expected True or False, not "false"'),
    (Rules, {"top_card_only": 1}, "expected True or False, not 1"),
    (Rules, {"ace_high": None}, "expected True or False, not None"),
    (Rules, {"both_skip_first_draw": 0}, "expected True or False, not 0"),
    (Card, ["7X"], 'unknown card "7X"; did you mean'),
    (Card, ["zzzz"], 'unknown card "zzzz"; codes look like'),
    (Card, ["\x1b" + "z" * 99], 'unknown card "\\x1b' + "z" * 39 + '..."'),
    (Place, [7, 0], 'expected a card or a code such as "10H", not 7'),
    (Place, [["7H"], 0], 'expected a card or a code such as "10H", not a value of type list'),
    (Place, ["7H", 3], "a column is a whole number from 0 to 2, not 3"),
    (Place, ["7H", -1], "a column is a whole number from 0 to 2, not -1"),
    (Place, ["7H", True], "a column is a whole number from 0 to 2, not True"),
    (Place, ["7H", 1.0], "a column is a whole number from 0 to 2, not 1.0"),
    (Place, ["7H", "0"], 'a column is a whole number from 0 to 2, not "0"'),
    (Place, ["7H", 10**5000], "a column is a whole number from 0 to 2, not a huge number"),
    (Place, ["JK1", 0, "JK2"], "a face is one of the 52 ordinary cards, not the joker JK2"),
    (Place, ["7H", 0, None, "no"], 'expected True or False, not "no"'),
    (Cancel, ["7H", None], "expected a card"),
    (PlayEffect, ["AS", "draw2"], 'unknown effect "draw2"; did you mean "draw_two"?'),
    (Discard, [""], 'unknown card ""'),
    (Trade, ["7H", "JK3"], 'unknown card "JK3"'),
    (DestroyColumn, [3], "a column is"),
    (DestroyCard, [0], "expected a card"),
    (SwapColumns, [0, 3], "a column is"),
    (Chance, {"die": 0}, "a die is a whole number from 1 to 6, not 0"),
    (Chance, {"die": 7}, "a die is a whole number from 1 to 6, not 7"),
    (Chance, {"draws": "7H 7X"}, 'unknown card "7X"'),
    (Chance, {"draws": {"7H"}}, "expected a list of cards, not a value of type set"),
    (Rng, ["seed", -1], "a count is a whole number of 0 or more, not -1"),
    (Rng, [None, 0], "a seed is text or a whole number, not this NoneType"),
    (PlacedCard, ["JK1", "JK1"], "a face is one of the 52"),
    (Column, [["7H"]], 'expected a PlacedCard, not "7H"'),
    (Column, [[], 0], "a turn is a whole number of 1 or more, not 0"),
    (Lane, [2, "rank"], "a player is"),
    (Lane, [0, "ranks"], 'unknown criterion "ranks"; did you mean "rank"?'),
    (phases.Responding, [EndTurn(), []], "expected Place or Cancel or PlayEffect as play"),
    (phases.Discarding, ["JS", 0, 55], "a number of cards is a whole number from 0 to 54, not 55"),
    (phases.DestroyingCards, ["JK1", {0, 1}], "expected a list of columns"),
    (phases.Over, [2], "a player is"),
    (state_with, {"phase": phases.Main}, "expected Main or Responding"),
    (state_with, {"rng": "seed"}, "expected Rng as rng, not text"),
    (state_with, {"players": STATE.players[:1]}, "expected 2 players, not 1"),
    (colunas.Column, {"cards": "7S"}, "expected a list of placed cards"),
]


@pytest.mark.parametrize(("build", "arguments", "message"), BAD, ids=[each[2] for each in BAD])
def test_a_bad_value_fails_at_once_and_is_named(build, arguments, message):
    with pytest.raises(colunas.ArgumentError) as raised:
        build(**arguments) if isinstance(arguments, dict) else build(*arguments)
    assert str(raised.value).startswith(message)


@pytest.mark.parametrize("text", ["A♠ 4♥", "as, 4h", " AS\n4H "])
def test_draws_may_be_one_text(text):
    assert Chance(draws=text) == Chance(draws=["AS", "4H"])
    assert Chance(draws="").draws == ()


def test_switches_are_keyword_only():
    with pytest.raises(TypeError):
        Rules(True)


def test_actions_of_different_types_are_never_equal():
    assert len({Discard("7H"), DestroyCard("7H"), EndTurn(), colunas.Allow()}) == 4


def test_the_repr_of_a_state_shows_no_seed_deck_or_hand():
    assert [secret for secret in ("hush", "QC", "7H", "9D") if secret in repr(STATE)] == []


def test_the_repr_of_rules_shows_what_differs_from_the_defaults():
    assert repr(Rules(ace_high=False)) == "Rules()"
    assert repr(Rules(max_draws=0, ace_high=True)) == "Rules(ace_high=True, max_draws=0)"


def test_a_card_equals_its_code_and_sorts_in_card_order():
    hand = colunas.view(position(hands=("JK1 10S 7H 2C AD", ""), seed=1), 0).hand
    assert ("7H" in hand, "7H" in set(hand), "7S" in hand) == (True, True, False)
    assert sorted(set(hand)) == ["AD", "2C", "7H", "10S", "JK1"]
    assert sorted(colunas.Card, reverse=True) == list(colunas.Card)[::-1]
    two, ten = colunas.Card("2S"), colunas.Card("10S")
    assert (two < ten, two <= ten, two > ten, two >= ten) == (True, True, False, False)
    assert (two < two, two <= two, two > two, two >= two) == (False, True, False, True)
    assert (two < "10S", "10S" > two, max(two, "t♠")) == (True, True, "t♠")  # noqa: SIM300
    with pytest.raises(TypeError):
        sorted([two, 3])


def test_the_omitted_player_has_a_name():
    assert repr(colunas.ANY_PLAYER) == "ANY_PLAYER"


def test_the_sender_of_a_move_may_be_any_integer_type():
    state = position(active=1)
    assert colunas.apply(state, EndTurn(), player=Integer()) == colunas.apply(state, EndTurn())
