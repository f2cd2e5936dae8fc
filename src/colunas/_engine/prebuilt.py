"""The engine's quick ways to get a value: built once and shared, or built without checks.

A constructor takes about a microsecond and a look-up a tenth of that, and a step lists some
twenty actions. There are only so many cards and columns, so a cache without a size is bounded too.
"""

from functools import cache, lru_cache
from types import SimpleNamespace
from typing import TYPE_CHECKING, Final, get_args

from colunas._model import actions, phases
from colunas._model.actions import Choice
from colunas._model.cards import FACES, Card, in_order
from colunas._model.events import Event
from colunas._model.trusted import trusted

# Checking their fields would double the time that a move takes when its events are wanted.
if TYPE_CHECKING:
    from colunas._model import events as events
else:
    events = SimpleNamespace(**{kind.__name__: trusted(kind) for kind in get_args(Event)})

END_TURN: Final = actions.EndTurn()
ALLOW: Final = actions.Allow()
cancel: Final = cache(actions.Cancel)
discard: Final = cache(actions.Discard)
trade: Final = cache(trusted(actions.Trade))
destroy_column: Final = cache(actions.DestroyColumn)

discarding: Final = cache(phases.Discarding)
reviving: Final = cache(phases.Reviving)
trading: Final = cache(phases.Trading)
destroying_column: Final = cache(phases.DestroyingColumn)
over: Final = cache(phases.Over)

Placings = tuple[actions.Place, ...]

_place: Final = trusted(actions.Place)


#: The placings of an ordinary card: by column, then as usual or declining the draw, then by card.
PLACINGS: Final = [
    tuple([{card: _place(card, column, None, draw) for card in FACES} for draw in (True, False)])
    for column in (0, 1, 2)
]


@cache
def _placings_by_face(joker: Card, column: int, earns_draw: bool) -> dict[Card, Placings]:
    draws = (True, False) if earns_draw else (True,)
    return {face: tuple([_place(joker, column, face, draw) for draw in draws]) for face in FACES}


@lru_cache(maxsize=1024)
def joker_placings(joker: Card, column: int, earns_draw: bool, faces: frozenset[Card]) -> Placings:
    by_face = _placings_by_face(joker, column, earns_draw)
    found: list[actions.Place] = []
    for face in in_order(faces):
        found += by_face[face]
    return tuple(found)


@lru_cache(maxsize=4096)
def choice(action: actions.Action, card: Card | None) -> Choice:
    return Choice(card=card, action=action, faces=(), optional_draw=False)


@lru_cache(maxsize=1024)
def placing_choice(card: Card, column: int, faces: tuple[Card, ...], optional_draw: bool) -> Choice:
    action = actions.Place(card, column)
    return Choice(card=card, action=action, faces=faces, optional_draw=optional_draw)
