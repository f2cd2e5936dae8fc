"""Holding one state or one step of the engine against the plain rules."""

from itertools import takewhile

import colunas
from colunas import Place, PlayEffect, SwapColumns, events, phases
from colunas._engine.transitions import TRANSITIONS
from tests.model import plain


def check_listing(state):
    """The effects, swaps and choices of a draw on offer are those that the switches allow."""
    legal = colunas.legal_actions(state)
    if isinstance(state.phase, phases.Main):
        listed = {(each.card, each.effect) for each in legal if isinstance(each, PlayEffect)}
        assert listed == plain.playable_effects(state)
        others = [each for each in legal if each.type in {"end_turn", "discard"}]
        assert {getattr(each, "card", each.type) for each in others} == plain.ways_to_finish(state)
    if isinstance(state.phase, phases.SwappingColumns):
        assert set(legal) == {SwapColumns(*pair) for pair in plain.swaps(state)}
    placings = {(each.column, each.draw) for each in legal if isinstance(each, Place)}
    for column, _ in placings:
        assert (column, True) in placings
        assert ((column, False) in placings) == plain.earns_a_draw(state, column)


def check_step(before, action, result):
    after = result.state
    assert after.rules == before.rules
    assert type(after.phase) in TRANSITIONS[type(before.phase)][type(action)].leads_to
    *_, waits = plain.chain(before, action)
    assert isinstance(after.phase, phases.Responding) == waits, action
    check_draws(before, action, result)
    if before.rules.max_draws is not None and after.turn == before.turn:
        assert 0 <= moves_left_at_most(after) < moves_left_at_most(before), action


def check_draws(before, action, result):
    after, most = result.state, before.rules.max_draws
    this_turn = list(takewhile(lambda event: event.type != "turn_ended", result.events))
    die = next((event.die for event in this_turn if isinstance(event, events.Rolled)), None)
    fates = plain.draws(before, action, die)
    drawn = fates.count("drew")

    told = [event for event in this_turn if event.type in {"drew", "draw_limited", "draw_lost"}]
    assert [event.type for event in told for _ in range(event.count)] == fates, action
    assert any(event.type == "reshuffled" for event in this_turn) == (drawn > len(before.deck))
    if after.turn == before.turn:
        assert after.draws_left == (None if most is None else before.draws_left - drawn), action
    else:
        assert after.draws_left == most, action
        told = [each for each in result.events[len(this_turn) :] if hasattr(each, "count")]
        fates = [each.type for each in told if each.type != "reshuffled" for _ in range(each.count)]
        drawn = after.players[after.active].hand_size - before.players[after.active].hand_size
        supply = len(after.deck) + len(after.discard) + drawn
        assert fates == ([] if after.is_over else plain.turn_draws(after.rules, after.turn, supply))


def moves_left_at_most(state):
    """Under ``max_draws``, a number that every move lowers unless it ends the turn.

    A play, an answer and a discard each take a card out of the hands, and a card only comes in
    by using up a draw. Any other move settles a choice. One card leads to at most four choices:
    an ``allow``, and then one card for each column on a roll of 3.
    """
    cards = sum(len(side.hand) for side in state.players) + state.draws_left
    match state.phase:
        case phases.Main() | phases.Discarding() | phases.Over():
            choices = 0
        case phases.Responding():
            choices = 4
        case phases.DestroyingCards(columns=columns):
            choices = len(columns)
        case _:
            choices = 1
    return 5 * cards + choices
