"""A view as a fixed number of bits. Trained models depend on this layout."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import accumulate
from math import prod
from types import MappingProxyType
from typing import Final, NamedTuple

from colunas._model import phases
from colunas._model.actions import Cancel, Place, PlayEffect
from colunas._model.cards import Card, card_order
from colunas._model.coerce import to_game_part
from colunas._model.rules import Rules
from colunas._model.view import View
from colunas.adapters._later import COUNTERS, SWITCHES, later_values, version

#: The name and shape of each part of the first 1,791 bytes of :func:`encode_view`, in order.
VIEW_SHAPES: Final[Mapping[str, tuple[int, ...]]] = MappingProxyType(
    {
        "viewer": (2,),
        "switches": (4,),
        "cancel_timing": (3,),
        "first_turn": (1,),
        "active": (2,),
        "to_act": (2,),
        "phase": (10,),
        "hand": (54,),
        "shown": (2, 54),
        "hand_size": (2, 55),
        "deck_size": (55,),
        "discard": (54,),
        "columns": (2, 3, 54),
        "covered_by": (54, 13),
        "joker_face": (2, 52),
        "shield": (2, 3, 3),
        "lane_leader": (2, 3),
        "held_card": (54,),
        "discards_owed": (3,),
        "columns_to_hit": (3,),
        "play_column": (3,),
        "play_draw": (1,),
        "play_target": (54,),
        "play_effect": (6,),
        "answers": (54,),
        "last_answer": (54,),
    }
)

# These are spelt out, so that reordering the model cannot move a bit.
_TIMINGS: Final = ("own_turn", "response", "both")
_EFFECTS: Final = ("draw_two", "revive", "draw_three", "trade", "destroy", "roll")
_PHASES: Final = (
    phases.Main,
    phases.Responding,
    phases.Discarding,
    phases.Reviving,
    phases.Trading,
    phases.DestroyingColumn,
    phases.SwappingColumns,
    phases.DestroyingCards,
    phases.Shielding,
    phases.Over,
)

#: A part's name, and the index within it, flattened, of a bit that is set.
Bits = Iterator[tuple[str, int]]


class Layout(NamedTuple):
    shapes: Mapping[str, tuple[int, ...]]
    starts: Mapping[str, int]
    size: int


def layout(rules: Rules) -> Layout:
    """The parts of every encoded view under these rules."""
    return _layout(version(rules))


@cache
def _layout(newest: int) -> Layout:
    """Each version appends its switches and then its counters, so no earlier part ever moves."""
    shapes = dict(VIEW_SHAPES)
    for since in range(2, newest + 1):
        shapes |= {f.name: (len(f.values),) for f in SWITCHES + COUNTERS if f.since == since}
    *starts, size = accumulate(map(prod, shapes.values()), initial=0)
    return Layout(shapes, dict(zip(shapes, starts, strict=True)), size)


def encode_view(view: View) -> bytes:
    """Return a view as bytes that are each 0 or 1.

    The first 1,791 bytes are laid out as :data:`VIEW_SHAPES` says. Under rules that set a switch
    of version 2, :ref:`a block of 205 more <version-2-block>` follows them.

    The viewer's side comes first; for a spectator, player 0's does. The bytes hold exactly those
    parts of the view that can affect play, so the legal actions follow from them.
    ``numpy.frombuffer(encoded, numpy.int8)`` makes an array of them.

    :raises ArgumentError: for something that is not a view, such as a state.

    >>> from colunas.adapters import encode_view
    >>> encoded = encode_view(colunas.view(colunas.new_game(), 1))
    >>> len(encoded), list(encoded[:2])
    (1791, [0, 1])
    """
    to_game_part(view, View, "a View")
    first = view.viewer or 0
    _, starts, size = layout(view.rules)
    encoded = bytearray(size)
    later = [(field.name, field.values.index(value)) for field, value in later_values(view)]
    for bits in (_turn(view, first), _table(view, first), _phase(view.phase), later):
        for part, index in bits:
            encoded[starts[part] + index] = 1
    return bytes(encoded)


def _turn(view: View, first: int) -> Bits:
    rules = view.rules
    switches = (rules.crazy_odds, rules.top_card_only, rules.ace_high, rules.both_skip_first_draw)
    yield from (("switches", index) for index, on in enumerate(switches) if on)
    yield "cancel_timing", _TIMINGS.index(rules.cancel_timing)
    if view.viewer is not None:
        yield "viewer", view.viewer
    if view.turn == 1:
        yield "first_turn", 0
    yield "active", view.active ^ first
    if view.to_act is not None:
        yield "to_act", view.to_act ^ first


def _table(view: View, first: int) -> Bits:
    yield from _cards("hand", view.hand)
    yield from _cards("discard", view.discard)
    yield "deck_size", view.deck_size
    for player, seen in enumerate(view.players):
        side = player ^ first
        yield from _cards("shown", seen.shown, row=side)
        yield "hand_size", side * 55 + seen.hand_size
        for lane, column in enumerate(seen.columns):
            row = side * 3 + lane
            for above, placed in enumerate(reversed(column.cards)):
                yield "columns", row * 54 + card_order(placed.card)
                yield "covered_by", card_order(placed.card) * 13 + above
                if placed.card.is_joker:
                    yield _joker_face(placed.card, placed.face)
            if column.shield_until is not None:
                yield "shield", row * 3 + column.shield_until - view.turn
            if view.lanes[lane].leader == player:
                yield "lane_leader", row


def _phase(phase: phases.Phase) -> Bits:
    yield "phase", _PHASES.index(type(phase))
    yield from _cards("held_card", phase.held[:1])
    match phase:
        case phases.Discarding(count=count):
            yield "discards_owed", count - 1
        case phases.DestroyingCards(columns=columns):
            yield from (("columns_to_hit", column) for column in columns)
        case phases.Responding(play=play, answers=answers):
            yield from _cards("answers", answers)
            yield from _cards("last_answer", answers[-1:])
            yield from _play(play)


def _play(play: Place | Cancel | PlayEffect) -> Bits:
    match play:
        case Place():
            yield "play_column", play.column
            if play.draw:
                yield "play_draw", 0
            if play.face is not None:
                yield _joker_face(play.card, play.face)
        case Cancel():
            yield "play_target", card_order(play.target)
        case PlayEffect():
            yield "play_effect", _EFFECTS.index(play.effect)


def _cards(part: str, cards: Iterable[Card], row: int = 0) -> Bits:
    return ((part, row * 54 + card_order(card)) for card in cards)


def _joker_face(joker: Card, face: Card) -> tuple[str, int]:
    return "joker_face", (joker is Card.JOKER_2) * 52 + card_order(face)
