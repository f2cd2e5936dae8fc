"""Dealing a new game."""

from typing import Final, SupportsIndex

from colunas._engine.chance import advanced, number, shuffled
from colunas._model.cards import CARDS, in_order
from colunas._model.coerce import to_player
from colunas._model.columns import EMPTY_COLUMN
from colunas._model.phases import MAIN
from colunas._model.rng import Rng, assemble_rng, to_seed
from colunas._model.rules import DEFAULT_RULES, Rules, to_rules
from colunas._model.state import GameState, assemble_player, assemble_state

_EMPTY_COLUMNS: Final = (EMPTY_COLUMN,) * 3


def first_rng(seed: str | SupportsIndex | None) -> Rng:
    if seed is None:
        import secrets  # slow to import, and a seeded game never needs it

        seed = secrets.token_hex(16)
    return assemble_rng(to_seed(seed), 0)


def new_game(
    seed: str | SupportsIndex | None = None,
    *,
    rules: Rules = DEFAULT_RULES,
    first_player: SupportsIndex | None = None,
) -> GameState:
    """Shuffle and deal. The same arguments give the same game, on every machine.

    :param seed: text of 1 to 256 characters, or a whole number, which means its decimal text.
        Without one, the seed is 128 random bits from :mod:`secrets`. **A guessable seed gives
        the deck away**, so name one only for tests and examples.
    :param rules: the switches.
    :param first_player: 0 or 1. Without one, the seed decides.
    :raises ArgumentError: for a bad seed, rules or player.

    >>> state = colunas.new_game("demo", first_player=0)  # guessable: for examples only
    >>> state.turn, state.to_act, len(state.deck)
    (1, 0, 44)
    """
    rng = first_rng(seed)
    first = number(rng, b"first", 2) if first_player is None else to_player(first_player)
    cards = shuffled(rng, CARDS)
    players = (
        assemble_player(in_order(cards[:5]), (), _EMPTY_COLUMNS),
        assemble_player(in_order(cards[5:10]), (), _EMPTY_COLUMNS),
    )
    return assemble_state(to_rules(rules), advanced(rng), 1, first, MAIN, cards[10:], (), players)
