"""The terminal example's saves lose nothing, and show the seed to nobody else."""

import errno
import fcntl
import os
import stat

import attrs
import pytest

import colunas
from colunas import Place, notation
from tests.examples import terminal_support
from tests.examples.terminal_support import actions, saved, store
from tests.support import position, random_log

path, run = terminal_support.path, terminal_support.run

HANDS = ("7S 9H", "KD")
#: As the terminal example of 0.1.0 wrote it.
FIRST_RELEASE = (
    '{"format":"colunas.log","version":1,"rules":{"crazy_odds":false,"cancel_timing":"own_turn",'
    '"top_card_only":false,"ace_high":true,"both_skip_first_draw":false},"seed":"5",'
    '"first_player":0,"start":null,"moves":[{"player":0,"action":{"type":"end_turn"}}],'
    '"result":null,"meta":{"opponent":"human"}}\n'
)
#: As that of 0.2.0 wrote it.
SECOND_RELEASE = (
    '{"format":"colunas.log","version":2,"rules":{"crazy_odds":false,"cancel_timing":"own_turn"'
    ',"top_card_only":false,"ace_high":false,"both_skip_first_draw":false,"max_draws":1},"seed"'
    ':"5","first_player":0,"start":null,"moves":[{"player":0,"action":{"type":"end_turn"}},{"pl'
    'ayer":1,"action":{"type":"place","card":"7H","column":0,"face":null,"draw":true}},{"player'
    '":1,"action":{"type":"place","card":"7D","column":0,"face":null,"draw":true}},{"player":1,'
    '"action":{"type":"place","card":"3C","column":1,"face":null,"draw":true}},{"player":1,"act'
    'ion":{"type":"end_turn"}}],"result":null,"meta":{"opponent":"greedy"}}'
)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def names(path):
    return sorted(each.name for each in path.parent.iterdir())


def typing(*steps):
    """A typist who, between lines, does whatever is no line."""
    steps = iter(steps)

    def typist(_screen):
        while callable(step := next(steps, "quit")):
            step()
        return step

    return typist


def full_disk(*_arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_new_save_is_private(run, path):
    umask = os.umask(0)
    try:
        run([], path)
    finally:
        os.umask(umask)
    assert mode(path) == 0o600


@pytest.mark.parametrize("given", [0o600, 0o640, 0o664])
def test_a_save_keeps_the_files_mode(run, path, given):
    store(path, hands=HANDS)
    path.chmod(given)
    run(["7S 1"], path)
    assert (mode(path), actions(path)) == (given, [Place("7S", 0)])


@pytest.mark.parametrize("exists", [True, False])
def test_a_symbolic_link_stays_and_its_target_is_saved(run, path, exists):
    if exists:
        store(path, hands=HANDS)
    link = path.with_name("link.json")
    link.symlink_to(path.name)
    run(["", "end"], link, "--opponent", "human")
    assert (link.is_symlink(), actions(path)) == (True, [colunas.EndTurn()])


def test_no_other_file_is_touched_or_left_behind(run, path):
    store(path, hands=HANDS)
    (notes := path.with_name("game.json.tmp")).write_text("my notes")
    run(["7S 1"], path)
    assert (notes.read_text(), names(path)) == ("my notes", ["game.json", "game.json.tmp"])


def test_two_games_on_one_file_both_keep_their_moves(run, path):
    store(path, hands=HANDS)
    theirs = colunas.dumps(
        colunas.Game.from_log(saved(path)).play(Place("9H", 2), player=colunas.ANY_PLAYER)
    )
    path.with_name("game-2.json").write_text("my notes")
    out = run(typing(lambda: path.write_text(theirs), "7S 1", "9H 2"), path)
    ours = path.with_name("game-3.json")
    assert (path.read_text(), path.with_name("game-2.json").read_text()) == (theirs, "my notes")
    assert (actions(ours), mode(ours)) == ([Place("7S", 0), Place("9H", 1)], 0o600)
    assert out.count("another program has changed it") == 1
    assert f"The game is saved in {ours}." in out


def test_no_other_game_can_save_between_the_check_and_the_rename(run, path, monkeypatch):
    replace = os.replace

    def contested(*paths):
        folder = os.open(path.parent, os.O_RDONLY)
        with pytest.raises(BlockingIOError):
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        os.close(folder)
        replace(*paths)

    store(path, hands=HANDS)
    monkeypatch.setattr(os, "replace", contested)
    run(["7S 1"], path)
    assert actions(path) == [Place("7S", 0)]


def test_a_file_that_cannot_be_written_gets_a_neighbour(run, path):
    store(path, hands=HANDS)
    run(typing(path.unlink, path.mkdir, "7S 1"), path)
    assert actions(path.with_name("game-2.json")) == [Place("7S", 0)]


def test_play_goes_on_after_a_failed_save_and_a_later_one_has_it_all(run, path, monkeypatch):
    store(path, hands=HANDS)
    fsync = os.fsync
    monkeypatch.setattr(os, "fsync", full_disk)
    out = run(typing("7S 1", "9H 2", lambda: monkeypatch.setattr(os, "fsync", fsync)), path)
    assert out.count("No space left on device") == 1
    assert (actions(path), names(path)) == ([Place("7S", 0), Place("9H", 1)], ["game.json"])


def test_a_game_that_can_never_be_saved_is_printed(run, path, monkeypatch, capsys):
    store(path, hands=HANDS)
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(SystemExit, match="1"):
        run(["7S 1"], path)
    printed = colunas.loads(capsys.readouterr().out.splitlines()[-1], colunas.Game)
    assert [move.action for move in printed.moves] == [Place("7S", 0)]
    assert (path.read_bytes(), names(path)) == (before, ["game.json"])


def test_an_interrupted_save_is_finished(run, path, monkeypatch):
    fsync = os.fsync

    def interrupted(_handle):
        monkeypatch.setattr(os, "fsync", fsync)
        raise KeyboardInterrupt

    store(path, hands=HANDS)
    monkeypatch.setattr(os, "fsync", interrupted)
    run(["7S 1"], path)
    assert (actions(path), names(path)) == ([Place("7S", 0)], ["game.json"])


def test_a_new_game_in_a_missing_folder_is_refused_at_once(run, path):
    with pytest.raises(SystemExit, match=r"game\.json: No such file or directory$"):
        run([], path.parent / "missing" / path.name)


RESIGNED = colunas.record(colunas.new_game(1), [], result=colunas.Result(0, "resignation"))


@pytest.mark.parametrize("flags", [[], ["--opponent", "human"]])
@pytest.mark.parametrize("log", [random_log(1), RESIGNED])
def test_a_finished_log_is_only_shown(run, path, log, flags):
    path.write_text(text := colunas.dumps(log))
    assert "has ended" in run([], path, *flags)
    assert path.read_text() == text


@pytest.mark.parametrize(("opponent", "winner"), [("greedy", "You"), ("human", "Player 0")])
def test_a_resigned_game_is_shown_as_ended(run, path, opponent, winner):
    path.write_text(colunas.dumps(attrs.evolve(RESIGNED, meta={"opponent": opponent})))
    out = run([], path)
    assert all(words in out for words in (f"{winner} won by resignation.", "WINNER"))
    assert not any(words in out for words in ("TO PLAY", "Your turn", "Pass the keyboard"))


def test_an_open_log_is_unchanged_until_a_move_is_made(run, path):
    store(path, hands=HANDS)
    before = path.read_bytes()
    run([], path)
    assert path.read_bytes() == before


def test_resuming_keeps_chance_and_meta(run, path):
    start = position(hands=("7S", "KD"), columns=(["7H"], []), deck="2C")
    game = colunas.Game(start, meta={"opponent": "Ana"})
    game = game.play(
        Place("7S", 0),
        player=colunas.ANY_PLAYER,
        chance=colunas.Chance(draws="9D"),
        meta={"seconds": 3},
    )
    path.write_text(colunas.dumps(game))
    run(["9D 2"], path)
    assert saved(path) == game.play(Place("9D", 1), player=colunas.ANY_PLAYER).log()


def test_a_save_of_the_first_release_resumes(run, path):
    path.write_text(FIRST_RELEASE)
    assert "Pass the keyboard to player 1" in run(["", "1"], path)
    game = colunas.loads(FIRST_RELEASE, colunas.Game)
    assert saved(path) == game.play(colunas.EndTurn(), player=colunas.ANY_PLAYER).log()


def test_a_save_of_the_second_release_resumes(run, path):
    path.write_text(SECOND_RELEASE)
    assert "Bot placed" in run(["end"], path)
    old = colunas.loads(SECOND_RELEASE, colunas.Game)
    assert colunas.Game.from_log(saved(path)).at(len(old.moves) + 1) == old.play(
        colunas.EndTurn(), player=0
    )


def test_a_resumed_game_remembers_what_the_bot_did_last(run, path):
    start = colunas.new_game("a", first_player=0)
    path.write_text(colunas.dumps(colunas.record(start, [colunas.EndTurn()] * 2)))
    assert "Bot drew 1 card." in run(["history"], path).partition("hint, help or quit")[2]


NOTES = "players: Ana, João\nhand Ana: 7H 2D 5C 9S 9D\n1. Ana: 7H>1\n2. João: 3S>3 4S>2\n"


def test_a_finished_game_from_notes_is_shown_to_a_spectator(run, path):
    path.write_text(colunas.dumps(notation.loads(NOTES + "3. +6C\nresult: João", colunas.GameLog)))
    screen = run([], path, "--opponent", "greedy")
    assert all(words in screen for words in ("real cards", "WINNER"))
    assert not any(words in screen for words in ("Bot", "2♦", "6♣"))


@pytest.mark.parametrize("known", [(0,), None], ids=["new", "as 0.2.0 stored it"])
@pytest.mark.parametrize("more", ["", "hand João: 3S 4S 2C 3C 4C\n"])
def test_no_card_is_invented_for_a_game_with_real_cards(run, path, capsys, known, more):
    notes = more + NOTES.replace("2. João:", "2. João: +KD")
    path.write_text(
        colunas.dumps(attrs.evolve(notation.loads(notes, colunas.GameLog), known=known))
    )
    before = path.read_bytes()
    with pytest.raises(SystemExit) as caught:
        run(["end"], path, "--opponent", "random")
    assert (caught.value.code, path.read_bytes()) == (1, before)
    assert "real cards" in capsys.readouterr().out
