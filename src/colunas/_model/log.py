"""A game's log and its parts."""

from collections.abc import Iterable, Mapping
from typing import Any, Final, SupportsIndex, final

from attrs import field, frozen

from colunas._model.actions import Action
from colunas._model.cards import Card, card_words, to_cards
from colunas._model.coerce import (
    DIE,
    MAX_MOVES,
    PLAYER,
    to_instance,
    to_instances,
    to_player,
    to_tuple,
)
from colunas._model.errors import ArgumentError
from colunas._model.fields import declare, in_range_or_none, of_its_type
from colunas._model.frozen_json import EMPTY_OBJECT, freeze
from colunas._model.phases import Result
from colunas._model.rules import DEFAULT_RULES, Rules
from colunas._model.state import GameState, to_seed


def _to_draws(cards: str | Iterable[Card | str] | None) -> tuple[Card, ...] | None:
    return None if cards is None else to_cards(card_words(cards))


@final
@frozen
class Chance:
    """What a real die showed and a real deck gave during one move, in place of the seed.

    Whoever supplies it picks the cards, so never take it from a player.

    >>> colunas.Chance(draws="A♠ 4♥").draws
    (Card('AS'), Card('4H'))
    """

    #: The number that the move rolls. A move that does not roll is then illegal. None leaves any
    #: roll to the seed.
    die: int | None = field(default=None, converter=in_range_or_none, metadata=declare(DIE))
    #: The move must draw exactly these cards, in this order, from wherever they lie in the
    #: deck. Give a list, or one text of codes. None draws from the top.
    #: The ``repr`` leaves them out.
    draws: tuple[Card, ...] | None = field(default=None, converter=_to_draws, repr=False)


def to_chance_or_none(value: Chance | None) -> Chance | None:
    return None if value is None else to_instance(value, Chance, "a Chance")


def _to_move_meta(value: Mapping[str, Any] | None) -> Mapping[str, Any] | None:
    return None if value is None else freeze(value, level=4)


@final
@frozen
class Move:
    """One action in a log, with its player and anything else that was recorded about it."""

    #: Who made it. If given, it must be the player to act. None leaves it unsaid.
    player: int | None = field(
        default=None, converter=in_range_or_none, metadata=declare(PLAYER), kw_only=True
    )
    #: What they did.
    action: Action = field(validator=of_its_type)
    #: The cards and the roll that came up at a real table. None leaves them to the seed.
    chance: Chance | None = field(
        default=None, validator=of_its_type, metadata=declare(optional=True), kw_only=True
    )
    #: The frontend's own JSON object, as in :attr:`GameLog.meta`.
    meta: Mapping[str, Any] | None = field(
        default=None, converter=_to_move_meta, metadata=declare(optional=True), kw_only=True
    )


def _to_moves(values: Iterable[Move]) -> tuple[Move, ...]:
    return to_instances(values, Move, "moves")


def _to_seed(value: str | SupportsIndex | None) -> str | None:
    return None if value is None else to_seed(value)


def _to_known(seats: Iterable[SupportsIndex] | None) -> tuple[int, ...] | None:
    return None if seats is None else tuple(sorted({*map(to_player, to_tuple(seats, "seats"))}))


def to_log_meta(value: Mapping[str, Any]) -> Mapping[str, Any]:
    return freeze(value, level=2)


@final
@frozen(kw_only=True)
class GameLog:
    """The record of a game: where it starts, its moves, and the result that it claims.

    :func:`~colunas.record` builds one and checks it. The constructor checks only the form,
    and :func:`~colunas.validate` checks the moves and the result. A log holds the seed, so it is as
    secret as a state until the game has ended; its ``repr`` shows neither the seed nor the moves.

    :raises ArgumentError: unless it has exactly one of ``seed`` and ``start``, or if
        ``start`` comes with ``rules`` or ``first_player``.
    """

    #: The rules of a game that starts from a seed. They are the default rules unless given. A log
    #: with a :attr:`start` has None here.
    rules: Rules | None = field(default=None, validator=of_its_type)
    #: The seed of a game that starts with a deal.
    seed: str | None = field(default=None, converter=_to_seed, repr=False)
    #: Who starts a seeded game. None draws it from the seed.
    first_player: int | None = field(
        default=None, converter=in_range_or_none, metadata=declare(PLAYER)
    )
    #: The first state of a game that does not start from a seed, such as a puzzle.
    start: GameState | None = field(default=None, validator=of_its_type)
    #: The moves, in order.
    moves: tuple[Move, ...] = field(
        converter=_to_moves,
        metadata=declare(longest=MAX_MOVES),
        repr=lambda moves: f"<{len(moves)}>",
    )
    #: How the game ended, or None if the log does not say.
    result: Result | None = field(default=None, validator=of_its_type)
    #: The frontend's own JSON object, which the rules never read. It is read-only: a look-up gives
    #: a copy, and ``dict(log.meta)`` gives it back as it went in.
    meta: Mapping[str, Any] = field(default=EMPTY_OBJECT, converter=to_log_meta, repr=False)
    #: None if chance may come from the seed. At a real table, where every move must name its draws
    #: and its roll, these are the seats of which every card that they saw is recorded. The other
    #: hands are filled in.
    known: tuple[int, ...] | None = field(
        default=None, converter=_to_known, metadata=declare(PLAYER, longest=2, since=3)
    )

    def __attrs_post_init__(self) -> None:
        if (self.seed is None) == (self.start is None):
            found = "neither" if self.seed is None else "both"
            raise ArgumentError(f'a log needs exactly one of "seed" and "start", and has {found}')
        if self.start is None:
            object.__setattr__(self, "rules", self.rules or DEFAULT_RULES)
        elif self.rules is not None or self.first_player is not None:
            raise ArgumentError('a log with "start" takes its "rules" and "first_player" from it')


#: The start of a real table has the first of these seeds if some cards were filled in, and the
#: second if none was. In a log of version 1 or 2, nothing else says so.
FILLED_IN: Final = "filled-in"
ALL_WRITTEN: Final = "real-table"


def known_seats(log: GameLog) -> tuple[int, ...] | None:
    """The log's `known`, or what it would be if the log is older than that field."""
    if log.known is not None or log.start is None:
        return log.known
    return {FILLED_IN: (), ALL_WRITTEN: (0, 1)}.get(log.start.rng.seed)
