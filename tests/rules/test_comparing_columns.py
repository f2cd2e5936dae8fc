"""Section 7 of the rules: comparing columns."""

import pytest

import colunas
from colunas import EndTurn, Lane, Rules
from tests.rules.support import full_suit, play
from tests.support import position


def lane(first, second, *, shielded=(), ace_high=False):
    """How the first pile fares against the second. It must not matter who owns which."""
    results = []
    for owner in (0, 1):
        piles = ([first], [second]) if owner == 0 else ([second], [first])
        players = [side ^ owner for side in shielded]
        state = position(
            columns=piles,
            shields={(player, 0): 3 - player for player in players},
            rules=Rules(crazy_odds=True, ace_high=ace_high),
        )
        found = state.lanes[0]
        outcome = {owner: "wins", 1 - owner: "loses", None: "level"}[found.leader]
        results.append((outcome, found.criterion))
    assert results[0] == results[1]
    return results[0]


def test_a_shielded_column_beats_any_other():
    assert lane("JK1=AS", "KS KH KD KC JK2=KS", shielded=[0]) == ("wins", "shield")


def test_a_shield_counts_before_both_jokers():
    assert lane("JK1=2S JK2=3S", "KS KH", shielded=[0]) == ("wins", "shield")


@pytest.mark.parametrize("jokers", ["JK1=2H JK2=3H", "JK1=2H JK2=2H", "JK2=2H 4H JK1=3H 5H"])
@pytest.mark.parametrize("other", ["KS KH KD KC", full_suit("S"), "KS", ""])
def test_a_column_with_both_jokers_beats_any_pile_whatever_else_it_holds(jokers, other):
    assert lane(jokers, other) == ("wins", "jokers")


def test_one_joker_gives_no_such_strength():
    assert lane("JK1=2H", "3S") == ("loses", "rank")


def test_any_rank_pile_beats_any_suit_pile():
    assert lane("AH AD", full_suit("S")) == ("wins", "kind")


def test_any_suit_pile_beats_any_single_card():
    assert lane("AH 2H", "KS") == ("wins", "kind")


def test_any_single_card_beats_an_empty_column():
    assert lane("AH", "") == ("wins", "kind")


def test_among_rank_piles_more_cards_win():
    assert lane("2S 2H 2D", "KS KH") == ("wins", "size")
    assert lane("2S 2H 2D 2C JK1=2S", "KS KH KD KC") == ("wins", "size")


def test_among_suit_piles_more_cards_win():
    assert lane("2S 3S 4S", "QH KH") == ("wins", "size")


def test_among_rank_piles_of_one_size_the_higher_rank_wins():
    assert lane("9S 9H", "8S 8H") == ("wins", "rank")


def test_among_suit_piles_of_one_size_the_highest_rank_wins_wherever_it_lies():
    assert lane("2S QS 3S", "9H 10H JH") == ("wins", "rank")


@pytest.mark.parametrize(
    ("high", "low"), [("2S", "AH"), ("10S", "9H"), ("JS", "10H"), ("QS", "JH"), ("KS", "QH")]
)
def test_ranks_run_from_ace_to_king(high, low):
    assert lane(high, low) == ("wins", "rank")


@pytest.mark.parametrize(("aces", "kings"), [("AS", "KH"), ("AS AH", "KS KH"), ("AS 2S", "QH KH")])
def test_the_ace_counts_1_and_with_ace_high_14(aces, kings):
    assert lane(aces, kings) == ("loses", "rank")
    assert lane(aces, kings, ace_high=True) == ("wins", "rank")


def test_ace_high_decides_the_victory_check_too():
    table = (["KS", "KH"], ["AS", "AH"])
    low, high = position(columns=table), position(columns=table, rules=Rules(ace_high=True))
    assert (low.leader, play(low, EndTurn()).winner) == (0, None)
    assert (high.leader, play(high, EndTurn()).winner) == (1, 1)


def test_a_joker_counts_as_its_face():
    assert lane("JK1=QS", "JH") == ("wins", "rank")
    assert lane("JK1=QS", "QS") == ("level", "tie")
    assert lane("JK1=AS", "KH", ace_high=True) == ("wins", "rank")


@pytest.mark.parametrize(
    ("first", "second"), [("7S", "7H"), ("7S 7C", "7H 7D"), ("2S KS", "QH KH"), ("", "")]
)
def test_anything_still_level_is_a_tie_whatever_the_suits_and_the_lower_ranks(first, second):
    assert lane(first, second) == ("level", "tie")


def test_two_shielded_columns_tie():
    assert lane("JK1=KS KH KD", "JK2=2S", shielded=[0, 1]) == ("level", "tie")


def test_a_tie_counts_for_nobody():
    state = position(columns=(["7S", "9S", "2S"], ["7H", "8H", "3H"]))
    assert state.lanes == (Lane(None, "tie"), Lane(0, "rank"), Lane(1, "rank"))
    assert state.leader is None
    assert not play(state, EndTurn(), EndTurn()).is_over


@pytest.mark.parametrize(
    ("pile", "action", "criterion"),
    [
        ("2S JK2=3S", colunas.Place("JK1", 0, "4S"), "jokers"),
        ("JK1=2S JK2=3S", colunas.Place("4S", 0), "jokers"),
        ("2S JK2=3S", colunas.Place("4S", 0), "kind"),
    ],
)
def test_stacking_on_a_pile_keeps_count_of_its_jokers(pile, action, criterion):
    state = position(hands=([action.card], ""), columns=([pile], ["9H 9D"]))
    assert colunas.apply(state, action).lanes[0].criterion == criterion
