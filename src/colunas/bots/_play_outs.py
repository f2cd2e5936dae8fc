"""Playing an action out as two diggers would: the rest of the turn, and the next two."""

from typing import Final

from colunas._engine.prebuilt import END_TURN
from colunas._engine.reducer import apply
from colunas._model.actions import Action
from colunas._model.phases import Main
from colunas._model.state import GameState
from colunas.bots._digging import options, score
from colunas.bots._digging.appraisal import Option
from colunas.bots._digging.weights import weights_for
from colunas.bots._prospects import prospects

#: Stopping a turn earlier misses whether one can recover from the reply, and plays much worse.
_TURNS: Final = 3
#: A long dig is left to `prospects` after so many moves. Many short play-outs tell actions apart
#: better than a few long ones, in which luck drowns the difference.
_MOST_MOVES: Final = 16
#: Work is counted, because a clock would not be repeatable. A move costs this much, and one more
#: for each action that was weighed, so that big hands do not make slow moves.
_WORK_PER_MOVE: Final = 8


def play_out(state: GameState, player: int, action: Action) -> tuple[float, int]:
    """The chance that a player wins after their action, and the work that it took."""
    horizon = state.turn + _TURNS
    state, moves, work = apply(state, action), 1, 2 * _WORK_PER_MOVE
    while not state.is_over:
        if type(state.phase) is Main and (state.turn >= horizon or moves >= _MOST_MOVES):
            break
        weighed = options(state, weights_for(state))
        best = max(weighed, key=score)
        if state.to_act == player and (best[2] is END_TURN or type(state.phase) is not Main):
            best = max(weighed, key=_standing_first)
        state, moves = apply(state, best[2]), moves + 1
        work += _WORK_PER_MOVE + len(weighed)
    return prospects(state, player), work


def _standing_first(option: Option) -> tuple[int, float]:
    """The searcher will not end a turn with less than one play offers, so it must plan on that."""
    return option[1], option[0]
