"""The browser example's database, and its server as a process."""

import contextlib
import shutil
import signal
import sqlite3
import stat
from concurrent import futures
from pathlib import Path

import pytest

import colunas
from tests.examples.browser_site import (
    END,
    Clock,
    Seat,
    accept,
    client_of,
    example,
    in_process,
    new_seat,
    open_game,
    refusal,
    until,
)
from tests.support import run_python

pytestmark = pytest.mark.integration

DAY = 24 * 3600


def run_sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def dump(number):
    """A database as the first release with that format wrote it. It never changes."""
    return Path(__file__).with_name(f"browser_database_{number}.sql").read_text("utf-8")


def restarted(serve, client, **options):
    client.stop()
    return serve(**options)


def test_one_command_serves_on_loopback_refuses_a_second_server_and_stops_quietly(tmp_path):
    flags = "--max-games", 1
    with in_process(*flags, cwd=tmp_path) as (process, address), client_of(address) as client:
        assert address.startswith("http://127.0.0.1:")
        assert "<title>Colunas</title>" in client.get("/").text
        second = run_python(
            example("server").__file__, "--port", "0", "--db", tmp_path / "colunas.db"
        )
        assert (second.returncode, second.stdout) == (1, b"")
        assert b"another server" in second.stderr
        seat = new_seat(client)
        assert refusal(client.post("/api/games?opponent=friend", json={})) == (503, "full")
        assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o600}
        with futures.ThreadPoolExecutor() as pool:
            pool.submit(seat.get, "?after=0")
            seat.get()
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60) == ("", "")
    assert [path.name for path in tmp_path.iterdir()] == ["colunas.db"]


@pytest.mark.parametrize("stop", ["SIGKILL", "SIGHUP"])
def test_however_the_server_stopped_a_copy_of_the_one_file_goes_on(serve, tmp_path, stop):
    with in_process(cwd=tmp_path) as (process, address), client_of(address) as client:
        seats, unused = open_game(client), new_seat(client).report()["invite"]
        first = seats[0].report()["view"]["to_act"]
        seats[first].play()
        before = [seat.report() for seat in seats]
        solo = new_seat(client, "random")
        solo.post("/play/0", END)  # whoever started, the bot is now to act
        seats[1 - first].play()
        process.send_signal(getattr(signal, stop))
        if stop == "SIGKILL" or signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            process.wait(60)

    client = serve(db=Path(shutil.copy(tmp_path / "colunas.db", tmp_path / "copy.db")), bot_pause=0)
    for seat, old in zip(seats, before, strict=True):
        new = Seat(client, seat.key).report(cursor=old["cursor"])
        assert (new["version"], new["view"]["turn"], new["from_start"]) == (3, 3, False)
    assert accept(client, unused).status_code == 200
    until(lambda: Seat(client, solo.key).report()["view"]["to_act"] != 1)


def test_each_of_many_moves_at_once_is_in_the_file_when_it_is_acknowledged(serve, tmp_path):
    def move(seat):
        seat.play()
        return seat.key

    client = serve(db=tmp_path / "games.db", deal=lambda rules: colunas.new_game(first_player=0))
    with futures.ThreadPoolExecutor(12) as pool:
        keys = list(pool.map(move, pool.map(new_seat, [client] * 12)))
    copy = serve(db=Path(shutil.copy(tmp_path / "games.db", tmp_path / "copy.db")))
    assert [Seat(copy, key).report()["view"]["turn"] for key in set(keys)] == [2] * 12


def test_a_move_that_cannot_be_stored_is_not_acknowledged(serve, tmp_path):
    options = {"db": tmp_path / "games.db", "clock": Clock()}
    client = serve(deal=lambda rules: colunas.new_game(first_player=0), **options)
    key = new_seat(client).key
    client.stop()
    trigger = "BEFORE UPDATE ON games WHEN new.result IS NULL BEGIN SELECT RAISE(FAIL, 'full'); END"
    run_sql(options["db"], f"CREATE TRIGGER full {trigger}")
    seat = Seat(serve(**options), key)
    before = seat.report()
    assert refusal(seat.post("/play/0", END)) == (503, "storage")
    assert seat.report() == before
    seat.post("/resign").raise_for_status()
    assert seat.log().moves == ()


def test_only_the_operators_flag_deletes_a_game_and_only_an_old_one_that_has_ended(serve, tmp_path):
    clock = Clock()
    options = {"db": tmp_path / "games.db", "clock": clock, "bot_pause": 100}
    client = serve(**options)
    still_open, old, recent, rematched = seats = [new_seat(client, "random") for _ in range(4)]
    old.post("/resign")
    rematched.post("/resign")
    rematched.post("/rematch")
    clock.now += 2 * DAY
    recent.post("/resign")
    clock.now += 999 * DAY
    for days, statuses in (None, [200] * 4), (1000, [200, 404, 200, 200]):
        client = restarted(serve, client, delete_after_days=days, **options)
        assert [Seat(client, seat.key).get().status_code for seat in seats] == statuses
    assert Seat(client, still_open.key).report()["result"] is None


def test_the_id_of_a_deleted_rematch_never_leads_to_another_game(serve, tmp_path):
    client = serve(db=(path := tmp_path / "games.db"), bot_pause=100)
    seat = new_seat(client, "random")
    seat.post("/resign")
    seat.post("/rematch")
    assert seat.report()["rematch"]
    client.stop()
    run_sql(path, "DELETE FROM games WHERE id = 2")
    new_seat(client := serve(db=path))
    assert Seat(client, seat.key).report()["rematch"] is None


def test_a_player_has_a_while_to_come_back_after_the_server_was_down(serve, tmp_path):
    options = {"db": tmp_path / "games.db", "clock": (clock := Clock())}
    client = serve(deal=lambda rules: colunas.new_game(first_player=0), **options)
    _, guest, _ = open_game(client, move_seconds=3600)
    clock.now += DAY
    guest = Seat(restarted(serve, client, **options), guest.key)
    assert refusal(guest.post("/claim")) == (409, "not_late")
    clock.now += 300
    guest.post("/claim").raise_for_status()


def test_an_empty_file_becomes_a_private_database(serve, tmp_path):
    (path := tmp_path / "games.db").touch(0o644)
    new_seat(serve(db=path))
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "not a database"),
        ("CREATE TABLE games (title)", "another program's database"),
        ("PRAGMA application_id = 7", "another program's database"),
        ("PRAGMA application_id = 0x436F6C75; PRAGMA user_version = 3", "it has format 3"),
        (dump(1) + "UPDATE changes SET action = '{' WHERE game = 4", "game 4 is damaged"),
    ],
    ids=["text", "other tables", "other mark", "newer", "damaged"],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_alone(serve, tmp_path, script, cause):
    path = tmp_path / "games.db"
    if script:
        run_sql(path, script)
    else:
        path.write_text("Notes that someone wants to keep.")
    before = path.read_bytes()
    with pytest.raises(example("store").BadDatabase, match=cause):
        serve(db=path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_the_command_names_a_database_that_it_cannot_use(tmp_path):
    path = tmp_path / "no folder" / "games.db"
    done = run_python(example("server").__file__, "--port", "0", "--db", path)
    assert (done.returncode, done.stdout) == (1, b"")
    assert done.stderr.decode() == (
        f"server.py: cannot keep games in {path}: No such file or directory. "
        "Name another file with --db.\n"
    )


def test_a_new_database_and_a_migrated_one_have_the_shape_of_their_format(serve, tmp_path):
    """A change to the tables needs a new format, with a dump of its own."""

    def shape(name):
        query = """SELECT m.name, c.*, (SELECT * FROM pragma_user_version) FROM sqlite_master m
                   LEFT JOIN pragma_table_info(m.name) c ORDER BY m.name, c.cid"""
        with contextlib.closing(sqlite3.connect(tmp_path / name)) as db:
            return db.execute(query).fetchall()

    run_sql(tmp_path / "migrated", dump(1))
    run_sql(tmp_path / "pinned", dump(2))
    for name in "new", "migrated":
        serve(db=tmp_path / name).stop()
        assert shape(name) == shape("pinned") != []


@pytest.mark.parametrize("left_in_wal", [False, True])
def test_a_database_of_format_1_opens_whole(serve, tmp_path, left_in_wal):
    path = tmp_path / "games.db"
    with contextlib.closing(sqlite3.connect(tmp_path / "old")) as db:
        db.executescript(("PRAGMA journal_mode = WAL;" if left_in_wal else "") + dump(1))
        for file in tmp_path.glob("old*"):  # as a server that was killed left them
            shutil.copy(file, str(path) + file.name.removeprefix("old"))
    assert Path(f"{path}-wal").exists() == left_in_wal
    clock = Clock()
    client = restarted(serve, serve(db=path, clock=clock), db=path, clock=clock, bot_pause=0)
    assert not Path(f"{path}-wal").exists()

    def report(key):
        return Seat(client, key).report()

    ended = report("host-1")
    assert (ended["version"], ended["names"]) == (6, ["Ana", "João"])
    assert ended["result"] == {"winner": 0, "by": "resignation"}
    for who in "host", "guest", "watch":
        assert report(f"{who}-1")["rematch"] == f"{who}-2"
    log = Seat(client, "guest-1").log()
    assert (log.seed, log.rules) == ("golden", colunas.Rules(ace_high=True, max_draws=3))
    assert [move.action.type for move in log.moves] == ["place", "end_turn"]
    assert refusal(accept(client, "invite-1")) == (410, "used")
    assert report("guest-2")["rematch_offered_by"] == 0
    assert accept(client, "invite-3").status_code == 200
    Seat(client, "host-3").play()
    assert report("host-3")["deadline"] == clock.now + 7 * DAY
    until(lambda: report("host-4")["version"] > 1)  # the bot was to act


def test_a_database_of_format_2_opens_whole(serve, tmp_path):
    run_sql(path := tmp_path / "games.db", dump(2))
    clock = Clock()
    client = serve(db=path, clock=clock, bot_pause=0)
    first, second = Seat(client, "guest-1"), Seat(client, "guest-2").report()
    assert (first.log().result, first.report()["rematch"]) == (
        colunas.Result(1, "timeout"),
        "guest-2",
    )
    assert (second["version"], second["names"]) == (3, ["Ana", "João"])
    assert (second["last_moved"], second["deadline"]) == ([clock.now, None], clock.now + 600)
    assert accept(client, "invite-3").status_code == 200
    assert Seat(client, "host-4").report()["rematch_declined_by"] == 1
    until(lambda: Seat(client, "host-5").report()["version"] > 1)  # the bot was to act
