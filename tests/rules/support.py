"""Short words for the rule tests. Each move goes to the generator, the verifier and the reducer."""

import hashlib

import attrs
import pytest

import colunas
from colunas import Card, Chance, PlayEffect, Rules
from tests.support import position

CRAZY = Rules(crazy_odds=True)
RESPONSE = Rules(cancel_timing="response")
BOTH = Rules(cancel_timing="both")

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
FACES = [rank + suit for rank in RANKS for suit in "SHDC"]
CODES = [*FACES, "JK1", "JK2"]


def full_suit(suit):
    return " ".join(rank + suit for rank in RANKS)


def codes(cards):
    return " ".join(card.value for card in cards)


def hand(state, player):
    return codes(state.players[player].hand)


def shown(state, player):
    return codes(state.players[player].shown)


def columns(state, player):
    """A player's columns, written as ``position`` takes them."""
    return [
        " ".join(
            f"{each.card}={each.face}" if each.card.is_joker else str(each.card)
            for each in column.cards
        )
        for column in state.players[player].columns
    ]


def shields(state, player):
    return [column.shield_until for column in state.players[player].columns]


def short_deck(deck="", **layout):
    """A position with exactly this deck. Player 1 holds every card that is not named."""
    state = position(deck=deck, **layout)
    size = len(deck.split())
    held = {*state.players[1].hand, *state.deck[size:]}
    second = attrs.evolve(state.players[1], hand=[card for card in Card if card in held])
    return attrs.evolve(state, deck=state.deck[:size], players=(state.players[0], second))


def play(state, *actions):
    for action in actions:
        assert action in colunas.legal_actions(state)
        assert colunas.why_illegal(state, action) is None
        before, state = state, colunas.apply(state, action)
        assert colunas.step(before, action).state == state
        assert colunas.violations(state) == ()
    return state


def roll(state, die, joker="JK1"):
    action = PlayEffect(joker, "roll")
    assert action in colunas.legal_actions(state)
    state = colunas.step(state, action, chance=Chance(die=die)).state
    assert colunas.violations(state) == ()
    return state


def refused(state, action):
    """The reason why an action is illegal."""
    assert action not in colunas.legal_actions(state)
    with pytest.raises(colunas.IllegalAction) as raised:
        colunas.apply(state, action)
    assert colunas.why_illegal(state, action) == raised.value
    return raised.value.reason


def legal(state, kind):
    return [action for action in colunas.legal_actions(state) if isinstance(action, kind)]


# The protocol's chance, written again from its text.


def digest(seed, counter, label):
    return hashlib.sha256(f"{seed}:{counter}:{label}".encode()).digest()


def number(seed, counter, label, below):
    return int(digest(seed, counter, label)[:6].hex(), 16) % below


def shuffle(seed, counter, cards):
    return sorted(cards, key=lambda code: digest(seed, counter, code))
