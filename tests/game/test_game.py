"""A whole game as one value."""

import copy
import pickle
import sys

import attrs
import cattrs
import pytest

import colunas
from colunas import Allow, Chance, EndTurn, Game, GameLog, Move, Result
from tests.support import random_game

START = colunas.new_game("hush", first_player=0)
RESIGNED = Result(1, "resignation")


def passing(count, start=START):
    game = Game(start)
    for _ in range(count):
        game = game.play(EndTurn(), player=colunas.ANY_PLAYER)
    return game


def won():
    states, actions = random_game(1)
    return Game.from_log(colunas.record(states[0], actions))


def test_a_new_game_has_no_moves_and_no_result():
    game = Game(START, meta={"players": ["Ana", "João"]})
    assert (game.state, game.moves, game.result, game.is_over) == (START, (), None, False)
    assert game.log() == colunas.record(START, [], meta={"players": ["Ana", "João"]})
    assert dict(Game(START).meta) == {}


def test_a_saved_game_comes_back_with_its_chance_its_meta_and_its_result():
    card = START.deck[-1]
    game = Game(START, meta={"table": 7})
    game = game.play(
        EndTurn(), player=colunas.ANY_PLAYER, chance=Chance(draws=[card]), meta={"ms": 840}
    ).end(RESIGNED)
    assert game.moves == (Move(EndTurn(), player=0, chance=Chance(draws=[card]), meta={"ms": 840}),)
    assert colunas.dumps(game) == colunas.dumps(game.log())
    assert colunas.from_data(colunas.to_data([game]), list[Game]) == [game]
    for again in Game.from_log(game.log()), colunas.loads(colunas.dumps(game), Game):
        assert (again, hash(again)) == (game, hash(game))
        assert card in again.state.players[1].hand
        assert (again.result, dict(again.meta)) == (RESIGNED, {"table": 7})


def test_a_configured_converter_stores_it_as_its_log():
    @attrs.frozen
    class Table:
        game: Game

    converter = cattrs.Converter()
    colunas.configure_converter(converter)
    table = Table(passing(2))
    assert converter.unstructure(table) == {"game": colunas.to_data(table.game.log())}
    assert converter.structure(converter.unstructure(table), Table) == table


@pytest.mark.parametrize(
    ("log", "path", "cause"),
    [
        (GameLog(seed="hush", moves=[Move(EndTurn()), Move(Allow())]), "$.moves[1]", "wrong_phase"),
        (GameLog(seed="hush", moves=[], result=Result(0, "columns")), "$.result", "does not hold"),
    ],
)
def test_a_stored_log_that_is_no_game_is_refused_at_its_fault(log, path, cause):
    with pytest.raises(colunas.ProtocolError, match=cause) as raised:
        colunas.loads(colunas.dumps(log), Game)
    assert raised.value.path == path
    with pytest.raises(colunas.ProtocolError) as in_a_list:
        colunas.from_data(colunas.to_data([passing(1), log]), list[Game])
    assert in_a_list.value.path == "$[1]" + path[1:]
    assert "hush" not in str(raised.value)


def test_games_differ_wherever_their_logs_do():
    base = passing(1)
    others = [
        passing(2),
        base.end(RESIGNED),
        Game(START, meta={"a": 1}).play(EndTurn(), player=colunas.ANY_PLAYER),
        Game(START).play(EndTurn(), player=colunas.ANY_PLAYER, meta={}),
        Game(START).play(EndTurn(), player=colunas.ANY_PLAYER, chance=Chance(draws=START.deck[:1])),
        passing(1, colunas.new_game("other", first_player=0)),
    ]
    assert len({base, passing(1), *others}) == 1 + len(others)
    assert base != base.log()
    assert hash(base) != hash(passing(2))


def test_from_log_fills_in_and_raises_as_record_does():
    game = won()
    bare = attrs.evolve(game.log(), moves=[Move(move.action) for move in game.moves], result=None)
    assert Game.from_log(bare) == game
    assert game.result == Result(game.state.winner, "columns")
    with pytest.raises(colunas.ProtocolError) as false:
        Game.from_log(attrs.evolve(bare, result=RESIGNED))
    assert false.value.path == "$.result"
    with pytest.raises(colunas.IllegalAction) as raised:
        Game.from_log(GameLog(seed="a", moves=[Move(EndTurn()), Move(Allow())]))
    assert raised.value.__notes__ == ["at moves[1]"]


@pytest.mark.parametrize(("player", "reason"), [(1, "not_your_move"), (None, "spectator")])
def test_the_sender_is_checked(player, reason):
    with pytest.raises(colunas.IllegalAction) as raised:
        Game(START).play(EndTurn(), player=player)
    assert raised.value.reason == reason


@pytest.mark.parametrize("ended", [won, lambda: passing(1).end(RESIGNED)])
def test_nothing_follows_an_ending(ended):
    game = ended()
    assert game.is_over
    with pytest.raises(colunas.IllegalAction) as raised:
        game.play(EndTurn(), player=None)
    assert raised.value.reason == "game_over"
    for late in lambda: game.end(RESIGNED), lambda: game.undo(player=0):
        with pytest.raises(colunas.IllegalAction) as raised:
            late()
        assert raised.value.reason == "game_over"


def test_a_move_without_its_sender_is_not_taken():
    with pytest.raises(TypeError, match="player"):
        Game(START).play(EndTurn())
    with pytest.raises(TypeError, match="player"):
        passing(1).undo()


def test_at_goes_back_and_opens_the_game_again():
    assert passing(3).at(2) == passing(3).at(-1) == passing(2)
    assert passing(3).end(RESIGNED).at(0) == passing(3).at(-3) == Game(START)
    assert passing(3).end(RESIGNED).at(3) == passing(3).at(3) == passing(3)
    assert passing(3).end(RESIGNED).at(-1) == passing(2)
    assert Game(START).end(RESIGNED).at(0) == Game(START)
    assert won().at(len(won().moves)) == won()
    assert won().at(-1).result is None


def test_with_meta_changes_nothing_else():
    game = passing(2).end(RESIGNED)
    named = game.with_meta({"players": ["Ana", "João"]})
    assert named.log() == attrs.evolve(game.log(), meta={"players": ["Ana", "João"]})
    assert (dict(game.meta), named.update(0)) == ({}, game.update(0))


def test_playing_on_from_an_older_game_leaves_a_newer_one_alone():
    older = passing(2)
    newer = older.play(EndTurn(), player=colunas.ANY_PLAYER)
    branch = older.play(colunas.legal_actions(older.state)[0], player=colunas.ANY_PLAYER)
    assert (newer, older) == (passing(3), passing(2))
    assert branch.moves[2].action != EndTurn()
    assert newer.events(0, since=2) == passing(3).events(0, since=2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: game.events(0, since=3), "since is a whole number from 0 to 2, not 3"),
        (lambda game: game.events(0, since=-1), "since is"),
        (lambda game: game.events(0, since=True), "since is"),
        (lambda game: game.events(2, since=2), "a player is"),
        (lambda game: game.at(3), "n is a whole number from -2 to 2, not 3"),
        (lambda game: game.at(-3), "n is"),
        (lambda game: game.at("1"), "n is"),
        (lambda game: game.undo(player=2), "a player is"),
        (lambda game: game.update(2), "a player is"),
        (lambda game: game.update(0, since=1), "expected a cursor"),
        (lambda game: game.with_meta([]), "expected a JSON object"),
        (lambda game: game.end(None), "expected a Result"),
        (lambda game: game.end(Result(0, "columns")), '^only a move can end a game by "columns"$'),
        (
            lambda game: game.play(EndTurn(), player=colunas.ANY_PLAYER, meta={"at": object()}),
            "JSON cannot hold",
        ),
        (lambda game: game.play("end", player=colunas.ANY_PLAYER), "expected an action"),
        (lambda game: Game(game.view(0)), "expected a GameState"),
        (lambda game: Game(attrs.evolve(START, deck=[])), "invalid state"),
        (lambda game: Game(START, meta=[]), "expected a JSON object"),
        (lambda game: Game.from_log(game), "expected a GameLog"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(colunas.ArgumentError, match=message):
        call(passing(2))


def test_it_is_frozen_and_its_repr_holds_no_secret():
    meta = {"token": ["hush"]}
    game = Game(START, meta=meta).play(EndTurn(), player=colunas.ANY_PLAYER)
    meta["token"].clear()
    game.meta["token"].clear()
    assert dict(game.meta) == {"token": ["hush"]}
    for name in "state", "_last", "other":
        with pytest.raises(AttributeError):
            setattr(game, name, None)
        with pytest.raises(AttributeError):
            delattr(game, name)
    assert repr(game) == "<Game: 1 move, turn 2, open>"
    assert repr(passing(2)) == "<Game: 2 moves, turn 3, open>"


def test_a_long_game_compares_pickles_and_copies_without_recursion():
    game = passing(3 * sys.getrecursionlimit())
    for twin in pickle.loads(pickle.dumps(game)), copy.copy(game), copy.deepcopy(game):
        assert (twin, hash(twin)) == (game, hash(game))


def test_a_move_that_no_log_could_hold_is_refused():
    full = passing(100_000)
    with pytest.raises(colunas.ArgumentError, match="at most 100,000 moves"):
        full.play(EndTurn(), player=full.state.to_act)
    assert full.end(Result(None, "limit")).is_over


def test_replay_steps_is_lazy_and_follows_chance():
    card = START.deck[-1]
    moves = [Move(EndTurn(), chance=Chance(draws=[card])), Move(Allow())]
    steps = colunas.replay_steps(GameLog(seed="hush", first_player=0, moves=moves))
    assert next(steps) == colunas.step(START, EndTurn(), chance=Chance(draws=[card]))
    with pytest.raises(colunas.IllegalAction) as raised:
        next(steps)
    assert raised.value.__notes__ == ["at moves[1]"]


@pytest.mark.parametrize("seed", ["hush", 987654321])
@pytest.mark.parametrize(
    "call",
    [
        Game,
        Game.from_log,
        colunas.validate,
        colunas.legal_actions,
        lambda state: colunas.apply(state, EndTurn()),
        colunas.sample_state,
        colunas.board,
    ],
)
def test_a_seed_that_is_given_in_place_of_a_game_is_not_repeated(call, seed):
    with pytest.raises(colunas.ArgumentError, match=r"not (text|a number)$"):
        call(seed)


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_a_viewer_gets_their_own_view_and_the_events_that_they_missed(viewer):
    game = passing(3)
    assert game.view(viewer) == colunas.view(game.state, viewer)
    steps = [colunas.view_events(step.events, viewer) for step in colunas.replay_steps(game.log())]
    assert game.events(viewer) == steps[0] + steps[1] + steps[2]
    assert game.events(viewer, since=2) == steps[2]
    assert game.events(viewer, since=3) == ()


def test_from_log_notes_the_starter_that_the_seed_drew():
    game = Game.from_log(colunas.GameLog(seed="demo", moves=[]))
    assert game.log().first_player == colunas.new_game("demo").active
