"""A view that the engine made is written without a second check. No other view is."""

import copy
import pickle

import attrs
import pytest

import colunas
from colunas._engine import invariants, views

STATE = colunas.new_game("demo", first_player=0)


def test_an_evolved_view_is_checked_although_its_original_was_written():
    true = colunas.view(STATE, 0)
    colunas.dumps(true)
    with pytest.raises(colunas.ProtocolError, match="check its leader"):
        colunas.dumps(attrs.evolve(true, leader=1))


@pytest.mark.parametrize("moves", [0, 1])
@pytest.mark.parametrize("again", [copy.copy, lambda value: pickle.loads(pickle.dumps(value))])
def test_the_view_of_an_invalid_state_is_refused_even_after_a_move_or_a_copy(moves, again):
    state = attrs.evolve(STATE, deck=STATE.deck[1:])
    for _ in range(moves):
        state = colunas.apply(state, colunas.EndTurn())
    view = colunas.view(state, 0)
    for value in state, again(state), view, again(view):
        with pytest.raises(colunas.ProtocolError):
            colunas.dumps(value)


def test_what_the_engine_made_or_has_checked_is_not_checked_again(monkeypatch):
    built_state, built_view = attrs.evolve(STATE), attrs.evolve(colunas.view(STATE, 0))
    colunas.dumps([built_state, built_view])
    dealt = colunas.new_game("demo")
    played = colunas.apply(dealt, colunas.EndTurn()), colunas.step(dealt, colunas.EndTurn()).state

    monkeypatch.delattr(invariants, "violations")
    monkeypatch.delattr(views, "_filled_in")
    for state in built_state, dealt, *played:
        colunas.dumps([state, colunas.view(state, 0), built_view])
    with pytest.raises(NameError, match="violations"):
        colunas.dumps(attrs.evolve(STATE))
