"""The actions that are worth a thought, scored from what the player to act knows.

Whichever of these actions a bot takes, it ends its turn. Each play that is offered brings the end
nearer in one of the following ways, and undoes none that comes earlier in the list. All of them
are bounded, so no memory of the turn is needed.

1. The opponent spends a card on an answer, or ``draws_left`` goes down.
2. A trade shows hidden cards of the opponent's, or leaves their hand less dangerous.
3. One's own columns gain a card, or the opponent's lose one.
4. The hand grows.
5. The deck shrinks.
6. The only card left to draw is exchanged for one that has the effect ``draw_two``.

A roll can undo any of them but the first, and one roll in six ends the turn. Once a player
discards down to the hand limit, no draw is offered that could undo that.
"""

from collections.abc import Callable
from operator import itemgetter
from random import Random
from typing import Final

from colunas._engine import prebuilt
from colunas._engine.reducer import apply, legal_actions
from colunas._engine.rulebook.cancelling import list_cancels
from colunas._engine.rulebook.effects import list_effects
from colunas._engine.rulebook.placing import earns_draw
from colunas._engine.rulebook.responses import list_answers
from colunas._engine.rulebook.shields import exposed
from colunas._engine.rulebook.turns import is_over_limit
from colunas._model.actions import Action, Cancel, DestroyCard, DestroyColumn, Effect, Place, Play
from colunas._model.cards import Card, in_order
from colunas._model.columns import EMPTY_COLUMN, Column
from colunas._model.phases import MAIN, Discarding, Main, Responding, Reviving, Shielding, Trading
from colunas._model.state import GameState
from colunas.bots._appraisal import (
    BIT,
    DANGER_OF_KIND,
    KIND,
    OF_KIND,
    OF_RANK,
    Appraisal,
    Gain,
    Option,
    Placing,
    grown,
    placings,
    trades,
    useful_joker_placings,
)
from colunas.bots._standing import LEVEL, LOSING, as_if_main
from colunas.bots._weights import Weights

#: Added to the score of a play that is worth making, so that it comes before ending the turn.
_WORTHWHILE: Final = 100.0
_LAST_RESORT: Final = -1000.0


def best_first(state: GameState, weights: Weights, ties: Random | None = None) -> list[Option]:
    """At least one legal action for the player to act."""
    if type(state.phase) is Main:
        found = plays(Appraisal(state, weights, state.active, state.players[state.active].hand))
    else:
        found = follow_ups(state, weights)
    if ties is not None:
        ties.shuffle(found)
    return sorted(found, key=itemgetter(0), reverse=True)


def ranked(state: GameState, weights: Weights, ties: Random | None = None) -> list[Action]:
    return [action for _, _, action in best_first(state, weights, ties)]


def plays(appraisal: Appraisal) -> list[Option]:
    """The options in phase ``main``.

    A play is worth making if it gains more than its card is worth. Among such plays, the ``soon``
    weights put those first that lose nothing by coming early, such as draws. A player who would
    lose by ending the turn goes on with any play at all.
    """
    weights, keep = appraisal.weights, appraisal.keep
    found: list[tuple[float, float, int, Action]] = []
    for gain, standing, placing in placings(appraisal, appraisal.hand, MAIN):
        faces = appraisal.mine[placing.column].faces
        if not faces:
            soon = weights.soon_open
        elif faces & OF_RANK[placing.face or placing.card]:
            soon = weights.soon_rank
        else:
            soon = weights.soon_suit
        found.append((gain - keep[placing.card], soon, standing, placing))
    found += [
        (
            gain + weights.cancel - cost(appraisal, cancel.card),
            weights.soon_attack,
            standing,
            cancel,
        )
        for cancel in list_cancels(appraisal.state, appraisal.hand)
        for gain, standing in [removal(appraisal, cancel.target)]
    ]

    known: dict[Effect, _Outcome] = {}
    for play in list_effects(appraisal.state, appraisal.hand):
        if play.effect not in known:
            known[play.effect] = _EFFECTS[play.effect](appraisal, play.card)
        if (outcome := known[play.effect]) is not None:
            gain, soon, standing = outcome
            found.append((gain - cost(appraisal, play.card), soon, standing, play))

    options: list[Option] = [
        (_WORTHWHILE + gain + soon if gain > 0 else gain, standing, action)
        for gain, soon, standing, action in found
    ]
    ending = _LAST_RESORT if appraisal.standing == LOSING else 0.0
    if not is_over_limit(appraisal.state.players[appraisal.state.active].hand, appraisal.rules):
        return [*options, (ending, appraisal.standing, prebuilt.END_TURN)]
    worth = _worth_in_hand(appraisal)
    spare = (
        appraisal.hand if appraisal.state.draws_left is not None else sorted(worth, key=_use)[:1]
    )
    return options + [
        (ending - max(worth[card], 0), appraisal.standing, prebuilt.discard(card)) for card in spare
    ]


def _use(card: Card) -> tuple[int, int]:
    return DANGER_OF_KIND[KIND[card]], BIT[card]


def _is_shedding(state: GameState) -> bool:
    """Whether the player may have begun to discard down to the hand limit, with draws unlimited.

    Drawing those cards back could go on for ever. So the least useful card goes first, which
    makes the top of the discard pile a sign that needs no memory.
    """
    hand, limit = state.players[state.active].hand, state.rules.hand_limit
    if limit is None or len(hand) < limit or state.draws_left is not None or not state.discard:
        return False
    return all(_use(state.discard[-1]) < _use(card) for card in hand)


def cost(appraisal: Appraisal, card: Card) -> float:
    """What the hand loses with a card."""
    return appraisal.keep[card] + (
        appraisal.weights.ready if appraisal.stackable & BIT[card] else 0.0
    )


def removal(appraisal: Appraisal, target: Card) -> Gain:
    """The gain of taking one card out of the opponent's columns."""
    for lane, column in enumerate(appraisal.their_columns):
        rest = tuple([placed for placed in column.cards if placed.card is not target])
        if len(rest) < len(column.cards):
            return appraisal.with_theirs(lane, Column(rest, None))
    raise AssertionError("a target lies in one of the opponent's columns")


def destruction(appraisal: Appraisal) -> Gain:
    """The best gain and the best standing from destroying a column, its discard included."""
    ends = [appraisal.with_theirs(lane, EMPTY_COLUMN) for lane in exposed(appraisal.their_columns)]
    gain = max([gain for gain, _ in ends]) + appraisal.weights.destroy
    return gain, max([standing for _, standing in ends])


def revivals(appraisal: Appraisal, card: Card) -> list[Placing]:
    """The placings from the discard pile. A card that is revived can no longer be drawn."""
    return [
        (gain - appraisal.weights.revived * appraisal.keep[action.card], standing, action)
        for gain, standing, action in placings(
            appraisal, appraisal.state.discard, prebuilt.reviving(card)
        )
    ]


#: An effect's gain, its ``soon`` weight and its standing; None if it brings the end no nearer.
_Outcome = tuple[float, float, int] | None


def _draw_two(appraisal: Appraisal, _card: Card) -> _Outcome:
    state = appraisal.state
    if not appraisal.draws or _is_shedding(state):
        return None
    # If the hand does not grow, the card must be a known one that is not another ace.
    is_exchange = appraisal.draws == 1 and state.draws_left != 1
    if is_exchange and (state.deck or KIND[state.discard[0]] in {"ace", "joker"}):
        return None
    return appraisal.draw * min(appraisal.draws, 2), appraisal.weights.soon_draw, appraisal.standing


def _revive(appraisal: Appraisal, card: Card) -> _Outcome:
    found = revivals(appraisal, card)
    gain = max([gain for gain, _, _ in found]) + appraisal.weights.revive
    return gain, appraisal.weights.soon_revive, max([standing for _, standing, _ in found])


def _draw_three(appraisal: Appraisal, _card: Card) -> _Outcome:
    if not appraisal.draws or len(appraisal.state.deck) < 3 or _is_shedding(appraisal.state):
        return None
    weights = appraisal.weights
    junk = (appraisal.held & OF_KIND["plain"] & ~appraisal.stackable).bit_count()
    gain = weights.sift + weights.junk * min(junk, 2) - appraisal.draw * max(3 - appraisal.draws, 0)
    return gain, weights.soon_sift, appraisal.standing


def _trade(appraisal: Appraisal, _card: Card) -> _Outcome:
    weights, keep, opponent = (
        appraisal.weights,
        appraisal.keep,
        appraisal.state.players[1 - appraisal.state.active],
    )
    # The play is scored once for all cards that have it, so none of those is given away.
    spare = [each for each in appraisal.hand if KIND[each] not in {"queen", "joker"}]
    gains = [
        weights.disarm * disarms + keep[take] - keep[give]
        for disarms, give, take in trades(spare, opponent.shown)
        if disarms > 0
    ]
    if len(opponent.shown) < len(opponent.hand):
        gains.append(weights.look)
    return (max(gains), weights.soon_trade, appraisal.standing) if gains else None


def _destroy(appraisal: Appraisal, _card: Card) -> _Outcome:
    gain, standing = destruction(appraisal)
    return gain, appraisal.weights.soon_attack, standing


def _roll(appraisal: Appraisal, _card: Card) -> _Outcome:
    behind = sum([1 - 2 * lane.hold for lane in appraisal.lanes])
    gain = appraisal.weights.roll + appraisal.weights.roll_behind * behind
    return gain, appraisal.weights.soon_roll, LOSING  # a die is sure of nothing


_EFFECTS: Final[dict[Effect, Callable[[Appraisal, Card], _Outcome]]] = {
    "draw_two": _draw_two,
    "revive": _revive,
    "draw_three": _draw_three,
    "trade": _trade,
    "destroy": _destroy,
    "roll": _roll,
}


def follow_ups(state: GameState, weights: Weights) -> list[Option]:
    """The options in any phase but ``main``."""
    phase, player = state.phase, state.to_act
    assert player is not None
    hand = state.players[player].hand
    if type(phase) is Responding:
        return _answers(state, weights, phase, player)
    if type(phase) is Trading:
        return _trades(state, weights, hand, state.players[1 - player].shown)
    if type(phase) is Discarding:
        appraisal = Appraisal(as_if_main(state, player, hand), weights, player, hand)
        worth = _worth_in_hand(appraisal)
        return [(-worth[card], appraisal.standing, prebuilt.discard(card)) for card in hand]
    appraisal = Appraisal(state, weights, player, hand)
    if type(phase) is Reviving:
        return [*revivals(appraisal, phase.card)]
    if type(phase) is Shielding:
        return _shieldings(appraisal, phase)
    return [(*_attack(appraisal, action), action) for action in legal_actions(state)]


def _attack(appraisal: Appraisal, action: Action) -> Gain:
    if type(action) is DestroyColumn:
        return appraisal.with_theirs(action.column, EMPTY_COLUMN)
    if type(action) is DestroyCard:
        return removal(appraisal, action.card)
    swapped = Appraisal(
        apply(appraisal.state, action), appraisal.weights, appraisal.state.active, appraisal.hand
    )
    return swapped.worth(), swapped.standing


def _shieldings(appraisal: Appraisal, phase: Shielding) -> list[Option]:
    found: list[Option] = []
    for lane, shape in enumerate(appraisal.mine):
        draws = appraisal.draws > 0 and earns_draw(shape.column, appraisal.rules, phase)
        # A shield is as strong whenever it ends.
        shielded = appraisal.shape(Column(shape.column.cards, appraisal.state.turn + 1))
        for action in useful_joker_placings(appraisal, phase.card, lane):
            after = grown(shielded, action.card, action.face or action.card)
            gain, standing = appraisal.with_mine(lane, after, appraisal.held)
            found.append((gain + appraisal.draw * draws, standing, action))
    return found


def _trades(
    state: GameState, weights: Weights, mine: tuple[Card, ...], theirs: tuple[Card, ...]
) -> list[Option]:
    both = in_order(mine + theirs)
    appraisal = Appraisal(state, weights, state.active, both)
    worth, found = _worth_in_hand(appraisal), trades(mine, theirs)
    # The turn is sure to end only if a trade lowers the danger whenever one can.
    found = [trade for trade in found if trade[0] > 0] or found
    return [
        (
            appraisal.weights.disarm * disarms + worth[take] - worth[give],
            appraisal.standing,
            prebuilt.trade(give, take),
        )
        for disarms, give, take in found
    ]


def _worth_in_hand(appraisal: Appraisal) -> dict[Card, float]:
    """A card is worth keeping for its kind, and for what it could do to the table now."""
    state, keep = appraisal.state, appraisal.keep
    uses = [
        (gain - keep[play.card], play.card)
        for gain, _, play in placings(appraisal, appraisal.hand, MAIN)
    ]
    for cancel in list_cancels(state, appraisal.hand):
        gain = removal(appraisal, cancel.target)[0] + appraisal.weights.cancel
        uses.append((gain - cost(appraisal, cancel.card), cancel.card))
    for play in list_effects(state, appraisal.hand):
        if play.effect == "destroy":
            uses.append((destruction(appraisal)[0] - cost(appraisal, play.card), play.card))
    best = dict.fromkeys(appraisal.hand, 0.0)
    for gain, card in uses:
        best[card] = max(best[card], gain)
    return {
        card: cost(appraisal, card) + appraisal.weights.use * best[card] for card in appraisal.hand
    }


def _answers(state: GameState, weights: Weights, phase: Responding, player: int) -> list[Option]:
    """Whoever answers, what is at stake is the active player's gain from the play."""
    found: list[Option] = [(0.0, LEVEL, prebuilt.ALLOW)]
    answers = list_answers(state, state.players[player].hand)
    if answers:
        appraisal = Appraisal(state, weights, state.active, ())
        own = Appraisal(state, weights, player, ())
        stake = weights.stop + _stake(appraisal, phase.play)
        stake += weights.stop_rescue * (appraisal.standing == LOSING)
        stake += weights.insist * (player == state.active)
        found += [(stake - cost(own, answer.card), LEVEL, answer) for answer in answers]
    return found


def _stake(appraisal: Appraisal, play: Play) -> float:
    weights = appraisal.weights
    if isinstance(play, Place):
        shape = appraisal.mine[play.column]
        gain = appraisal.with_mine(play.column, grown(shape, play.card, play.face or play.card), 0)
        draws = appraisal.draws > 0 and shape.draws
        return weights.stake * gain[0] + weights.stop_draw * draws
    if isinstance(play, Cancel):
        return weights.stake * removal(appraisal, play.target)[0]
    match play.effect:
        case "destroy":
            return (
                weights.stake * destruction(appraisal)[0]
                if exposed(appraisal.their_columns)
                else 0.0
            )
        case "revive":
            return weights.stake * max(
                [0.0, *[gain for gain, _, _ in revivals(appraisal, play.card)]]
            )
        case "draw_two":
            return weights.stop_draw * min(appraisal.draws, 2)
        case "draw_three":
            return weights.stop_draw * min(appraisal.draws, 1)
        case "trade":
            return weights.stop_trade
        case _:
            return weights.stop_roll
