"""Our values as fields of pydantic models."""

import copy
import json
import pickle
import traceback

import attrs
import pytest
from jsonschema import Draft202012Validator

import colunas
from colunas.simulation import SimulationReport
from tests.golden.stored import stored
from tests.schemas.documents import LOG, MALFORMED, STATE, TAKEN, changed
from tests.schemas.generate import ROOTS
from tests.support import ROOT, run_python

pytestmark = pytest.mark.integration
pydantic = pytest.importorskip("pydantic")
wire = pytest.importorskip("colunas.adapters.pydantic")

ADAPTERS = {
    name: pydantic.TypeAdapter(annotation)
    for name, annotation in {
        "action": wire.Action,
        "state": wire.GameState,
        "log": wire.GameLog,
        "view": wire.View,
        "update": wire.Update,
        "choice": wire.Choice,
        "event": wire.Event,
        "refusal": wire.IllegalAction,
        "report": wire.Report,
        "simulation": wire.SimulationReport,
    }.items()
}

START = colunas.new_game("top-secret-seed")
VIEW = colunas.view(START, 0)


class Message(pydantic.BaseModel):
    actions: list[wire.Action] = pydantic.Field(default_factory=list)
    view: wire.View | None = None
    logs: dict[str, wire.GameLog] = pydantic.Field(default_factory=dict)


def refusal(validate, data):
    with pytest.raises(pydantic.ValidationError) as caught:
        validate(data)
    return caught.value


def test_every_stored_document_is_read_and_written_as_the_protocol_does():
    for name, data in stored():
        adapter, value = ADAPTERS[name], colunas.from_data(data, ROOTS[name])
        assert adapter.validate_python(data) == value
        assert adapter.validate_json(json.dumps(data), strict=True) == value
        assert adapter.validate_python(value, strict=True) is value
        assert adapter.dump_python(value) == adapter.dump_python(value, mode="json") == data
        assert json.dumps(json.loads(adapter.dump_json(value))) == json.dumps(data)


def test_every_annotation_takes_its_value_and_describes_its_json():
    documents = {name: colunas.from_data(data, ROOTS[name]) for name, data in stored()}
    assert isinstance(documents["simulation"], SimulationReport)
    values = {type(value).__name__: value for value in documents.values()} | {
        "Action": documents["action"],
        "Card": colunas.Card("7H"),
        "Chance": colunas.Chance(die=3),
        "Event": documents["event"],
        "Game": colunas.Game(START).play(colunas.EndTurn(), player=colunas.ANY_PLAYER),
        "Move": colunas.Move(colunas.EndTurn()),
        "Phase": START.phase,
        "ProtocolError": colunas.ProtocolError("no", "$"),
        "Result": colunas.Result(0, "timeout"),
        "Rules": colunas.Rules(ace_high=True),
        "Update": colunas.Game(START).update(0),
    }
    for name in wire.__all__:
        adapter, value = pydantic.TypeAdapter(getattr(wire, name)), values[name]
        assert adapter.validate_json(adapter.dump_json(value)) == value
        assert adapter.json_schema() == adapter.json_schema(mode="serialization")
        validator = Draft202012Validator(adapter.json_schema())
        validator.validate(adapter.dump_python(value))
        assert not validator.is_valid({"misspelt": 1})


def test_it_is_as_lenient_and_as_strict_as_the_reader():
    for name, data in TAKEN.values():
        assert ADAPTERS[name].validate_python(data) == colunas.from_data(data, ROOTS[name])
    for name, data in MALFORMED.values():
        with pytest.raises(colunas.ProtocolError) as ours:
            colunas.from_data(data, ROOTS[name])
        (error,) = refusal(ADAPTERS[name].validate_json, json.dumps(data)).errors()
        assert (error["type"], error["msg"]) == ("colunas_protocol", ours.value.message)
        path = "".join(f"[{key}]" if type(key) is int else f".{key}" for key in error["loc"])
        assert f"${path}" == ours.value.path


def test_locations_continue_those_of_the_user_s_model():
    _, log = changed(LOG, {"moves": [{"action": {"type": "destroy_column", "column": 3}}]})
    data = {"actions": [{"type": "allow"}, {"type": "discard", "card": 7}], "logs": {"x": log}}
    assert [each["loc"] for each in refusal(Message.model_validate, data).errors()] == [
        ("actions", 1, "card"),
        ("logs", "x", "moves", 0, "action", "column"),
    ]


@pytest.mark.parametrize("key", ["0", "a.b", "a b]", "[1]", "{msg}", "", "naïve", 'a"b'])
def test_an_odd_key_is_one_step_of_the_location(key):
    (error,) = refusal(ADAPTERS["action"].validate_python, {"type": "allow", key: 1}).errors()
    assert error["loc"] == (key,)
    assert key in error["msg"]


@pytest.mark.parametrize(
    "view",
    [attrs.evolve(VIEW, deck_size=3), attrs.evolve(VIEW, winner=1), START, [VIEW], "{}"],
    ids=["too few cards", "a false winner", "a state", "a list", "text"],
)
def test_a_false_instance_is_refused(view):
    (error,) = refusal(Message.model_validate, {"view": view}).errors()
    assert (error["type"], error["loc"][0]) == ("colunas_protocol", "view")


def test_a_state_assigned_in_place_of_a_view_is_never_written():
    message = Message()
    message.view = START
    for dump in message.model_dump, message.model_dump_json:
        with pytest.raises(ValueError, match="expected View, not a value of type GameState"):
            dump()


@pytest.mark.parametrize("name", wire.__all__)
def test_no_annotation_writes_a_value_of_another_class(name):
    adapter = pydantic.TypeAdapter(list[getattr(wire, name) | None])
    secrets = {
        "GameState": START,
        "Game": colunas.Game(START),
        "GameLog": colunas.record(START, []),
    }
    for dump in adapter.dump_python, adapter.dump_json:
        for secret in (secrets[other] for other in secrets.keys() - {name}):
            with pytest.raises(ValueError, match="ProtocolError") as caught:
                dump([secret])
            assert "top-secret" not in str(caught.value)


@pytest.mark.parametrize("mode", ["python", "json", "text"])
def test_include_and_exclude_filter_inside_our_values(mode):
    class Stored(pydantic.BaseModel):
        log: wire.GameLog
        game: wire.Game | None
        states: list[wire.GameState]

    log = colunas.record(START, [colunas.EndTurn()] * 3)
    stored = Stored(log=log, game=colunas.Game.from_log(log), states=[START])

    def dump(**options):
        if mode == "text":
            return json.loads(stored.model_dump_json(**options))
        return stored.model_dump(mode=mode, **options)

    data = dump(
        exclude={"log": {"seed"}, "game": {"seed"}, "states": {"__all__": {"rng": {"seed"}}}}
    )
    assert "top-secret" not in str(data)
    assert data["log"] | {"seed": log.seed} == colunas.to_data(log)
    moves = colunas.to_data(log.moves)
    assert dump(include={"log": {"moves": {1}}}) == {"log": {"moves": moves[1:2]}}
    assert dump(exclude={"log": {"moves": {0}}})["log"]["moves"] == moves[1:]
    assert dump(exclude_none=True, exclude_defaults=True) == dump()


@pytest.mark.parametrize(
    "changes", [{"turn": 0}, {"rng.counter": -1}, {"deck": "top-secret"}, {"discard": ["AS"] * 2}]
)
def test_no_error_holds_the_seed_or_the_deck(changes):
    _, data = changed(changed(STATE, {"rng.seed": "top-secret"}), changes)
    error = refusal(ADAPTERS["state"].validate_python, data)
    told = f"{error!r} {error.json()} {error.errors()} {traceback.format_exception(error)}"
    assert "top-secret" not in told
    assert not any(f'"{card}"' in told for card in STATE[1]["deck"])


def test_a_union_with_the_user_s_own_model_writes_either():
    adapter = pydantic.TypeAdapter(wire.View | wire.Action | Message)
    for value in VIEW, colunas.Allow(), Message(actions=[colunas.EndTurn()]):
        assert adapter.validate_json(adapter.dump_json(value)) == value


def test_models_can_be_copied_and_pickled():
    message = Message(actions=[colunas.Discard("7H")], view=VIEW)
    assert copy.deepcopy(message) == pickle.loads(pickle.dumps(message)) == message


def test_a_type_checker_sees_our_classes(tmp_path):
    lines = ["from typing import assert_type", "import colunas, colunas.simulation"]
    lines.append("from colunas.adapters import pydantic as wire")
    homes = {"Event": "events.", "Phase": "phases.", "SimulationReport": "simulation."}
    for name in wire.__all__:
        ours = f"colunas.{homes.get(name, '')}{name}"
        lines.append(f"def use_{name}(x: wire.{name}) -> None: assert_type(x, {ours})")
    (tmp_path / "user.py").write_text("\n".join(lines), encoding="utf-8")
    done = run_python("-m", "mypy", str(tmp_path / "user.py"), "src", cwd=ROOT)
    assert done.returncode == 0, done.stdout
