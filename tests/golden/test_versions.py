"""Every release reads each version, writes it back unchanged and replays it to the same end."""

import json
from typing import get_args

import attrs
import pytest

import colunas
from tests.golden.stored import FILES, FOLDER, documents, texts
from tests.schemas.generate import ROOTS

LOGS = [path.parent for path in FILES if path.stem == "log"]
GAMES = [path.parent for path in FILES if path.stem == "state"]

# What version 2 added. The files of version 1 must cover everything else by themselves.
NEW_SWITCHES = {
    "max_draws",
    "answer_effects_only",
    "no_revive_draw",
    "jokers_alone",
    "joker_rolls_only",
    "swap_facing_only",
}
NEW_EVENTS = {"draw_limited"}
NEW_REASONS = {"no_revive_draw", "not_facing"}
# What version 3 added.
SWITCHES_OF_3 = {"starting_hand", "turn_draws", "hand_limit"}
EVENTS_OF_3 = {"ended"}
REASONS_OF_3 = {"cannot_undo", "die_not_named", "over_hand_limit"}


def label(path):
    return path.relative_to(FOLDER).as_posix()


def version_of(path):
    return int(label(path).split("/")[0].removeprefix("v"))


def load(path):
    return colunas.loads(path.read_bytes(), ROOTS[path.stem])


def of(name, version=1):
    paths = [path for path in FILES if (path.stem, version_of(path)) == (name, version)]
    return [data for path in paths for data in documents(path)]


def replayed_events(version):
    cases = [case for case in GAMES if version_of(case) == version]
    return [event for case in cases for event in documents(case / "event.jsonl")]


def names(union):
    return {attrs.fields(cls).type.default for cls in get_args(union)}


def objects_in(data):
    """Every JSON object in a document, itself included, outside ``meta``."""
    if isinstance(data, dict):
        yield data
        data = [value for key, value in data.items() if key != "meta"]
    if isinstance(data, list):
        for value in data:
            yield from objects_in(value)


@pytest.mark.parametrize("path", FILES, ids=label)
def test_each_document_is_written_back_with_the_same_fields_order_and_version(path):
    for text in texts(path):
        data = json.loads(text)
        assert data.get("version", 1) <= version_of(path)
        # As text, since dicts compare equal in any order, and 1 equals 1.0 and true.
        again = colunas.to_data(colunas.loads(text, ROOTS[path.stem]))
        assert json.dumps(again) == json.dumps(data)


@pytest.mark.parametrize("case", GAMES, ids=label)
def test_each_log_replays_to_its_stored_end_views_and_events(case):
    log = load(case / "log.json")
    states = list(colunas.replay(log))
    assert states[-1] == load(case / "state.json")

    views = [colunas.view(states[-1], viewer) for viewer in (0, 1, None)]
    assert colunas.to_data(views) == documents(case / "view.jsonl")

    known = {each["type"] for n in range(1, version_of(case) + 1) for each in replayed_events(n)}
    events = [
        event
        for state, move in zip(states, log.moves, strict=False)
        for event in colunas.to_data(colunas.step(state, move.action, chance=move.chance).events)
        if event["type"] in known  # a later release may add others
    ]
    assert events == documents(case / "event.jsonl")


@pytest.mark.parametrize("case", LOGS, ids=label)
def test_each_log_gets_its_stored_verdict(case):
    found = colunas.to_data(colunas.validate(load(case / "log.json")))
    (expected,) = documents(case / "report.json")
    for report in (found, expected):
        if report["bad_move"]:
            del report["bad_move"]["refusal"]["message"]  # its wording may change
    if "result" not in expected and found.pop("result", None):  # version 3 added outside endings
        found["version"] = expected["version"]
    assert found == expected


def needs_version_3(data):
    is_report = data.get("format") == "colunas.report"
    is_over = data.get("type") == "over"
    new_keys = {*SWITCHES_OF_3, "known", "cursor", *["result"] * is_report, *["by"] * is_over}
    return not new_keys.isdisjoint(data)


def test_a_document_at_any_depth_has_the_stamp_of_its_newest_field():
    for path in FILES:
        for document in (each for each in objects_in(documents(path)) if "format" in each):
            keys = {key for each in objects_in(document) for key in each}
            stamp = 2 if keys & {*NEW_SWITCHES, "draws_left"} else 1
            stamp = 3 if any(map(needs_version_3, objects_in(document))) else stamp
            assert document["version"] == stamp, path


def test_version_1_covers_every_kind_of_document():
    assert {path.stem for path in FILES if version_of(path) == 1} == set(ROOTS) - {"update"}


def test_version_1_covers_every_action_alone_and_in_a_log():
    played = [move["action"] for log in of("log") for move in log["moves"]]
    for actions in (of("action"), played):
        assert {action["type"] for action in actions} == names(colunas.Action)
        effects = {action["effect"] for action in actions if "effect" in action}
        assert effects == set(get_args(colunas.Effect))


@pytest.mark.parametrize("name", ["state", "view"])
def test_version_1_covers_every_phase(name):
    assert {data["phase"]["type"] for data in of(name)} == names(colunas.phases.Phase)


def test_the_games_of_version_1_cover_every_event_and_die_face():
    events = replayed_events(1)
    assert {event["type"] for event in events} == names(
        colunas.events.Event
    ) - NEW_EVENTS - EVENTS_OF_3
    assert {event["die"] for event in events if "die" in event} == {1, 2, 3, 4, 5, 6}


def test_version_1_covers_every_result_and_reason():
    endings = set(get_args(attrs.fields(colunas.Result).by.type))
    assert {log["result"]["by"] for log in of("log") if log["result"]} == endings
    assert {refusal["reason"] for refusal in of("refusal")} == set(
        colunas.Reason
    ) - NEW_REASONS - REASONS_OF_3


def test_version_1_covers_every_optional_part_of_a_log_and_a_report():
    def used(objects):
        return {key for each in objects for key, value in each.items() if value not in (None, {})}

    moves = [move for log in of("log") for move in log["moves"]]
    assert used(of("log")) >= {"rules", "seed", "first_player", "start", "result", "meta"}
    assert used(moves) >= {"player", "chance", "meta"}
    assert used(move["chance"] for move in moves if "chance" in move) >= {"die", "draws"}
    assert used(of("report")) >= {"winner", "bad_move", "false_claim", "error", "origin"}


def test_version_2_covers_its_events_and_reasons():
    assert {event["type"] for event in replayed_events(2)} >= NEW_EVENTS
    assert {refusal["reason"] for refusal in of("refusal", 2)} == NEW_REASONS


def test_version_2_covers_each_new_switch_alone_and_all_switches_together():
    written = [set(state["rules"]) for state in of("state", 2)]
    assert {*of("state")[0]["rules"], *NEW_SWITCHES} in written
    assert all({name} in [each & NEW_SWITCHES for each in written] for name in NEW_SWITCHES)


@pytest.mark.parametrize("name", ["state", "view"])
def test_version_2_covers_a_counter_that_is_absent_empty_part_used_and_full(name):
    counters = {(data.get("draws_left"), data["rules"].get("max_draws")) for data in of(name, 2)}
    assert counters >= {(None, None), (0, 2), (2, 4), (2, 2)}


def test_version_2_covers_every_document_that_can_be_stamped_2():
    for name in "state", "view", "log", "simulation":
        assert {data["version"] for data in of(name, 2)} == {2}
    assert {log["start"] and log["start"]["version"] for log in of("log", 2)} == {None, 2}


def test_version_3_covers_all_that_it_adds():
    written = [set(state["rules"]) for state in of("state", 3)]
    assert set(attrs.fields_dict(colunas.Rules)) in written
    assert all({name} in [each & SWITCHES_OF_3 for each in written] for name in SWITCHES_OF_3)
    assert {event["type"] for event in of("event", 3)} >= EVENTS_OF_3
    assert {refusal["reason"] for refusal in of("refusal", 3)} == REASONS_OF_3
    assert {tuple(log.get("known", ())) for log in of("log", 3)} == {(), (0,), (0, 1)}
    for name in "state", "view", "log", "report", "simulation", "update":
        assert 3 in {data["version"] for data in of(name, 3)}
