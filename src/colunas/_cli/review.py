"""``colunas replay --review``: the moves that threw away much of the chance to win."""

from collections.abc import Iterator
from typing import Final

from colunas._display.describe import command
from colunas._display.voice import Voice
from colunas._engine.reducer import legal_actions
from colunas._engine.views import view
from colunas._model.actions import Action
from colunas._model.log import GameLog, known_seats
from colunas._model.state import GameState

#: Smaller losses are within the error of the estimates.
_MUCH: Final = 0.2


def _seats(log: GameLog) -> tuple[int, ...]:
    known = known_seats(log)
    return (0, 1) if known is None else known


def legend(log: GameLog, voice: Voice) -> Iterator[str]:
    if _seats(log):
        yield voice.say("review.legend", points=round(100 * _MUCH))
    for seat in sorted({0, 1} - {*_seats(log)}):
        yield voice.say("review.unknown", who=voice.label(seat))


def mark(log: GameLog, state: GameState, action: Action, voice: Voice) -> Iterator[str]:
    """Judge a move by what its player knew. A better one shows a card, so only they are told."""
    from colunas.bots import SearchBot, analyse  # it would slow the start of every command

    if state.to_act not in _seats(log) or len(legal_actions(state)) == 1:
        return
    seen = view(state, state.to_act)
    hint = SearchBot(seed=0).choose(seen)
    if hint != action:
        found = analyse(seen, actions=[hint, action], seed=0)
        chance = {each.action: each.win_chance for each in found}
        if chance[hint] - chance[action] >= _MUCH:
            line = voice.say(
                "review.mark", was=_percent(chance[hint]), now=_percent(chance[action])
            )
            if voice.viewer == state.to_act:
                line += " " + voice.say("review.better", action=command(hint, voice))
            yield f"?? {line}"


def _percent(chance: float) -> int:
    """Only what is proved is rounded to 0 or 100."""
    return round(100 * (chance if chance in {0, 1} else min(max(chance, 0.01), 0.99)))
