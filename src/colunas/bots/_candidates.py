"""The actions that a bot may take, best first. Whichever it takes, two promises hold.

**It ends its turn.** Each candidate play brings an end nearer in one of these ways, and undoes
none that comes earlier in the list. All are bounded, so no memory of the turn is needed.

1. The opponent spends a card on an answer.
2. A trade shows cards of the opponent's that were hidden.
3. One's own columns gain a card, or the opponent's lose one.
4. The hand grows.
5. The deck shrinks.

A roll can undo any of them but the first, and one roll in six ends the turn.

**It keeps the best standing that one play offers.** While such a play exists, a candidate is
either that play or leaves it open. Follow-up choices and answers reach the best standing that
they can, and a joker is not rolled if some die could lower it.
"""

from collections.abc import Iterator
from operator import itemgetter
from random import Random
from typing import Final

from colunas._engine.prebuilt import END_TURN
from colunas._engine.reducer import apply, why_illegal
from colunas._engine.rulebook.responses import waits_for_answer
from colunas._model.actions import Action, Cancel, Discard, EndTurn, Place, PlayEffect, Trade
from colunas._model.cards import Card, in_order
from colunas._model.columns import accepts
from colunas._model.phases import Discarding, Main, Responding, Trading
from colunas._model.state import GameState
from colunas.bots._base import actor
from colunas.bots._foresight import outlook, outlooks
from colunas.bots._placings import distinct_actions, stackings
from colunas.bots._standing import LEVEL, LOSING, as_if_main, draws_available
from colunas.bots._worth import PREMIUM, STANDING_WORTH

#: An action's score, the standing that it leads to, and the action.
Option = tuple[float, int, Action]

_score: Final = itemgetter(0)

#: The worth of choosing cards, which a count of them misses.
_CHOICE_WORTH: Final = {"draw_three": 0.4, "trade": 0.9}
#: The worth of a card in the hand that could go on a column next.
_STACKABLE_WORTH: Final = 0.5


def candidates(state: GameState, ties: Random | None = None) -> Iterator[Action]:
    """Yield at least one action for the player to act, reading only what they know."""
    phase = state.phase
    if type(phase) is Main:
        return _plays(state, _best_first(_options(state), ties))
    if type(phase) is Discarding or type(phase) is Trading:
        options = _card_choices(state)
    elif type(phase) is Responding:
        options = _answers(state)
    else:
        options = _options(state)
    best = max([standing for _, standing, _ in options])
    return (action for _, standing, action in _best_first(options, ties) if standing == best)


def _best_first(options: list[Option], ties: Random | None) -> list[Option]:
    if ties is not None:
        ties.shuffle(options)
    return sorted(options, key=_score, reverse=True)


def _plays(state: GameState, options: list[Option]) -> Iterator[Action]:
    now = next(standing for _, standing, action in options if action is END_TURN)
    best = max([standing for _, standing, _ in options])
    urgent = [action for _, standing, action in options if standing == best]
    # Cards are not worth keeping when the game would be lost, or when waiting brings no more.
    must_play = now == LOSING or (now == LEVEL and not state.deck and not state.discard)
    if best > now:
        options.sort(key=lambda option: _urgency(option, now, best), reverse=True)
    for _, standing, action in options:
        if action is END_TURN:
            if now == best and not (must_play and len(urgent) > 1):
                yield action
        elif standing == best or (best > now and _can_come_first(state, action, urgent, best)):
            yield action


def _urgency(option: Option, now: int, best: int) -> float:
    """The best standing comes anyway, so a play that pays for itself need not wait for it."""
    score, standing, _ = option
    if score > STANDING_WORTH[standing] - STANDING_WORTH[now]:
        return score + STANDING_WORTH[best] - STANDING_WORTH[standing]
    return score


def _can_come_first(state: GameState, action: Action, urgent: list[Action], best: int) -> bool:
    """Whether a play is sure to leave one of the urgent plays open."""
    draws_two = type(action) is PlayEffect and action.effect == "draw_two"
    if waits_for_answer(PlayEffect, state.rules) or not (
        draws_two or type(action) in {Place, Cancel}
    ):
        return False
    after = apply(state, action)
    return any(
        why_illegal(after, play) is None and outlooks(after, [play])[0][0][0] >= best
        for play in urgent
    )


def _options(state: GameState) -> list[Option]:
    """Score the active player's actions by what they gain."""
    me = state.players[state.active]
    now, before = outlook(state, state.active)
    from_hand = type(state.phase) is Main
    options: list[Option] = []
    actions: list[Action] = []
    for action in distinct_actions(state):
        if type(action) is EndTurn:
            options.append((0.0, now, END_TURN))
        elif type(action) is not PlayEffect:
            actions.append(action)
        elif _makes_progress(state, action):
            if action.effect in _CHOICE_WORTH:
                cost = PREMIUM[action.card] + (action.effect == "trade")
                options.append((_CHOICE_WORTH[action.effect] - cost, now, action))
            else:
                actions.append(action)
    stacks = [stackings(column) for column in me.columns]
    for (standing, worth), action in outlooks(state, actions):
        score = worth - before
        if type(action) is Place:
            faces = accepts(stacks[action.column][action.card, action.face])
            others = len(faces.intersection(me.hand)) - (action.card in faces and from_hand)
            score += _STACKABLE_WORTH * others
        if from_hand and isinstance(action, (Place, Cancel, PlayEffect)):
            score -= PREMIUM[action.card]
        options.append((score, standing, action))
    return options


def _makes_progress(state: GameState, play: PlayEffect) -> bool:
    """Aces, jacks and queens could otherwise go round for ever once the deck has run out."""
    if play.effect == "draw_two":
        return draws_available(state) >= 2
    if play.effect == "draw_three":
        return min(len(state.deck), draws_available(state)) >= 3
    if play.effect == "trade":
        opponent = state.players[1 - state.active]
        return len(opponent.shown) < len(opponent.hand)
    return True


def _answers(state: GameState) -> list[Option]:
    mine = state.to_act == state.active
    options: list[Option] = []
    for (standing, worth), action in outlooks(state, distinct_actions(state)):
        cost = PREMIUM[action.card] if type(action) is Cancel else 0.0
        # The promise binds only the player whose turn it is.
        options.append((worth - cost, standing, action) if mine else (-worth - cost, 0, action))
    return options


def _card_choices(state: GameState) -> list[Option]:
    player = actor(state.phase, state.active)
    cards = state.players[player].hand
    if type(state.phase) is Trading:
        cards = in_order(cards + state.players[1 - player].shown)
    worth = _worth_in_hand(state, player, cards)
    options: list[Option] = []
    for action in distinct_actions(state):
        if type(action) is Discard:
            options.append((-worth[action.card], 0, action))
        elif type(action) is Trade:
            options.append((worth[action.take] - worth[action.give], 0, action))
    return options


def _worth_in_hand(state: GameState, player: int, cards: tuple[Card, ...]) -> dict[Card, float]:
    """A card is worth its premium, and what its best play would gain beyond that."""
    gain = dict.fromkeys(cards, -1.0)
    for score, _, action in _options(as_if_main(state, player, cards)):
        if isinstance(action, (Place, Cancel, PlayEffect)) and score > gain[action.card]:
            gain[action.card] = score
    return {card: PREMIUM[card] + max(gain[card], gain[card] / 4) for card in cards}
