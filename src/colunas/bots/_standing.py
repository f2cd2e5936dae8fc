"""What all bots that think ask of a position: who leads two lanes, and what can still be drawn."""

from typing import Final

from attrs import fields

from colunas._engine.prebuilt import END_TURN
from colunas._engine.reducer import apply
from colunas._model.cards import Card
from colunas._model.columns import Columns
from colunas._model.lanes import leads_two
from colunas._model.phases import MAIN
from colunas._model.state import GameState, PlayerState
from colunas._model.trusted import trusted, trusted_copy

#: A player's standing: who would lead two lanes if the turn ended now.
LOSING: Final = 0
LEVEL: Final = 1
LEADING: Final = 2

_player: Final = trusted(PlayerState)
_state_like: Final = trusted_copy(
    GameState,
    [each.name for each in fields(GameState) if each.name not in {"active", "phase", "players"}],
)


def as_if_main(state: GameState, player: int, hand: tuple[Card, ...]) -> GameState:
    """The same table, with a player free to play this hand. It need not be a valid state."""
    players = list(state.players)
    players[player] = _player(hand=hand, shown=(), columns=players[player].columns)
    changed: GameState = _state_like(state, active=player, phase=MAIN, players=tuple(players))
    return changed


def lasting_columns(state: GameState, player: int) -> Columns:
    """A shield that goes as the turn ends is no help in the victory check that follows."""
    columns = state.players[player].columns
    shielded = columns[0].shield_until or columns[1].shield_until or columns[2].shield_until
    if shielded and player == state.active:
        return apply(as_if_main(state, player, ()), END_TURN).players[player].columns
    return columns


def standing(state: GameState) -> int:
    """The active player's standing."""
    mine, theirs = lasting_columns(state, state.active), state.players[1 - state.active].columns
    if leads_two(mine, theirs, state.rules):
        return LEADING
    return LOSING if leads_two(theirs, mine, state.rules) else LEVEL


def draws_available(state: GameState) -> int:
    """How many more cards the active player can draw in this turn, as things stand."""
    cards = len(state.deck) + len(state.discard)
    return cards if state.draws_left is None else min(cards, state.draws_left)
