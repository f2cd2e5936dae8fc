"""Two states that differ only in what a viewer may not know look the same to that viewer."""

import pickle
import random

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis.strategies import integers

import colunas
from colunas import Card, events, phases
from colunas.testing import states
from tests.support import ALL_RULES, position
from tests.views.corpus import (
    VIEWERS,
    all_transitions,
    cards_in,
    hidden_cards,
    one_state_a_phase,
    probes,
)

ORDER = list(Card).index


def twin(state, viewer, rng):
    """The state with another seed, and with its hidden cards dealt anew."""
    hidden = sorted(hidden_cards(state, viewer), key=ORDER)
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def moved(cards):
        return [swap.get(card, card) for card in cards]

    players = []
    for player, side in enumerate(state.players):
        hand, shown = moved(side.hand), moved(side.shown)
        on_show = isinstance(state.phase, phases.Trading) and player != state.active
        if viewer is None and not on_show:
            shown = rng.sample(hand, rng.randint(0, len(hand)))
        players.append(evolve(side, hand=sorted(hand, key=ORDER), shown=sorted(shown, key=ORDER)))
    other = evolve(state, players=players, deck=moved(state.deck), rng=colunas.Rng("another", 9))
    assert not colunas.violations(other)
    return other


def all_that_is_told(state, viewer, actions, lang):
    view = colunas.view(state, viewer)
    board = colunas.board(view, lang=lang)
    refusals = [colunas.why_illegal(state, action, player=viewer) for action in actions]
    return {
        "view": (view, hash(view), colunas.dumps(view), pickle.loads(pickle.dumps(view))),
        "actions": colunas.legal_actions(view),
        "refusals": [each and (each.reason, dict(each.details), each.message) for each in refusals],
        "boards": (board.text(), board.svg(), colunas.board(state).text()),
        "prompt": colunas.describe(view, lang=lang),
        "reprs": (repr(state), repr(view), repr(board), repr(refusals)),
    }


def assert_no_secret_is_told(state, rng, viewers=VIEWERS):
    actions, lang = probes(state, rng.choice), rng.choice(["en", "pt"])
    for viewer in viewers:
        other = twin(state, viewer, rng)
        told = all_that_is_told(state, viewer, actions, lang)
        assert told == all_that_is_told(other, viewer, actions, lang)


@pytest.mark.parametrize("rules", ALL_RULES)
def test_twins_look_the_same_in_every_phase(rules):
    """The viewers take turns, so that each meets every phase and every rule set."""
    number = ALL_RULES.index(rules)
    rng = random.Random(number)
    for turn, state in enumerate(one_state_a_phase(rules), number):
        assert_no_secret_is_told(state, rng, [VIEWERS[turn % len(VIEWERS)]])


def test_a_twin_does_differ_for_the_other_player():
    state = colunas.new_game(1)
    other = twin(state, 0, random.Random(1))
    assert other.deck != state.deck
    assert colunas.view(other, 1) != colunas.view(state, 1)


@pytest.mark.parametrize("viewer", VIEWERS)
def test_events_name_no_hidden_card(viewer):
    for each in all_transitions():
        secret = hidden_cards(each.before, viewer) & hidden_cards(each.after, viewer)
        if isinstance(each.action, colunas.Place | colunas.Cancel | colunas.PlayEffect):
            secret.discard(each.action.card)  # played in the open, and perhaps reshuffled at once
        assert not secret & cards_in(colunas.view_events(each.events, viewer))


def test_a_reshuffle_does_not_tell_which_card_was_drawn():
    rest = [card for card in Card if card.rank != 1]
    state = position(hands=(rest, ""), discard="AS AH AD AC")
    told = colunas.step(state, colunas.EndTurn()).events
    assert events.Reshuffled(count=4) in told
    assert [len(cards_in(colunas.view_events(told, viewer))) for viewer in VIEWERS] == [0, 1, 0]


def test_raw_events_hide_their_secrets_from_repr():
    secrets = (
        events.Drew(player=0, count=1, cards=["7H"]),
        events.HandShown(player=0, cards=["7H"]),
        events.Traded(player=0, give="7H", take="7H"),
    )
    assert "7H" not in repr(colunas.Step(state=position(), events=secrets))


def test_a_pickled_view_or_board_holds_no_seed():
    state = colunas.new_game("a secret seed")
    for value in colunas.view(state, 0), colunas.board(state):
        assert b"a secret seed" not in pickle.dumps(value)


@given(states(), integers(0, 999))
def test_twins_of_any_valid_state_look_the_same(state, seed):
    assert_no_secret_is_told(state, random.Random(seed))
