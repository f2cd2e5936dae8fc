"""What a table and a card are worth. These are opinions, not rules; the unit is one card."""

from functools import cache
from math import exp
from typing import Final

from colunas._engine.rulebook.effects import EFFECTS
from colunas._model.cards import CARDS, JOKERS
from colunas._model.columns import Columns, Strength, strength
from colunas._model.lanes import leads_two
from colunas._model.rules import Rules
from colunas.bots._standing import LEADING, LEVEL, LOSING

#: A standing, and the worth of the position.
Outlook = tuple[int, float]

STANDING_WORTH: Final = (-6.0, 0.0, 2.0)
_TABLE_WORTH: Final = 10.0

_EFFECT_PREMIUM: Final = {"revive": 0.3, "destroy": 0.3, "draw_two": 0.3}
#: How much more than any other card each one is worth keeping.
PREMIUM: Final = {
    card: 1.5 if card in JOKERS else sum(_EFFECT_PREMIUM.get(each, 0.0) for each in EFFECTS[card])
    for card in CARDS
}


def appraise(mine: Columns, theirs: Columns, rules: Rules) -> Outlook:
    """How the table looks for the owner of `mine`."""
    a = _hold(strength(mine[0], rules), strength(theirs[0], rules))
    b = _hold(strength(mine[1], rules), strength(theirs[1], rules))
    c = _hold(strength(mine[2], rules), strength(theirs[2], rules))
    two_of_three = a * b + a * c + b * c - 2 * a * b * c
    if leads_two(mine, theirs, rules):
        standing = LEADING
    else:
        standing = LOSING if leads_two(theirs, mine, rules) else LEVEL
    return standing, STANDING_WORTH[standing] + _TABLE_WORTH * two_of_three


@cache  # there are only about 150 strengths
def _hold(mine: Strength, theirs: Strength) -> float:
    """A guess at the chance of holding a lane."""
    ahead = (mine > theirs) - (mine < theirs)
    return 1 / (1 + exp(-0.3 * ahead - 0.45 * (_power(mine) - _power(theirs))))


def _power(parts: Strength) -> float:
    shield, both_jokers, kind, size, highest = parts
    if shield or both_jokers:
        return 7.0 + shield
    base, per_card, per_rank = ((0, 0, 0), (0.7, 0, 0.05), (1.0, 0.4, 0.02), (1.2, 1.0, 0.04))[kind]
    return base + per_card * size + per_rank * highest
