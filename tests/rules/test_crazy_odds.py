"""Section 8 of the rules: Crazy Odds."""

import pytest

from colunas import (
    Cancel,
    DestroyCard,
    Discard,
    EndTurn,
    Place,
    PlayEffect,
    Rng,
    Rules,
    SwapColumns,
    legal_actions,
    phases,
)
from tests.rules.support import (
    CRAZY,
    codes,
    columns,
    full_suit,
    hand,
    play,
    refused,
    roll,
    shields,
    short_deck,
)
from tests.support import position

ROLL = PlayEffect("JK1", "roll")


def table(mine=(), theirs=(), hands=("JK1", ""), rules=CRAZY, **layout):
    return position(hands=hands, columns=(mine, theirs), rules=rules, **layout)


def test_rolling_needs_the_expansion():
    assert refused(table(rules=Rules()), ROLL) == "crazy_odds_off"


def test_only_a_joker_in_the_hand_rolls():
    state = table(["JK1=7S"], hands=("AS", ""))
    assert refused(state, PlayEffect("AS", "roll")) == "no_such_effect"
    assert refused(state, ROLL) == "not_in_hand"


def test_rolling_has_no_requirement():
    assert play(table(seed="s"), ROLL).rng == Rng("s", 2)


def test_a_1_discards_the_joker_and_ends_the_turn_at_once():
    state = roll(table(hands=("JK1 5S", ""), deck="9D"), 1)
    assert (state.turn, state.active, state.phase) == (2, 1, phases.Main())
    assert (hand(state, 0), hand(state, 1), codes(state.discard)) == ("5S", "9D", "JK1")


def test_a_1_can_lose_the_game():
    state = roll(table(theirs=["5S", "6S"]), 1)
    assert (state.phase, codes(state.discard)) == (phases.Over(1), "JK1")


def test_after_a_1_the_joker_is_in_the_discard_pile_before_the_opponent_draws():
    state = roll(short_deck(hands=("", "JK1"), active=1, rules=CRAZY), 1)
    assert hand(state, 0) == "JK1"


def test_a_1_ends_a_shield_as_any_end_of_turn_does():
    assert shields(roll(table(["JK2=7S"], shields={(0, 0): 1}), 1), 0) == [None, None, None]


def test_a_2_must_swap_any_own_column_with_any_of_the_opponents_empty_ones_included():
    state = roll(table(["5S"], ["", "6H"]), 2)
    assert (state.phase, state.discard) == (phases.SwappingColumns("JK1"), ())
    assert legal_actions(state) == tuple(SwapColumns(a, b) for a in range(3) for b in range(3))


def test_a_swap_exchanges_whole_columns_with_no_draw():
    state = roll(table(["5S JK2=5H", "2C"], ["3C", "", "9H 6H"]), 2)
    after = play(state, SwapColumns(0, 2))
    assert columns(after, 0) == ["9H 6H", "2C", ""]
    assert columns(after, 1) == ["3C", "", "5S JK2=5H"]
    assert (after.phase, after.deck, codes(after.discard)) == (phases.Main(), state.deck, "JK1")


def test_a_swap_with_an_empty_column_moves_the_other_across():
    state = play(roll(table(theirs=["6H"]), 2), SwapColumns(1, 0))
    assert (columns(state, 0), columns(state, 1)) == (["", "6H", ""], ["", "", ""])


def test_ones_own_shielded_column_cannot_be_swapped():
    state = roll(table(["", "JK2=7S"], shields={(0, 1): 3}), 2)
    assert legal_actions(state) == tuple(SwapColumns(a, b) for a in (0, 2) for b in range(3))
    assert refused(state, SwapColumns(1, 0)) == "shielded_column"


def test_the_opponents_shielded_column_cannot_be_swapped():
    state = roll(table(theirs=["", "JK2=7S"], shields={(1, 1): 2}), 2)
    assert legal_actions(state) == tuple(SwapColumns(a, b) for a in range(3) for b in (0, 2))
    assert refused(state, SwapColumns(0, 1)) == "shielded_column"


def test_a_3_destroys_one_card_of_each_column_in_any_order_as_the_roller_picks():
    state = roll(table(["KC"], ["5S 6S 7S", "8H", "9D 9C"]), 3)
    assert (state.phase, state.to_act) == (phases.DestroyingCards("JK1", [0, 1, 2]), 0)
    assert codes(action.card for action in legal_actions(state)) == "5S 6S 7S 8H 9D 9C"
    state = play(state, DestroyCard("8H"))
    assert (state.phase, codes(state.discard)) == (phases.DestroyingCards("JK1", [0, 2]), "8H")
    state = play(state, DestroyCard("9D"), DestroyCard("6S"))
    assert (columns(state, 0), columns(state, 1)) == (["KC", "", ""], ["5S 7S", "", "9C"])
    assert (state.phase, codes(state.discard)) == (phases.Main(), "8H 9D 6S JK1")


def test_a_3_hits_no_column_twice():
    state = play(roll(table(theirs=["5S 6S", "8H"]), 3), DestroyCard("5S"))
    assert refused(state, DestroyCard("6S")) == "column_already_hit"


def test_a_3_passes_over_empty_and_shielded_columns():
    state = roll(table(theirs=["JK2=5S 6S", "", "8H"], shields={(1, 0): 2}), 3)
    assert state.phase == phases.DestroyingCards("JK1", [2])
    assert refused(state, DestroyCard("6S")) == "shielded_column"


def test_a_3_names_a_joker_as_the_physical_card():
    state = roll(table(theirs=["JK2=5S"]), 3)
    assert refused(state, DestroyCard("5S")) == "not_in_opponent_column"
    assert codes(play(state, DestroyCard("JK2")).discard) == "JK2 JK1"


def test_with_top_card_only_a_3_reaches_only_the_newest_cards():
    rules = Rules(crazy_odds=True, top_card_only=True)
    state = roll(table(theirs=["7S 5S", "8H 9H"], rules=rules), 3)
    assert legal_actions(state) == (DestroyCard("5S"), DestroyCard("9H"))
    assert refused(state, DestroyCard("7S")) == "not_top_card"


def test_a_3_with_nothing_to_hit_only_discards_the_joker():
    state = roll(table(["5S"], ["JK2=6S"], shields={(1, 0): 2}), 3)
    assert (state.phase, codes(state.discard)) == (phases.Main(), "JK1")


def test_after_a_4_the_opponent_picks_and_discards_three_cards():
    state = roll(table(hands=("JK1 2S", "5H 6H 7H 8H")), 4)
    assert (state.phase, state.active, state.to_act) == (phases.Discarding("JK1", 1, 3), 0, 1)
    assert codes(action.card for action in legal_actions(state)) == "5H 6H 7H 8H"
    assert refused(state, Discard("2S")) == "not_in_hand"
    state = play(state, Discard("8H"), Discard("5H"), Discard("6H"))
    assert (state.phase, state.to_act, hand(state, 1)) == (phases.Main(), 0, "7H")
    assert codes(state.discard) == "8H 5H 6H JK1"


def test_after_a_4_the_opponent_discards_all_if_there_are_fewer():
    assert roll(table(hands=("JK1", "5H 6H")), 4).phase == phases.Discarding("JK1", 1, 2)


def test_a_4_against_an_empty_hand_only_discards_the_joker():
    state = roll(table(hands=("JK1 2S", "")), 4)
    assert (state.phase, hand(state, 0), codes(state.discard)) == (phases.Main(), "2S", "JK1")


def test_a_5_draws_five():
    state = roll(table(deck="2S 3S 4S 5S 6S 7S"), 5)
    assert (state.phase, hand(state, 0)) == (phases.Main(), "2S 3S 4S 5S 6S")
    assert codes(state.discard) == "JK1"


def test_a_5_never_draws_its_own_joker():
    state = roll(short_deck("2S", hands=("JK1", ""), discard="3S", rules=CRAZY), 5)
    assert (hand(state, 0), codes(state.discard)) == ("2S 3S", "JK1")


def test_a_6_places_the_joker_and_shields_its_column_until_this_turn_plus_2():
    state = roll(table(turn=5), 6)
    assert state.phase == phases.Shielding("JK1")
    state = play(state, Place("JK1", 1, "7H"))
    assert (columns(state, 0), shields(state, 0)) == (["", "JK1=7H", ""], [None, 7, None])
    assert (state.phase, state.discard, hand(state, 0)) == (phases.Main(), (), "")


def test_a_6_places_only_the_rolled_joker_and_under_the_placing_rules():
    state = roll(table(["7S"], hands=("JK1 JK2", "")), 6)
    assert refused(state, Place("JK2", 0, "7H")) == "not_the_rolled_joker"
    assert refused(state, Place("JK1", 0, "8H")) == "mixed_pile"
    assert refused(state, Place("JK1", 0)) == "face_required"


def test_a_6_earns_the_stack_draw_which_may_be_declined():
    state = roll(table(["7S"], deck="2C"), 6)
    assert hand(play(state, Place("JK1", 0, "7H")), 0) == "2C"
    assert hand(play(state, Place("JK1", 0, "7H", draw=False)), 0) == ""


def test_a_shield_lasts_until_the_end_of_its_players_next_turn_and_the_joker_stays():
    state = play(roll(table(), 6), Place("JK1", 2, "7H"))
    seen = []
    for _ in range(3):
        state = play(state, EndTurn())
        seen.append((state.turn, shields(state, 0)[2]))
    assert seen == [(2, 3), (3, 3), (4, None)]
    assert columns(state, 0)[2] == "JK1=7H"


def test_a_shield_counts_in_its_players_victory_check():
    state = roll(table(["", "3S"], ["KS KH", "2S"]), 6)
    assert play(state, Place("JK1", 0, "AS"), EndTurn(), EndTurn()).winner == 0


def test_a_shield_is_gone_before_the_opponents_victory_check():
    state = table(["JK2=AS"], ["KS", "2S"], shields={(0, 0): 3}, turn=3)
    assert state.leader is None
    assert play(state, EndTurn()).winner == 1


def test_a_new_shield_replaces_an_earlier_one():
    state = roll(table(["JK2=7S"], shields={(0, 0): 3}, turn=3), 6)
    assert shields(play(state, Place("JK1", 0, "7H"), EndTurn()), 0) == [5, None, None]


def test_each_shield_ends_on_its_own_turn():
    state = roll(table(["JK2=7S"], ["KS"], shields={(0, 0): 3}, turn=3), 6)
    assert shields(play(state, Place("JK1", 1, "7H"), EndTurn()), 0) == [None, 5, None]


def test_a_6_with_three_full_suit_piles_discards_the_joker():
    state = roll(table([full_suit(suit) for suit in "SHD"]), 6)
    assert (state.phase, codes(state.discard)) == (phases.Main(), "JK1")
    assert shields(state, 0) == [None, None, None]


def test_the_owner_may_go_on_stacking_on_a_shielded_column():
    state = table(["JK2=7S"], hands=("7H", ""), shields={(0, 0): 3}, deck="2C")
    state = play(state, Place("7H", 0))
    assert (columns(state, 0)[0], shields(state, 0)[0], hand(state, 0)) == ("JK2=7S 7H", 3, "2C")


@pytest.mark.parametrize(("turns", "reachable"), [(1, False), (3, True)])
def test_a_column_can_lose_a_card_again_once_its_shield_has_ended(turns, reachable):
    state = play(roll(table(hands=("JK1", "7S")), 6), Place("JK1", 0, "7H"), *[EndTurn()] * turns)
    assert (Cancel("7S", "JK1") in legal_actions(state)) is reachable
