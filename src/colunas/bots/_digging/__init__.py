"""The digging strategy: a score for each action that is worth a thought.

`appraisal` says what a change to one lane is worth, in the `weights` that suit the rules. `plays`
scores the plays of phase ``main`` with it, and `follow_up_scores` scores answers and follow-up
choices. They are given a whole state, for speed in play-outs, but read only what the player to act
knows.

Whichever of these actions a bot takes, it ends its turn. Each play that is offered brings the end
nearer in one of the following ways, and undoes none that comes earlier in the list. All of them
are bounded, so no memory of the turn is needed.

1. The opponent spends a card on an answer, or ``draws_left`` goes down.
2. A trade shows hidden cards of the opponent's, or leaves their hand less dangerous.
3. One's own columns gain a card, or the opponent's lose one.
4. The hand grows.
5. The deck shrinks.
6. The only card left to draw is exchanged for one that has the effect ``draw_two``.

A roll can undo any of them but the first, and one roll in six ends the turn.
"""

from operator import itemgetter
from random import Random
from typing import Final

from colunas._model.actions import Action
from colunas._model.phases import Main
from colunas._model.state import GameState
from colunas.bots._digging.appraisal import Appraisal, Option
from colunas.bots._digging.follow_up_scores import follow_ups
from colunas.bots._digging.plays import plays
from colunas.bots._digging.weights import Weights

score: Final = itemgetter(0)


def options(state: GameState, weights: Weights) -> list[Option]:
    """At least one legal action for the player to act."""
    player = state.to_act
    assert player is not None
    if type(state.phase) is Main:
        return plays(Appraisal(state, weights, player, state.players[player].hand))
    return follow_ups(state, weights, player)


def ranked(state: GameState, weights: Weights, ties: Random | None = None) -> list[Action]:
    """The actions of `options`, best first."""
    found = options(state, weights)
    if ties is not None:
        ties.shuffle(found)
    return [action for _, _, action in sorted(found, key=score, reverse=True)]
