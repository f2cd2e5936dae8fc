"""An update tells a client its own story, and nothing that its viewer may not know."""

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import colunas
from colunas import EndTurn, Game, Place, PlayEffect, Result, Trade, testing
from tests.support import position, run_python

START = Game(position(hands=("7H 9H QS", "2C 5D"), deck="AS KD"))


def test_a_cursor_gives_the_events_after_it():
    first = START.update(1)
    assert (first.from_start, first.events, first.choices) == (True, (), ())
    game = START.play(EndTurn(), player=0)
    second = game.update(1, since=first.cursor)
    assert (second.from_start, second.events) == (False, game.events(1))
    assert second.choices == colunas.choices(game.view(1)) != ()
    assert game.update(1, since=second.cursor) == attrs.evolve(second, events=())


def test_after_an_undo_and_another_move_the_story_starts_again():
    regretted = START.play(Place("7H", 0), player=0)
    undone = regretted.undo(player=0)
    for game in undone, undone.play(Place("9H", 0), player=0):
        update = game.update(1, since=regretted.update(1).cursor)
        assert (update.from_start, update.events) == (True, game.events(1))
    again = undone.play(Place("7H", 0), player=0)
    assert not again.update(1, since=regretted.update(1).cursor).from_start


def test_an_ending_moves_the_cursor():
    ended = START.end(Result(1, "resignation"))
    assert ended.update(0, since=START.update(0).cursor).events == ended.events(0) != ()
    assert ended.update(0, since=ended.update(0).cursor).events == ()
    assert START.update(0, since=ended.update(0).cursor).from_start
    assert START.end(Result(1, "timeout")).update(0, since=ended.update(0).cursor).from_start


@pytest.mark.parametrize("since", ["", "0", "-1", "é\ud800", "9" * 10_000], ids=range(5))
def test_any_other_text_tells_the_game_from_the_start(since):
    game = START.play(EndTurn(), player=0)
    assert game.update(0, since=since) == game.update(0)


def test_a_cursor_holds_only_for_its_own_viewer_and_its_own_cards():
    game = START.play(EndTurn(), player=0)
    other = START.play(EndTurn(), player=0, chance=colunas.Chance(draws="KD"))
    assert len({game.update(viewer).cursor for viewer in (0, 1, None)}) == 3
    assert other.update(1, since=game.update(1).cursor).from_start
    assert (other.update(0), other.update(None)) == (game.update(0), game.update(None))


def test_a_spectator_cannot_tell_one_trade_from_another():
    shown = START.play(PlayEffect("QS", "trade"), player=0)
    one, other = (shown.play(Trade(give, "2C"), player=0) for give in ("7H", "9H"))
    assert one.update(None) == other.update(None)
    assert one.update(1).cursor != other.update(1).cursor


@given(testing.states(), st.sampled_from([0, 1, None]), st.data())
def test_games_that_a_viewer_cannot_tell_apart_give_equal_updates(state, viewer, data):
    game = Game(state, meta={"table": 1})
    twin = Game(colunas.sample_state(game.view(viewer), data.draw(st.integers(0, 99))))
    while (game.view(viewer), game.events(viewer)) == (twin.view(viewer), twin.events(viewer)):
        assert game.update(viewer) == twin.update(viewer)
        legal = colunas.legal_actions(twin.state)
        both = [action for action in colunas.legal_actions(game.state) if action in legal]
        if not both or len(game.moves) == 8:
            break
        action = data.draw(st.sampled_from(both))
        game = game.play(action, player=game.state.to_act, meta={"ms": 840})
        twin = twin.play(action, player=twin.state.to_act)
    else:
        assert game.moves, "the two games start with the same view"


def test_a_cursor_is_short_ascii_and_the_same_in_every_process():
    game = START.play(PlayEffect("QS", "trade"), player=0).end(Result(None, "agreement"))
    cursor = game.update(0).cursor
    assert cursor.isascii() and len(cursor) <= 32  # noqa: PT018
    code = "import sys, colunas as c; print(c.loads(sys.argv[1], c.Game).update(0).cursor)"
    for seed in "1", "2":
        printed = run_python("-c", code, colunas.dumps(game), env={"PYTHONHASHSEED": seed}).stdout
        assert printed.decode().strip() == cursor


def test_its_repr_shows_no_card_of_the_hand_and_no_cursor():
    update = START.play(EndTurn(), player=0).update(1)
    assert [each for each in ("2C", "5D", "AS", update.cursor) if each in repr(update)] == []


def test_a_cursor_does_not_depend_on_when_anyone_asked():
    polled, left_alone = Game(START.state), Game(START.state)
    for action in Place("7H", 0), Place("9H", 0), EndTurn():
        polled.update(1)
        polled, left_alone = polled.play(action, player=0), left_alone.play(action, player=0)
    assert polled.update(1) == left_alone.update(1)


def test_a_stored_game_gives_the_same_updates():
    game = START.play(Place("7H", 0), player=0).play(EndTurn(), player=0)
    assert Game.from_log(game.log()).update(1) == game.update(1)
