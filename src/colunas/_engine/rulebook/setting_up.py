"""Dealing a new game."""

from typing import Final, SupportsIndex

from colunas._engine.chance import advanced, first_rng, number, shuffled
from colunas._model.cards import CARDS, in_order
from colunas._model.coerce import to_player
from colunas._model.columns import EMPTY_COLUMN
from colunas._model.phases import MAIN
from colunas._model.rules import DEFAULT_RULES, Rules, to_rules
from colunas._model.state import GameState, PlayerState
from colunas._model.trusted import trusted, vouch

_EMPTY_COLUMNS: Final = (EMPTY_COLUMN,) * 3
_player: Final = trusted(PlayerState)
_state: Final = trusted(GameState)


def new_game(
    seed: str | SupportsIndex | None = None,
    *,
    rules: Rules = DEFAULT_RULES,
    first_player: SupportsIndex | None = None,
) -> GameState:
    """Shuffle, deal and return the first state. A seed gives one deal everywhere.

    :param seed: text of 1 to 256 characters, or a whole number, which means its decimal text.
        Without one, the seed is 128 random bits from :mod:`secrets`. **A guessable seed gives
        the deck away**, so give your own only in tests and examples, or from
        :func:`colunas.fair.seed`.
    :param rules: the expansion and the house rules.
    :param first_player: 0 or 1. Without one, the seed decides.
    :raises ArgumentError: for a bad seed, rules or player.

    >>> state = colunas.new_game("demo", first_player=0)  # guessable: for examples only
    >>> state.turn, state.to_act, len(state.deck)
    (1, 0, 44)
    """
    rng = first_rng(seed)
    first = number(rng, b"first", 2) if first_player is None else to_player(first_player)
    cards, size = shuffled(rng, CARDS), to_rules(rules).starting_hand
    players = (
        _player(hand=in_order(cards[:size]), shown=(), columns=_EMPTY_COLUMNS),
        _player(hand=in_order(cards[size : 2 * size]), shown=(), columns=_EMPTY_COLUMNS),
    )
    state = _state(
        rules=rules,
        rng=advanced(rng),
        turn=1,
        active=first,
        phase=MAIN,
        deck=cards[2 * size :],
        discard=(),
        players=players,
        draws_left=rules.max_draws,
    )
    vouch(state, True)
    return state
