"""Section 5 of the rules: cancelling as a response."""

import pytest

from colunas import (
    Allow,
    Cancel,
    DestroyColumn,
    Discard,
    Place,
    PlayEffect,
    Rules,
    Trade,
    legal_actions,
    phases,
)
from tests.rules.support import (
    BOTH,
    RESPONSE,
    codes,
    columns,
    hand,
    play,
    refused,
    short_deck,
    shown,
)
from tests.support import position

CRAZY_RESPONSE = Rules(crazy_odds=True, cancel_timing="response")


def duel(mine, theirs, rules=RESPONSE, **layout):
    return position(hands=(mine, theirs), rules=rules, **layout)


@pytest.mark.parametrize(
    "action", [Place("AS", 0), Cancel("AS", "AH"), PlayEffect("AS", "draw_two")], ids=repr
)
def test_every_play_first_waits_with_its_card_out_of_the_hand(action):
    state = duel("AS 5S", "9D", BOTH, columns=([], ["AH"]))
    after = play(state, action)
    assert (after.phase, after.active, after.to_act) == (phases.Responding(action, ()), 0, 1)
    assert (hand(after, 0), after.deck, after.discard) == ("5S", state.deck, ())
    assert (columns(after, 0), columns(after, 1)) == (["", "", ""], ["AH", "", ""])


def test_the_opponent_allows_or_cancels_with_a_matching_card():
    state = play(duel("7S", "7H 7D 7C 8H JK1"), Place("7S", 0))
    assert legal_actions(state) == (
        Cancel("7H", "7S"),
        Cancel("7D", "7S"),
        Cancel("JK1", "7S"),
        Allow(),
    )
    assert refused(state, Cancel("7C", "7S")) == "no_match"
    assert refused(state, Place("8H", 0)) == "wrong_phase"


def test_an_answer_can_be_cancelled_in_turn_and_targets_the_card_just_before_it():
    state = play(duel("7S 7C 2S", "7H 7D 2H"), Place("7S", 0), Cancel("7H", "7S"))
    assert (state.phase, state.to_act) == (phases.Responding(Place("7S", 0), ["7H"]), 0)
    assert legal_actions(state) == (Cancel("7C", "7H"), Allow())
    state = play(state, Cancel("7C", "7H"))
    assert (state.to_act, legal_actions(state)) == (1, (Cancel("7D", "7C"), Allow()))
    assert refused(state, Cancel("7D", "7S")) == "not_the_last_card"


def test_an_answer_cannot_target_a_card_in_a_column():
    state = play(duel("7S", "9H", BOTH, columns=(["9S"], [])), Place("7S", 1))
    assert refused(state, Cancel("9H", "9S")) == "not_the_last_card"


def test_a_cancel_is_answered_by_matching_the_cancelling_card():
    state = play(duel("7S", "7D 7C", BOTH, columns=([], ["7H"])), Cancel("7S", "7H"))
    assert legal_actions(state) == (Cancel("7D", "7S"), Allow())
    state = play(state, Cancel("7D", "7S"))
    assert (columns(state, 1)[0], codes(state.discard)) == ("7H", "7S 7D")


def test_an_opponent_with_an_empty_hand_is_not_asked():
    state = play(duel("7S", ""), Place("7S", 0))
    assert (state.phase, columns(state, 0)[0]) == (phases.Main(), "7S")


def test_an_active_player_with_an_empty_hand_is_not_asked():
    state = play(duel("7S", "7H 2C"), Place("7S", 0), Cancel("7H", "7S"))
    assert (state.phase, columns(state, 0)[0], codes(state.discard)) == (phases.Main(), "", "7S 7H")


def test_a_player_with_any_card_is_asked_even_without_a_match():
    state = play(duel("7S", "2C"), Place("7S", 0))
    assert (state.to_act, legal_actions(state)) == (1, (Allow(),))


def test_a_joker_being_placed_is_matched_by_its_declared_face():
    state = play(duel("JK1", "7S 7H 8S JK2"), Place("JK1", 0, "7H"))
    assert legal_actions(state) == (Cancel("7S", "JK1"), Cancel("JK2", "JK1"), Allow())


@pytest.mark.parametrize("action", [PlayEffect("JK1", "draw_two"), Cancel("JK1", "7H")], ids=repr)
def test_a_joker_played_any_other_way_is_matched_only_by_the_other_joker(action):
    state = play(duel("JK1", "AS AH 7S 7D JK2", BOTH, columns=([], ["7H"])), action)
    assert legal_actions(state) == (Cancel("JK2", "JK1"), Allow())


def test_a_joker_played_as_an_answer_is_matched_only_by_the_other_joker():
    state = play(duel("7S 7H 7C JK1", "JK2"), Place("7S", 0), Cancel("JK2", "7S"))
    assert legal_actions(state) == (Cancel("JK1", "JK2"), Allow())


def test_the_answer_to_a_placed_joker_is_matched_as_itself():
    state = play(duel("JK1 7D 7C", "7S"), Place("JK1", 0, "7H"), Cancel("7S", "JK1"))
    assert legal_actions(state) == (Cancel("7D", "7S"), Allow())


def test_with_no_answer_the_play_is_carried_out():
    state = play(duel("7S", "7H", columns=(["8S"], []), deck="2C"), Place("7S", 0), Allow())
    assert (state.phase, state.to_act, state.discard) == (phases.Main(), 0, ())
    assert (columns(state, 0)[0], hand(state, 0)) == ("8S 7S", "2C")


def test_after_one_answer_the_play_is_void_and_earns_no_draw():
    state = duel("7S 2S", "7H", columns=(["8S"], []), discard="KC")
    state = play(state, Place("7S", 0), Cancel("7H", "7S"), Allow())
    assert (state.phase, state.to_act, codes(state.discard)) == (phases.Main(), 0, "KC 7S 7H")
    assert (columns(state, 0)[0], hand(state, 0), hand(state, 1)) == ("8S", "2S", "")


def test_after_three_answers_the_card_then_the_answers_in_order_are_discarded():
    state = play(duel("AS AC 2S", "AH AD"), PlayEffect("AC", "draw_two"), Cancel("AD", "AC"))
    state = play(state, Cancel("AS", "AD"), Cancel("AH", "AS"), Allow())
    assert (codes(state.discard), hand(state, 0)) == ("AC AD AS AH", "2S")


def test_after_two_answers_they_are_discarded_in_order_and_then_the_play_is_carried_out():
    state = duel("7S 7C", "7D 2C", BOTH, columns=([], ["7H"]))
    state = play(state, Cancel("7S", "7H"), Cancel("7D", "7S"), Cancel("7C", "7D"), Allow())
    assert (columns(state, 1)[0], codes(state.discard)) == ("", "7D 7C 7H 7S")


def test_the_longest_chain_has_five_answers():
    chain = ["7S", "7H", "7C", "7D", "JK1", "JK2"]
    state = play(duel("7S 7C JK1 2S", "7H 7D JK2 2H"), Place("7S", 0))
    state = play(state, *map(Cancel, chain[1:], chain))
    assert legal_actions(state) == (Allow(),)
    assert codes(play(state, Allow()).discard).split() == chain


def test_the_play_can_draw_the_answers_since_they_are_discarded_first():
    state = short_deck(hands=("AS AC", "AH"), rules=RESPONSE)
    state = play(state, PlayEffect("AS", "draw_two"), Cancel("AH", "AS"), Cancel("AC", "AH"))
    state = play(state, Allow())
    assert (hand(state, 0), codes(state.discard)) == ("AH AC", "AS")


def test_the_play_can_revive_an_answer():
    state = play(duel("2S 2C", "2H", discard="9D"), PlayEffect("2S", "revive"))
    state = play(state, Cancel("2H", "2S"), Cancel("2C", "2H"), Place("2H", 0))
    assert (columns(state, 0)[0], codes(state.discard)) == ("2H", "9D 2C 2S")


@pytest.mark.parametrize(("mine", "theirs"), [("QS QC", "QH 5D"), ("QS QC 5S", "QH")])
def test_a_trade_whose_requirement_has_lapsed_only_discards_its_card(mine, theirs):
    state = play(duel(mine, theirs), PlayEffect("QS", "trade"), Cancel("QH", "QS"))
    state = play(state, Cancel("QC", "QH"), *[Allow()] * ("5D" in theirs))
    assert (state.phase, codes(state.discard), shown(state, 1)) == (phases.Main(), "QH QC QS", "")


def test_a_destroy_whose_requirement_has_lapsed_only_discards_its_card():
    state = play(duel("KS KC", "KH", columns=([], ["5D"])), PlayEffect("KS", "destroy"))
    state = play(state, Cancel("KH", "KS"), Cancel("KC", "KH"))
    assert (state.phase, codes(state.discard)) == (phases.Main(), "KH KC KS")
    assert columns(state, 1)[0] == "5D"


@pytest.mark.parametrize(
    ("effect", "choices"),
    [
        (PlayEffect("2S", "revive"), [Place("9D", 0)]),
        (PlayEffect("JS", "draw_three"), [Discard("2S"), Discard("QS")]),
        (PlayEffect("QS", "trade"), [Trade("2S", "JK1")]),
        (PlayEffect("KS", "destroy"), [DestroyColumn(0), Discard("2S")]),
    ],
    ids=lambda value: getattr(value, "effect", ""),
)
def test_follow_up_choices_cannot_be_answered(effect, choices):
    state = play(
        duel("2S JS QS KS", "JK1 JK2", columns=([], ["5D"]), discard="9D"), effect, Allow()
    )
    for choice in choices:
        assert state.to_act == 0
        state = play(state, choice)
    assert state.phase == phases.Main()


def test_shields_do_not_stop_an_answer():
    state = duel("7S", "7H", CRAZY_RESPONSE, columns=(["JK1=7D"], []), shields={(0, 0): 3})
    state = play(state, Place("7S", 0), Cancel("7H", "7S"))
    assert (columns(state, 0)[0], codes(state.discard)) == ("JK1=7D", "7S 7H")


def test_a_void_roll_rolls_no_die():
    state = duel("JK1", "JK2", CRAZY_RESPONSE)
    after = play(state, PlayEffect("JK1", "roll"), Cancel("JK2", "JK1"))
    assert (after.rng, codes(after.discard)) == (state.rng, "JK1 JK2")
