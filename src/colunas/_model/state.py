"""The whole state of a game, secrets included."""

from collections.abc import Callable, Iterable
from typing import Any, final

from attrs import field, fields, frozen

from colunas._model.cards import Card, to_cards
from colunas._model.coerce import to_instance, to_instances, to_player, to_turn
from colunas._model.columns import Column, Columns, to_three_columns
from colunas._model.lanes import Lane, compare, leads_two
from colunas._model.phases import Over, Phase, actor, to_phase
from colunas._model.rng import Rng
from colunas._model.rules import DEFAULT_RULES, Rules, to_rules


@final
@frozen(kw_only=True)
class PlayerState:
    """One player's cards. The ``repr`` shows only the columns."""

    #: The hand, in card order.
    hand: tuple[Card, ...] = field(converter=to_cards, repr=False)
    #: The cards of the hand that the opponent has seen there, in card order.
    shown: tuple[Card, ...] = field(converter=to_cards, repr=False)
    #: The three columns.
    columns: tuple[Column, ...] = field(converter=to_three_columns)

    @property
    def hand_size(self) -> int:
        """How many cards the hand holds, which is public."""
        return len(self.hand)


def _to_rng(value: Rng) -> Rng:
    return to_instance(value, Rng, "an Rng")


def _to_players(values: Iterable[PlayerState]) -> tuple[PlayerState, ...]:
    return to_instances(values, PlayerState, 2)


@final
@frozen(kw_only=True)
class GameState:
    """A game at one moment: frozen, hashable and picklable, all the way down.

    A state holds every secret, so it is for the host; players get a :func:`~colunas.view`.
    Its ``repr`` shows no seed, deck or hand.

    Get one from :func:`~colunas.new_game`, :func:`~colunas.position`, :func:`~colunas.apply`
    or :func:`~colunas.loads`, which give only valid states. The constructor checks each field
    alone: ask :func:`~colunas.violations` before you play from a state that you built.
    """

    #: The switches.
    rules: Rules = field(default=DEFAULT_RULES, converter=to_rules)
    #: The source of all further chance.
    rng: Rng = field(converter=_to_rng, repr=False)
    #: The turn's number, from 1.
    turn: int = field(converter=to_turn)
    #: Whose turn it is. The other player may be the one :attr:`to_act`.
    active: int = field(converter=to_player)
    #: What the game waits for.
    phase: Phase = field(converter=to_phase)
    #: The deck, top first.
    deck: tuple[Card, ...] = field(converter=to_cards, repr=False)
    #: The discard pile, oldest first.
    discard: tuple[Card, ...] = field(converter=to_cards)
    #: Players 0 and 1.
    players: tuple[PlayerState, ...] = field(converter=_to_players)

    @property
    def is_over(self) -> bool:
        """Whether someone has won."""
        return type(self.phase) is Over

    @property
    def winner(self) -> int | None:
        """Who won, or None while the game goes on."""
        return self.phase.winner if type(self.phase) is Over else None

    @property
    def to_act(self) -> int | None:
        """Who must act now, or None once the game is over."""
        return None if type(self.phase) is Over else actor(self.phase, self.active)

    @property
    def lanes(self) -> tuple[Lane, ...]:
        """Who leads each of the three lanes, and by which criterion."""
        first, second = self.players[0].columns, self.players[1].columns
        return tuple([compare(first[n], second[n], self.rules.ace_high) for n in (0, 1, 2)])

    @property
    def leader(self) -> int | None:
        """Who leads two lanes, and so wins if that still holds when their turn starts."""
        for player in (0, 1):
            mine, theirs = self.players[player].columns, self.players[1 - player].columns
            if leads_two(mine, theirs, self.rules.ace_high):
                return player
        return None


def to_state(value: GameState) -> GameState:
    return to_instance(value, GameState, "a GameState")


def _slot_setters(cls: type) -> list[Callable[[Any, Any], None]]:
    return [getattr(cls, each.name).__set__ for each in fields(cls)]


# The engine builds a state at every step, from parts that are already checked. Filling the slots
# directly skips the converters, which would cost more than all the rest of the step.
_set_hand, _set_shown, _set_columns = _slot_setters(PlayerState)
_set_rules, _set_rng, _set_turn, _set_active, _set_phase, _set_deck, _set_discard, _set_players = (
    _slot_setters(GameState)
)
_new = object.__new__


def assemble_player(
    hand: tuple[Card, ...], shown: tuple[Card, ...], columns: Columns
) -> PlayerState:
    player = _new(PlayerState)
    _set_hand(player, hand)
    _set_shown(player, shown)
    _set_columns(player, columns)
    return player


def assemble_state(
    rules: Rules,
    rng: Rng,
    turn: int,
    active: int,
    phase: Phase,
    deck: tuple[Card, ...],
    discard: tuple[Card, ...],
    players: tuple[PlayerState, ...],
) -> GameState:
    state = _new(GameState)
    _set_rules(state, rules)
    _set_rng(state, rng)
    _set_turn(state, turn)
    _set_active(state, active)
    _set_phase(state, phase)
    _set_deck(state, deck)
    _set_discard(state, discard)
    _set_players(state, players)
    return state
