"""The browser example's database, and its server as a process."""

import contextlib
import signal
import sqlite3
import stat
from concurrent import futures
from pathlib import Path

import pytest

import colunas
from tests.examples.browser_site import example, in_process, port_of, until
from tests.support import run_python

pytestmark = pytest.mark.integration

END = {"type": "end_turn"}


def client_of(address):
    return pytest.importorskip("httpx").Client(base_url=address, trust_env=False, timeout=60)


def new_seat(client, opponent="friend"):
    return "/api/seats/" + client.post(f"/api/games?opponent={opponent}", json={}).json()["key"]


def run_sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_one_command_serves_the_page_on_loopback_and_ctrl_c_stops_it_quietly(tmp_path):
    with in_process(cwd=tmp_path) as (process, address), client_of(address) as client:
        assert address.startswith("http://127.0.0.1:")
        assert "<title>Colunas</title>" in client.get("/").text
        seat = new_seat(client)
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()}
        assert modes == dict.fromkeys(["colunas.db", "colunas.db-wal", "colunas.db-shm"], 0o600)
        with futures.ThreadPoolExecutor() as pool:
            pool.submit(client.get, f"{seat}?after=0")
            client.get(seat)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60) == ("", "")
    assert [path.name for path in tmp_path.iterdir()] == ["colunas.db"]


def test_games_links_and_bots_go_on_after_kill_9(tmp_path):
    flags = "--db", tmp_path / "games.db"
    with in_process(*flags) as (process, address), client_of(address) as client:
        host, lonely = new_seat(client), new_seat(client)
        invite, unused = (client.get(seat).json()["invite"] for seat in (host, lonely))
        guest = "/api/seats/" + client.post(f"/api/invites/{invite}", json={}).json()["key"]
        seats = [host, guest, "/api/seats/" + client.get(host).json()["watch"]]
        first = client.get(host).json()["view"]["to_act"]
        client.post(f"{seats[first]}/play/1", json=END).raise_for_status()
        before = [client.get(seat).json() for seat in seats]
        solo = new_seat(client, "random")
        client.post(f"{solo}/play/0", json=END)  # whoever started, the bot is now to act
        client.post(f"{seats[1 - first]}/play/2", json=END).raise_for_status()
        process.send_signal(signal.SIGKILL)
        assert process.wait() == -signal.SIGKILL

    with in_process(*flags, "--port", port_of(address)), client_of(address) as client:
        for seat, old in zip(seats, before, strict=True):
            new = client.get(seat).json()
            assert (new["version"], new["view"]["turn"]) == (3, 3)
            assert new["events"][: len(old["events"])] == old["events"]
        assert client.post(f"/api/invites/{invite}", json={}).status_code == 404
        assert client.post(f"/api/invites/{unused}", json={}).status_code == 200
        until(lambda: client.get(solo).json()["view"]["to_act"] != 1)


def test_a_move_that_cannot_be_stored_is_not_acknowledged(serve):
    client = serve(deal=lambda rules: colunas.new_game(first_player=0))
    seat = new_seat(client)
    before, db = client.get(seat).json(), client.app.state.hall.store.db
    db.execute("CREATE TRIGGER full BEFORE UPDATE ON games BEGIN SELECT RAISE(FAIL, 'full'); END")
    response = client.post(f"{seat}/play/0", json=END)
    assert (response.status_code, response.json()) == (503, {"error": "storage"})
    assert client.get(seat).json() == before
    db.execute("DROP TRIGGER full")
    assert client.post(f"{seat}/play/0", json=END).status_code == 200


def test_a_game_is_dropped_30_days_after_its_last_change(serve, tmp_path):
    client = serve(db=(path := tmp_path / "games.db"))
    seats = [new_seat(client) for _ in range(2)]
    for seat in seats:
        client.post(f"{seat}/resign/0", json={})
    run_sql(path, "UPDATE games SET changed = changed - 86400 * iif(id = 1, 30.1, 29.9)")
    client = serve(db=path)
    assert [client.get(seat).status_code for seat in seats] == [404, 200]
    left = client.app.state.hall.store.db.execute("SELECT game FROM changes")
    assert [game for (game,) in left] == [2]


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
        ("PRAGMA application_id = 0x436F6C75; PRAGMA user_version = 2", "it has format 2"),
    ],
)
def test_a_foreign_or_newer_file_is_refused_and_left_alone(tmp_path, script, cause):
    store, path = example("store"), tmp_path / "games.db"
    if script:
        run_sql(path, script)
    else:
        path.write_text("Notes that someone wants to keep.")
    before = path.read_bytes()
    with pytest.raises(store.BadDatabase, match=cause):
        store.Store(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_the_command_names_a_database_that_it_cannot_use(tmp_path):
    path = tmp_path / "no folder" / "games.db"
    done = run_python(example("server").__file__, "--port", "0", "--db", path)
    assert (done.returncode, done.stdout) == (1, b"")
    assert done.stderr.decode() == (
        f"server.py: cannot keep games in {path}: No such file or directory. "
        "Name another file with --db.\n"
    )


def test_a_new_database_has_the_columns_of_its_format():
    """A change to the tables needs a new format, with a dump of its own."""
    store = example("store")
    dump = Path(__file__).with_name(f"browser_database_{store.FORMAT}.sql").read_text("utf-8")
    query = """SELECT m.name, c.* FROM sqlite_master m, pragma_table_info(m.name) c
               ORDER BY m.name, c.cid"""

    def columns(script):
        with contextlib.closing(sqlite3.connect(":memory:")) as db:
            return db.executescript(script).execute(query).fetchall()

    assert columns(store.SCHEMA) == columns(dump) != []


def test_the_id_of_a_dropped_rematch_never_leads_to_another_game(serve):
    client = serve(bot_pause=100)
    seat = new_seat(client, "random")
    client.post(f"{seat}/resign/0", json={})
    client.post(f"{seat}/rematch", json={})
    assert client.get(seat).json()["rematch"]
    client.app.state.hall.store.drop([2])
    new_seat(client)
    assert client.get(seat).json()["rematch"] is None


def test_a_database_of_format_1_opens_whole(serve, tmp_path, monkeypatch):
    """The file is a dump of what release 0.2.0 wrote. It never changes."""
    script = Path(__file__).with_name("browser_database_1.sql").read_text("utf-8")
    run_sql(path := tmp_path / "games.db", script)
    monkeypatch.setattr("hall.KEEP_SECONDS", float("inf"))
    client = serve(db=path, bot_pause=0)

    def report(key):
        return client.get(f"/api/seats/{key}").json()

    ended = report("host-1")
    assert (ended["version"], ended["names"]) == (6, ["Ana", "João"])
    assert ended["result"] == {"winner": 0, "by": "resignation"}
    assert [report(f"{who}-1")["rematch"] for who in ("host", "guest", "watch")] == [
        "host-2",
        "guest-2",
        "watch-2",
    ]
    log = colunas.loads(client.get("/api/seats/guest-1/log").text, colunas.GameLog)
    assert (log.seed, log.rules) == ("golden", colunas.Rules(ace_high=True, max_draws=3))
    assert [move.action.type for move in log.moves] == ["place", "end_turn"]
    assert client.get("/api/invites/invite-1").status_code == 410
    assert report("guest-2")["rematch_offered_by"] == 0
    assert client.post("/api/invites/invite-3", json={}).status_code == 200
    assert client.post("/api/seats/host-3/play/1", json=END).status_code == 200
    until(lambda: report("host-4")["version"] > 1)  # the bot was to act
