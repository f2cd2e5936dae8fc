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
    "plain":            (  0.07,  -0.51,   0.31,   1.04),
    "low":              (  0.48,   0.96,   0.59,   1.91),
    "ace":              (  1.65,   2.48,   2.45,   3.70),
    "jack":             (  1.68,   2.35,   0.74,   1.46),
    "queen":            (  0.93,   0.01,   0.34,   1.66),
    "king":             (  0.10,   0.07,   1.33,   2.77),
    "joker":            (  2.28,   3.96,  -0.37,   5.24),
    "ready":            (  0.63,   0.91,   0.28,   0.31),
    "draw":             (  2.83,   2.66,   2.48,   3.25),
    "known_draw":       (  0.15,   1.34,  -0.21,   0.63),
    "flow":             (  0.16,   0.08,   0.15,  -0.21),
    "empty":            (  0.20,   1.83,   2.19,   0.13),
    "their_flow":       ( -0.04,   0.04,  -0.04,   0.10),
    "their_empty":      ( -0.62,   0.77,  -0.26,   0.92),
    "table":            (  4.17,   4.99,   6.23,  10.74),
    "lane":             ( -0.98,  -0.72,  -0.12,   2.03),
    "riches":           (  0.05,   0.05,   0.11,   0.03),
    "losing":           ( -0.01,   2.95,  -0.71,   6.28),
    "leading":          (  0.32,   0.58,   1.72,   2.91),
    "leading_per_card": (  0.06,   0.02,   0.08,  -0.25),
    "secure":           ( -1.29,   0.62,  -1.10,  -2.36),
    "ahead":            ( -0.30,   0.47,   0.86,   0.28),
    "single":           (  0.41,   0.26,   1.00,  -1.21),
    "suit_pile":        (  0.50,   0.50,   0.64,  -1.45),
    "suit_card":        (  0.12,   0.04,   0.11,  -0.27),
    "rank_pile":        (  0.14,  -0.25,   0.80,  -1.99),
    "rank_card":        (  0.40,   0.75,   0.82,   0.82),
    "rank":             (  0.03,   0.01,   0.03,   0.08),
    "unbeatable":       (  2.27,   3.99,   4.08,   3.51),
    "exposed":          ( -0.14,   0.03,   0.24,   0.19),
    "later":            (  0.77,   0.78,   0.00,  -0.12),
    "revive":           ( -0.16,   1.14,   0.13,  -0.18),
    "revived":          (  0.49,  -0.21,  -0.06,  -0.31),
    "sift":             (  3.40,   4.61,   2.98,   1.79),
    "junk":             (  0.73,  -0.15,   0.75,   0.55),
    "look":             (  1.97,   1.45,   3.08,   0.96),
    "disarm":           (  0.07,   0.17,   0.35,   0.05),
    "destroy":          ( -1.25,  -2.59,   1.25,   0.33),
    "cancel":           ( -0.27,  -1.69,   1.12,  -1.64),
    "roll":             (  0.49,   1.87,  -0.47,   1.27),
    "roll_behind":      (  0.38,  -0.56,   0.12,   0.73),
    "use":              (  0.21,   0.19,   1.09,   0.40),
    "soon_suit":        (  2.91,   2.09,   1.25,  -0.93),
    "soon_rank":        ( -1.59,   1.15,   3.35,   1.97),
    "soon_open":        (  0.25,   1.17,  -0.64,   1.09),
    "soon_draw":        (  4.77,   5.61,   7.32,   1.07),
    "soon_sift":        (  3.78,   0.50,   2.06,  -1.74),
    "soon_revive":      ( -1.03,  -0.66,  -1.42,   1.19),
    "soon_trade":       ( -1.96,  -3.41,   4.56,   1.27),
    "soon_attack":      ( -1.42,  -2.34,   0.64,  -1.50),
    "soon_roll":        ( -2.26,  -4.12,  -2.12,  -1.97),
    "stake":            (  0.59,   0.58,   1.74,   0.27),
    "stop":             (  0.54,   1.97,  -0.22,   0.08),
    "stop_draw":        (  0.56,   1.59,   0.27,   0.85),
    "stop_trade":       (  0.62,  -0.58,  -0.54,   0.21),
    "stop_roll":        (  3.24,   1.03,   2.54,   3.45),
    "stop_rescue":      (  0.59,   0.79,   0.58,   2.27),
    "insist":           ( -0.25,  -1.36,   0.34,   0.15),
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
