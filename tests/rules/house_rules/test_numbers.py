"""starting_hand, turn_draws and hand_limit: the numbers of the author's sheet."""

import pytest

import colunas
from colunas import Cancel, Chance, Discard, EndTurn, Place, PlayEffect, Rules, events, phases
from tests.model import plain
from tests.rules.support import short_deck
from tests.support import position


@pytest.mark.parametrize(
    "setting",
    [
        *[{"starting_hand": value} for value in (0, 21, None, True)],
        *[{"turn_draws": value} for value in (-1, 6, None)],
        *[{"hand_limit": value} for value in (-1, 55, "7")],
    ],
    ids=str,
)
def test_a_number_out_of_range_is_refused(setting):
    with pytest.raises(colunas.ArgumentError):
        Rules(**setting)


@pytest.mark.parametrize("size", [1, 6, 20])
def test_each_player_is_dealt_the_next_so_many_cards_of_the_same_shuffle(size):
    rules = Rules(starting_hand=size)
    hands, deck = plain.dealt(position(seed="demo").deck, rules)
    state = colunas.new_game("demo", rules=rules)
    assert ([set(side.hand) for side in state.players], list(state.deck)) == (hands, deck)
    assert colunas.record(state, []).seed == "demo"


@pytest.mark.parametrize("count", [0, 1, 5])
def test_a_turn_starts_with_so_many_cards_which_max_draws_does_not_count(count):
    state = position(rules=Rules(turn_draws=count, max_draws=2))
    after = colunas.step(state, EndTurn())
    assert set(after.state.players[1].hand) == set(state.deck[:count])
    assert after.state.draws_left == 2
    assert [event.type for event in after.events[2:]] == ["drew"] * bool(count)


def test_a_turn_that_starts_without_a_draw_still_has_none():
    start = colunas.new_game(1, rules=Rules(turn_draws=3, both_skip_first_draw=True))
    second = colunas.apply(start, EndTurn())
    third = colunas.apply(second, EndTurn())
    assert [len(state.deck) for state in (start, second, third)] == [44, 44, 41]


def test_a_turn_s_draw_reshuffles_and_then_loses_the_rest():
    state = short_deck(deck="7S", discard="9D", rules=Rules(turn_draws=4))
    assert colunas.step(state, EndTurn()).events[2:] == (
        events.Drew(player=1, count=1, cards=["7S"]),
        events.Reshuffled(count=1),
        events.Drew(player=1, count=1, cards=["9D"]),
        events.DrawLost(player=1, count=2),
    )


def test_over_the_limit_discards_take_the_place_of_ending_the_turn_and_every_play_stays():
    setup = {"hands": ("AS 7H 9D", "2C"), "columns": ([], ["7S"])}
    state = position(**setup, rules=Rules(hand_limit=2))
    *plays, _ = colunas.legal_actions(position(**setup))
    assert colunas.legal_actions(state) == (*plays, Discard("AS"), Discard("7H"), Discard("9D"))
    refusal = colunas.why_illegal(state, EndTurn())
    assert (refusal.reason, dict(refusal.details)) == ("over_hand_limit", {"limit": 2})
    assert colunas.why_illegal(state, Discard("2C")).reason == "not_in_hand"


@pytest.mark.parametrize("action", [Discard("9D"), Place("9D", 0), Cancel("7H", "7S")])
def test_at_the_limit_the_turn_can_end_and_nothing_can_be_discarded(action):
    state = position(hands=("AS 7H 9D", "2C"), columns=([], ["7S"]), rules=Rules(hand_limit=2))
    after = colunas.apply(state, action)
    assert colunas.legal_actions(after)[-1] == EndTurn()
    refusal = colunas.why_illegal(after, Discard("AS"))
    assert (refusal.reason, dict(refusal.details)) == (
        "wrong_phase",
        {"action": "discard", "phase": "main"},
    )


def test_such_a_discard_is_no_play_so_it_cannot_be_answered():
    rules = Rules(hand_limit=0, cancel_timing="both")
    state = position(hands=("7H", "7S"), shown=("7H", ""), discard="2C", active=0, rules=rules)
    after = colunas.step(state, Discard("7H"))
    assert after.events == (events.Discarded(player=0, card="7H", source="hand"),)
    assert (after.state.phase, after.state.discard) == (phases.Main(), ("2C", "7H"))
    assert after.state.players[0].shown == after.state.players[0].hand == ()


def test_only_the_active_player_s_hand_counts_and_a_roll_of_1_ends_the_turn_whatever_it_holds():
    rules = Rules(hand_limit=1, crazy_odds=True)
    assert colunas.apply(position(hands=("7H", "2C 3C 4C"), rules=rules), EndTurn()).active == 1
    state = position(hands=("JK1 7H 8H 9H", ""), rules=rules)
    after = colunas.step(state, PlayEffect("JK1", "roll"), chance=Chance(die=1)).state
    assert (after.active, after.players[0].hand_size) == (1, 3)


def test_the_prompt_says_how_many_cards_must_go():
    state = position(hands=("AS 7H 9D", "2C"), rules=Rules(hand_limit=1))
    assert "discard 2 cards" in colunas.describe(colunas.view(state, 0))
    assert "descarte 2 cartas" in colunas.describe(colunas.view(state, 0), lang="pt")
    assert "limite, que é 1" in colunas.describe(colunas.why_illegal(state, EndTurn()), lang="pt")
