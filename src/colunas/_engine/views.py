"""Building a view from the permitted fields of a state, and sampling a state from a view."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, Final, SupportsIndex, get_args

from attrs import fields, fields_dict

from colunas._engine.chance import advanced, first_rng, shuffled
from colunas._engine.invariants import checked
from colunas._model.cards import CARDS, Card, in_order
from colunas._model.coerce import to_instance, to_player_or_none
from colunas._model.errors import ArgumentError
from colunas._model.events import Event, to_events
from colunas._model.fields import Audience, declared
from colunas._model.lanes import lanes, leader
from colunas._model.phases import Trading
from colunas._model.state import GameState, PlayerState, Rng, to_state
from colunas._model.trusted import is_vouched, trusted, trusted_copy, vouch
from colunas._model.view import PlayerView, View

#: The fields that a view takes from a state as they are. Declaring a field in `View` under its
#: name in the state is what makes it public.
_PUBLIC: Final = [
    name for name in fields_dict(View) if name in fields_dict(GameState) and name != "players"
]

#: The events that hold no secret. Any other class is filtered, so a new one is safe by default.
_OPEN_EVENTS: Final = {
    kind
    for kind in get_args(Event)
    if {declared(each).audience for each in fields(kind)} == {"everyone"}
}

_ANY_RNG: Final = Rng("any", 0)

_player: Final = trusted(PlayerState)
_side: Final = trusted(PlayerView)
_view_from: Final[Callable[..., View]] = trusted_copy(View, _PUBLIC)
_state_from: Final[Callable[..., GameState]] = trusted_copy(GameState, _PUBLIC)


def view(state: GameState, player: SupportsIndex | None) -> View:
    """Return what a player, or a spectator (None), may know of a state.

    Two states that differ only in what the viewer may not know give equal views.

    :raises ArgumentError: for something that is not a state or player.

    >>> state = colunas.position(hands=("7S 9H", "KD QC"), shown=("", "KD"))
    >>> mine = colunas.view(state, 0)
    >>> mine.hand, mine.players[1].hand_size, mine.players[1].shown
    ((Card('7S'), Card('9H')), 2, (Card('KD'),))
    """
    state, viewer = to_state(state), to_player_or_none(player)
    sides = [
        _side(
            hand_size=len(side.hand),
            shown=() if viewer is None else side.shown,
            columns=side.columns,
        )
        for side in state.players
    ]
    return _view_from(
        state,
        viewer=viewer,
        to_act=state.to_act,
        hand=() if viewer is None else state.players[viewer].hand,
        deck_size=len(state.deck),
        players=tuple(sides),
        lanes=lanes(state),
        leader=leader(state),
        winner=state.winner,
    )


def view_events(events: Iterable[Event], player: SupportsIndex | None) -> tuple[Event, ...]:
    """Return events as a player may see them, with None for each hidden card.

    None is a spectator. Only the one who draws learns the cards of a ``Drew``, and only the two
    players learn those of a ``HandShown`` or a ``Traded``.

    :raises ArgumentError: for something that is not an event or player.

    >>> events = colunas.step(colunas.position(deck="7S"), colunas.EndTurn()).events
    >>> [colunas.view_events(events, player)[-1].cards for player in (0, 1, None)]
    [None, (Card('7S'),), None]
    """
    return as_seen(to_events(events), to_player_or_none(player))


def as_seen(events: Iterable[Event], viewer: int | None) -> tuple[Event, ...]:
    return tuple([it if type(it) in _OPEN_EVENTS else _as_seen(it, viewer) for it in events])


def _as_seen(event: Event, viewer: int | None) -> Event:
    kind: Any = type(event)
    audiences: tuple[Audience, ...] = ("everyone",)
    if viewer is not None:
        its_player = viewer == getattr(event, "player", None)
        audiences += ("both_players", "its_player") if its_player else ("both_players",)
    return _hider(kind, audiences)(event)


@cache
def _hider(kind: Any, audiences: tuple[Audience, ...]) -> Callable[[Event], Event]:
    """Makes a copy of an event, with None for each field that none of these audiences may see."""
    seen = [each.name for each in fields(kind) if declared(each).audience in audiences]
    hidden = {name: None for name in fields_dict(kind) if name not in seen}
    return partial(trusted_copy(kind, seen), **hidden)


def sample_state(view: View, seed: str | SupportsIndex | None = None) -> GameState:
    """Return a random valid state that gives exactly this view, for bots that search.

    The cards that the viewer cannot see are dealt uniformly to the hidden hands and the deck. Shown
    cards stay where they are. Later shuffles and rolls come from `seed` too, so they say nothing
    about those of the real game. The same view and seed give the same state.

    :param view: a view from :func:`view` or :func:`loads`.
    :param seed: as in :func:`new_game`.
    :raises ArgumentError: for a bad seed, or something that is not a view.

    >>> mine = colunas.view(colunas.new_game(), 0)
    >>> colunas.view(colunas.sample_state(mine, 1), 0) == mine
    True
    """
    to_instance(view, View, "a View")
    rng = first_rng(seed)
    return _filled_in(view, shuffled(rng, _unknown_cards(view)), advanced(rng))


def _known_hand(view: View, player: int) -> tuple[Card, ...]:
    return view.hand if player == view.viewer else view.players[player].shown


def _unknown_cards(view: View) -> tuple[Card, ...]:
    known = {*_known_hand(view, 0), *_known_hand(view, 1), *view.discard, *view.phase.held}
    for side in view.players:
        known.update([placed.card for column in side.columns for placed in column.cards])
    return tuple([card for card in CARDS if card not in known])


def _filled_in(view: View, unknown: tuple[Card, ...], rng: Rng) -> GameState:
    """Deal the unknown cards, in this order, to the hands and then to the deck."""
    players = []
    for player, side in enumerate(view.players):
        known = _known_hand(view, player)
        hidden = side.hand_size - len(known)
        hand, unknown = in_order(known + unknown[:hidden]), unknown[hidden:]
        # A spectator's view lists no shown cards, but a trade always shows this hand.
        on_show = isinstance(view.phase, Trading) and player != view.active
        shown = hand if on_show else side.shown
        players.append(_player(hand=hand, shown=shown, columns=side.columns))
    return _state_from(view, rng=rng, deck=unknown, players=tuple(players))


def checked_view(given: View) -> View:
    """Check that some valid state gives this view.

    If one does, then every deal of the unknown cards is valid, so it is enough to try one.
    """
    if is_vouched(given):
        return given
    total = given.deck_size + len(given.discard) + len(given.phase.held)
    for side in given.players:
        total += side.hand_size + sum([len(column.cards) for column in side.columns])
    if total != len(CARDS):
        raise ArgumentError(f"no state gives this view: its cards add up to {total}, not 54")
    true = view(checked(_filled_in(given, _unknown_cards(given), _ANY_RNG)), given.viewer)
    if true != given:
        wrong = [name for name in fields_dict(View) if getattr(true, name) != getattr(given, name)]
        raise ArgumentError(f"no state gives this view: check its {', '.join(wrong)}")
    vouch(given, True)
    return given
