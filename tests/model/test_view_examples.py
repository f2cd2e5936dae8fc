"""Views, samples and choices on small positions, written out whole.

tests/views checks their properties over many games. These are quick enough to run for each mutant.
"""

import pytest
from attrs import evolve

import colunas
from colunas import (
    ArgumentError,
    Cancel,
    Choice,
    DestroyCard,
    Discard,
    EndTurn,
    Lane,
    Place,
    PlayEffect,
    PlayerView,
    Rng,
    Trade,
    View,
    events,
    phases,
    view,
)
from tests.rules.support import CODES, CRAZY, codes, hand, shown, shuffle
from tests.support import position

STATE = position(
    hands=("2S 3S", "4S 5S 6S"),
    shown=("3S", "4S"),
    columns=(["7S", "8S"], ["", "", "9S"]),
    discard="10S JS",
    phase=phases.Discarding("JK1", 0, 1),
    active=1,
    turn=4,
    rules=CRAZY,
)


def message(call, *arguments):
    with pytest.raises(colunas.ColunasError) as raised:
        call(*arguments)
    return str(raised.value)


@pytest.mark.parametrize(
    ("viewer", "own", "seen"),
    [
        (0, ["2S", "3S"], [["3S"], ["4S"]]),
        (1, ["4S", "5S", "6S"], [["3S"], ["4S"]]),
        (None, [], [[], []]),
    ],
)
def test_a_view(viewer, own, seen):
    assert view(STATE, viewer) == View(
        viewer=viewer,
        rules=CRAZY,
        turn=4,
        active=1,
        phase=phases.Discarding("JK1", 0, 1),
        to_act=0,
        hand=own,
        deck_size=43,
        discard=["10S", "JS"],
        players=[
            PlayerView(hand_size=2 + n, shown=seen[n], columns=STATE.players[n].columns)
            for n in (0, 1)
        ],
        lanes=[Lane(0, "kind"), Lane(0, "kind"), Lane(1, "kind")],
        leader=0,
        winner=None,
    )


def test_the_view_of_a_finished_game():
    seen = view(position(columns=(["7S", "8S"], []), phase=phases.Over(0)), None)
    assert (seen.winner, seen.is_over, colunas.legal_actions(seen)) == (0, True, ())


def test_only_the_view_of_the_player_to_act_has_legal_actions():
    assert [colunas.legal_actions(view(STATE, viewer)) for viewer in (0, 1, None)] == [
        (Discard("2S"), Discard("3S")),
        (),
        (),
    ]


@pytest.mark.parametrize(
    ("viewer", "player", "card", "reason"),
    [
        (0, colunas.ANY_PLAYER, "2S", None),
        (0, 0, "2S", None),
        (0, 0, "4S", "not_in_hand"),
        (0, 1, "2S", "not_your_move"),
        (0, None, "2S", "spectator"),
        (1, colunas.ANY_PLAYER, "4S", "not_your_move"),
        (1, 0, "4S", "not_your_move"),
        (None, colunas.ANY_PLAYER, "2S", "spectator"),
    ],
)
def test_a_view_judges_only_its_viewers_actions(viewer, player, card, reason):
    refusal = colunas.why_illegal(view(STATE, viewer), Discard(card), player=player)
    assert (refusal and refusal.reason) == reason


def test_what_each_viewer_learns_from_events():
    def happened(drawn, hand, give, take):
        return (
            events.Drew(player=1, count=1, cards=drawn),
            events.HandShown(player=1, cards=hand),
            events.Traded(player=0, give=give, take=take),
            events.Rolled(player=0, die=3),
        )

    whole = happened(["2S"], ["3S"], "4S", "3S")
    assert colunas.view_events(whole, 1) == whole
    assert colunas.view_events(whole, 0) == happened(None, ["3S"], "4S", "3S")
    assert colunas.view_events(whole, None) == happened(None, None, None, None)


def test_bad_arguments_are_named():
    assert message(colunas.view_events, 7, 0) == "expected a list of events, not 7"
    assert message(colunas.view_events, [7], 0) == "expected an event, not a number"
    assert message(colunas.sample_state, 7) == "expected a View, not a number"
    assert (
        message(colunas.why_illegal, 7, EndTurn()) == "expected a GameState or a View, not a number"
    )
    assert message(colunas.validate, 7) == "expected a GameLog, not a number"
    assert message(colunas.record, STATE, 7) == "expected a list of actions or moves, not 7"


def test_a_sample_deals_the_unknown_cards_to_the_hand_and_then_the_deck():
    known = {"2S", "3S", "4S", "7S", "8S", "9S", "10S", "JS", "JK1"}
    unknown = shuffle("s", 0, set(CODES) - known)
    sample = colunas.sample_state(view(STATE, 0), "s")
    assert hand(sample, 1).split() == sorted(["4S", *unknown[:2]], key=CODES.index)
    assert (codes(sample.deck).split(), sample.rng) == (unknown[2:], Rng("s", 1))
    assert view(sample, 0) == view(STATE, 0)


@pytest.mark.parametrize("active", [0, 1])
def test_a_spectators_sample_of_a_trade_shows_the_opponents_hand_alone(active):
    state = position(
        hands=("2S", "3S"), shown=("2S", "3S"), phase=phases.Trading("QS"), active=active
    )
    sample = colunas.sample_state(view(state, None), "s")
    assert (shown(sample, active), shown(sample, 1 - active)) == ("", hand(sample, 1 - active))


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_a_view_is_read_only_if_some_state_gives_it(viewer):
    def reread(**changes):
        return colunas.from_data(colunas.to_data(evolve(view(STATE, viewer), **changes)), View)

    assert reread() == view(STATE, viewer)
    assert message(lambda: reread(deck_size=42)).endswith("its cards add up to 53, not 54")
    assert message(lambda: reread(to_act=1, leader=1)).endswith("check its to_act, leader")


def choice(card, action, faces=(), optional_draw=False):
    return Choice(card=card, action=action, faces=faces, optional_draw=optional_draw)


def test_the_choices_of_a_turn():
    state = position(hands=("AS JK1", ""), columns=(["7S 7H", "AD AC", "KH KD"], ["AH"]))
    of_the_ace = (
        choice("AS", Place("AS", 1), optional_draw=True),
        choice("AS", Cancel("AS", "AH")),
        choice("AS", PlayEffect("AS", "draw_two")),
    )
    sevens = choice("JK1", Place("JK1", 0), ["7S", "7H", "7D", "7C"], optional_draw=True)
    assert colunas.choices(state, "AS") == of_the_ace
    assert colunas.choices(state)[:2] == (sevens, of_the_ace[0])
    assert colunas.choices(state)[-1] == choice(None, EndTurn())
    assert sevens.pick(face="7D", draw=False) == Place("JK1", 0, "7D", draw=False)
    with pytest.raises(ArgumentError, match="7S 7H 7D 7C"):
        sevens.pick()


def test_an_empty_column_offers_no_draw():
    assert colunas.choices(position(hands=("5S", "")))[0] == choice("5S", Place("5S", 0))


def test_the_card_of_a_follow_up_choice():
    trading = position(hands=("2S", "3S"), shown=("", "3S"), phase=phases.Trading("QS"))
    hitting = position(columns=([], ["3S"]), phase=phases.DestroyingCards("JK1", [0]), rules=CRAZY)
    assert colunas.choices(trading) == (choice("2S", Trade("2S", "3S")),)
    assert colunas.choices(hitting) == (choice("3S", DestroyCard("3S")),)
    assert colunas.choices(STATE, "3S") == (choice("3S", Discard("3S")),)
