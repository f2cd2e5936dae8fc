"""A guess at the active player's chance of winning, in phase ``main``, with both hands known.

It is a logistic regression on the features below, fitted for each style of play to games between
diggers that made one random move in 25. Like the digger's weights, it came from a faster copy of
the game; ``tests/benchmarks/tuning.py`` makes the same kind of fit.
"""

from math import exp, sqrt
from typing import Final

from colunas._model.cards import Card
from colunas._model.state import GameState
from colunas.bots._appraisal import Shape, bits, of_kind, shapes_under
from colunas.bots._standing import draws_available
from colunas.bots._weights import style_of

# fmt: off
_WEIGHTS: Final = {
    #                         digging answered rationed generous
    "my first cards":       (  0.04,   0.67,   1.15,   2.39),
    "my low":               (  0.14,   0.12,   0.06,   0.04),
    "my ace":               (  0.46,   0.76,   0.24,   0.19),
    "my jack":              (  0.15,   0.36,  -0.01,   0.01),
    "my queen":             (  0.15,   0.03,   0.18,   0.09),
    "my king":              (  0.03,   0.10,   0.38,   0.27),
    "my joker":             (  0.49,   0.94,   0.44,   0.49),
    "my pairs":             ( -0.09,   0.02,   0.04,   0.01),
    "my ready":             (  0.27,   0.06,   0.07,  -0.07),
    "my flow":              (  1.91,   1.07,  -1.52,  -0.74),
    "my empty":             (  0.60,  -0.09,  -0.33,  -0.15),
    "my leads":             ( -0.06,  -0.02,  -0.04,   0.04),
    "my two leads":         (  0.07,   0.21,  -0.09,  -0.14),
    "my pair leads":        ( -1.04,   0.17,   0.36,   0.33),
    "my triple leads":      (  0.55,   0.04,   0.20,   0.18),
    "my cards":             (  0.18,   0.28,   0.05,  -0.18),
    "their first cards":    (  0.10,  -0.30,  -0.91,  -2.22),
    "their low":            ( -0.02,  -0.16,  -0.10,  -0.09),
    "their ace":            ( -0.22,  -0.97,  -0.34,  -0.26),
    "their jack":           ( -0.20,  -0.51,  -0.11,  -0.18),
    "their queen":          ( -0.13,  -0.03,  -0.12,  -0.05),
    "their king":           ( -0.02,  -0.06,  -0.32,  -0.21),
    "their joker":          ( -0.23,  -1.41,  -0.58,  -0.74),
    "their pairs":          (  0.10,  -0.01,  -0.02,  -0.01),
    "their ready":          (  0.03,  -0.04,  -0.13,  -0.09),
    "their flow":           ( -0.50,  -1.00,   1.01,   0.48),
    "their empty":          ( -0.16,   0.11,   0.14,   0.08),
    "their leads":          ( -0.07,  -0.07,   0.03,   0.29),
    "their two leads":      (  0.34,   0.38,   0.51,   0.03),
    "their pair leads":     ( -0.06,  -0.43,  -0.50,  -0.41),
    "their triple leads":   ( -1.08,  -0.23,  -0.22,  -0.29),
    "their cards":          ( -0.27,  -0.41,  -0.08,   0.21),
    "on turn":              ( -0.22,  -2.66,  -0.69,  -1.45),
    "supply":               (  0.86,   1.88,  -0.64,   0.31),
    "supply squared":       ( -2.84,  -1.42,   1.23,   0.39),
    "draws":                (  1.12,   1.66,   0.21,   0.15),
    "can draw":             (  0.35,   0.20,   0.00,   0.15),
    "ways to draw":         ( -0.06,   0.22,   0.37,   0.32),
    "cornered":             ( -0.99,  -0.96,  -1.13,  -0.57),
}
# fmt: on

_KINDS: Final = {kind: of_kind(kind) for kind in ("low", "ace", "jack", "queen", "king", "joker")}
_KEEP_DRAWING: Final = _KINDS["ace"] | _KINDS["jack"] | _KINDS["joker"]
_DECK_AFTER_DEAL: Final = 44
#: The strengths from which a column counts as a pair, and as three of a kind.
_PAIR, _TRIPLE = (0, 0, 3, 2, 0), (0, 0, 3, 3, 0)


def prospects(state: GameState, player: int) -> float:
    if state.is_over:
        return float(state.winner == player)
    style = style_of(state.rules)
    odds = sum([_WEIGHTS[name][style] * value for name, value in features(state).items()])
    return 1 / (1 + exp(-odds if player == state.active else odds))


def features(state: GameState) -> dict[str, float]:
    me, opponent = state.players[state.active], state.players[1 - state.active]
    shape, discard = shapes_under(state.rules).of, bits(state.discard)
    mine, theirs = [*map(shape, me.columns)], [*map(shape, opponent.columns)]
    pool, draws = bits(state.deck) | discard, draws_available(state)

    stackable = _stackable(mine)
    drawing = stackable | _KEEP_DRAWING | (_KINDS["low"] if discard & stackable else 0)
    fuel = (bits(me.hand) & drawing).bit_count() if draws else 0
    supply = pool.bit_count() / _DECK_AFTER_DEAL
    found = _side("my", me.hand, mine, theirs, pool)
    found |= _side("their", opponent.hand, theirs, mine, pool)
    return found | {
        "on turn": 1,
        "supply": supply,
        "supply squared": supply * supply,
        "draws": min(draws, 3) / 3,
        "can draw": fuel > 0,
        "ways to draw": sqrt(fuel),
        "cornered": found["their two leads"] * 3 / (1 + len(me.hand)),
    }


def _stackable(shapes: list[Shape]) -> int:
    return shapes[0].stacks | shapes[1].stacks | shapes[2].stacks


def _side(
    whose: str, hand: tuple[Card, ...], own: list[Shape], facing: list[Shape], pool: int
) -> dict[str, float]:
    held, stackable = bits(hand), _stackable(own)
    ranks = [card.rank for card in hand if not card.is_joker]
    leads = [a.strength for a, b in zip(own, facing, strict=True) if a.strength > b.strength]
    found = {
        "first cards": sqrt(len(hand)),
        **{kind: min((held & cards).bit_count(), 3) for kind, cards in _KINDS.items()},
        "pairs": min(len(ranks) - len(set(ranks)), 3),
        "ready": sqrt((held & stackable).bit_count()),
        "flow": (pool & stackable).bit_count() / max(pool.bit_count(), 1),
        "empty": sum([not each.faces for each in own]),
        "leads": len(leads),
        "two leads": len(leads) >= 2,
        "pair leads": sum([each >= _PAIR for each in leads]),
        "triple leads": sum([each >= _TRIPLE for each in leads]),
        "cards": len(hand),
    }
    return {f"{whose} {name}": value for name, value in found.items()}
