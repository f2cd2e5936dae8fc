"""Section 6 of the rules: the five effects, and shown cards."""

import pytest

from colunas import (
    Cancel,
    DestroyColumn,
    Discard,
    EndTurn,
    Place,
    PlayEffect,
    Rules,
    Trade,
    legal_actions,
    phases,
    view,
)
from tests.rules.support import (
    CRAZY,
    RANKS,
    codes,
    columns,
    full_suit,
    hand,
    legal,
    play,
    refused,
    short_deck,
    shown,
)
from tests.support import position

DRAW_TWO = PlayEffect("AS", "draw_two")
REVIVE = PlayEffect("2S", "revive")
DRAW_THREE = PlayEffect("JS", "draw_three")
TRADE = PlayEffect("QS", "trade")
DESTROY = PlayEffect("KS", "destroy")
ALL_FIVE = ["draw_two", "revive", "draw_three", "trade", "destroy"]


def effects_of(card, rules):
    """The effects on offer where every requirement holds."""
    state = position(hands=(f"{card} JK2", "5H"), columns=([], ["6H"]), discard="7H", rules=rules)
    return [action.effect for action in legal(state, PlayEffect) if action.card.value == card]


@pytest.mark.parametrize("rules", [Rules(), Rules(ace_high=True, crazy_odds=True)])
def test_which_rank_has_which_effects(rules):
    assert {rank: effects for rank in RANKS if (effects := effects_of(f"{rank}C", rules))} == {
        "A": ["draw_two", "revive"],
        "2": ["revive"],
        "3": ["revive"],
        "4": ["revive"],
        "J": ["draw_three"],
        "Q": ["trade"],
        "K": ["destroy"],
    }


def test_a_joker_has_all_five_effects():
    assert effects_of("JK1", Rules()) == ALL_FIVE


def test_a_joker_keeps_all_five_effects_with_the_expansion():
    assert effects_of("JK1", CRAZY) == [*ALL_FIVE, "roll"]


def test_a_joker_played_for_an_effect_works_as_that_card_would():
    state = position(hands=("JK1 5S", ""), columns=([], ["6H"]))
    state = play(state, PlayEffect("JK1", "destroy"), DestroyColumn(0), Discard("5S"))
    assert (state.phase, codes(state.discard)) == (phases.Main(), "6H 5S JK1")


def test_the_effect_card_is_held_by_the_phase_while_choices_are_made():
    state = play(position(hands=("2S", ""), discard="9D"), REVIVE)
    assert (state.phase, hand(state, 0), codes(state.discard)) == (phases.Reviving("2S"), "", "9D")


def test_an_effect_never_draws_its_own_card():
    state = play(short_deck(hands=("AS", ""), discard="9D"), DRAW_TWO)
    assert (hand(state, 0), codes(state.discard)) == ("9D", "AS")


def test_an_effect_never_revives_its_own_card():
    assert refused(position(hands=("2S", "")), REVIVE) == "nothing_to_revive"
    state = play(position(hands=("2S", ""), discard="9D"), REVIVE)
    assert refused(state, Place("2S", 0)) == "not_in_discard"


def test_an_ace_draws_two_and_does_not_revive_as_well():
    state = play(position(hands=("AS", ""), deck="5H 6H", discard="9D"), DRAW_TWO)
    assert (state.phase, hand(state, 0), codes(state.discard)) == (phases.Main(), "5H 6H", "9D AS")


def test_an_ace_that_revives_does_not_draw_as_well():
    state = position(hands=("AS", ""), discard="9D")
    state = play(state, PlayEffect("AS", "revive"), Place("9D", 0))
    assert (state.phase, hand(state, 0), codes(state.discard)) == (phases.Main(), "", "AS")


def test_drawing_two_has_no_requirement():
    state = play(short_deck(hands=("AS", "")), DRAW_TWO)
    assert (hand(state, 0), codes(state.discard)) == ("", "AS")


def test_reviving_needs_a_discarded_card_that_fits_ones_own_columns():
    layout = {"hands": ("2S", ""), "columns": (["5H", "6H", "7C"], [])}
    assert refused(position(discard="9D 10S", **layout), REVIVE) == "nothing_to_revive"
    assert play(position(discard="9D 7S", **layout), REVIVE).phase == phases.Reviving("2S")


def test_a_discarded_joker_fits_anything_but_three_full_suit_piles():
    piles = [full_suit("H"), full_suit("D"), full_suit("C")]
    state = position(hands=("2S", ""), columns=(piles, []), discard="JK1")
    assert refused(state, REVIVE) == "nothing_to_revive"
    state = position(hands=("2S", ""), columns=([*piles[:2], "5C 6C"], []), discard="JK1")
    assert play(state, REVIVE).phase == phases.Reviving("2S")


@pytest.mark.parametrize(("card", "left"), [("9D", "5C KH"), ("5C", "9D KH"), ("KH", "9D 5C")])
def test_any_card_of_the_discard_pile_may_be_revived(card, left):
    state = play(position(hands=("2S", ""), discard="9D 5C KH"), REVIVE, Place(card, 1))
    assert (columns(state, 0), codes(state.discard)) == (["", card, ""], f"{left} 2S")
    assert state.phase == phases.Main()


def test_a_revived_card_obeys_the_placing_rules_and_comes_from_the_discard_pile():
    state = play(position(hands=("2S 5S", ""), columns=(["5H"], []), discard="9D"), REVIVE)
    assert refused(state, Place("9D", 0)) == "mixed_pile"
    assert refused(state, Place("9D", 1, draw=False)) == "no_draw_to_decline"
    assert refused(state, Place("5S", 0)) == "not_in_discard"


def test_a_revived_card_earns_the_stack_draw_which_may_be_declined():
    state = play(position(hands=("2S", ""), columns=(["5D"], []), discard="9D", deck="KC"), REVIVE)
    assert hand(play(state, Place("9D", 0)), 0) == "KC"
    assert hand(play(state, Place("9D", 0, draw=False)), 0) == ""


def test_the_stack_draw_of_a_revival_takes_neither_the_revived_card_nor_the_effect_card():
    state = short_deck(hands=("2S", ""), columns=(["5D"], []), discard="9D")
    state = play(state, REVIVE, Place("9D", 0))
    assert (columns(state, 0)[0], hand(state, 0), codes(state.discard)) == ("5D 9D", "", "2S")


def test_a_revived_joker_is_declared_anew():
    state = play(position(hands=("2S", ""), discard="JK1"), REVIVE)
    assert refused(state, Place("JK1", 0)) == "face_required"
    assert columns(play(state, Place("JK1", 0, "QD")), 0)[0] == "JK1=QD"


def test_a_jack_draws_three_then_discards_any_two_one_action_each():
    state = play(position(hands=("JS 2C", ""), deck="5H 6H 7H"), DRAW_THREE)
    assert (state.phase, hand(state, 0)) == (phases.Discarding("JS", 0, 2), "2C 5H 6H 7H")
    state = play(state, Discard("6H"))
    assert (state.phase, codes(state.discard)) == (phases.Discarding("JS", 0, 1), "6H")
    state = play(state, Discard("2C"))
    assert (state.phase, hand(state, 0)) == (phases.Main(), "5H 7H")
    assert codes(state.discard) == "6H 2C JS"


def test_a_jack_discards_all_if_there_are_fewer_than_two():
    state = play(short_deck("5H", hands=("JS", "")), DRAW_THREE)
    assert state.phase == phases.Discarding("JS", 0, 1)
    assert codes(play(state, Discard("5H")).discard) == "5H JS"


def test_a_follow_up_with_no_legal_action_is_skipped_and_the_effect_finishes():
    state = play(short_deck(hands=("JS", "")), DRAW_THREE)
    assert (state.phase, codes(state.discard)) == (phases.Main(), "JS")


def test_a_follow_up_with_a_single_legal_action_is_still_asked():
    state = play(position(hands=("KS 5S", ""), columns=([], ["", "6H"])), DESTROY)
    assert legal_actions(state) == (DestroyColumn(1),)
    assert legal_actions(play(state, DestroyColumn(1))) == (Discard("5S"),)


def test_a_trade_needs_another_card_in_ones_hand():
    assert refused(position(hands=("QS", "5H")), TRADE) == "no_other_card"


def test_a_trade_needs_a_card_in_the_opponents_hand():
    assert refused(position(hands=("QS 5S", "")), TRADE) == "opponent_hand_empty"


def test_the_player_picks_both_cards_and_must_trade():
    state = play(position(hands=("QS 5S 9S", "6H KH")), TRADE)
    assert (state.phase, state.to_act) == (phases.Trading("QS"), 0)
    assert legal_actions(state) == (
        Trade("5S", "6H"),
        Trade("5S", "KH"),
        Trade("9S", "6H"),
        Trade("9S", "KH"),
    )
    state = play(state, Trade("5S", "KH"))
    assert (hand(state, 0), hand(state, 1)) == ("9S KH", "5S 6H")
    assert (state.phase, codes(state.discard)) == (phases.Main(), "QS")


def test_the_queen_itself_cannot_be_given():
    state = play(position(hands=("QS 5S", "6H")), TRADE)
    assert refused(state, Trade("QS", "6H")) == "not_in_hand"


def test_destroying_needs_another_card_in_ones_hand():
    assert refused(position(hands=("KS", ""), columns=([], ["6H"])), DESTROY) == "no_other_card"


def test_destroying_needs_an_opponents_column_with_cards():
    state = position(hands=("KS 5S", "9H"), columns=(["6H"], []))
    assert refused(state, DESTROY) == "nothing_to_destroy"


def test_destroying_needs_a_column_without_a_shield():
    state = position(
        hands=("KS 5S", ""), columns=([], ["JK1=6H"]), shields={(1, 0): 2}, rules=CRAZY
    )
    assert refused(state, DESTROY) == "nothing_to_destroy"


def test_only_a_column_with_cards_and_no_shield_can_be_picked():
    state = position(
        hands=("KS 5S", ""), columns=([], ["JK1=6H", "", "9D"]), shields={(1, 0): 2}, rules=CRAZY
    )
    state = play(state, DESTROY)
    assert (state.phase, legal_actions(state)) == (
        phases.DestroyingColumn("KS"),
        (DestroyColumn(2),),
    )
    assert refused(state, DestroyColumn(0)) == "shielded_column"
    assert refused(state, DestroyColumn(1)) == "empty_column"


@pytest.mark.parametrize("rules", [Rules(), Rules(top_card_only=True)])
def test_a_king_discards_the_column_bottom_first_then_one_card_then_itself(rules):
    state = position(
        hands=("KS 5S 6S", ""), columns=(["", "3C"], ["4C", "9H JK1=2H 6H"]), rules=rules
    )
    state = play(state, DESTROY, DestroyColumn(1))
    assert (state.phase, codes(state.discard)) == (phases.Discarding("KS", 0, 1), "9H JK1 6H")
    assert (columns(state, 0), columns(state, 1)) == (["", "3C", ""], ["4C", "", ""])
    state = play(state, Discard("6S"))
    assert (state.phase, codes(state.discard)) == (phases.Main(), "9H JK1 6H 6S KS")


def test_a_trade_effect_marks_the_opponents_whole_hand():
    state = play(position(hands=("QS 5S", "6H 7H KH"), shown=("", "7H")), TRADE)
    assert (shown(state, 0), shown(state, 1)) == ("", "6H 7H KH")


def test_the_trade_marks_both_cards_in_their_new_hands():
    state = play(position(hands=("QS 5S 9S 10S", "6H KH"), shown=("10S", "")), TRADE)
    state = play(state, Trade("5S", "KH"))
    assert (shown(state, 0), shown(state, 1)) == ("10S KH", "5S 6H")


def test_marks_last_across_turns_and_a_drawn_card_has_none():
    state = play(position(hands=("5S", "6H"), shown=("5S", "6H"), deck="2C"), EndTurn())
    assert (shown(state, 0), hand(state, 1), shown(state, 1)) == ("5S", "2C 6H", "6H")


@pytest.mark.parametrize("action", [Place("AS", 0), Cancel("AS", "AH"), DRAW_TWO], ids=repr)
def test_a_card_loses_its_mark_when_it_leaves_the_hand(action):
    state = position(hands=("AS 5S", ""), shown=("AS 5S", ""), columns=([], ["AH"]))
    assert shown(play(state, action), 0) == "5S"


def test_a_card_that_comes_back_to_the_hand_has_no_mark():
    state = short_deck(hands=("AS AH", ""), shown=("AS", ""))
    state = play(state, DRAW_TWO, PlayEffect("AH", "draw_two"))
    assert (hand(state, 0), shown(state, 0)) == ("AS", "")


def test_spectators_see_no_shown_card():
    state = play(position(hands=("QS 5S", "6H"), shown=("5S", "")), TRADE)
    assert (shown(view(state, 0), 1), shown(view(state, 1), 0)) == ("6H", "5S")
    assert (shown(view(state, None), 0), shown(view(state, None), 1)) == ("", "")
