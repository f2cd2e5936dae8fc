"""What all bots have in common, and what makes greedy sensible."""

import pickle
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import colunas
from colunas import Allow, ArgumentError, Cancel, Discard, Place, Rules, Trade, phases
from colunas.bots import Bot, DiggerBot, GreedyBot, RandomBot, SearchBot, analyse
from colunas.simulation import play_game, simulate
from colunas.testing import states
from tests.support import ALL_RULES, position, random_game, run_python

BOTS = {
    "random": RandomBot,
    "greedy": GreedyBot,
    "digger": DiggerBot,
    "search": partial(SearchBot, iterations=1),
}
each_bot = pytest.mark.parametrize("bot", BOTS.values(), ids=BOTS)


def choice(bot=GreedyBot, **setup):
    state = position(**setup)
    return bot(seed=1).choose(colunas.view(state, state.to_act))


@each_bot
def test_a_bot_is_legal_and_repeatable_under_all_rules(bot):
    for number, rules in enumerate(ALL_RULES):
        one, other = bot(seed=number), bot(seed=str(number))
        assert isinstance(one, Bot)
        for state in random_game(number, rules)[0][1:-1][-5::3]:
            view = colunas.view(state, state.to_act)
            action = one.choose(view)
            assert action in colunas.legal_actions(state)
            assert action == other.choose(view)


@each_bot
def test_the_seed_matters_and_survives_pickling(bot):
    view = colunas.view(colunas.new_game(1, first_player=0), 0)
    original = bot(seed=1)
    copy = pickle.loads(pickle.dumps(original))
    assert [original.choose(view) for _ in range(3)] == [copy.choose(view) for _ in range(3)]
    assert len({bot(seed=seed).choose(view) for seed in range(8)}) > 1


def test_choices_are_the_same_in_another_process():
    code = (
        "import colunas, functools; from colunas.bots import *; from colunas.simulation import *\n"
        "bots = [GreedyBot, functools.partial(SearchBot, iterations=1)]\n"
        "rules = colunas.Rules(crazy_odds=True, cancel_timing='both')\n"
        "print(colunas.dumps(play_game(bots, seed=3, rules=rules, max_moves=30)))"
    )
    rules = Rules(crazy_odds=True, cancel_timing="both")
    here = play_game([GreedyBot, BOTS["search"]], seed=3, rules=rules, max_moves=30)
    there = run_python("-c", code, env={"PYTHONHASHSEED": "7"})
    assert there.stdout.decode().strip() == colunas.dumps(here)


@each_bot
def test_a_bot_with_nothing_to_choose_refuses(bot):
    state, end = colunas.new_game(1, first_player=0), random_game(1)[0][-1]
    for view in colunas.view(state, 1), colunas.view(state, None), colunas.view(end, None), state:
        with pytest.raises(ArgumentError):
            bot().choose(view)


@pytest.mark.parametrize("winner", [0, None])
@pytest.mark.parametrize("ask", [*[bot().choose for bot in BOTS.values()], analyse])
def test_a_game_that_ended_from_outside_is_refused(ask, winner):
    game = colunas.Game(colunas.new_game(1, first_player=0)).end(
        colunas.Result(winner, "adjudication")
    )
    with pytest.raises(ArgumentError):
        ask(colunas.view(game.state, 0))


@each_bot
def test_a_seed_in_place_of_a_view_is_not_shown(bot):
    with pytest.raises(ArgumentError, match="expected a View") as caught:
        bot().choose("the secret")
    assert "secret" not in str(caught.value)


@each_bot
def test_a_bad_seed_is_refused(bot):
    with pytest.raises(ArgumentError, match="seed"):
        bot(seed=[])


@pytest.mark.parametrize("iterations", [0, -1, 1.5, True, "9", None])
def test_a_bad_budget_is_refused(iterations):
    with pytest.raises(ArgumentError, match="iterations"):
        SearchBot(iterations=iterations)


@given(states().filter(lambda state: not state.is_over), st.sampled_from(list(BOTS.values())))
def test_a_bot_is_legal_in_generated_positions(state, bot):
    assert bot(seed=1).choose(colunas.view(state, state.to_act)) in colunas.legal_actions(state)


@pytest.mark.parametrize("bot", [GreedyBot, DiggerBot, BOTS["search"]])
@pytest.mark.parametrize(("hand", "discard"), [("JK1", ""), ("2S", "JK1")])
def test_a_joker_can_be_the_high_ace_that_is_the_only_face_left(bot, hand, discard):
    def suit(letter, first):
        return [card for card in colunas.Card if card.endswith(letter) and card.rank >= first]

    setup = {"hands": (hand, ""), "discard": discard, "rules": Rules(ace_high=True)}
    columns = [suit("H", 1), suit("D", 1), suit("C", 2)], []
    assert choice(bot, columns=columns, **setup) in colunas.legal_actions(
        position(columns=columns, **setup)
    )


@pytest.mark.parametrize("bot", [GreedyBot, DiggerBot])
@pytest.mark.parametrize("card", ["AS", "JS"])
def test_no_card_is_spent_on_draws_that_the_limit_forbids(bot, card):
    full = (["5S 5H 5D 5C", "6S 6H 6D 6C", "7S 7H 7D 7C"], [])
    setup = {"hands": (f"{card} 9H 10D", ""), "columns": full, "rules": Rules(max_draws=3)}
    assert choice(bot, draws_left=0, **setup) == colunas.EndTurn()
    if card == "AS":
        assert choice(bot, draws_left=2, **setup) == colunas.PlayEffect("AS", "draw_two")


def test_greedy_stacks_a_pair_and_takes_the_draw():
    assert choice(hands=("9H 5S", ""), columns=(["9S"], ["10D"])) == Place("9H", 0)


def test_greedy_keeps_the_card_that_saves_it():
    setup = {"hands": ("9H 2S", ""), "columns": ([], ["JS JC", "8D"])}
    assert choice(phase=phases.Discarding("JD", 0, 1), **setup) == Discard("2S")


def test_greedy_trades_for_the_card_that_saves_it():
    setup = {"hands": ("5S", "6C 9H"), "shown": ("", "6C 9H"), "columns": ([], ["JS JC", "8D"])}
    assert choice(phase=phases.Trading("QD"), **setup) == Trade("5S", "9H")


def test_greedy_answers_a_winning_play_and_allows_an_idle_one():
    def answer(play, columns):
        return choice(
            hands=("5C", "JK1"),
            columns=(columns, []),
            phase=phases.Responding(play, []),
            rules=Rules(cancel_timing="response"),
        )

    assert answer(Place("9H", 1), ["KS KH"]) == Cancel("JK1", "9H")
    assert answer(Place("9H", 0), ["KH QH"]) == Allow()


def test_greedy_beats_random_nine_times_in_ten():
    assert simulate([GreedyBot, RandomBot], games=80, seed=1).bots[0].wins.low >= 0.9
