"""A view as a fixed number of bits. Trained models depend on this layout."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from math import prod
from types import MappingProxyType
from typing import Final, get_args

from colunas import Cancel, Card, Effect, Place, PlayEffect, Rules, View, phases
from colunas._model.cards import card_order
from colunas._model.coerce import to_instance
from colunas._model.rules import SETTINGS

# The model gives the order of these. A test holds the released bits in their places.
_EFFECTS: Final = get_args(Effect)
_PHASES: Final = get_args(phases.Phase)

_FLAGS: Final = ("crazy_odds", "top_card_only", "ace_high", "both_skip_first_draw")

#: Every other switch has a part of its own, with one bit for each of these values: all but its
#: default. So a new switch is all zeros under rules that do not use it.
_SWITCHES: Final = {
    name: values[1:] for name, values in SETTINGS.items() if name not in (*_FLAGS, "cancel_timing")
}

_SHAPES: Final = {
    "viewer": (2,),
    "switches": (4,),
    "cancel_timing": (3,),
    "first_turn": (1,),
    "active": (2,),
    "to_act": (2,),
    "phase": (len(_PHASES),),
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
    "play_effect": (len(_EFFECTS),),
    "answers": (54,),
    "last_answer": (54,),
    "max_draws": (100,),
    "answer_effects_only": (1,),
    "no_revive_draw": (1,),
    "jokers_alone": (1,),
    "joker_rolls_only": (1,),
    "swap_facing_only": (1,),
    "draws_left": (100,),
}

#: The name and shape of each part of :func:`encode_view`, in order. A new switch comes last.
VIEW_SHAPES: Final[Mapping[str, tuple[int, ...]]] = MappingProxyType(
    _SHAPES | {name: (len(values),) for name, values in _SWITCHES.items()}
)
*_starts, VIEW_SIZE = accumulate(map(prod, VIEW_SHAPES.values()), initial=0)
STARTS: Final = dict(zip(VIEW_SHAPES, _starts, strict=True))

#: A part's name, and the index within it, flattened, of a bit that is set.
Bits = Iterator[tuple[str, int]]


def encode_view(view: View) -> bytes:
    """Return a view as bytes that are each 0 or 1, laid out as :data:`VIEW_SHAPES` says.

    The length is the same under all rules. The viewer's side comes first; for a spectator, player
    0's does. The bytes hold exactly those parts of the view that can affect play, so the legal
    actions follow from them. ``numpy.frombuffer(encoded, numpy.int8)`` makes an array of them.

    :raises ArgumentError: for something that is not a view, such as a state.

    >>> from colunas.adapters import encode_view
    >>> list(encode_view(colunas.view(colunas.new_game(), 1))[:2])
    [0, 1]
    """
    first = to_instance(view, View, "a View").viewer or 0
    encoded = bytearray(VIEW_SIZE)
    for bits in (_rules(view.rules), _turn(view, first), _table(view, first), _phase(view.phase)):
        for part, index in bits:
            encoded[STARTS[part] + index] = 1
    return bytes(encoded)


def _rules(rules: Rules) -> Bits:
    yield from (("switches", index) for index, name in enumerate(_FLAGS) if getattr(rules, name))
    yield "cancel_timing", SETTINGS["cancel_timing"].index(rules.cancel_timing)
    for name, values in _SWITCHES.items():
        if (value := getattr(rules, name)) != SETTINGS[name][0]:
            yield name, values.index(value)


def _turn(view: View, first: int) -> Bits:
    if view.viewer is not None:
        yield "viewer", view.viewer
    if view.turn == 1:
        yield "first_turn", 0
    if view.draws_left is not None:
        yield "draws_left", view.draws_left
    # Once the game is over it is nobody's turn, and this part names the winner.
    if (active := view.winner if view.is_over else view.active) is not None:
        yield "active", active ^ first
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
    yield from _cards("answers", phase.held[1:])
    yield from _cards("last_answer", phase.held[1:][-1:])
    match phase:
        case phases.Discarding(count=count):
            yield "discards_owed", count - 1
        case phases.DestroyingCards(columns=columns):
            yield from (("columns_to_hit", column) for column in columns)
        case phases.Responding(play=play):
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
