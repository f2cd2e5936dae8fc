"""The digger's opinions as numbers, in four styles. None of them is a rule.

The unit is arbitrary: a play is made when its gains exceed the worth of keeping its card. The
numbers were tuned by simultaneous perturbation, in games against earlier versions of themselves.
Only their sums decide anything, so a single one can have a surprising sign.
"""

from typing import Final

from attrs import frozen

from colunas._engine.rulebook.responses import waits_for_answer
from colunas._model.actions import PlayEffect
from colunas._model.state import GameState

#: With a higher ``max_draws`` than this, a turn can dig as if there were none.
_MOST_RATIONED_DRAWS: Final = 12
#: With no more cards than this left to draw, aces bring back whatever is played.
_FEW_CARDS_LEFT: Final = 6


@frozen(eq=False)
class Weights:
    # The worth of keeping a card in the hand, by its kind.
    plain: float
    low: float
    ace: float
    jack: float
    queen: float
    king: float
    joker: float
    ready: float  # more for a card that could be stacked now

    # Drawing, now and later.
    draw: float  # a card drawn
    known_draw: float  # how much it counts which cards the next shuffle holds
    flow: float  # each unseen card that could be stacked
    empty: float  # an empty column
    their_flow: float  # the same two for the opponent, counted against oneself
    their_empty: float

    # The lanes.
    table: float  # the chance of holding two
    lane: float  # the chance of holding each
    riches: float  # how much more the lanes count for each card more than the opponent holds
    losing: float  # the cost of trailing in two
    leading: float  # leading two
    leading_per_card: float  # and for each card that the opponent holds
    secure: float  # and for the chance of holding two

    # A column's power, from which the chance of holding its lane follows.
    ahead: float  # being the stronger now
    single: float
    suit_pile: float
    suit_card: float  # each card of a suit pile
    rank_pile: float
    rank_card: float  # each card of a rank pile
    rank: float  # each point of the highest rank
    unbeatable: float  # both jokers, or a shield

    # Plays.
    exposed: float  # the cost of each unseen card that cancels the placed one
    later: float  # the cost of each further placing that a plan needs
    revive: float
    revived: float  # the share of a revived card's worth that can no longer be drawn
    sift: float  # a jack's three draws and two discards
    junk: float  # more for each useless card to discard
    look: float  # a trade with a hand that is not known
    disarm: float  # each point of danger that a trade removes
    destroy: float
    cancel: float
    roll: float
    roll_behind: float  # more, the worse the lanes stand
    use: float  # the share of a card's best play that counts in a discard or a trade

    # How early in the turn a worthwhile play comes.
    soon_suit: float
    soon_rank: float
    soon_open: float
    soon_draw: float
    soon_sift: float
    soon_revive: float
    soon_trade: float
    soon_attack: float
    soon_roll: float

    # What it is worth to stop a play with an answer, or to save one's own.
    stake: float  # the share of the play's gain on the table
    stop: float  # any play
    stop_draw: float  # each card that it draws
    stop_trade: float
    stop_roll: float
    stop_rescue: float  # a play by someone who trails in two lanes
    insist: float  # one's own play


# fmt: off
_TABLE: Final = {
    #                  digging answered locking rationed
    "plain":            (  0.42,  -0.26,   0.26,   0.91),
    "low":              (  0.82,   0.85,   0.76,   2.44),
    "ace":              (  2.04,   2.42,   1.96,   3.22),
    "jack":             (  1.59,   1.98,   1.48,   1.30),
    "queen":            (  1.34,   0.29,   0.79,   1.46),
    "king":             (  0.44,   0.22,   0.96,   2.48),
    "joker":            (  2.29,   2.96,   1.94,   4.82),
    "ready":            (  0.56,   0.67,   0.31,   0.27),
    "draw":             (  2.88,   2.26,   2.35,   2.81),
    "known_draw":       (  0.26,   1.08,   0.41,   0.90),
    "flow":             (  0.15,   0.10,   0.12,  -0.10),
    "empty":            (  0.24,   1.56,   0.27,   0.41),
    "their_flow":       ( -0.01,   0.05,   0.02,   0.09),
    "their_empty":      ( -0.40,   0.34,  -0.30,   1.04),
    "table":            (  1.31,   4.69,   0.70,  10.64),
    "lane":             ( -0.22,  -0.28,   0.56,   1.95),
    "riches":           (  0.04,   0.08,   0.07,   0.04),
    "losing":           (  2.19,   2.17,   2.72,   3.74),
    "leading":          (  0.39,   0.42,   1.40,   0.51),
    "leading_per_card": (  0.02,  -0.14,   0.02,  -0.32),
    "secure":           ( -0.71,   0.80,  -1.31,   1.45),
    "ahead":            ( -0.26,   0.00,  -0.08,   0.37),
    "single":           (  0.38,   0.36,   0.41,  -0.62),
    "suit_pile":        (  0.72,   0.66,   0.65,  -0.90),
    "suit_card":        (  0.17,   0.10,   0.12,  -0.25),
    "rank_pile":        (  0.60,  -0.69,   0.95,  -1.28),
    "rank_card":        (  0.29,   0.69,   0.65,   0.64),
    "rank":             (  0.04,   0.01,   0.03,   0.06),
    "unbeatable":       (  3.31,   2.89,   2.28,   2.06),
    "exposed":          ( -0.10,  -0.03,  -0.01,   0.24),
    "later":            (  0.68,   0.76,   0.48,  -0.28),
    "revive":           ( -0.34,   1.09,  -0.04,   0.55),
    "revived":          (  0.29,  -0.10,   0.57,  -0.25),
    "sift":             (  2.68,   3.52,   2.02,   1.81),
    "junk":             (  0.72,   0.34,   0.60,   0.07),
    "look":             (  2.00,   1.33,   1.63,   1.04),
    "disarm":           ( -0.03,   0.10,   0.13,   0.06),
    "destroy":          ( -0.91,  -1.86,  -0.52,  -0.28),
    "cancel":           (  0.23,  -0.79,   0.58,  -1.57),
    "roll":             (  0.61,   1.92,   1.11,   1.24),
    "roll_behind":      (  0.14,   0.08,   0.24,   0.64),
    "use":              (  0.20,   0.51,   0.18,   0.50),
    "soon_suit":        (  1.86,   1.24,   1.18,   0.74),
    "soon_rank":        ( -1.29,   1.12,   0.10,   1.43),
    "soon_open":        ( -0.23,   0.85,  -0.08,   1.05),
    "soon_draw":        (  3.27,   5.98,   2.42,   0.96),
    "soon_sift":        (  2.90,   0.61,   2.31,   0.04),
    "soon_revive":      ( -1.05,  -0.23,  -0.01,   0.99),
    "soon_trade":       ( -2.39,  -1.24,  -0.55,  -0.22),
    "soon_attack":      ( -2.14,  -1.23,  -1.31,   0.03),
    "soon_roll":        ( -1.84,  -1.76,  -1.04,  -0.62),
    "stake":            (  1.02,   0.46,   0.83,  -0.11),
    "stop":             (  0.44,   0.81,   0.11,  -0.53),
    "stop_draw":        (  0.44,   1.23,   0.45,   0.52),
    "stop_trade":       (  0.53,  -0.05,  -0.00,   1.50),
    "stop_roll":        (  3.18,   1.03,   2.35,  -0.00),
    "stop_rescue":      (  0.88,   0.72,   1.71,   0.99),
    "insist":           (  0.05,  -0.07,   0.47,  -1.42),
}
# fmt: on
DIGGING, ANSWERED, LOCKING, RATIONED = (
    Weights(**{name: row[style] for name, row in _TABLE.items()}) for style in range(4)
)


def weights_for(state: GameState) -> Weights:
    rules = state.rules
    if rules.max_draws is not None and rules.max_draws <= _MOST_RATIONED_DRAWS:
        return RATIONED
    if len(state.deck) + len(state.discard) <= _FEW_CARDS_LEFT:
        return LOCKING
    return ANSWERED if waits_for_answer(PlayEffect, rules) else DIGGING
