"""The digger digs, locks, and defends itself."""

import pytest

import colunas
from colunas import Allow, Cancel, Place, PlayEffect, Rules, Trade, phases
from colunas.bots import DiggerBot, GreedyBot
from colunas.simulation import simulate
from tests.support import ROOT, position


def choice(**setup):
    state = position(**setup)
    return DiggerBot(seed=1).choose(colunas.view(state, state.to_act))


def finish_turn(state):
    """The state in which the digger chooses to end its turn."""
    bot = DiggerBot(seed=1)
    while (action := bot.choose(colunas.view(state, state.active))) != colunas.EndTurn():
        state = colunas.apply(state, action)
    return state


def test_most_first_turns_leave_nothing_to_draw():
    ends = [finish_turn(colunas.new_game(seed)) for seed in range(12)]
    assert sum(not end.deck and not end.discard for end in ends) >= 7


def test_the_balance_page_names_the_game_that_it_shows():
    state, bot = colunas.new_game(1, first_player=0), DiggerBot(seed=0)
    page = (ROOT / "docs/balance.md").read_text(encoding="utf-8")
    for moves in range(1, 73):
        state = colunas.apply(state, bot.choose(colunas.view(state, 0)))
        if moves in {24, 72}:
            mine, theirs = (" ".join(map(str, player.hand)) for player in state.players)
            assert f'hands=("{mine}", "{theirs}")' in page


def test_a_low_card_of_the_fourth_suit_stacks_from_the_discard_pile():
    setup = {"columns": (["5S 8S", "6H 8H", "7D 8D"], []), "discard": "9C 10H"}
    assert choice(hands=("3C", "5C"), **setup) == PlayEffect("3C", "revive")


def test_aces_bring_a_king_back_until_the_opponent_has_no_lead():
    columns = (["5S 8S", "6H 8H", "7D 8D"], ["9S 9H", "10S 10H", "JS JH"])
    mine = "AS AH AD AC KC 5C 6C 7C"
    rest = position(hands=(mine, ""), columns=columns).deck
    assert finish_turn(position(hands=(mine, rest), columns=columns)).leader == 0


def test_a_trade_takes_the_dangerous_card_and_gives_no_pair():
    theirs = "5C 9D KH"
    setup = {"hands": ("5S 7S", theirs), "shown": ("", theirs)}
    assert choice(phase=phases.Trading("QD"), **setup) == Trade("7S", "KH")


def test_a_dig_is_answered_where_that_is_allowed():
    def answer(hand):
        return choice(
            hands=("5C", hand),
            columns=(["5S 8S", "6H 8H", "7D 8D"], []),
            phase=phases.Responding(Place("9H", 1), []),
            rules=Rules(cancel_timing="both"),
        )

    assert answer("9C 6D") == Cancel("9C", "9H")
    assert answer("9D 6D") == Allow()


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(max_draws=3), Rules(cancel_timing="both", crazy_odds=True)], ids=repr
)
def test_the_digger_beats_greedy(rules):
    report = simulate([DiggerBot, GreedyBot], games=20, seed=1, rules=rules, max_moves=400)
    assert report.bots[0].wins.count >= 13
