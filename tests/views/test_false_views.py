"""A view that the engine made is written without a second check. No other view is."""

import copy
import pickle

import attrs
import pytest

import colunas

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
