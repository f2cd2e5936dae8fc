"""The whole state of a game, secrets included."""

import operator
from typing import Any, SupportsIndex, final

from attrs import define, field, frozen, setters

from colunas._model.cards import Card, to_cards
from colunas._model.coerce import (
    COUNT,
    DRAWS,
    MAX_INTEGER,
    MAX_SEED_LENGTH,
    PLAYER,
    TURN,
    to_instance,
)
from colunas._model.columns import Column
from colunas._model.errors import ArgumentError
from colunas._model.fields import (
    declare,
    each_of_its_class,
    in_range,
    in_range_or_none,
    of_its_type,
)
from colunas._model.lanes import Lane, lanes, leader
from colunas._model.phases import InPhase, Over, Phase
from colunas._model.rules import DEFAULT_RULES, Rules

_SMALLEST_TOO_LONG = 10**MAX_SEED_LENGTH


def to_seed(value: str | SupportsIndex | float) -> str:
    """Take text as it is, and a whole number as its decimal text. No error repeats a seed."""
    if isinstance(value, str):
        seed = str.__str__(value)
    else:
        # A huge number is cut down first: it is refused anyway, and writing it out is slow.
        whole = _whole(value)
        seed = str(whole if abs(whole) < _SMALLEST_TOO_LONG else _SMALLEST_TOO_LONG)
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        fault = "too long" if seed else "empty"
        raise ArgumentError(f"a seed has 1 to {MAX_SEED_LENGTH} characters; this one is {fault}")
    if not seed.isascii() and any("\ud800" <= char <= "\udfff" for char in seed):
        raise ArgumentError("a seed is Unicode text; this one holds a lone surrogate")
    return seed


def _whole(value: Any) -> int:
    if isinstance(value, float) and value.is_integer():
        if abs(value) > MAX_INTEGER:
            raise ArgumentError("a seed beyond 2^53 - 1 loses digits as a float; write it as text")
        return int(value)
    if not isinstance(value, bool):
        try:
            return operator.index(value)
        except TypeError:
            pass
    raise ArgumentError(f"a seed is text or a whole number, not this {type(value).__name__}")


@final
@frozen(weakref_slot=False)
class Rng:
    """Where a game's chance comes from. Whoever knows the seed knows every card."""

    #: Text of 1 to 256 characters. The ``repr`` leaves it out.
    seed: str = field(converter=to_seed, repr=False)
    #: How many shuffles and rolls there have been.
    counter: int = field(converter=in_range, metadata=declare(COUNT))


@final
@frozen(kw_only=True, weakref_slot=False)
class PlayerState:
    """One player's cards. The ``repr`` shows only the columns."""

    #: The hand, in card order.
    hand: tuple[Card, ...] = field(converter=to_cards, repr=False)
    #: The cards of the hand that the opponent has seen there, in card order.
    shown: tuple[Card, ...] = field(converter=to_cards, repr=False)
    #: The three columns.
    columns: tuple[Column, ...] = field(converter=each_of_its_class, metadata=declare(length=3))

    @property
    def hand_size(self) -> int:
        """How many cards the hand holds, which is public."""
        return len(self.hand)


class _Draftable(InPhase):
    """Room for what the engine's draft keeps besides the fields, so that it can become a state."""

    __slots__ = ("_events", "_script")


@define(kw_only=True, eq=False, repr=False, init=False, on_setattr=setters.NO_OP)
class StateFields(_Draftable):
    """The fields of a state. `GameState` freezes them, and the engine's draft assigns them."""

    #: The expansion and the house rules.
    rules: Rules = field(default=DEFAULT_RULES, validator=of_its_type)
    #: The source of all further chance.
    rng: Rng = field(validator=of_its_type, repr=False)
    #: The turn's number, from 1.
    turn: int = field(converter=in_range, metadata=declare(TURN))
    #: Whose turn it is. The other player may be the one :attr:`to_act`.
    active: int = field(converter=in_range, metadata=declare(PLAYER))
    #: What the game waits for.
    phase: Phase = field(validator=of_its_type)
    #: The deck, top first.
    deck: tuple[Card, ...] = field(converter=to_cards, repr=False)
    #: The discard pile, oldest first.
    discard: tuple[Card, ...] = field(converter=to_cards)
    #: Players 0 and 1.
    players: tuple[PlayerState, ...] = field(
        converter=each_of_its_class, metadata=declare(length=2)
    )
    #: How many more cards the active player may draw this turn; None without ``max_draws``.
    draws_left: int | None = field(
        default=None, converter=in_range_or_none, metadata=declare(DRAWS, since=2)
    )


@final
@frozen(kw_only=True)
class GameState(StateFields):
    """A game at one moment: its rules, every card, the turn and the phase.

    A state holds every secret, so it is for the host; players get a :func:`~colunas.view`.
    Its ``repr`` shows no seed, deck or hand.

    Get one from :func:`~colunas.new_game`, :func:`~colunas.position`, :func:`~colunas.apply`
    or :func:`~colunas.loads`, which give only valid states. The constructor checks each field on
    its own, so call :func:`~colunas.violations` before you play from a state that you built.
    """

    @property
    def winner(self) -> int | None:
        """Who won, or None while the game goes on and after an ending without a winner."""
        return self.phase.winner if type(self.phase) is Over else None

    @property
    def to_act(self) -> int | None:
        """Who must act now, or None once the game is over."""
        return self.phase.actor(self.active)

    @property
    def lanes(self) -> tuple[Lane, ...]:
        """Who leads each of the three lanes, and by which criterion."""
        return lanes(self)

    @property
    def leader(self) -> int | None:
        """Who leads two lanes, and so wins if that still holds when their turn starts."""
        return leader(self)


def to_state(value: GameState) -> GameState:
    return to_instance(value, GameState, "a GameState")
