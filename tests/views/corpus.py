"""Games that reach every phase under every rule set, and ways to look inside a value."""

import functools
import random
from typing import NamedTuple, get_args

import attrs

import colunas
from colunas import Card, Chance, PlayEffect, phases
from tests.support import ALL_RULES, position

VIEWERS = (0, 1, None)
PHASES = frozenset(get_args(phases.Phase))


class Transition(NamedTuple):
    before: colunas.GameState
    action: colunas.Action
    chance: Chance | None
    events: tuple
    after: colunas.GameState


_CARD_WITH = {"draw_two": "AS", "revive": "AS", "draw_three": "JS", "trade": "QS", "destroy": "KS"}


def _start(rules, seed, card):
    """A table on which the card can do all that it has, and both players have secrets."""
    active = seed % 2
    order = slice(None, None, -1 if active else 1)
    return position(
        hands=(f"{card} 5C 6D 9H", "JK2 5H 8C 10S QD")[order],
        shown=("9H", "8C")[order],
        columns=(["7S 7H", "2C"], ["3D 9D", "", "5D"])[order],
        discard="7C 4S",
        active=active,
        turn=3,
        rules=rules,
        seed=seed,
    )


def play(state, choose, length, first=None, die=None):
    """Random transitions. A `first` action is allowed to stand, and rolls `die`."""
    for number in range(length):
        if state.is_over:
            return
        if first and number == 0:
            action = first
        elif first and number == 1 and isinstance(state.phase, phases.Responding):
            action = colunas.Allow()
        else:
            action = choose(colunas.legal_actions(state))
        settles = number == (state.rules.cancel_timing != "own_turn")
        chance = Chance(die=die) if die and settles else None
        after = colunas.step(state, action, chance=chance)
        yield Transition(state, action, chance, after.events, after.state)
        state = after.state


@functools.cache
def transitions(rules):
    seed = ALL_RULES.index(rules)
    choose = random.Random(seed).choice
    openings = [(effect, None) for effect in get_args(colunas.Effect) if effect != "roll"]
    openings += [("roll", die) for die in range(1, 7) if rules.crazy_odds]
    found = list(play(colunas.new_game(seed, rules=rules), choose, 2000))
    for effect, die in openings:
        only_rolls = rules.crazy_odds and rules.joker_rolls_only
        card = _CARD_WITH.get(effect, "JK1") if only_rolls else "JK1"
        found += play(_start(rules, seed, card), choose, 5, PlayEffect(card, effect), die)
    return found


def _rare_transitions():
    """What short random games miss: an empty deck, a fizzle, a shield's end, a chain."""
    odds = colunas.Rules(crazy_odds=True)
    rest = [card for card in Card if card.rank not in (1, 13)]
    scripts = [
        (
            position(hands=("AS AH AD AC", rest), discard="KS", columns=(["KH KD KC"], [])),
            [PlayEffect("AS", "draw_two"), PlayEffect("AH", "draw_two")],
        ),
        (
            position(
                hands=("JK1", ""),
                columns=(["JK2=5S"], ["9S", "9H"]),
                rules=odds,
                shields={(0, 0): 1},
            ),
            [colunas.EndTurn()],
        ),
        (
            position(
                hands=("KS KC", "KH"),
                columns=([], ["2C"]),
                rules=colunas.Rules(cancel_timing="both"),
            ),
            [PlayEffect("KS", "destroy"), colunas.Cancel("KH", "KS"), colunas.Cancel("KC", "KH")],
        ),
    ]
    for state, actions in scripts:
        for action in actions:
            after = colunas.step(state, action)
            yield Transition(state, action, None, after.events, after.state)
            state = after.state


@functools.cache
def all_transitions():
    return [*(each for rules in ALL_RULES for each in transitions(rules)), *_rare_transitions()]


@functools.cache
def one_state_a_phase(rules):
    return list({type(each.after.phase): each.after for each in transitions(rules)}.values())


def every_phase_and_rule_set():
    return [state for rules in ALL_RULES for state in one_state_a_phase(rules)]


def every_phase():
    """Each phase once, under the rules that have them all."""
    return one_state_a_phase(colunas.Rules(crazy_odds=True, cancel_timing="both"))


def hidden_cards(state, viewer):
    """The cards that a viewer cannot place, worked out without the library's views."""
    hidden = set(state.deck)
    for player, side in enumerate(state.players):
        if viewer is None:
            hidden.update(side.hand)
        elif player != viewer:
            hidden.update(set(side.hand) - set(side.shown))
    return hidden


def cards_in(value):
    """Every physical card that a value names. A face is a claim, not a card."""
    if isinstance(value, Card):
        return {value}
    if attrs.has(type(value)):
        value = [getattr(value, f.name) for f in attrs.fields(type(value)) if f.name != "face"]
    return set().union(*map(cards_in, value)) if isinstance(value, tuple | list) else set()


def some_actions(choose, count):
    """Actions of every type with arbitrary arguments, most of them illegal."""
    cards, columns = list(Card), range(3)
    for _ in range(count):
        yield colunas.Place(
            choose(cards), choose(columns), choose([None, None, choose(cards[:52])])
        )
        yield colunas.Cancel(choose(cards), choose(cards))
        yield PlayEffect(choose(cards), choose(get_args(colunas.Effect)))
        yield colunas.Discard(choose(cards))
        yield colunas.Trade(choose(cards), choose(cards))
        yield colunas.DestroyCard(choose(cards))
        yield colunas.DestroyColumn(choose(columns))
        yield colunas.SwapColumns(choose(columns), choose(columns))
    yield colunas.EndTurn()
    yield colunas.Allow()


def probes(state, choose):
    """Legal actions, arbitrary ones, and legal ones with one card changed to a hidden one."""
    legal = colunas.legal_actions(state)
    picked = [choose(legal) for _ in range(3)] if legal else []
    secrets = [*state.deck[:1], *state.players[0].hand[-1:], *state.players[1].hand[-1:]]
    near = [
        attrs.evolve(action, **{field.name: card})
        for action in picked
        for field in attrs.fields(type(action))
        if field.name in ("card", "target", "give", "take")
        for card in secrets
    ]
    return [*picked, *near, *some_actions(choose, 1)]
