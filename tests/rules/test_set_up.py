"""The switches, section 1 of the rules, and ``new_game``."""

import itertools

import attrs
import pytest

import colunas
from colunas import Card, new_game, phases
from tests.rules.support import CODES, codes, columns, hand, number, shuffle
from tests.support import ALL_RULES, TRIED, VERSION_1_RULES, position, random_game


def test_the_default_switches():
    assert attrs.asdict(new_game("demo").rules) == {
        "crazy_odds": False,
        "cancel_timing": "own_turn",
        "top_card_only": False,
        "ace_high": False,
        "both_skip_first_draw": False,
        "max_draws": None,
        "answer_effects_only": False,
        "no_revive_draw": False,
        "joker_rolls_only": False,
        "swap_facing_only": False,
        "jokers_alone": False,
        "starting_hand": 5,
        "turn_draws": 1,
        "hand_limit": None,
    }


def test_the_tested_rule_sets_are_all_of_version_1_and_every_pair_of_settings():
    assert len(set(VERSION_1_RULES) & set(ALL_RULES)) == 48
    for first, second in itertools.combinations(attrs.fields_dict(colunas.Rules), 2):
        met = {(getattr(rules, first), getattr(rules, second)) for rules in ALL_RULES}
        assert met == set(itertools.product(TRIED[first], TRIED[second]))


def test_every_tested_rule_set_plays_to_a_win():
    for seed, rules in enumerate(ALL_RULES):
        last = random_game(seed, rules)[0][-1]
        assert (last.rules, last.winner) == (rules, last.active)


def test_there_are_52_cards_and_two_jokers():
    assert [card.value for card in Card] == CODES


def test_a_game_starts_on_turn_1_with_an_empty_table():
    state = new_game("demo")
    assert (state.turn, state.phase, state.discard) == (1, phases.Main(), ())
    assert columns(state, 0) == columns(state, 1) == ["", "", ""]
    assert state.players[0].shown == state.players[1].shown == ()
    assert (state.is_over, state.winner, state.leader) == (False, None, None)
    assert state.rng == colunas.Rng("demo", 1)


@pytest.mark.parametrize("first_player", [None, 0, 1])
@pytest.mark.parametrize("seed", ["demo", " João ♥ ", "x" * 256], ids=["plain", "odd", "long"])
def test_player_0_takes_the_top_five_and_player_1_the_next_five_whoever_starts(seed, first_player):
    cards = shuffle(seed, 0, CODES)
    state = new_game(seed, first_player=first_player)
    assert hand(state, 0).split() == sorted(cards[:5], key=CODES.index)
    assert hand(state, 1).split() == sorted(cards[5:10], key=CODES.index)
    assert codes(state.deck).split() == cards[10:]


def test_the_first_player_is_random():
    firsts = [new_game(seed).active for seed in range(40)]
    assert firsts == [number(seed, 0, "first", 2) for seed in range(40)]
    assert set(firsts) == {0, 1}


@pytest.mark.parametrize("player", [0, 1])
def test_the_caller_may_name_the_first_player(player):
    assert {new_game(seed, first_player=player).to_act for seed in range(10)} == {player}


def test_columns_the_discard_pile_and_the_sizes_of_deck_and_hands_are_public():
    state = position(hands=("2S 3S", "4S"), columns=(["5S"], ["6S"]), discard="8S 7S")
    seen = colunas.view(state, None)
    assert (columns(seen, 0), columns(seen, 1)) == (["5S", "", ""], ["6S", "", ""])
    assert (codes(seen.discard), seen.deck_size) == ("8S 7S", 47)
    assert [side.hand_size for side in seen.players] == [2, 1]


def test_a_whole_number_seed_means_its_decimal_text():
    assert new_game(42) == new_game(42.0) == new_game("42") != new_game("042")
    assert new_game(0) == new_game("0")
    assert new_game(-7) == new_game("-7")
    assert new_game(2.0**53 - 1) == new_game("9007199254740991")


def test_without_a_seed_each_game_gets_128_fresh_bits():
    first, second = new_game().rng.seed, new_game().rng.seed
    assert first != second
    assert len(bytes.fromhex(first)) == 16


@pytest.mark.parametrize(
    "arguments",
    [
        {"seed": ""},
        {"seed": "x" * 257},
        {"seed": 10**300},
        {"seed": "\ud800"},
        {"seed": 1.5},
        {"seed": 2.0**53},
        {"seed": True},
        {"seed": b"demo"},
        {"rules": None},
        {"rules": {"crazy_odds": True}},
        {"first_player": 2},
        {"first_player": -1},
        {"first_player": True},
    ],
)
def test_new_game_refuses_a_bad_argument(arguments):
    with pytest.raises(colunas.ArgumentError):
        new_game(**arguments)
