"""Swapping the players or permuting the lanes changes nothing else."""

from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

import colunas
from colunas import DestroyColumn, Place, SwapColumns, phases, testing
from tests.model.support import outcomes


def swapped(state):
    phase = state.phase
    if isinstance(phase, phases.Discarding):
        phase = evolve(phase, player=1 - phase.player)
    elif isinstance(phase, phases.Over) and phase.winner is not None:
        phase = evolve(phase, winner=1 - phase.winner)
    return evolve(state, active=1 - state.active, phase=phase, players=state.players[::-1])


def moved(action, to):
    if isinstance(action, Place | DestroyColumn):
        return evolve(action, column=to[action.column])
    if isinstance(action, SwapColumns):
        return SwapColumns(to[action.mine], to[action.theirs])
    return action


def permuted(state, to):
    """The state in which lane n has become lane ``to[n]``."""
    phase = state.phase
    if isinstance(phase, phases.Responding):
        phase = evolve(phase, play=moved(phase.play, to))
    elif isinstance(phase, phases.DestroyingCards):
        phase = evolve(phase, columns=sorted(to[n] for n in phase.columns))
    players = [
        evolve(side, columns=[side.columns[to.index(n)] for n in range(3)])
        for side in state.players
    ]
    return evolve(state, phase=phase, players=players)


@given(testing.states())
def test_swapping_the_players_changes_nothing_else(state):
    mirror = swapped(state)
    assert colunas.violations(mirror) == ()
    assert list(outcomes(mirror)) == [(action, swapped(after)) for action, after in outcomes(state)]
    other = {0: 1, 1: 0, None: None}
    assert mirror.lanes == tuple(evolve(lane, leader=other[lane.leader]) for lane in state.lanes)
    assert (mirror.to_act, mirror.leader) == (other[state.to_act], other[state.leader])


@given(testing.states(), st.sampled_from([(0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)]))
def test_permuting_the_lanes_changes_nothing_else(state, to):
    image = permuted(state, to)
    assert colunas.violations(image) == ()
    assert set(outcomes(image)) == {
        (moved(action, to), permuted(after, to)) for action, after in outcomes(state)
    }
    assert tuple(image.lanes[to[n]] for n in range(3)) == state.lanes
