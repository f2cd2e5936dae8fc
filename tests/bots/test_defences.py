"""The search misses no sure defence of up to four plays."""

from functools import partial

import pytest

from colunas import Rules
from colunas.bots import DiggerBot, SearchBot, analyse
from tests.bots.brute_force import fewest_plays, small_position, survives, worst_hint
from tests.support import position

PAIRS, SUITS = ([], ["QS QC", "8D 8H"]), ([], ["5H 7H 9H", "5D 7D 9D"])
TRIPLES = ([], ["QS QC QD", "8D 8H 8S"])


def without_a_deck(hand, **setup):
    return {"hands": (hand, position(hands=(hand, ""), **setup).deck), **setup}


PUZZLES = {
    "three sixes": (3, {"hands": ("6S 6H 6C", "3C 8C 10C"), "columns": PAIRS}),
    "two revivals": (2, {"hands": ("4D 2H", "3C 8C"), "columns": SUITS, "discard": "JS JC KD"}),
    "four sixes": (4, {"hands": ("6S 6H 6C 6D", "3C"), "columns": TRIPLES}),
    "both cards of a cancel are revived": (
        3,
        {"hands": ("JS 3S 4S", "3C"), "columns": ([], ["5H 7H 9H JH", "5D 7D 9D"])},
    ),
    "a trade for a king that was shown": (
        2,
        {"hands": ("QH 5C 6D", "KS 9C"), "shown": ("", "KS"), "columns": TRIPLES},
    ),
    "a trade spares the first cards of the hand": (
        4,
        {
            "hands": ("6S 6H 9C QH", "6D 3C"),
            "shown": ("", "6D"),
            "columns": ([], ["JS JC", "8D 8H"]),
        },
    ),
    "an ace draws the cards that two kings discard": (
        3,
        {"hands": ("AS KS KH", "3C"), "columns": ([], ["QS QC QD", "8D 8H 8S", "9S 9H 9D"])},
    ),
    "an ace draws all that is left": (2, without_a_deck("AS", columns=TRIPLES, discard="KD 5C")),
    "a draw is declined, to spare the discard pile": (
        3,
        without_a_deck("6S 6H 2C", columns=PAIRS, discard="6D 9C 10H 5S 7D"),
    ),
}


@pytest.mark.parametrize("name", PUZZLES)
@pytest.mark.parametrize("rules", [Rules(), Rules(max_draws=3, hand_limit=1)], ids=repr)
def test_a_defence_is_found(name, rules):
    plays, setup = PUZZLES[name]
    state = position(turn=7, rules=rules, **setup)
    assert fewest_plays(state) == plays
    assert survives(state, SearchBot(seed=1, iterations=1).choose)
    assert survives(state, worst_hint)


def test_a_revival_can_leave_just_the_card_that_the_last_draw_needs():
    setup = {"columns": (["3D 3H"], ["6S 6C", "JH JS", "QH QC"]), "rules": Rules(max_draws=1)}
    state = position(turn=7, **without_a_deck("3C 5S 6H 6D", **setup))
    assert fewest_plays(state) == 4
    assert survives(state, worst_hint)


def test_every_defence_that_brute_force_finds_is_found():
    lengths, beat_the_digger = set(), False
    for seed in range(60):
        state = small_position(seed, joker_share=0)
        if plays := fewest_plays(state):
            lengths.add(plays)
            assert survives(state, SearchBot(seed=seed, iterations=1).choose), seed
            assert survives(state, worst_hint), seed
            beat_the_digger |= not survives(state, DiggerBot(seed=seed).choose)
    assert lengths == {1, 2, 3, 4}
    assert beat_the_digger, "these positions are too easy to tell anything"


@pytest.mark.parametrize("seed", range(3))
def test_no_hint_counts_on_a_deck_that_the_next_view_will_not_know(seed):
    setup = {"columns": (["AD", "QC", "QS"], ["4D", "KH", "KC KS"]), "discard": "4C 10S JH AC"}
    state = position(turn=7, seed=seed, **without_a_deck("AS JD", **setup))
    for place in range(5):
        assert survives(state, partial(hint, place))


def hint(place, view):
    return analyse(view, iterations=1, seed=0)[: place + 1][-1].action
