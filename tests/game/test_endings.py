"""An ending from outside is part of the state, and `about_to_win` foresees one by columns."""

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import colunas
from colunas import EndTurn, Game, Place, Result, Rules, phases, testing
from tests.support import position

RESULTS = [Result(0, "resignation"), Result(1, "timeout"), Result(None, "agreement")]


@given(testing.states().filter(lambda state: not state.is_over), st.sampled_from(RESULTS))
def test_an_ended_state_is_valid_and_over_and_keeps_every_card_in_its_place(state, result):
    game = Game(state).end(result)
    ended = game.state
    assert ended == attrs.evolve(
        state, phase=phases.Over(result.winner, result.by, state.phase.held)
    )
    assert colunas.violations(ended) == ()
    assert colunas.loads(colunas.dumps(ended), colunas.GameState) == ended
    assert colunas.validate(colunas.record(ended, [])).result == result
    for viewer in 0, 1, None:
        view = game.view(viewer)
        assert colunas.loads(colunas.dumps(view), colunas.View) == view
        assert (view.about_to_win, colunas.choices(view)) == (None, ())
        assert game.events(viewer) == (colunas.events.Ended(winner=result.winner, by=result.by),)
        for each in ended, view, colunas.sample_state(view, 1):
            assert (each.result, each.winner, each.is_over) == (result, result.winner, True)
            assert (each.to_act, colunas.legal_actions(each)) == (None, ())
            assert colunas.why_illegal(each, EndTurn()).reason == "game_over"


def test_a_win_by_columns_is_a_result_too_and_an_open_game_has_none():
    state = position(columns=([], ["5C", "6C"]))
    won = colunas.apply(state, EndTurn())
    assert (state.result, colunas.view(state, 0).result) == (None, None)
    assert won.result == colunas.view(won, None).result == Result(1, "columns")


@pytest.mark.parametrize("arguments", [(None,), (0, "columns", ["7S"]), (0, "boredom")])
def test_phase_over_holds_only_a_possible_ending(arguments):
    with pytest.raises(colunas.ArgumentError):
        phases.Over(*arguments)


def test_a_log_of_an_ended_state_can_claim_no_other_result():
    ended = Game(position()).end(RESULTS[0]).state
    for claim in RESULTS[1], Result(0, "columns"):
        log = colunas.GameLog(start=ended, moves=[], result=claim)
        assert colunas.validate(log).false_claim == claim


def test_a_lead_that_rests_on_an_expiring_shield_is_no_win():
    state = position(
        hands=("5D", "6D"),
        columns=(["JK1=7H", "", "KH"], ["10S 10C", "5C JC", "8D"]),
        shields={(0, 0): 7},
        turn=7,
        rules=Rules(crazy_odds=True),
    )
    view = colunas.view(state, 0)
    assert (view.leader, view.about_to_win, Game(state).update(0).about_to_win) == (0, 1, 1)
    assert colunas.apply(state, EndTurn()).winner == 1


@pytest.mark.parametrize(("active", "until"), [(0, 9), (1, 8)])
def test_a_win_is_seen_behind_a_shield_that_lasts_some_turns(active, until):
    state = position(
        columns=(["JK1=7H"], ["10S 10C", "5C"]),
        shields={(0, 0): until},
        active=active,
        turn=7,
        rules=Rules(crazy_odds=True),
    )
    view = colunas.view(state, None)
    assert (view.leader, view.about_to_win) == (None, 1)


@pytest.mark.parametrize(
    ("columns", "play", "answers", "winner"),
    [
        ((["5C"], []), Place("JK1", 1, "7H"), [], 0),
        ((["5C"], []), Place("7H", 1), ["7S"], None),
        (([], ["5C", "7S"]), colunas.Cancel("7H", "7S"), [], None),
        (([], ["5C", "7S"]), colunas.Cancel("7H", "7S"), ["7C"], 1),
    ],
)
def test_a_play_that_waits_for_an_answer_counts_as_allowed(columns, play, answers, winner):
    phase, rules = phases.Responding(play, answers), Rules(cancel_timing="both")
    state = position(hands=("2D", "3D"), columns=columns, phase=phase, rules=rules)
    assert colunas.view(state, None).about_to_win == winner


@pytest.mark.parametrize("timing", ["own_turn", "both"])
def test_nobody_is_about_to_win_while_a_king_may_destroy_their_column(timing):
    rules = Rules(cancel_timing=timing)
    game = Game(position(hands=("KS 3D", "2C"), columns=([], ["7H", "8H"]), rules=rules))
    assert game.update(0).about_to_win == 1
    assert game.play(colunas.PlayEffect("KS", "destroy"), player=0).update(0).about_to_win is None


@given(testing.states())
def test_about_to_win_is_who_wins_when_both_pass(state):
    predicted, last_turn = colunas.view(state, None).about_to_win, state.turn + 8
    waiting = state.phase.play if state.phase.type == "responding" and state.phase.stands else None
    if getattr(waiting, "effect", None) in {"revive", "destroy", "roll"} or state.is_over:
        assert predicted is None
    elif state.phase.type in {"main", "responding", "discarding", "trading"}:
        while not state.is_over and state.turn < last_turn:
            # The last action is to pass, or else a discard or a trade, which changes no column.
            state = colunas.apply(state, colunas.legal_actions(state)[-1])
        assert predicted == state.winner
    else:
        assert predicted is None


@pytest.mark.parametrize(
    ("active", "until", "play", "winner"),
    [
        (0, 9, None, 0),
        (1, 8, colunas.Cancel("7D", "7S"), 0),
        (1, 8, colunas.PlayEffect("JK2", "roll"), None),
    ],
)
def test_a_shield_that_lasts_until_the_check_leads_its_lane(active, until, play, winner):
    state = position(
        hands=("2D", "3D"),
        columns=(["JK1=7H", "KH", "7S"], ["10S 10C", "5C", "9C"]),
        shields={(0, 0): until},
        active=active,
        turn=7,
        phase=phases.Responding(play, []) if play else phases.Main(),
        rules=Rules(crazy_odds=True, cancel_timing="both"),
    )
    assert colunas.view(state, None).about_to_win == winner
