"""The browser example's server, without a browser."""

import subprocess
import sys
import urllib.request

import pytest

import colunas
from colunas._cli.main import main
from tests.support import ROOT

pytestmark = pytest.mark.integration

END = {"type": "end_turn"}


@pytest.fixture
def server(monkeypatch):
    pytest.importorskip("flask")
    monkeypatch.syspath_prepend(ROOT / "examples" / "browser")
    return __import__("server")


def deal(rules, theirs="2C 5H", deck="9D", seed="a secret seed"):
    return colunas.position(hands=("7S QH", theirs), deck=deck, rules=rules, seed=seed)


def open_game(client):
    """The addresses of seats 0 and 1, and the spectators'."""
    host = "/api/seats/" + client.post("/api/games?opponent=friend&name=Ana", json={}).json["key"]
    report = client.get(host).json
    guest = client.post(f"/api/invites/{report['invite']}?name=João", json={}).json["key"]
    return host, f"/api/seats/{guest}", f"/api/seats/{report['watch']}"


@pytest.fixture
def client(server):
    return server.create_app(deal=deal, max_games=2, patience=0).test_client()


def test_a_stale_or_repeated_request_changes_nothing(client):
    host, guest, _ = open_game(client)
    assert client.post(f"{host}/play/1", json=END).status_code == 200
    assert client.post(f"{guest}/play/2", json=END).status_code == 200
    before = client.get(host).json
    for path in "play/1", "play/4", "resign/1":
        response = client.post(f"{host}/{path}", json=END)
        assert (response.status_code, response.json) == (409, {"error": "stale"})
    assert client.get(host).json == before


def test_only_the_seat_to_act_may_play(client):
    host, guest, watch = open_game(client)
    assert client.post(f"{guest}/play/1?lang=pt", json=END).json == {
        "error": "not_your_move",
        "text": "Não é a sua vez de jogar.",
    }
    assert client.post(f"{watch}/play/1", json=END).json["error"] == "spectator"
    assert client.post(f"{watch}/resign/1", json={}).status_code == 403
    assert client.get(host).json["version"] == 1


def test_an_invitation_works_once_and_is_no_seat(client):
    host = "/api/seats/" + client.post("/api/games?opponent=friend", json={}).json["key"]
    report = client.get(host).json
    assert client.get(f"/api/seats/{report['watch']}").json["invite"] is None
    assert client.get(f"/api/seats/{report['invite']}").status_code == 404
    first, second = (client.post(f"/api/invites/{report['invite']}", json={}) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 404)
    assert len(first.json["key"]) >= 22
    assert first.json["key"] not in client.get(host).text


def test_games_that_differ_only_in_secrets_get_the_same_answers(server):
    def answers(**secrets):
        client = server.create_app(deal=lambda rules: deal(rules, **secrets)).test_client()
        host, _, watch = open_game(client)
        probe = client.post(f"{host}/play/1", json={"type": "place", "card": "2C", "column": 0})
        client.post(f"{host}/play/1", json=END)
        return probe.json, [client.get(seat).json | {"watch": None} for seat in (host, watch)]

    assert answers() == answers(theirs="KD JK1", deck="3S", seed="another")


def test_the_log_is_refused_until_the_end_and_then_valid(client, tmp_path):
    seats = open_game(client)
    assert [client.get(f"{seat}/log").status_code for seat in seats] == [403] * 3
    client.post(f"{seats[0]}/resign/1", json={})
    path = tmp_path / "log.json"
    path.write_bytes(client.get(f"{seats[1]}/log").data)
    assert main(["validate", str(path)]) == 0
    log = colunas.loads(path.read_bytes(), colunas.GameLog)
    assert (log.result, log.meta["players"]) == (colunas.Result(1, "resignation"), ["Ana", "João"])
    assert client.post(f"{seats[0]}/play/2", json=END).status_code == 409


def test_an_endless_game_stops_at_the_move_limit(client, monkeypatch):
    monkeypatch.setattr("table.MAX_MOVES", 2)
    host, guest, _ = open_game(client)
    client.post(f"{host}/play/1", json=END)
    client.post(f"{guest}/play/2", json=END)
    report = client.get(host).json
    assert (report["result"], report["choices"]) == ({"winner": None, "by": "limit"}, [])


def test_the_number_of_games_is_bounded_and_only_idle_ones_give_way(client, server, monkeypatch):
    host, *_ = open_game(client)
    open_game(client)
    assert client.post("/api/games?opponent=friend", json={}).status_code == 503
    assert client.get(host).status_code == 200
    monkeypatch.setattr(server, "IDLE_SECONDS", 0)
    assert client.post("/api/games?opponent=friend", json={}).status_code == 200
    assert client.get(host).status_code == 404


@pytest.mark.parametrize(
    ("body", "kind", "status"),
    [
        (b'{"type": "end_turn"}' + b" " * 3000, "application/json", 413),
        (b'{"type": "end_turn"}', "text/plain", 415),
        (b'{"type": "place", "card": "7S", "column": 3}', "application/json", 400),
        (b"[" * 2000, "application/json", 400),
        (b"\xff", "application/json", 400),
        (b"", "application/json", 400),
    ],
    ids=["too long", "not JSON", "bad column", "too deep", "not text", "empty"],
)
def test_a_bad_body_changes_nothing(client, body, kind, status):
    host, *_ = open_game(client)
    assert client.post(f"{host}/play/1", data=body, content_type=kind).status_code == status
    assert client.get(host).json["version"] == 1


def test_bad_settings_are_refused_and_a_long_name_is_cut(client):
    assert client.post("/api/games?opponent=nobody", json={}).status_code == 400
    assert "crazy_odds" in client.post("/api/games?opponent=friend", json={"crazy_odds": 1}).text
    key = client.post(f"/api/games?opponent=friend&name={'x' * 99}", json={}).json["key"]
    assert client.get(f"/api/seats/{key}").json["names"][0] == "x" * 24


def test_one_command_serves_the_page_on_loopback(server):
    command = [sys.executable, server.__file__, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[3]
            assert address.startswith("http://127.0.0.1:")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address, timeout=30) as response:
                assert b"<title>Colunas</title>" in response.read()
        finally:
            process.terminate()
