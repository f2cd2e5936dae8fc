"""Every release reads version 1, writes it back unchanged and replays it to the same end."""

import json
from typing import get_args

import pytest

import colunas
from colunas._model.fields import type_name
from colunas._model.log import Ending
from tests.golden.stored import FOLDER, documents, stored, texts
from tests.schemas.generate import ROOTS

FILES = sorted(FOLDER.glob("v1/*/*.json*"))
LOGS = [path.parent for path in FILES if path.stem == "log"]
GAMES = [path.parent for path in FILES if path.stem == "state"]
EVENT_TYPES = {data["type"] for path in FILES if path.stem == "event" for data in documents(path)}


def load(path):
    return colunas.loads(path.read_bytes(), ROOTS[path.stem])


def of(name):
    return [data for each, data in stored() if each == name]


def names(union):
    return {type_name(cls) for cls in get_args(union)}


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_each_document_is_written_back_with_the_same_fields_order_and_version(path):
    for text in texts(path):
        data = json.loads(text)
        assert data.get("version", 1) == 1
        # As text, since dicts compare equal in any order, and 1 equals 1.0 and true.
        again = colunas.to_data(colunas.loads(text, ROOTS[path.stem]))
        assert json.dumps(again) == json.dumps(data)


@pytest.mark.parametrize("case", GAMES, ids=lambda case: case.name)
def test_each_log_replays_to_its_stored_end_views_and_events(case):
    log = load(case / "log.json")
    states = list(colunas.replay(log))
    assert states[-1] == load(case / "state.json")

    views = [colunas.view(states[-1], viewer) for viewer in (0, 1, None)]
    assert colunas.to_data(views) == documents(case / "view.jsonl")

    events = [
        event
        for state, move in zip(states, log.moves, strict=False)
        for event in colunas.to_data(colunas.step(state, move.action, chance=move.chance).events)
        if event["type"] in EVENT_TYPES  # a release may add others
    ]
    assert events == documents(case / "event.jsonl")


@pytest.mark.parametrize("case", LOGS, ids=lambda case: case.name)
def test_each_log_gets_its_stored_verdict(case):
    found = colunas.to_data(colunas.validate(load(case / "log.json")))
    (expected,) = documents(case / "report.json")
    for report in (found, expected):
        if report["bad_move"]:
            del report["bad_move"]["refusal"]["message"]  # its wording may change
    assert found == expected


def test_the_files_cover_every_kind_of_document():
    assert {name for name, _ in stored()} == set(ROOTS)


def test_the_files_cover_every_action_alone_and_in_a_log():
    played = [move["action"] for log in of("log") for move in log["moves"]]
    for actions in (of("action"), played):
        assert {action["type"] for action in actions} == names(colunas.Action)
        effects = {action["effect"] for action in actions if "effect" in action}
        assert effects == set(get_args(colunas.Effect))


@pytest.mark.parametrize("name", ["state", "view"])
def test_the_files_cover_every_phase(name):
    assert {data["phase"]["type"] for data in of(name)} == names(colunas.phases.Phase)


def test_the_replayed_games_cover_every_event_and_die_face():
    events = [event for case in GAMES for event in documents(case / "event.jsonl")]
    assert {event["type"] for event in events} == names(colunas.events.Event)
    assert {event["die"] for event in events if "die" in event} == {1, 2, 3, 4, 5, 6}


def test_the_files_cover_every_result_and_reason():
    assert {log["result"]["by"] for log in of("log") if log["result"]} == set(get_args(Ending))
    assert {refusal["reason"] for refusal in of("refusal")} == set(colunas.Reason)


def test_the_files_cover_every_optional_part_of_a_log_and_a_report():
    def used(objects):
        return {key for each in objects for key, value in each.items() if value not in (None, {})}

    moves = [move for log in of("log") for move in log["moves"]]
    assert used(of("log")) >= {"rules", "seed", "first_player", "start", "result", "meta"}
    assert used(moves) >= {"player", "chance", "meta"}
    assert used(move["chance"] for move in moves if "chance" in move) >= {"die", "draws"}
    assert used(of("report")) >= {"winner", "bad_move", "false_claim", "error", "origin"}
