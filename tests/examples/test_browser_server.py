"""The browser example's server, without a browser."""

import gzip
import json
import mimetypes
from concurrent import futures

import attrs
import pytest

import colunas
from colunas import notation
from tests.examples.browser_site import (
    END,
    Clock,
    Seat,
    accept,
    client_of,
    example,
    in_thread,
    new_seat,
    open_game,
    refusal,
    until,
)
from tests.support import position, random_log

pytestmark = pytest.mark.integration

JSON = {"Content-Type": "application/json"}
FILE = {"Content-Type": "application/octet-stream"}
PLACE = {"type": "place", "card": "7S", "column": 0}


def deal(rules, theirs="2C 5H", deck="9D", seed="a secret seed"):
    return position(hands=("7S QH", theirs), deck=deck, rules=rules, seed=seed)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def client(serve, clock):
    return serve(deal=deal, max_games=2, clock=clock)


def test_a_stale_or_repeated_request_changes_nothing(client):
    host, guest, _ = open_game(client)
    host.play()
    guest.play()
    before = host.report()
    for path in "/play/1", "/play/4", "/undo/1":
        assert refusal(host.post(path, END)) == (409, "stale")
    assert host.report() == before


def test_requests_that_come_at_once_take_turns(client):
    def at_once(ask):
        with futures.ThreadPoolExecutor(4) as pool:
            return sorted(each.status_code for each in pool.map(ask, range(4)))

    host = new_seat(client)
    invite = host.report()["invite"]
    assert at_once(lambda n: accept(client, invite, str(n) * 20)) == [200, 410, 410, 410]
    assert at_once(lambda _: host.post("/play/1", PLACE)) == [200, 409, 409, 409]
    assert host.report()["version"] == 2
    opened = at_once(lambda _: client.post("/api/games?opponent=friend", json={}))
    assert opened == [200, 503, 503, 503]


def test_only_the_seat_to_act_may_play(client):
    host, guest, watch = open_game(client)
    assert guest.post("/play/1?lang=pt", END).json() == {
        "error": "not_your_move",
        "text": "Não é a sua vez de jogar.",
    }
    for path in "play/1", "undo/1", "resign", "claim", "call-off", "rematch", "decline":
        assert refusal(watch.post(f"/{path}", END)) == (403, "spectator")
    assert refusal(watch.get("/record")) == (403, "spectator")
    assert host.report()["version"] == 1


def test_an_invitation_seats_one_guest_who_can_ask_again(client):
    host = new_seat(client)
    invite = host.report()["invite"]
    assert host.other("watch").report()["invite"] is None
    assert Seat(client, invite).get().status_code == 404
    assert refusal(accept(client, invite, "short")) == (400, "malformed")
    key = accept(client, invite).json()["key"]
    assert accept(client, invite).json()["key"] == key
    assert refusal(accept(client, invite, "somebody else's secret")) == (410, "used")
    assert len(key) >= 22
    assert key not in host.get().text
    assert host.report()["version"] == 1
    assert accept(client, new_seat(client).report()["invite"]).json()["key"] != key


def test_an_invitation_says_who_what_and_how_long_and_then_that_it_is_used(client):
    host = new_seat(client, rules={"ace_high": True}, move_seconds=600)
    headers, rules = {"invite": host.report()["invite"]}, colunas.Rules(ace_high=True)
    assert client.get("/api/invitation?lang=pt", headers=headers).json() == {
        "host": "Ana",
        "rules": colunas.to_data(rules),
        "text": colunas.describe(rules, lang="pt"),
        "move_seconds": 600,
    }
    accept(client, headers["invite"])
    assert refusal(client.get("/api/invitation", headers=headers)) == (410, "used")
    assert client.get("/api/invitation", headers={"invite": host.key}).status_code == 404


@pytest.mark.parametrize("path", ["/resign", "/call-off"])
def test_a_withdrawn_invitation_has_no_winner_and_seats_nobody(client, path):
    host = new_seat(client)
    invite = host.report()["invite"]
    host.post(path).raise_for_status()
    assert host.log().result.winner is None
    assert refusal(accept(client, invite)) == (410, "over")
    assert refusal(host.post("/rematch")) == (409, "no_rematch")


def test_games_that_differ_only_in_secrets_get_the_same_answers(serve, clock):
    def answers(**secrets):
        host, _, watch = open_game(serve(deal=lambda rules: deal(rules, **secrets), clock=clock))
        probe = host.post("/play/1", {"type": "place", "card": "2C", "column": 0})
        host.play()
        return probe.json(), [seat.report() | {"watch": None} for seat in (host, watch)]

    assert answers() == answers(theirs="KD JK1", deck="3S", seed="another")


def test_a_cursor_gives_the_news_and_after_an_undo_the_whole_story(client):
    host, guest, _ = open_game(client)
    cursor = guest.report()["cursor"]
    host.play(PLACE)
    news = guest.report(cursor=cursor)
    assert ([each["type"] for each in news["events"]], news["from_start"]) == (["placed"], False)
    assert (host.report()["can_undo"], news["can_undo"]) == (True, False)
    assert refusal(guest.undo()) == (422, "cannot_undo")
    host.undo().raise_for_status()
    assert refusal(host.post("/play/1", PLACE)) == (409, "stale")
    again = guest.report(cursor=news["cursor"])
    assert (again["events"], again["from_start"]) == ([], True)
    host.play()
    assert refusal(host.undo()) == (422, "cannot_undo")  # the guest has drawn a card


@pytest.mark.parametrize(("path", "winner"), [("/claim", 1), ("/call-off", None)])
def test_once_the_other_side_is_late_a_game_is_claimed_or_called_off(client, clock, path, winner):
    host = new_seat(client, move_seconds=600)
    clock.now += 5000  # waiting for the friend costs no time
    guest = Seat(client, accept(client, host.report()["invite"]).json()["key"])
    clock.now += 599
    assert refusal(guest.post(path)) == (409, "not_late")
    host.play(PLACE)
    assert guest.report()["last_moved"] == [clock.now, None]
    assert guest.report()["deadline"] == clock.now + 600
    clock.now += 599
    assert refusal(guest.post(path)) == (409, "not_late")
    clock.now += 1
    assert refusal(host.post(path)) == (409, "not_late")
    guest.post(path).raise_for_status()
    assert host.log().result == colunas.Result(winner, "timeout")


def test_a_bot_is_never_late(serve, clock):
    seat = new_seat(serve(deal=deal, clock=clock, bot_pause=100), "greedy")
    seat.play()
    clock.now += 1e7
    assert refusal(seat.post("/claim")) == (409, "not_late")


@pytest.mark.parametrize("timing", ["own_turn", "response"])
def test_playing_and_undoing_does_not_renew_the_time(client, clock, timing):
    host, guest, _ = open_game(client, rules={"cancel_timing": timing}, move_seconds=600)
    deadline = host.report()["deadline"]
    for _ in range(2):
        clock.now += 250
        host.play(PLACE)
        assert guest.report()["deadline"] == clock.now + 600
        host.undo().raise_for_status()
        assert guest.report()["deadline"] == deadline
    host.play(PLACE)
    clock.now = deadline
    assert not host.report()["can_undo"]
    assert refusal(host.undo()) == (409, "too_late")


def test_the_log_is_refused_until_the_end_and_then_valid(client):
    host, guest, _ = seats = open_game(client)
    assert [refusal(seat.get("/log")) for seat in seats] == [(403, "secret")] * 3
    host.play()
    host.post("/resign")  # in the other side's turn
    log = guest.log()
    assert colunas.validate(log).valid
    assert (log.result, log.meta["players"]) == (colunas.Result(1, "resignation"), ["Ana", "João"])
    assert [guest.post(path, END).status_code for path in ("/play/3", "/resign")] == [409, 409]


def test_an_endless_game_stops_at_the_move_limit(serve):
    host, guest, _ = open_game(serve(deal=deal, max_moves=2))
    host.play()
    guest.play()
    report = host.report()
    assert (report["result"], report["choices"]) == ({"winner": None, "by": "limit"}, [])


def test_the_limit_counts_open_games_and_ends_only_one_that_both_sides_have_left(client, clock):
    def is_full():
        return refusal(client.post("/api/games?opponent=friend", json={})) == (503, "full")

    (ended := new_seat(client)).post("/resign")
    slow, *_ = open_game(client, move_seconds=86_400)
    host, guest, watch = open_game(client, move_seconds=60)
    assert is_full()
    clock.now += 3600
    guest.report()
    assert is_full()
    clock.now += 3600
    watch.report()
    assert not is_full()
    assert host.log().result == colunas.Result(None, "adjudication")
    assert (slow.report()["result"], ended.get().status_code) == (None, 200)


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
    headers = {"Content-Type": kind, "key": host.key}
    assert client.post("/api/seat/play/1", content=body, headers=headers).status_code == status
    assert host.report()["version"] == 1


def test_every_post_must_be_short_and_declare_its_type(client):
    paths = [path for path, item in client.app.openapi()["paths"].items() if "post" in item]
    assert len(paths) >= 6
    for path in paths:
        path = path.format(version=1)
        assert client.post(path, content="{}").status_code == 415
        assert client.post(path, content="{}" + " " * 600_000, headers=JSON).status_code == 413


def test_a_seat_that_is_gone_says_so_whatever_the_body(client):
    response = client.post("/api/seat/play/0", content="{", headers=JSON | {"key": "none"})
    assert response.json() == {"error": "gone"}


def test_bad_settings_are_refused(client):
    for query in "nobody", "friend&move_seconds=0", "friend&move_seconds=604801":
        assert client.post(f"/api/games?opponent={query}", json={}).status_code == 400
    assert "crazy_odds" in client.post("/api/games?opponent=friend", json={"crazy_odds": 1}).text


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("\u202eAna\0\n", "Ana"),
        ("\u200b ", None),
        ("👩\u200d👧 João", "👩\u200d👧 João"),
        ("x" * 99, "x" * 24),
    ],
)
def test_a_name_is_cut_and_loses_its_control_characters(client, typed, kept):
    assert new_seat(client, name=typed).report()["names"][0] == kept


def test_on_a_real_connection_head_is_answered_and_an_oversized_chunked_body_gets_413():
    with (
        in_thread(example("server").create_app(deal=deal)) as address,
        client_of(address) as client,
    ):
        headers = JSON | {"key": open_game(client)[0].key}
        for path, status in ("/api/seat", 200), ("/api/seat/log", 403):
            assert client.head(path, headers=headers).status_code == status
        for padding, status in (3000, 413), (1000, 200):
            chunks = iter([b'{"type": "end_turn"}', *[b" " * 100] * (padding // 100)])
            response = client.post("/api/seat/play/1", content=chunks, headers=headers)
            assert response.request.headers["Transfer-Encoding"] == "chunked"
            assert response.status_code == status


def test_scripts_and_styles_get_their_types_whatever_the_system_says(serve):
    for suffix in ".js", ".css", ".html":
        mimetypes.add_type("text/plain", suffix)  # as Windows' registry may
    client = serve()
    paths = "/static/app.js", "/static/style.css", "/"
    kinds = [client.get(path).headers["Content-Type"].split(";")[0] for path in paths]
    assert kinds == ["text/javascript", "text/css", "text/html"]


def test_a_long_poll_and_a_websocket_hear_of_a_move_and_a_listener_is_present(serve):
    client = serve(deal=deal, patience=100)
    host, guest, _ = open_game(client)
    with client.websocket_connect("/api/seat/news") as socket, futures.ThreadPoolExecutor() as pool:
        socket.send_text(guest.key)
        assert socket.receive_text() == "1"
        poll = pool.submit(guest.get, "?after=1")
        assert host.report()["present"] == [False, True]
        assert not poll.done()
        host.play()
        assert socket.receive_text() == "2"
        assert poll.result(60).json()["events"][0]["type"] == "turn_ended"
    until(lambda: host.report()["present"] == [False, False])


def test_a_rematch_needs_both_and_tells_each_seat_only_its_own_key(serve):
    host, guest, _ = seats = open_game(serve(deal=deal, max_games=1), move_seconds=600)
    assert refusal(host.post("/rematch")) == (409, "no_rematch")
    host.post("/resign")
    host.post("/rematch")
    assert refusal(host.post("/decline")) == (409, "no_rematch")
    guest.post("/decline").raise_for_status()
    assert [host.report()[f"rematch_{each}_by"] for each in ("offered", "declined")] == [None, 1]
    for _ in range(2):
        assert guest.post("/rematch").json() == {}
    report = host.report()
    assert (report["version"], report["rematch_offered_by"], report["rematch"]) == (5, 1, None)
    for _ in range(2):  # a second game would not fit
        assert host.post("/rematch").json() == {}

    following = [seat.other("rematch") for seat in seats]
    for viewer, old, new in zip((0, 1, None), seats, following, strict=True):
        report = new.report()
        assert (report["view"]["viewer"], report["names"]) == (viewer, ["Ana", "João"])
        assert (report["result"], report["invite"], report["awaits_friend"]) == (None, None, False)
        assert 0 < report["deadline"] - report["now"] <= 600
        assert [new.get(path).status_code for path in ("/log", "/look-back")] == [403] * 2
        listed = old.client.post("/api/summaries", content=f"{old.key}\n{new.key}", headers=FILE)
        assert listed.json()["games"][old.key]["rematch"] == new.key
        told = new.get().text + old.get().text + old.get("/look-back").text + listed.text
        for player in {0, 1} - {viewer}:
            assert following[player].key not in told
            assert seats[player].key not in told


def test_accepting_an_old_offer_of_someone_who_has_left_only_offers_in_return(client, clock):
    host, guest, _ = open_game(client, move_seconds=120)
    host.post("/resign")
    host.post("/rematch")
    clock.now += 120
    guest.post("/rematch").raise_for_status()
    assert (host.report()["rematch"], host.report()["rematch_offered_by"]) == (None, 1)
    clock.now += 120
    with client.websocket_connect("/api/seat/news") as socket:
        socket.send_text(guest.key)
        socket.receive_text()
        host.post("/rematch")
    assert guest.report()["rematch"]


def test_a_bot_takes_a_rematch_at_once_under_the_same_rules_with_a_new_deal(serve):
    first = new_seat(serve(bot_pause=100), "digger", {"max_draws": 2})
    first.post("/resign")
    first.post("/rematch")
    second = first.other("rematch")
    assert second.report()["opponent"] == "digger"
    second.post("/resign")
    assert first.log().rules == second.log().rules == colunas.Rules(max_draws=2)
    assert first.log().seed != second.log().seed


def test_a_hint_is_legal_and_the_same_whatever_the_secrets(serve):
    deals = [deal(colunas.Rules()), deal(colunas.Rules(), "KD JK1", "3S", "another")]
    upcoming = iter(deals * 2)
    client = serve(deal=lambda rules: next(upcoming), bot_pause=100)
    seats = [new_seat(client, "greedy") for _ in deals]
    first, second = (seat.get("/hint").json() for seat in seats)
    assert first == second
    for seat in seats[0].other("watch"), *open_game(client):
        assert seat.get("/hint").json() == {"error": "no_hints"}
    seats[0].play(first["advice"][0]["action"])
    seats[1].play()
    assert seats[1].get("/hint").status_code == 409


def test_looking_back_is_refused_until_the_end_and_then_shows_each_table(client):
    host, guest, _ = seats = open_game(client)
    views = [guest.report()["view"]]
    host.play()
    views.append(guest.report()["view"])
    assert [seat.get("/look-back").json() for seat in seats] == [{"error": "secret"}] * 3
    host.post("/resign")
    frames = guest.get("/look-back").json()["frames"]
    assert [frame["view"] for frame in frames] == views
    assert frames[1]["hands"] == [["7S", "QH"], ["2C", "5H", "9D"]]
    assert frames[1]["prompt"] == "You won by resignation."


def look_back(client, file, **query):
    return client.post("/api/look-back", params=query, content=file, headers=FILE)


def test_a_saved_log_is_looked_back_on_whatever_its_names(client):
    for players, names in [
        (["A" * 99, 7], ["A" * 24, None]),
        (["Ana\ud800", "\u202e"], ["Ana", None]),
        ("ab", [None, None]),
        ([[], {}, 1], [None, None]),
    ]:
        log = random_log(3, meta={"players": players})
        for encoding in "utf-8-sig", "utf-16":
            response = look_back(
                client, json.dumps(colunas.to_data(log), indent=2).encode(encoding)
            )
            assert response.json()["names"] == names
            assert len(response.json()["frames"]) == len(log.moves) + 1
            assert "player 0" not in response.text.lower()


def test_each_valid_game_of_an_archive_is_looked_back_on(client):
    logs = [random_log(seed) for seed in (3, 4)]
    file = gzip.compress("\n".join(["{broken", *map(colunas.dumps, logs)]).encode())
    for number, log in enumerate(logs, 1):
        found = look_back(client, file, game=number).json()
        assert (len(found["frames"]), found["games"]) == (len(log.moves) + 1, 2)
        assert "line 1" in found["skipped"]
    assert refusal(look_back(client, file, game=3)) == (422, "bad_log")


@pytest.mark.parametrize("known", [(), (1,), (0, 1)])
def test_a_real_table_shows_only_its_known_hands_and_seats(client, known):
    hands = "7S 7H 9C 2D KS", "5D 6D 3C 8H AS"
    log = colunas.Game.at_table(hands, first_player=0).log()
    file = colunas.dumps(attrs.evolve(log, known=known))
    shown = look_back(client, file)
    for seat in 0, 1:
        assert (f'"{hands[seat][:2]}"' in shown.text) == (seat in known)
        expected = (200, None) if seat in known else (422, "unknown_seat")
        assert refusal(look_back(client, file, seat=seat)) == expected


def test_a_players_record_tells_their_story_and_no_more(serve):
    start = colunas.new_game("a secret seed", first_player=0)
    client = serve(deal=lambda rules: start)
    host, guest, _ = open_game(client)
    host.play()
    guest.play()
    text = guest.get("/record").json()["text"]
    assert "a secret seed" not in text
    assert not any(notation.dumps(card) in text for card in start.players[0].hand)
    last = look_back(client, text.encode(), seat=1).json()["frames"][-1]
    assert (last["view"], last["hands"][0]) == (guest.report()["view"], None)


def test_a_bad_log_is_refused_with_its_cause_and_never_repeated(serve):
    client = serve(max_moves=2)
    log = colunas.to_data(colunas.record(colunas.new_game("a secret seed"), []))
    for body, status, cause in [
        (log | {"moves": [{"action": END}] * 3}, 413, "too_large"),
        (log | {"meta": {"note": "x" * 600_000}}, 413, "too_large"),
        (log | {"moves": [{"action": {"type": "allow"}}]}, 422, "move 1, by Player"),
        (log | {"result": {"winner": 0, "by": "columns"}}, 422, "bad_log"),
        (log | {"moves": [{"action": 3}]}, 422, "$.moves[0].action"),
        (log | {"version": 99}, 422, "version"),
        (json.dumps(log)[:-1], 422, "line 1"),
        (json.dumps(log).replace("moves", "ação").encode("cp1252"), 422, "UTF-8"),
        ("[" * 500_000, 422, "bad_log"),
        ("", 422, "bad_log"),
    ]:
        response = look_back(client, body if isinstance(body, str | bytes) else json.dumps(body))
        assert (response.status_code, cause in response.text) == (status, True), response.text
        assert "a secret seed" not in response.text


@pytest.mark.parametrize(("limit", "count"), [(None, 5), (2, 2), (0, 0)])
def test_a_roll_of_5_says_how_many_cards_came(client, limit, count):
    rules = colunas.Rules(crazy_odds=True, max_draws=limit)
    game = colunas.Game(position(hands=("JK1", ""), rules=rules))
    game = game.play(colunas.PlayEffect("JK1", "roll"), player=0, chance=colunas.Chance(die=5))
    events = look_back(client, colunas.dumps(game)).json()["frames"][1]["events"]
    (roll,) = (each for each in events if each["type"] == "rolled")
    assert roll["text"] == f"Player A rolled a 5: {count} more cards."


def test_the_whole_story_is_told(client):
    seats = open_game(client)
    for turn in range(40):
        seats[turn % 2].post(f"/play/{turn + 1}", END)
    events = seats[2].report()["events"]
    assert [each["turn"] for each in events if each["type"] == "turn_began"] == [*range(2, 42)]


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_the_lobby_offers_every_switch_in_the_words_of_the_library(client, lang):
    lobby = client.get(f"/api/lobby?lang={lang}").json()
    assert list(lobby["switches"]) == [switch.name for switch in attrs.fields(colunas.Rules)]
    assert len(lobby["opening"]) > 10
    offered = {name: [each["value"] for each in found] for name, found in lobby["switches"].items()}
    assert offered["crazy_odds"] == [True]
    assert offered["cancel_timing"] == ["response", "both"]
    assert (offered["turn_draws"], offered["hand_limit"]) == ([0, 2, 3, 4, 5], [*range(55)])
    for name, settings in lobby["switches"].items():
        for each in settings:
            sentence = colunas.describe(colunas.Rules(**{name: each["value"]}), lang=lang)
            assert f"{lobby['opening']} {each['text']}." == sentence


@pytest.mark.parametrize("bot", ["random", "greedy", "digger", "search"])
def test_each_bot_moves(serve, bot):
    client = serve(deal=lambda rules: colunas.new_game("bot", first_player=1), bot_pause=0)
    seat = new_seat(client, bot)
    until(lambda: seat.report()["version"])
    seat.post("/resign").raise_for_status()
    assert seat.log().moves[0].player == 1


def test_a_bot_does_not_answer_a_move_that_was_undone_or_a_game_that_was_resigned(serve, caplog):
    client = serve(deal=deal, bot_pause=1)
    undone, resigned, last = (new_seat(client, "greedy", {"cancel_timing": "both"}) for _ in "abc")
    undone.play(PLACE)
    undone.undo().raise_for_status()
    resigned.play()
    resigned.post("/resign")
    last.play()
    until(lambda: last.report()["version"] > 1)  # the other two bots have had their pause
    assert [undone.report()["version"], len(resigned.log().moves)] == [2, 1]
    assert "could not move" not in caplog.text


def test_the_pauses_of_a_turn_of_70_moves_add_up_to_seconds():
    pauses = [example("opponents").pause(0.9, streak) for streak in range(70)]
    assert pauses[0] == 0.9
    assert sum(pauses) < 6


def test_the_openapi_document_is_valid_and_describes_every_reply(serve, clock):
    validator = pytest.importorskip("openapi_spec_validator")
    jsonschema = pytest.importorskip("jsonschema")
    start = colunas.new_game("openapi", first_player=0)
    place = colunas.to_data(colunas.legal_actions(start)[0])
    client = serve(deal=lambda rules: start, bot_pause=100, clock=clock)
    document = client.get("/openapi.json").json()
    validator.validate(document)
    assert "HTTPValidationError" not in document["components"]["schemas"]  # it is never sent
    untried = {(method, path) for path, item in document["paths"].items() for method in item}

    def ask(method, path, query="", body=None, version=0, **headers):
        text = body if isinstance(body, str) else json.dumps(body or {})
        address = f"/api/{path.format(version=version)}{query}"
        response = client.request(method, address, content=text, headers=JSON | headers)
        described = document["paths"][f"/api/{path}"][method]["responses"]
        schema = described[str(response.status_code)]["content"]["application/json"]["schema"]
        assert "$ref" in schema
        jsonschema.Draft202012Validator(document | schema).validate(response.json())
        if response.status_code == 200:
            untried.discard((method, f"/api/{path}"))
        return response.json()

    ask("get", "lobby")
    ask("post", "games", "?opponent=nobody")
    ask("get", "seat/hint", **ask("post", "games", "?opponent=digger"))
    ask("post", "seat/call-off", **ask("post", "games", "?opponent=friend"))
    ask("post", "seat/resign", **ask("post", "games", "?opponent=friend"))
    host = ask("post", "games", "?opponent=friend")
    invite = ask("get", "seat", **host)["invite"]
    for method in "get", "post", "get", "post":
        guest = ask(method, "invitation", invite=invite, secret="s" * 20)
    for action in {}, {"type": "allow"}, place, place:
        ask("post", "seat/play/{version}", body=action, version=1, **host)
    for version in 2, 2, 3:
        ask("post", "seat/undo/{version}", version=version, **host)
    for _ in range(3):
        for tail in "", "/hint", "/record", "/look-back", "/log":
            log = ask("get", "seat" + tail, **host)
        ask("post", "look-back", body=log)
        ask("post", "summaries", body=f"{host['key']}\nnone")
        ask("post", "seat/rematch", **host)
        ask("post", "seat/decline", **guest)
        ask("post", "seat/claim", **guest)
        clock.now += 86_400
    assert not untried
