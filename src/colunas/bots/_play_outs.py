"""Playing an action out: the rest of the turn and the next one, as two diggers would."""

from typing import Final

from colunas._engine.reducer import apply
from colunas._model.actions import Action
from colunas._model.phases import Main, actor
from colunas._model.state import GameState
from colunas.bots._digging import options, score
from colunas.bots._worth import prospects

_TURNS: Final = 2
#: Work is counted, because a clock would not be repeatable. A move costs this much, and one more
#: for each action that was weighed, so that big hands do not make slow moves.
_WORK_PER_MOVE: Final = 8


def play_out(state: GameState, action: Action, most_work: int) -> tuple[float, int]:
    """The chance that the player to act wins after an action, and the work that it took."""
    player, horizon, work = actor(state.phase, state.active), state.turn + _TURNS, _WORK_PER_MOVE
    state = apply(state, action)
    while not state.is_over:
        if type(state.phase) is Main and (state.turn >= horizon or work >= most_work):
            break
        weighed = options(state)
        state = apply(state, max(weighed, key=score)[2])
        work += _WORK_PER_MOVE + len(weighed)
    return prospects(state, player), work
