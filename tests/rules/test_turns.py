"""Sections 2 and 9 of the rules: a turn, and endless play."""

import attrs
import pytest

import colunas
from colunas import Cancel, Discard, EndTurn, Place, PlayEffect, Rules, phases
from tests.rules.support import FACES, codes, columns, hand, play, refused, short_deck
from tests.support import position

SKIP = Rules(both_skip_first_draw=True)


@pytest.mark.parametrize("lanes", [["5S", "6S", ""], ["5S", "", "6S"], ["", "5S", "6S"]])
def test_the_player_whose_turn_starts_wins_with_two_lanes(lanes):
    state = play(position(columns=([], lanes), turn=7), EndTurn())
    assert (state.phase, state.turn, state.active) == (phases.Over(1), 8, 1)
    assert (state.is_over, state.winner, state.to_act) == (True, 1, None)


def test_three_lanes_win_too():
    assert play(position(columns=(["5S", "6S", "7S"], []), active=1), EndTurn()).winner == 0


def test_two_lanes_win_though_the_third_is_lost():
    state = position(columns=(["", "", "KS KH KD"], ["2S", "2H", ""]))
    assert play(state, EndTurn()).winner == 1


def test_one_lane_and_two_ties_do_not_win():
    state = play(position(columns=(["", "5H"], ["KS KH", "5S"])), EndTurn())
    assert (state.phase, state.winner) == (phases.Main(), None)


def test_a_column_faces_only_the_column_of_the_same_number():
    state = position(columns=(["9S", "5S", "2S"], ["8H", "4H", "KH"]))
    assert [lane.leader for lane in state.lanes] == [0, 0, 1]
    assert not play(state, EndTurn()).is_over


def test_taking_two_lanes_during_a_turn_does_not_win():
    state = play(position(hands=("5S 6S", "")), Place("5S", 0), Place("6S", 1))
    assert (state.leader, state.is_over) == (0, False)


def test_the_victory_check_is_only_for_the_player_whose_turn_starts():
    state = play(position(columns=(["5S", "6S"], [])), EndTurn())
    assert (state.leader, state.is_over) == (0, False)
    assert play(state, EndTurn()).winner == 0


def test_the_opponent_has_a_turn_to_break_the_lead():
    state = position(hands=("", "9H"), columns=(["5S", "6S"], []))
    assert not play(state, EndTurn(), Place("9H", 0), EndTurn()).is_over


def test_the_victory_check_comes_before_the_draw():
    state = position(columns=([], ["5S", "6S"]))
    after = play(state, EndTurn())
    assert (hand(after, 1), after.deck) == ("", state.deck)


def test_nothing_is_legal_once_the_game_is_over():
    state = play(position(columns=([], ["5S", "6S"])), EndTurn())
    assert colunas.legal_actions(state) == ()
    assert refused(state, EndTurn()) == "game_over"


def test_a_turn_starts_with_one_draw():
    state = play(position(hands=("2S", "3S"), deck="9H 10H", turn=4, active=1), EndTurn())
    assert (state.turn, state.active, state.to_act, state.phase) == (5, 0, 0, phases.Main())
    assert (hand(state, 0), hand(state, 1), codes(state.deck[:1])) == ("2S 9H", "3S", "10H")


def test_there_is_no_draw_on_turn_1():
    assert [side.hand_size for side in colunas.new_game("demo").players] == [5, 5]


def test_the_second_player_draws_on_turn_2():
    assert hand(play(position(deck="9H"), EndTurn()), 1) == "9H"


@pytest.mark.parametrize("first", [0, 1])
def test_both_skip_first_draw_skips_turn_2_and_no_other(first):
    state = play(position(deck="9H 10H", rules=SKIP, active=first), EndTurn())
    assert (hand(state, 0), hand(state, 1)) == ("", "")
    state = play(state, EndTurn(), EndTurn())
    assert (hand(state, first), hand(state, 1 - first)) == ("9H", "10H")


def test_the_draw_from_stacking_works_on_turn_1():
    state = position(hands=("5S 5H", ""), deck="9H", rules=SKIP)
    assert hand(play(state, Place("5S", 0), Place("5H", 0)), 0) == "9H"


def test_draws_from_effects_work_on_turn_1():
    state = position(hands=("AS", ""), deck="9H 10H", rules=SKIP)
    assert hand(play(state, PlayEffect("AS", "draw_two")), 0) == "9H 10H"


def test_a_turn_takes_any_number_of_plays_of_any_kind():
    state = position(hands=("AS 5S 6H", ""), columns=([], ["6C"]), deck="8D 9D")
    state = play(
        state,
        Place("5S", 0),
        Cancel("6H", "6C"),
        PlayEffect("AS", "draw_two"),
        Place("8D", 1),
        Place("9D", 2),
    )
    assert (state.turn, state.to_act, columns(state, 0)) == (1, 0, ["5S", "8D", "9D"])


def test_a_turn_may_have_no_play():
    state = play(position(hands=("5S", "")), EndTurn())
    assert (state.turn, hand(state, 0)) == (2, "5S")


@pytest.mark.parametrize("card", ["AS", "2S", "3S", "4S", "JS", "QS", "KS"])
def test_placing_a_card_never_triggers_its_effect(card):
    state = position(hands=(f"{card} 9H", "9D"), columns=([], ["8C"]), discard="7C")
    after = play(state, Place(card, 0))
    assert (after.phase, hand(after, 0), after.deck) == (phases.Main(), "9H", state.deck)
    assert refused(after, PlayEffect(card, "draw_two")) == "not_in_hand"


def test_cancelling_with_a_card_never_triggers_its_effect():
    state = play(position(hands=("AS", ""), columns=([], ["AH"])), Cancel("AS", "AH"))
    assert (state.phase, hand(state, 0)) == (phases.Main(), "")


def test_there_is_no_hand_limit():
    state = play(position(hands=(FACES[:50], ""), deck="KD KC"), EndTurn(), EndTurn())
    assert hand(state, 0).split() == [*FACES[:50], "KC"]


def test_there_is_no_free_discard():
    assert refused(position(hands=("5S", "")), Discard("5S")) == "wrong_phase"


def test_ending_the_turn_is_legal_with_an_empty_hand():
    assert colunas.legal_actions(position()) == (EndTurn(),)


@pytest.mark.parametrize(
    "phase",
    [
        phases.Responding(Place("9C", 1), ()),
        phases.Discarding("JS", 0, 1),
        phases.Reviving("2S"),
        phases.Trading("QS"),
        phases.DestroyingColumn("KS"),
        phases.SwappingColumns("JK1"),
        phases.DestroyingCards("JK1", [0]),
        phases.Shielding("JK1"),
    ],
    ids=lambda phase: type(phase).__name__,
)
def test_ending_the_turn_is_legal_in_no_other_phase(phase):
    state = position(
        hands=("5S", "6S"),
        shown=("", "6S"),
        columns=([], ["7S"]),
        discard="8S",
        phase=phase,
        rules=Rules(crazy_odds=True, cancel_timing="both"),
    )
    assert refused(state, EndTurn()) == "wrong_phase"


def test_both_players_can_pass_for_ever():
    state = colunas.new_game("demo")
    for _ in range(1000):
        state = colunas.apply(state, EndTurn())
    assert (state.turn, state.is_over, state.deck) == (1001, False, ())


def test_aces_can_draw_each_other_for_ever_within_one_turn():
    start = short_deck(hands=("AS", ""), discard="AH")
    state = play(start, PlayEffect("AS", "draw_two"), PlayEffect("AH", "draw_two"))
    assert state == attrs.evolve(start, rng=colunas.Rng("position", 3))


def test_jacks_can_draw_each_other_for_ever_within_one_turn():
    start = short_deck(hands=("JS", ""), discard="5S 6S JH")
    discards = Discard("5S"), Discard("6S")
    state = play(start, PlayEffect("JS", "draw_three"), *discards)
    state = play(state, PlayEffect("JH", "draw_three"), *discards)
    assert state == attrs.evolve(start, rng=colunas.Rng("position", 3))
