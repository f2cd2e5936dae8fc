"""The bots' opinions as numbers: five styles for the digger, one for greedy.

The unit is arbitrary: a play is made when its gains exceed the worth of keeping its card. Only
sums decide anything, so a single weight can have a surprising sign. The digger's were tuned as
``tests/benchmarks/tuning.py`` does, but on a faster copy of the game that was not kept.
"""

from typing import TYPE_CHECKING, Final

from colunas._engine.rulebook.responses import waits_for_answer
from colunas._model.actions import PlayEffect
from colunas._model.rules import Rules
from colunas._model.state import GameState

_MOST_RATIONED_DRAWS: Final = 5
#: Jacks and aces draw many cards more than once, so this is more than the deck holds.
_DRAWS_FOR_A_WHOLE_DIG: Final = 65
#: With no more cards than this left to draw, aces bring back whatever is played.
_FEW_CARDS_LEFT: Final = 6


class Weights:
    """One column of the table below, with each row as an attribute."""

    def __init__(self, numbers: dict[str, float]) -> None:
        vars(self).update(numbers)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> float: ...


# fmt: off
_TABLE: Final = {
    #                     dig answer ration plenty   lock greedy
    # The worth of keeping a card in the hand, by its kind.
    "plain":            ( 0.07, -0.51,  1.04,  0.77,  0.31,  1.00),
    "low":              ( 0.48,  0.96,  1.91,  1.60,  0.59,  1.30),
    "ace":              ( 1.65,  2.48,  3.70,  2.84,  2.45,  1.60),
    "jack":             ( 1.68,  2.35,  1.46,  2.49,  0.74,  1.00),
    "queen":            ( 0.93,  0.01,  1.66,  1.47,  0.34,  1.00),
    "king":             ( 0.10,  0.07,  2.77,  2.72,  1.33,  1.30),
    "joker":            ( 2.28,  3.96,  5.24,  4.74, -0.37,  2.50),
    "ready":            ( 0.63,  0.91,  0.31,  0.59,  0.28,  0.10),  # more if it could be stacked
    # Drawing, now and later.
    "draw":             ( 2.83,  2.66,  3.25,  3.69,  2.48,  1.00),  # a card drawn
    "known_draw":       ( 0.15,  1.34,  0.63,  1.72, -0.21,  0.00),  # what the next shuffle holds
    "flow":             ( 0.16,  0.08, -0.21, -0.32,  0.15,  0.00),  # each unseen card that stacks
    "empty":            ( 0.20,  1.83,  0.13, -0.49,  2.19,  0.00),  # an empty column
    "their_flow":       (-0.04,  0.04,  0.10,  0.01, -0.04,  0.00),  # the same two for the opponent
    "their_empty":      (-0.62,  0.77,  0.92,  0.80, -0.26,  0.00),
    # The lanes.
    "table":            ( 4.17,  4.99, 10.74,  8.17,  6.23, 10.00),  # the chance of holding two
    "lane":             (-0.98, -0.72,  2.03,  1.78, -0.12,  0.00),  # the chance of holding each
    "riches":           ( 0.05,  0.05,  0.03,  0.07,  0.11,  0.00),  # more for each spare card
    "glut":             ( 0.00,  0.00,  0.15,  0.15,  0.00,  0.00),  # and in a glut, with no deck
    "losing":           (-0.01,  2.95,  6.28,  7.21, -0.71,  6.00),  # the cost of trailing in two
    "leading":          ( 0.32,  0.58,  2.91,  0.50,  1.72,  2.00),  # leading two
    "leading_per_card": ( 0.06,  0.02, -0.25, -0.13,  0.08,  0.00),  # and for each card of theirs
    "secure":           (-1.29,  0.62, -2.36,  0.98, -1.10,  0.00),  # and for holding them
    # A column's power, from which the chance of holding its lane follows.
    "ahead":            (-0.30,  0.47,  0.28,  0.17,  0.86,  0.30),  # being the stronger now
    "single":           ( 0.41,  0.26, -1.21, -1.31,  1.00,  0.30),
    "suit_pile":        ( 0.50,  0.50, -1.45, -1.17,  0.64,  0.45),
    "suit_card":        ( 0.12,  0.04, -0.27, -0.36,  0.11,  0.20),  # each card of a suit pile
    "rank_pile":        ( 0.14, -0.25, -1.99, -2.01,  0.80,  0.55),
    "rank_card":        ( 0.40,  0.75,  0.82,  0.88,  0.82,  0.45),  # each card of a rank pile
    "rank":             ( 0.03,  0.01,  0.08,  0.08,  0.03,  0.02),  # each point of its top rank
    "unbeatable":       ( 2.27,  3.99,  3.51,  2.74,  4.08,  3.00),  # both jokers, or a shield
    # Plays.
    "exposed":          (-0.14,  0.03,  0.19,  0.16,  0.24,  0.00),  # each unseen card that cancels
    "later":            ( 0.77,  0.78, -0.12,  0.73,  0.00,  1.00),  # each later placing of a plan
    "revive":           (-0.16,  1.14, -0.18, -0.81,  0.13,  0.00),
    "revived":          ( 0.49, -0.21, -0.31, -0.36, -0.06,  0.00),  # share lost to the draws
    "sift":             ( 3.40,  4.61,  1.79,  4.49,  2.98,  1.40),  # a jack's draws and discards
    "junk":             ( 0.73, -0.15,  0.55,  0.06,  0.75,  0.00),  # more for each useless card
    "look":             ( 1.97,  1.45,  0.96, -0.69,  3.08,  0.90),  # a trade with a hidden hand
    "disarm":           ( 0.07,  0.17,  0.05,  0.19,  0.35,  0.00),  # each point of danger removed
    "destroy":          (-1.25, -2.59,  0.33, -1.09,  1.25, -1.00),
    "cancel":           (-0.27, -1.69, -1.64, -3.13,  1.12,  0.00),
    "roll":             ( 0.49,  1.87,  1.27,  2.54, -0.47,  2.00),
    "roll_behind":      ( 0.38, -0.56,  0.73,  1.29,  0.12,  1.00),  # more, the worse the lanes are
    "use":              ( 0.21,  0.19,  0.40,  1.13,  1.09,  0.50),  # share of a card's best play
    # How early in the turn a worthwhile play comes.
    "soon_suit":        ( 2.91,  2.09, -0.93, -1.10,  1.25,  0.00),
    "soon_rank":        (-1.59,  1.15,  1.97,  2.41,  3.35,  0.00),
    "soon_open":        ( 0.25,  1.17,  1.09,  0.89, -0.64,  0.00),
    "soon_draw":        ( 4.77,  5.61,  1.07,  6.46,  7.32,  0.00),
    "soon_sift":        ( 3.78,  0.50, -1.74,  0.14,  2.06,  0.00),
    "soon_revive":      (-1.03, -0.66,  1.19,  0.89, -1.42,  0.00),
    "soon_trade":       (-1.96, -3.41,  1.27, -1.49,  4.56,  0.00),
    "soon_attack":      (-1.42, -2.34, -1.50, -0.96,  0.64,  0.00),
    "soon_roll":        (-2.26, -4.12, -1.97, -0.23, -2.12,  0.00),
    # What it is worth to stop a play with an answer, or to save one's own.
    "stake":            ( 0.59,  0.58,  0.27,  1.35,  1.74,  1.00),  # share of the play's gain
    "stop":             ( 0.54,  1.97,  0.08, -1.61, -0.22,  1.00),  # any play
    "stop_draw":        ( 0.56,  1.59,  0.85,  1.79,  0.27,  1.00),  # each card that it draws
    "stop_trade":       ( 0.62, -0.58,  0.21, -0.23, -0.54,  0.00),
    "stop_roll":        ( 3.24,  1.03,  3.45,  1.32,  2.54,  1.00),
    "stop_rescue":      ( 0.59,  0.79,  2.27,  4.17,  0.58,  0.00),  # by one who trails in two
    "insist":           (-0.25, -1.36,  0.15, -0.26,  0.34,  0.00),  # one's own play
}
# fmt: on
STYLES: Final = [
    Weights(dict(zip(_TABLE, column, strict=True))) for column in zip(*_TABLE.values(), strict=True)
]
#: The styles. `_PLENTY` is for a limit that allows long turns, and `_LOCKING` takes over from
#: the first two when the deck has been dug through.
_DIGGING, _ANSWERED, _RATIONED, _PLENTY, _LOCKING, _GREEDY = range(6)
#: These were set by eye, and see nothing but the lanes and the cards that they cost.
GREEDY: Final = STYLES[_GREEDY]


def has_short_turns(rules: Rules) -> bool:
    return rules.max_draws is not None and rules.max_draws <= _MOST_RATIONED_DRAWS


def style_of(rules: Rules) -> int:
    if rules.max_draws is not None and rules.max_draws < _DRAWS_FOR_A_WHOLE_DIG:
        return _RATIONED if has_short_turns(rules) else _PLENTY
    return _ANSWERED if waits_for_answer(PlayEffect, rules) else _DIGGING


def weights_for(state: GameState) -> Weights:
    style = style_of(state.rules)
    locking = style in {_DIGGING, _ANSWERED} and is_dug_through(state)
    return STYLES[_LOCKING if locking else style]


def is_dug_through(state: GameState) -> bool:
    return len(state.deck) + len(state.discard) <= _FEW_CARDS_LEFT
