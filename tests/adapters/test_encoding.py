"""An encoded view holds all that bears on play, nothing secret, and a fixed layout."""

from hashlib import sha256
from math import prod

import attrs
import pytest

import colunas
from colunas import phases
from colunas.adapters import VIEW_SHAPES, encode_view
from tests.adapters.games import golden_states, varied_states
from tests.support import SETTINGS, TRIED, position

CARDS = list(colunas.Card)
#: The switches that have a part of their own.
OWN_PART = [name for name in TRIED if name in VIEW_SHAPES and name != "cancel_timing"]
FLAGS_2 = [
    *("answer_effects_only", "no_revive_draw", "jokers_alone"),
    *("joker_rolls_only", "swap_facing_only"),
]
EFFECTS = ("draw_two", "revive", "draw_three", "trade", "destroy", "roll")
PHASES = [
    getattr(phases, name)
    for name in (
        *("Main", "Responding", "Discarding", "Reviving", "Trading", "DestroyingColumn"),
        *("SwappingColumns", "DestroyingCards", "Shielding", "Over"),
    )
]


class Decoder:
    """Reads the bits as the guide describes them."""

    def __init__(self, encoded):
        self.parts, self.shapes = {}, VIEW_SHAPES
        for name, shape in self.shapes.items():
            self.parts[name], encoded = encoded[: prod(shape)], encoded[prod(shape) :]
        assert not encoded
        self.viewer = self.one("viewer")
        self.first = self.viewer or 0

    def all(self, name, row=0):
        width = self.shapes[name][-1]
        return [n for n, bit in enumerate(self.parts[name][row * width :][:width]) if bit]

    def one(self, name, row=0):
        (index,) = self.all(name, row) or [None]
        return index

    def player(self, name):
        return None if self.one(name) is None else self.one(name) ^ self.first

    def cards(self, name, row=0):
        return [CARDS[n] for n in self.all(name, row)]

    def face(self, card):
        return CARDS[self.one("joker_face", CARDS.index(card) - 52)] if card.is_joker else None

    def column(self, row, turn):
        cards = self.cards("columns", row)
        cards.sort(key=lambda card: -self.one("covered_by", CARDS.index(card)))
        placed = [colunas.PlacedCard(card, self.face(card) or card) for card in cards]
        shield = self.one("shield", row)
        return colunas.Column(placed, None if shield is None else turn + shield)

    def play(self, card):
        if self.all("play_column"):
            draw = bool(self.all("play_draw"))
            return colunas.Place(card, self.one("play_column"), self.face(card), draw)
        if self.all("play_target"):
            return colunas.Cancel(card, *self.cards("play_target"))
        return colunas.PlayEffect(card, EFFECTS[self.one("play_effect")])

    def phase(self):
        kind, held = PHASES[self.one("phase")], self.cards("held_card")
        if kind is phases.Responding:
            answers = sorted(self.cards("answers"), key=self.cards("last_answer").count)
            return kind(self.play(*held), answers)
        if kind is phases.Discarding:
            return kind(*held, self.player("to_act"), self.one("discards_owed") + 1)
        if kind is phases.DestroyingCards:
            return kind(*held, self.all("columns_to_hit"))
        return kind(self.player("active")) if kind is phases.Over else kind(*held)

    def view(self, turn):
        assert bool(self.all("first_turn")) == (turn == 1)
        switches = ("crazy_odds", "top_card_only", "ace_high", "both_skip_first_draw")
        sides = (self.first, 1 - self.first)
        led = [player for player in (0, 1) if len(self.all("lane_leader", sides[player])) >= 2]
        phase = self.phase()
        return colunas.View(
            viewer=self.viewer,
            rules=colunas.Rules(
                cancel_timing=("own_turn", "response", "both")[self.one("cancel_timing")],
                **{switches[n]: True for n in self.all("switches")},
                **{name: SETTINGS[name][n + 1] for name in OWN_PART for n in self.all(name)},
            ),
            turn=turn,
            active=self.player("active"),
            phase=phase,
            to_act=self.player("to_act"),
            hand=self.cards("hand"),
            deck_size=self.one("deck_size"),
            discard=self.cards("discard"),
            players=[
                colunas.PlayerView(
                    hand_size=self.one("hand_size", side),
                    shown=self.cards("shown", side),
                    columns=[self.column(side * 3 + lane, turn) for lane in range(3)],
                )
                for side in sides
            ],
            lanes=[colunas.Lane(self.leader(lane), "tie") for lane in range(3)],
            leader=led[0] if led else None,
            winner=getattr(phase, "winner", None),
            draws_left=self.one("draws_left"),
        )

    def leader(self, lane):
        sides = [side for side in (0, 1) if lane in self.all("lane_leader", side)]
        return sides[0] ^ self.first if sides else None


def without_what_cannot_bear_on_play(view):
    phase = view.phase
    if isinstance(phase, phases.Responding):
        answers = (*sorted(phase.answers[:-1], key=CARDS.index), *phase.answers[-1:])
        phase = attrs.evolve(phase, answers=answers)
    lanes = [colunas.Lane(lane.leader, "tie") for lane in view.lanes]
    return attrs.evolve(
        view, discard=sorted(view.discard, key=CARDS.index), phase=phase, lanes=lanes
    )


def test_the_view_and_its_legal_actions_can_be_read_back_from_the_bits():
    for number, state in enumerate(varied_states()):
        viewer = state.to_act if number % 3 else (0, 1, None)[number // 3 % 3]
        view = colunas.view(state, viewer)
        decoded = Decoder(encode_view(view)).view(state.turn)
        assert decoded == without_what_cannot_bear_on_play(view)
        assert colunas.legal_actions(decoded) == colunas.legal_actions(view)


def test_the_tallest_column_and_the_largest_hand_fit():
    tall = position(columns=([], ["", "", CARDS[3:52:4]]))
    for state in (tall, position(hands=("", CARDS)), position()):
        view = colunas.view(state, 0)
        assert Decoder(encode_view(view)).view(1) == without_what_cannot_bear_on_play(view)


def test_states_that_differ_only_in_secrets_give_the_same_bits():
    differing = 0
    for state in golden_states():
        for viewer in (0, 1, None):
            other = colunas.sample_state(colunas.view(state, viewer), "other")
            differing += other.players != state.players
            assert encode_view(colunas.view(other, viewer)) == encode_view(
                colunas.view(state, viewer)
            )
    assert differing > 100


def test_a_state_is_refused():
    with pytest.raises(colunas.ArgumentError):
        encode_view(colunas.new_game())


def test_the_first_bytes_never_change():
    views = [colunas.view(state, viewer) for state in golden_states() for viewer in (0, 1, None)]
    encoded = [encode_view(view) for view in views]
    assert set(b"".join(encoded)) == {0, 1}
    assert not any(any(each[1791:]) for each in encoded)
    shapes = dict(list(VIEW_SHAPES.items())[:26])
    digest = sha256(repr(shapes).encode() + b"".join(each[:1791] for each in encoded)).hexdigest()
    assert digest == "849635166d45f0adbc0a5edcdc2d6c6b14af5a65aa9f7b1836c6e5ab2eaa6155"


@pytest.mark.parametrize(
    ("switches", "draws_left", "ones"),
    [
        ({"max_draws": 0}, 0, [1791, 1896]),
        ({"max_draws": 99}, 2, [1890, 1898]),
        ({"max_draws": 99}, 99, [1890, 1995]),
        *[({name: True}, None, [1891 + n]) for n, name in enumerate(FLAGS_2)],
    ],
)
def test_nor_do_those_of_version_2(switches, draws_left, ones):
    def encoded(**options):
        return encode_view(colunas.view(position(hands=("AS JK1", "2C"), **options), 0))

    changed = encoded(rules=colunas.Rules(**switches), draws_left=draws_left)
    assert changed[:1791] == encoded()[:1791]
    assert [n for n in range(1791, len(changed)) if changed[n]] == ones


@pytest.mark.parametrize("name", SETTINGS)
def test_every_value_of_a_switch_has_its_own_bits_and_the_same_length(name):
    view = colunas.view(position(), 0)
    rule_sets = [colunas.Rules(**{name: value}) for value in SETTINGS[name]]
    encoded = {encode_view(attrs.evolve(view, rules=rules)) for rules in rule_sets}
    assert len(encoded) == len(rule_sets) > 1
    assert set(map(len, encoded)) == {sum(map(prod, VIEW_SHAPES.values()))}


def test_every_counter_of_a_view_has_a_part():
    """The decoder cannot forget a required field, but it could forget one that has a default."""
    optional = [
        each.name for each in attrs.fields(colunas.View) if each.default is not attrs.NOTHING
    ]
    assert set(optional) <= set(VIEW_SHAPES)


@pytest.mark.parametrize("viewer", [0, 1, None])
@pytest.mark.parametrize("winner", [0, 1, None])
def test_an_ending_from_outside_shows_its_winner_and_the_cards_in_play(winner, viewer):
    waiting = phases.Responding(colunas.Place("7S", 0), ["7H", "7C"])
    state = position(hands=("", "2C"), phase=waiting, rules=colunas.Rules(cancel_timing="both"))
    game = colunas.Game(state).end(colunas.Result(winner, "adjudication"))
    bits = Decoder(encode_view(game.view(viewer)))
    assert PHASES[bits.one("phase")] is phases.Over
    assert (bits.player("active"), bits.player("to_act")) == (winner, None)
    held = [bits.cards(part) for part in ("held_card", "answers", "last_answer")]
    assert held == [["7S"], ["7H", "7C"], ["7C"]]
