"""The browser example's server, without a browser."""

import json
import mimetypes
import threading
from concurrent import futures

import attrs
import pytest

import colunas
from colunas._cli.main import main
from colunas._model.rules import SETTINGS
from tests.examples.browser_site import example, in_thread, until
from tests.support import position, random_log

pytestmark = pytest.mark.integration

END = {"type": "end_turn"}
JSON = {"Content-Type": "application/json"}


def deal(rules, theirs="2C 5H", deck="9D", seed="a secret seed"):
    return position(hands=("7S QH", theirs), deck=deck, rules=rules, seed=seed)


def open_game(client):
    """The addresses of seats 0 and 1, and the spectators'."""
    host = "/api/seats/" + client.post("/api/games?opponent=friend&name=Ana", json={}).json()["key"]
    report = client.get(host).json()
    guest = client.post(f"/api/invites/{report['invite']}?name=João", json={}).json()["key"]
    return host, f"/api/seats/{guest}", f"/api/seats/{report['watch']}"


def against(client, bot, rules=None):
    created = client.post(f"/api/games?opponent={bot}&name=Ana", json=rules or {})
    return "/api/seats/" + created.json()["key"]


@pytest.fixture
def client(serve):
    return serve(deal=deal, max_games=2)


def test_a_stale_or_repeated_request_changes_nothing(client):
    host, guest, _ = open_game(client)
    assert client.post(f"{host}/play/1", json=END).status_code == 200
    assert client.post(f"{guest}/play/2", json=END).status_code == 200
    before = client.get(host).json()
    for path in "play/1", "play/4", "resign/1":
        response = client.post(f"{host}/{path}", json=END)
        assert (response.status_code, response.json()) == (409, {"error": "stale"})
    assert client.get(host).json() == before


def test_only_the_seat_to_act_may_play(client):
    host, guest, watch = open_game(client)
    assert client.post(f"{guest}/play/1?lang=pt", json=END).json() == {
        "error": "not_your_move",
        "text": "Não é a sua vez de jogar.",
    }
    assert client.post(f"{watch}/play/1", json=END).json()["error"] == "spectator"
    assert client.post(f"{watch}/resign/1", json={}).status_code == 403
    assert client.get(host).json()["version"] == 1


def test_an_invitation_works_once_and_is_no_seat(client):
    host = "/api/seats/" + client.post("/api/games?opponent=friend", json={}).json()["key"]
    report = client.get(host).json()
    assert client.get(f"/api/seats/{report['watch']}").json()["invite"] is None
    assert client.get(f"/api/seats/{report['invite']}").status_code == 404
    first, second = (client.post(f"/api/invites/{report['invite']}", json={}) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 404)
    assert len(first.json()["key"]) >= 22
    assert first.json()["key"] not in client.get(host).text


def test_games_that_differ_only_in_secrets_get_the_same_answers(serve):
    def answers(**secrets):
        client = serve(deal=lambda rules: deal(rules, **secrets))
        host, _, watch = open_game(client)
        probe = client.post(f"{host}/play/1", json={"type": "place", "card": "2C", "column": 0})
        client.post(f"{host}/play/1", json=END)
        return probe.json(), [client.get(seat).json() | {"watch": None} for seat in (host, watch)]

    assert answers() == answers(theirs="KD JK1", deck="3S", seed="another")


def test_the_log_is_refused_until_the_end_and_then_valid(client, tmp_path):
    seats = open_game(client)
    assert [client.get(f"{seat}/log").status_code for seat in seats] == [403] * 3
    client.post(f"{seats[0]}/resign/1", json={})
    path = tmp_path / "log.json"
    path.write_bytes(client.get(f"{seats[1]}/log").content)
    assert main(["validate", str(path)]) == 0
    log = colunas.loads(path.read_bytes(), colunas.GameLog)
    assert (log.result, log.meta["players"]) == (colunas.Result(1, "resignation"), ["Ana", "João"])
    assert client.post(f"{seats[0]}/play/2", json=END).status_code == 409


def test_an_endless_game_stops_at_the_move_limit(client, monkeypatch):
    monkeypatch.setattr("table.MAX_MOVES", 2)
    host, guest, _ = open_game(client)
    client.post(f"{host}/play/1", json=END)
    client.post(f"{guest}/play/2", json=END)
    report = client.get(host).json()
    assert (report["result"], report["choices"]) == ({"winner": None, "by": "limit"}, [])


def test_the_number_of_games_is_bounded_and_only_idle_ones_give_way(client, monkeypatch):
    host, *_ = open_game(client)
    newer, *_ = open_game(client)
    assert client.post("/api/games?opponent=friend", json={}).status_code == 503
    assert client.get(host).status_code == 200
    monkeypatch.setattr("hall.IDLE_SECONDS", 0)
    assert client.post("/api/games?opponent=friend", json={}).status_code == 200
    assert client.get(host).status_code == 404
    assert client.get(newer).status_code == 200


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
    assert (
        client.post(f"{host}/play/1", content=body, headers={"Content-Type": kind}).status_code
        == status
    )
    assert client.get(host).json()["version"] == 1


def test_every_post_must_be_short_and_declared_as_json(client):
    host, *_ = open_game(client)
    paths = [path for path, item in client.app.openapi()["paths"].items() if "post" in item]
    assert len(paths) >= 6
    for path in paths:
        path = path.format(key=host.split("/")[-1], invite="none", version=1)
        assert client.post(path, content="{}").status_code == 415
        assert client.post(path, content="{}" + " " * 600_000, headers=JSON).status_code == 413


def test_a_seat_that_is_gone_says_so_whatever_the_body(client):
    response = client.post("/api/seats/none/play/0", content="{", headers=JSON)
    assert response.json() == {"error": "gone"}


def test_bad_settings_are_refused_and_a_long_name_is_cut(client):
    assert client.post("/api/games?opponent=nobody", json={}).status_code == 400
    assert "crazy_odds" in client.post("/api/games?opponent=friend", json={"crazy_odds": 1}).text
    key = client.post(f"/api/games?opponent=friend&name={'x' * 99}", json={}).json()["key"]
    assert client.get(f"/api/seats/{key}").json()["names"][0] == "x" * 24


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("\u202eAna\0\n", "Ana"), ("\u200b ", None), ("👩\u200d👧 João", "👩\u200d👧 João")],
)
def test_a_name_loses_its_control_characters(client, typed, kept):
    key = client.post("/api/games", params={"opponent": "friend", "name": typed}, json={}).json()
    assert client.get(f"/api/seats/{key['key']}").json()["names"][0] == kept


def test_on_a_real_connection_head_is_answered_and_an_oversized_chunked_body_gets_413():
    httpx = pytest.importorskip("httpx")
    with (
        in_thread(example("server").create_app(deal=deal)) as address,
        httpx.Client(base_url=address, trust_env=False, timeout=60) as client,
    ):
        host, *_ = open_game(client)
        assert [client.head(path).status_code for path in (host, f"{host}/log")] == [200, 403]
        for padding, status in (3000, 413), (1000, 200):
            chunks = iter([b'{"type": "end_turn"}', *[b" " * 100] * (padding // 100)])
            response = client.post(f"{host}/play/1", content=chunks, headers=JSON)
            assert response.request.headers["Transfer-Encoding"] == "chunked"
            assert response.status_code == status


def test_scripts_and_styles_get_their_types_whatever_the_system_says(serve):
    for suffix in ".js", ".css", ".html":
        mimetypes.add_type("text/plain", suffix)  # as Windows' registry may
    client = serve()
    paths = "/static/app.js", "/static/style.css", "/"
    kinds = [client.get(path).headers["Content-Type"].split(";")[0] for path in paths]
    assert kinds == ["text/javascript", "text/css", "text/html"]


def test_a_long_poll_and_a_websocket_hear_of_a_move(serve):
    client = serve(deal=deal, patience=100)
    host, guest, _ = open_game(client)
    with (
        client.websocket_connect(f"{guest}/versions") as socket,
        futures.ThreadPoolExecutor() as pool,
    ):
        assert socket.receive_text() == "1"
        poll = pool.submit(client.get, f"{guest}?after=1")
        assert client.get(f"{guest}?after=1&wait=false").json()["version"] == 1
        assert not poll.done()
        client.post(f"{host}/play/1", json=END)
        assert socket.receive_text() == "2"
        assert poll.result(60).json()["events"][0]["type"] == "turn_ended"


def test_resigning_is_not_made_stale_by_the_other_side(client):
    host, guest, _ = open_game(client)
    client.post(f"{host}/play/1", json=END)
    client.post(f"{guest}/play/2", json={"type": "place", "card": "2C", "column": 0})
    assert client.post(f"{host}/resign/2", json={}).status_code == 200
    assert client.get(guest).json()["result"] == {"winner": 1, "by": "resignation"}


def test_an_invitation_says_who_and_what_and_then_that_it_is_used(client):
    host = against(client, "friend", {"ace_high": True})
    path = "/api/invites/" + client.get(host).json()["invite"]
    rules = colunas.Rules(ace_high=True)
    words = colunas.describe(rules, lang="pt")
    expected = {"host": "Ana", "rules": colunas.to_data(rules), "text": words}
    assert client.get(f"{path}?lang=pt").json() == expected
    client.post(path, json={})
    assert (client.get(path).status_code, client.get(path).json()) == (410, {"error": "used"})
    assert client.get("/api/invites/" + host.split("/")[-1]).status_code == 404

    host = against(client, "friend")
    client.post(f"{host}/resign/0", json={})
    assert client.get("/api/invites/" + client.get(host).json()["invite"]).json()["error"] == "over"
    assert client.post(f"{host}/rematch", json={}).status_code == 409


def test_a_rematch_needs_both_and_tells_each_seat_only_its_own_key(client):
    host, guest, watch = seats = open_game(client)
    assert client.post(f"{host}/rematch", json={}).status_code == 409
    client.post(f"{host}/resign/1", json={})
    assert client.post(f"{watch}/rematch", json={}).status_code == 403
    for _ in range(2):
        assert client.post(f"{guest}/rematch", json={}).json() == {}
    report = client.get(host).json()
    assert (report["version"], report["rematch_offered_by"], report["rematch"]) == (3, 1, None)
    for _ in range(2):  # a second game would not fit
        assert client.post(f"{host}/rematch", json={}).json() == {}

    keys = [client.get(seat).json()["rematch"] for seat in seats]
    following = [f"/api/seats/{key}" for key in keys]
    for viewer, old, new in zip((0, 1, None), seats, following, strict=True):
        report = client.get(new).json()
        assert (report["view"]["viewer"], report["names"]) == (viewer, ["Ana", "João"])
        assert (report["result"], report["invite"], report["awaits_friend"]) == (None, None, False)
        assert [client.get(f"{new}/{path}").status_code for path in ("log", "look-back")] == [
            403
        ] * 2
        told = client.get(new).text + client.get(old).text + client.get(f"{old}/look-back").text
        for player in {0, 1} - {viewer}:
            assert keys[player] not in told
            assert seats[player].split("/")[-1] not in told


def test_a_bot_takes_a_rematch_at_once_under_the_same_rules_with_a_new_deal(serve):
    client = serve(bot_pause=100)
    first = against(client, "digger", {"max_draws": 2})
    client.post(f"{first}/resign/0", json={})
    client.post(f"{first}/rematch", json={})
    second = "/api/seats/" + client.get(first).json()["rematch"]
    assert client.get(second).json()["opponent"] == "digger"
    client.post(f"{second}/resign/0", json={})
    old, new = (client.get(f"{seat}/log").json() for seat in (first, second))
    assert old["rules"] == new["rules"] == colunas.to_data(colunas.Rules(max_draws=2))
    assert old["seed"] != new["seed"]


def test_a_hint_is_legal_and_the_same_whatever_the_secrets(serve):
    deals = [deal(colunas.Rules()), deal(colunas.Rules(), "KD JK1", "3S", "another")]
    upcoming = iter(deals * 2)
    client = serve(deal=lambda rules: next(upcoming), bot_pause=100)
    seats = [against(client, "greedy") for _ in deals]
    first, second = (client.get(f"{seat}/hint").json() for seat in seats)
    assert first == second
    watch = "/api/seats/" + client.get(seats[0]).json()["watch"]
    for seat in watch, *open_game(client):
        assert client.get(f"{seat}/hint").json() == {"error": "no_hints"}
    assert client.post(f"{seats[0]}/play/0", json=first["advice"][0]["action"]).status_code == 200
    client.post(f"{seats[1]}/play/0", json=END)
    assert client.get(f"{seats[1]}/hint").status_code == 409


def test_looking_back_is_refused_until_the_end_and_then_shows_each_table(client):
    host, guest, _ = seats = open_game(client)
    views = [client.get(guest).json()["view"]]
    client.post(f"{host}/play/1", json=END)
    views.append(client.get(guest).json()["view"])
    assert [client.get(f"{seat}/look-back").json() for seat in seats] == [{"error": "secret"}] * 3
    client.post(f"{host}/resign/2", json={})
    frames = client.get(f"{guest}/look-back").json()["frames"]
    assert [frame["view"] for frame in frames] == views
    assert frames[1]["hands"] == [["7S", "QH"], ["2C", "5H", "9D"]]
    assert frames[1]["prompt"] == "You won by resignation."


@pytest.mark.parametrize(
    ("players", "names"),
    [
        (["A" * 99, 7], ["A" * 24, None]),
        (["Ana\ud800", "\u202e"], ["Ana", None]),
        ("ab", [None, None]),
        ([[], {}, 1], [None, None]),
    ],
)
def test_a_saved_log_is_looked_back_on_whatever_its_names(client, players, names):
    log = random_log(3, meta={"players": players})
    for encoding in "utf-8-sig", "utf-16":
        body = json.dumps(colunas.to_data(log), indent=2).encode(encoding)
        response = client.post("/api/look-back", content=body, headers=JSON)
        assert response.json()["names"] == names
        assert len(response.json()["frames"]) == len(log.moves) + 1
        assert "player 0" not in response.text.lower()


def test_a_bad_log_is_refused_with_its_cause_and_never_repeated(client):
    log = colunas.to_data(colunas.record(colunas.new_game("a secret seed"), []))
    for body, status, cause in [
        (log | {"moves": [{"action": END}] * 2001}, 413, "too_large"),
        (log | {"meta": {"note": "x" * 600_000}}, 413, "too_large"),
        (log | {"moves": [{"action": {"type": "allow"}}]}, 422, "move 1, by Player"),
        (log | {"result": {"winner": 0, "by": "columns"}}, 422, "bad_log"),
        (log | {"moves": [{"action": 3}]}, 400, "$.moves[0].action"),
        (log | {"version": 99}, 400, "version"),
        ([log], 400, "malformed"),
        (json.dumps(log)[:-1], 400, "line 1"),
        (json.dumps(log).replace("moves", "ação").encode("cp1252"), 400, "UTF-8"),
        ("[" * 500_000, 400, "nested"),
    ]:
        text = body if isinstance(body, str | bytes) else json.dumps(body)
        response = client.post("/api/look-back", content=text, headers=JSON)
        assert (response.status_code, cause in response.text) == (status, True), response.text
        assert "a secret seed" not in response.text


def test_the_whole_story_is_told(client):
    host, guest, _ = seats = open_game(client)
    for version in range(1, 41):
        client.post(f"{(guest, host)[version % 2]}/play/{version}", json=END)
    events = client.get(seats[2]).json()["events"]
    assert [each["turn"] for each in events if each["type"] == "turn_began"] == [*range(2, 42)]


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_the_lobby_offers_every_switch_in_the_words_of_the_library(client, lang):
    lobby = client.get(f"/api/lobby?lang={lang}").json()
    assert list(lobby["switches"]) == [switch.name for switch in attrs.fields(colunas.Rules)]
    assert len(lobby["opening"]) > 10
    for name, settings in lobby["switches"].items():
        assert {each["value"] for each in settings} == set(SETTINGS[name][1:])
        for each in settings:
            sentence = colunas.describe(colunas.Rules(**{name: each["value"]}), lang=lang)
            assert f"{lobby['opening']} {each['text']}." == sentence


@pytest.mark.parametrize("bot", ["random", "greedy", "digger", "search"])
def test_each_bot_moves(serve, bot):
    client = serve(deal=lambda rules: colunas.new_game("bot", first_player=1), bot_pause=0)
    seat = against(client, bot)
    until(lambda: client.get(seat).json()["version"])
    assert client.post(f"{seat}/resign/0", json={}).status_code == 200
    assert client.get(f"{seat}/log").json()["moves"][0]["player"] == 1


def test_the_server_answers_while_a_bot_thinks_and_a_resignation_stands(serve, monkeypatch):
    thinking, done = threading.Event(), threading.Event()

    class Slow:
        def choose(self, view):
            thinking.set()
            assert done.wait(60)
            return colunas.EndTurn()

    monkeypatch.setitem(example("opponents").QUICK_BOTS, "greedy", Slow)
    client = serve(deal=deal, bot_pause=0)
    seat = against(client, "greedy")
    client.post(f"{seat}/play/0", json=END)
    assert thinking.wait(60)
    assert client.post(f"{seat}/resign/1", json={}).status_code == 200
    done.set()
    (table,) = client.app.state.hall.tables.values()
    until(table.bot_task.done)
    assert len(client.get(f"{seat}/log").json()["moves"]) == 1


def test_the_pauses_of_a_turn_of_70_moves_add_up_to_seconds():
    pauses = [example("opponents").pause(0.9, streak) for streak in range(70)]
    assert pauses[0] == 0.9
    assert sum(pauses) < 6


def test_the_openapi_document_is_valid_and_describes_every_reply(serve):
    validator = pytest.importorskip("openapi_spec_validator")
    jsonschema = pytest.importorskip("jsonschema")
    client = serve(deal=deal, bot_pause=100)
    document = client.get("/openapi.json").json()
    validator.validate(document)
    assert "HTTPValidationError" not in document["components"]["schemas"]  # it is never sent
    untried = {(method, path) for path, item in document["paths"].items() for method in item}

    def ask(method, path, query="", body=None, **parts):
        response = client.request(method, path.format(**parts) + query, json=body)
        described = document["paths"][path][method]["responses"][str(response.status_code)]
        schema = described["content"]["application/json"]["schema"]
        assert "$ref" in schema
        jsonschema.Draft202012Validator(document | schema).validate(response.json())
        if response.status_code == 200:
            untried.discard((method, path))
        return response.json()

    ask("get", "/api/lobby")
    ask("post", "/api/games", "?opponent=nobody", {})
    ask("get", "/api/seats/{key}/hint", **ask("post", "/api/games", "?opponent=digger", {}))
    host = ask("post", "/api/games", "?opponent=friend", {"max_draws": 0})
    invite = ask("get", "/api/seats/{key}", **host)["invite"]
    for method in "get", "post", "get", "post":
        ask(method, "/api/invites/{invite}", body={} if method == "post" else None, invite=invite)
    for action in {}, {"type": "allow"}, END, END:
        ask("post", "/api/seats/{key}/play/{version}", body=action, version=1, **host)
    for _ in range(2):
        for tail in "", "/hint", "/look-back", "/log":
            log = ask("get", "/api/seats/{key}" + tail, **host)
        ask("post", "/api/look-back", body=log)
        ask("post", "/api/seats/{key}/rematch", body={}, **host)
        ask("post", "/api/seats/{key}/resign/{version}", body={}, version=2, **host)
    assert not untried
