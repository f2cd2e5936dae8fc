"""The server of the frontend guide hosts a whole game, and keeps its secrets."""

import random
import runpy
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

import colunas
from tests.support import ROOT


def start_server():
    return TestClient(runpy.run_path(str(ROOT / "examples" / "stateless.py"))["app"])


@pytest.fixture
def visit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = start_server().post("/games").json()
    client = start_server()  # another process would know as little

    def visit(seat, name=names["game"], **message):
        headers = {"key": names.get(f"key{seat}", "no key")}
        return client.post(f"/games/{name}", json=message, headers=headers)

    return visit


def update_in(reply):
    return colunas.loads(reply.content, colunas.Update)


def test_two_players_and_a_spectator_follow_a_game_to_its_end(visit):
    choose, updates = random.Random(0).choice, {}
    stories = {0: (), 1: (), None: ()}
    while True:
        for seat in stories:
            since = updates[seat].cursor if seat in updates else None
            updates[seat] = update_in(visit(seat, since=since))
            assert (updates[seat].view.viewer, updates[seat].from_start) == (seat, since is None)
            stories[seat] += updates[seat].events
        if (to_act := updates[None].view.to_act) is None:
            break
        choice = choose(updates[to_act].choices)
        action = choice.pick(face=choice.faces[0] if choice.faces else None)
        assert visit(to_act, action=colunas.to_data(action)).status_code == 200
    for seat, story in stories.items():
        assert (story, story[-1].type) == (update_in(visit(seat, since="junk")).events, "won")


def test_only_the_player_to_act_moves_and_a_move_sent_twice_counts_once(visit):
    to_act, end = update_in(visit(None)).view.to_act, {"type": "end_turn"}
    for seat, reason in (1 - to_act, "not_your_move"), (None, "spectator"):
        assert visit(seat, action=end).json()["detail"]["reason"] == reason
    with ThreadPoolExecutor(4) as pool:
        codes = pool.map(lambda _: visit(to_act, action=end).status_code, range(4))
        assert sorted(codes) == [200, 409, 409, 409]
    assert update_in(visit(None)).view.turn == 2


def test_a_bad_request_is_the_client_s_fault(visit):
    assert visit(0, name="unknown").status_code == 404
    assert visit(0, action={"type": "cheat"}).status_code == 422
    assert visit(0, since=5).status_code == 422
