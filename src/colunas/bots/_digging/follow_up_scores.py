"""Scoring answers and follow-up choices."""

from colunas._engine import prebuilt
from colunas._engine.reducer import apply, legal_actions
from colunas._engine.rulebook.cancelling import list_cancels
from colunas._engine.rulebook.effects import list_effects
from colunas._engine.rulebook.placing import earns_draw
from colunas._engine.rulebook.responses import list_answers
from colunas._engine.rulebook.shields import exposed
from colunas._model.actions import Action, Cancel, DestroyCard, DestroyColumn, Place, Play
from colunas._model.cards import Card, in_order
from colunas._model.columns import EMPTY_COLUMN, Column
from colunas._model.phases import MAIN, Discarding, Responding, Reviving, Shielding, Trading
from colunas._model.state import GameState
from colunas.bots._digging.appraisal import Appraisal, Gain, Option
from colunas.bots._digging.column_facts import grown
from colunas.bots._digging.placings import placings, useful_joker_placings
from colunas.bots._digging.plays import cost, destruction, removal, revivals
from colunas.bots._digging.trading import trades
from colunas.bots._digging.weights import Weights
from colunas.bots._standing import LEVEL, LOSING, as_if_main


def follow_ups(state: GameState, weights: Weights, player: int) -> list[Option]:
    """The options in any phase but ``main``."""
    phase = state.phase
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
