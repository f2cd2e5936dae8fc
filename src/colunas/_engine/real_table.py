"""A game with real cards: nothing comes from the seed, and only what was seen is shown."""

from collections.abc import Iterable

from attrs import evolve

from colunas._engine.reducer import Sender, reduce
from colunas._model.actions import Action
from colunas._model.cards import in_order
from colunas._model.events import Event, HandShown, Rolled
from colunas._model.log import Chance, Move
from colunas._model.refusals import Reason, refusal
from colunas._model.state import GameState


def reduce_at_table(
    state: GameState,
    action: Action,
    player: Sender,
    events: list[Event] | None,
    chance: Chance | None,
) -> GameState:
    """As `reduce`, but a move must name its draws and its roll."""
    events, chance = [] if events is None else events, chance or Chance()
    try:
        return reduce(state, action, player, events, Chance(chance.die, chance.draws or ()))
    finally:
        # This comes before any other refusal, which would follow from a roll that never was.
        if chance.die is None and any(type(event) is Rolled for event in events):
            raise refusal(Reason.DIE_NOT_NAMED) from None


def as_noted(chance: Chance | None) -> Chance | None:
    """As in notes, naming no card is the same as no naming."""
    if chance is None or not (chance.die or chance.draws):
        return None
    return Chance(chance.die, chance.draws or None)


def shows_filled_in_hand(events: Iterable[Event], known: tuple[int, ...]) -> bool:
    return any(type(event) is HandShown and event.player not in known for event in events)


def with_draws_on_top(start: GameState, moves: Iterable[Move]) -> GameState:
    """A real deck has no known order, so it gets one: as it was drawn, then card order."""
    drawn = [card for move in moves if move.chance for card in move.chance.draws or ()]
    top = drawn[: len(start.deck)]  # the later ones came after a reshuffle
    return evolve(start, deck=[*top, *in_order(set(start.deck).difference(top))])
