import random

import pytest

import colunas
from colunas import Card, Lane
from tests.support import position
from tests.views.corpus import VIEWERS, every_phase_and_rule_set, probes

STATE = position(
    hands=("7D KS", "2C QH 9S"),
    shown=("KS", "QH"),
    columns=(["7S JK1=7H", "5C"], ["3D 9D", "6C"]),
    discard="4C AH",
    turn=5,
)


def test_a_player_sees_their_hand_and_what_was_shown():
    view = colunas.view(STATE, 0)
    assert view.hand == (Card("7D"), Card("KS"))
    assert [side.shown for side in view.players] == [(Card("KS"),), (Card("QH"),)]
    assert [side.hand_size for side in view.players] == [2, 3]
    assert (view.deck_size, view.discard) == (41, (Card("4C"), Card("AH")))
    assert view.lanes == (Lane(0, "kind"), Lane(1, "rank"), Lane(None, "tie"))
    assert (view.turn, view.to_act, view.leader, view.winner) == (5, 0, None, None)


def test_a_spectator_sees_no_card_of_any_hand():
    view = colunas.view(STATE, None)
    assert (view.hand, view.players[0].shown, view.players[1].shown) == ((), (), ())


@pytest.mark.parametrize("player", [2, -1, True, "0", colunas.ANY_PLAYER])
def test_only_a_player_or_a_spectator_has_a_view(player):
    with pytest.raises(colunas.ArgumentError):
        colunas.view(STATE, player)
    with pytest.raises(colunas.ArgumentError):
        colunas.view_events([], player)


def test_a_view_agrees_with_its_state_on_all_that_is_public():
    for state in every_phase_and_rule_set():
        for viewer in VIEWERS:
            view = colunas.view(state, viewer)
            for name in ("rules", "turn", "active", "phase", "to_act", "discard", "lanes"):
                assert getattr(view, name) == getattr(state, name)
            assert (view.winner, view.is_over) == (state.winner, state.is_over)
            assert view.draws_left == state.draws_left
            assert [side.columns for side in view.players] == [
                side.columns for side in state.players
            ]


def test_a_view_lists_the_legal_actions_only_for_the_player_to_act():
    for state in every_phase_and_rule_set():
        for viewer in VIEWERS:
            expected = colunas.legal_actions(state) if viewer == state.to_act else ()
            assert colunas.legal_actions(colunas.view(state, viewer)) == expected


def test_a_view_refuses_as_its_state_does():
    choose = random.Random(1).choice
    for state in every_phase_and_rule_set():
        views = [colunas.view(state, viewer) for viewer in VIEWERS]
        for action in probes(state, choose):
            for view in views:
                expected = colunas.why_illegal(state, action, player=view.viewer)
                assert colunas.why_illegal(view, action) == expected
