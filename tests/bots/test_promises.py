"""Greedy, digger and search end their turn, and not with less than one play offered."""

import itertools
from functools import cache, partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import colunas
from colunas import Allow, Cancel, EndTurn, PlayEffect, Rules, phases
from colunas.bots import DiggerBot, GreedyBot, RandomBot, SearchBot
from colunas.testing import states
from tests.bots.brute_force import passed
from tests.support import ALL_RULES, position, random_game

LOSING, LEVEL, LEADING = range(3)


class Allower:
    def choose(self, view):
        return colunas.legal_actions(view)[-1]


class Answerer:
    def choose(self, view):
        return colunas.legal_actions(view)[0]


QuickSearch = partial(SearchBot, iterations=1)


def standing(state, player):
    """Read from a state in which the player's turn has just ended."""
    return {player: LEADING, None: LEVEL, 1 - player: LOSING}[state.leader]


@cache
def offered(state):
    """The best standing after at most one play that needs no luck, by trying them all."""
    player = state.active

    def finish(state):
        if isinstance(state.phase, phases.Main):
            return standing(passed(state), player)
        actions = colunas.legal_actions(state)
        if isinstance(state.phase, phases.Responding | phases.Discarding | phases.Trading):
            actions = actions[-1:]
        return max(finish(colunas.apply(state, action)) for action in actions)

    plays = [
        action
        for action in colunas.legal_actions(state)[:-1]
        if getattr(action, "effect", None) != "roll" and getattr(action, "draw", True)
    ]
    return max([finish(state), *(finish(colunas.apply(state, play)) for play in plays)])


def play_turn(state, bot, opponent):
    """The states in which the bot was free to play, its actions, and the state after."""
    turn, player, free, actions = state.turn, state.active, [], []
    while state.turn == turn:
        assert len(actions) < 600, "the turn goes on for ever"
        if isinstance(state.phase, phases.Main):
            free.append(state)
        mover = bot if state.to_act == player else opponent
        actions.append(mover.choose(colunas.view(state, state.to_act)))
        state = colunas.apply(state, actions[-1])
    return free, actions, state


def check_turn(state, bot, opponent):
    free, actions, end = play_turn(state, bot, opponent)
    if not isinstance(opponent, Allower):
        free = free[-1:] if actions[-1] == EndTurn() else []  # answers may take plays away
    # A long turn is sampled, since the oracle is slow.
    best = max(map(offered, free[:2] + free[2:][-1:]), default=LOSING)
    promised = min(best, LEVEL) if isinstance(bot, DiggerBot) else best
    assert standing(end, state.active) >= promised, "the turn ended with less than was offered"


def where_one_play_helps(rules):
    """Positions from play in which one play saves the game, and in which one takes the lead."""
    found, seeds = {}, itertools.count(100 * ALL_RULES.index(rules))
    while len(found) < 2:
        for state in random_game(next(seeds), rules)[0]:
            if isinstance(state.phase, phases.Main):
                now = standing(passed(state), state.active)
                if now != LEADING and now not in found and offered(state) > now:
                    found[now] = state
    return found[LOSING], found[LEVEL]


@pytest.mark.parametrize("rules", ALL_RULES, ids=range(len(ALL_RULES)))
def test_the_promises_hold_where_passing_would_break_them(rules):
    seed = ALL_RULES.index(rules)
    saving, leading = where_one_play_helps(rules)
    for state in saving, leading:
        with pytest.raises(AssertionError, match="less than was offered"):
            check_turn(state, Allower(), Allower())  # its last legal action ends the turn
        for bot in GreedyBot, QuickSearch:
            check_turn(state, bot(seed=seed), Allower())
    check_turn(saving, DiggerBot(seed=seed), Allower())
    check_turn(leading, GreedyBot(seed=seed), RandomBot(seed=seed))


@given(
    states().filter(lambda state: not state.is_over),
    st.sampled_from([GreedyBot, DiggerBot, QuickSearch]),
    st.sampled_from([Allower(), Answerer()]),
)
def test_the_promises_hold_in_generated_positions(state, bot, opponent):
    check_turn(state, bot(seed=0), opponent)


def without_a_deck(hand, discard, rules):
    """The opponent holds all other cards, and nothing can be placed to any good."""
    columns = (["5S 5H 5D 5C", "6S 6H 6D 6C", "7S 7H 7D 7C"], [])
    rest = position(hands=(hand, ""), discard=discard, columns=columns).deck
    return position(hands=(hand, rest), discard=discard, columns=columns, rules=rules)


@pytest.mark.parametrize("bot", [GreedyBot, DiggerBot, QuickSearch])
@pytest.mark.parametrize(("timing", "limit"), [("own_turn", None), ("both", None), ("both", 9)])
@pytest.mark.parametrize(
    ("hand", "discard"),
    [
        ("AS", "AH"),
        ("AS AH", ""),
        ("JS 9S 9H", "JH JD JC"),
        ("AS QS 9S", "AH QH"),
        ("JK1 AS", "JK2 JS"),
    ],
)
def test_endless_draws_are_left(bot, timing, limit, hand, discard):
    state = without_a_deck(
        hand, discard, Rules(cancel_timing=timing, crazy_odds=True, max_draws=limit)
    )
    assert not state.deck
    for opponent in Allower(), Answerer():
        assert play_turn(state, bot(seed=1), opponent)[2].turn == 2


@pytest.mark.parametrize("bot", [GreedyBot, DiggerBot, QuickSearch])
@pytest.mark.parametrize("limit", [0, 1, 3])
@pytest.mark.parametrize("hand", ["AS AH 9S 9H 10C", "AS AH AD JS JH", "AS JK1 QS KS"])
def test_what_the_hand_limit_takes_is_not_drawn_back_for_ever(bot, limit, hand):
    state = without_a_deck(hand, "", Rules(hand_limit=limit))
    assert play_turn(state, bot(seed=1), Allower())[2].players[0].hand_size <= limit


@pytest.mark.parametrize("bot", [GreedyBot, DiggerBot, QuickSearch])
@pytest.mark.parametrize(
    "rules",
    [Rules(starting_hand=1, turn_draws=0), Rules(starting_hand=20, turn_draws=5, hand_limit=18)],
    ids=repr,
)
def test_the_promises_hold_at_the_ends_of_the_numbers(bot, rules):
    check_turn(colunas.new_game(1, rules=rules), bot(seed=1), Allower())


def test_the_check_catches_a_bot_that_always_draws():
    class Drawer:
        def choose(self, view):
            return next(each for each in colunas.legal_actions(view) if type(each) is PlayEffect)

    with pytest.raises(AssertionError, match="for ever"):
        play_turn(without_a_deck("AS", "AH", Rules()), Drawer(), Allower())


@pytest.mark.parametrize("bot", [GreedyBot, DiggerBot, QuickSearch])
def test_one_bot_plays_many_games_at_once(bot):
    shared = bot(seed=1)
    games = [without_a_deck("AS JS QS", "AH JH QH", rules) for rules in ALL_RULES[:16:8]]
    for _ in range(100):
        games = [colunas.apply(game, shared.choose(colunas.view(game, 0))) for game in games]
        games = [game for game in games if game.turn == 1]
    assert not games


PUZZLES = {
    "place": ({"hands": ("9H", ""), "columns": ([], ["JS JC", "3D"])}, LEVEL),
    "tie": ({"hands": ("3H", ""), "columns": ([], ["JS JC", "3S"])}, LEVEL),
    "cancel": ({"hands": ("9H", ""), "columns": (["", "QD"], ["JS JC", "9S 9C", ""])}, LEVEL),
    "king": ({"hands": ("KH 5C", ""), "columns": ([], ["JS JC", "9S 9C"])}, LEVEL),
    "revive": (
        {
            "hands": ("2C", ""),
            "columns": (["10H", "5S 5H"], ["9S 9C"]),
            "discard": "3S 10D KH",
        },
        LEADING,
    ),
    "revive before a reshuffle takes the card": (
        {
            "hands": ("2C 5D", [card for card in colunas.Card if card.rank not in {2, 5, 9, 10}]),
            "columns": (["10H", "5S 5H"], ["9S 9C", "2S 2H", "9H 9D"]),
            "discard": "2D 5C 10S 10D 10C",
        },
        LEADING,
    ),
    "one face of a joker": (
        {"hands": ("JK1", ""), "columns": (["8H", "5S 5H"], ["7S 7C", "", "6S 6C 6H"])},
        LEADING,
    ),
    "a shield that goes with the turn": (
        {
            "hands": ("KH 5C", ""),
            "columns": (["JK1=2S"], ["9S 9C", "JS JC"]),
            "shields": {(0, 0): 3},
            "turn": 3,
            "rules": Rules(crazy_odds=True),
        },
        LEVEL,
    ),
}


@pytest.mark.parametrize("bot", [GreedyBot, DiggerBot, QuickSearch])
@pytest.mark.parametrize("name", PUZZLES)
def test_the_one_play_is_found(bot, name):
    setup, least = PUZZLES[name]
    state = position(**setup)
    assert standing(passed(state), 0) < least == offered(state)
    check_turn(state, bot(seed=1), Allower())


@pytest.mark.parametrize("bot", [GreedyBot, DiggerBot, QuickSearch])
def test_an_answer_to_the_saving_play_is_answered(bot):
    state = position(
        hands=("9S", "5C"),
        columns=([], ["JS JC", "3D"]),
        phase=phases.Responding(colunas.Place("9H", 1), ["9C"]),
        rules=Rules(cancel_timing="response"),
    )
    assert bot(seed=1).choose(colunas.view(state, 0)) == Allow()  # 9S does not match 9C
    state = position(
        hands=("JK1", "5C"), columns=([], ["JS JC", "3D"]), phase=state.phase, rules=state.rules
    )
    assert bot(seed=1).choose(colunas.view(state, 0)) == Cancel("JK1", "9C")


@pytest.mark.parametrize("bot", [GreedyBot, QuickSearch])
def test_a_joker_is_not_rolled_if_a_die_can_cost_the_lead(bot):
    # A roll of 2 forces a swap, which costs a lane, and two leads cannot spare one.
    state = position(
        hands=("JK1", ""),
        columns=(["6C", "3C", "6D"], ["JK2=2S"]),
        shields={(1, 0): 2},
        rules=Rules(crazy_odds=True, joker_rolls_only=True),
    )
    assert state.leader == 0
    chosen = {bot(seed=seed).choose(colunas.view(state, 0)) for seed in range(5)}
    assert PlayEffect("JK1", "roll") not in chosen
