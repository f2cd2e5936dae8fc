"""The schemas take what we write, and agree with the reader about the rest."""

from functools import cache

import attrs
import pytest
from jsonschema import Draft202012Validator

import colunas
from colunas._model.rules import SETTINGS
from tests.golden.stored import stored
from tests.schemas.documents import (
    GONE,
    LOG,
    MALFORMED,
    NAMES,
    READER_ONLY,
    SCHEMA_ONLY,
    TAKEN,
    TITLES,
    UNKNOWN,
    VERSION,
    changed,
    schema,
    written,
)
from tests.schemas.generate import BUNDLE, ROOTS


@cache
def validator(name):
    return Draft202012Validator(schema(name))


@cache
def validator_in_bundle(name):
    return validator(BUNDLE).evolve(schema={"$ref": f"#/$defs/{TITLES[name]}"})


def conforms(name, data):
    verdict = validator(name).is_valid(data)
    assert validator_in_bundle(name).is_valid(data) == verdict
    return verdict


def reads(name, data):
    try:
        colunas.from_data(data, ROOTS[name])
    except colunas.ProtocolError:
        return False
    return True


@pytest.mark.parametrize("name", [*NAMES, BUNDLE])
def test_it_is_a_2020_12_schema(name):
    assert schema(name)["$schema"] == Draft202012Validator.META_SCHEMA["$id"]
    Draft202012Validator.check_schema(schema(name))


@pytest.mark.parametrize("name", NAMES)
def test_all_that_we_write_conforms(name):
    ours = [data for each, data in (*written(), *stored()) if each == name]
    assert ours
    if name in ("state", "view", "log"):
        assert {data["version"] for data in ours} == set(range(1, VERSION + 1))
    for data in ours:
        validator(name).validate(data)


@pytest.mark.parametrize("form", TAKEN)
def test_other_forms_that_the_reader_takes_conform(form):
    assert reads(*TAKEN[form])
    assert conforms(*TAKEN[form])


@pytest.mark.parametrize("fault", MALFORMED)
def test_what_is_malformed_does_not_conform(fault):
    assert not reads(*MALFORMED[fault])
    assert not conforms(*MALFORMED[fault])


def test_the_bundle_itself_takes_a_document_of_any_kind_and_nothing_else():
    for data in dict(stored()).values():
        assert validator(BUNDLE).is_valid(data)
    assert not validator(BUNDLE).is_valid({"format": "colunas.log"})


@pytest.mark.parametrize("hint", ["schema.json", None])
def test_only_documents_have_an_editor_s_hint_in_the_bundle(hint):
    for name, data in dict(stored()).items():
        hinted = data | {"$schema": hint}
        assert reads(name, hinted)
        assert validator(name).is_valid(hinted)
        assert validator_in_bundle(name).is_valid(hinted) == ("format" in data)


@pytest.mark.parametrize("form", READER_ONLY)
def test_some_forms_are_taken_by_the_reader_alone(form):
    assert reads(*READER_ONLY[form])
    assert not conforms(*READER_ONLY[form])


@pytest.mark.parametrize("what", UNKNOWN)
def test_event_types_and_reasons_are_open_sets(what):
    assert conforms(*UNKNOWN[what])


@pytest.mark.parametrize("form", SCHEMA_ONLY)
def test_some_faults_are_found_by_the_reader_alone(form):
    assert conforms(*SCHEMA_ONLY[form])
    assert not reads(*SCHEMA_ONLY[form])


@pytest.mark.parametrize("switch", attrs.fields_dict(colunas.Rules))
def test_the_schema_and_the_reader_agree_on_each_switch(switch):
    for value in (*SETTINGS[switch], None, True, -1, 1, 1.5, 100, "both", "false", []):
        log = changed(LOG, {"version": VERSION, "rules": {switch: value}})
        assert conforms(*log) == reads(*log), value


def test_a_log_has_at_most_as_many_moves_as_the_reader_takes():
    # The items are left unchecked, since jsonschema would spend a minute on them.
    moves = Draft202012Validator(schema("log")["properties"]["moves"] | {"items": True})
    assert moves.is_valid([0] * 100_000)
    assert not moves.is_valid([0] * 100_001)


def is_out_of_order(name, data):
    """Whether one number exceeds another, which JSON Schema has no way to forbid."""
    with pytest.raises(colunas.ProtocolError) as caught:
        colunas.from_data(data, ROOTS[name])
    return name == "simulation" and "cannot exceed" in str(caught.value)


def paths(data, prefix=""):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data[:1]):
        yield f"{prefix}{key}"
        if isinstance(value, dict | list):
            yield from paths(value, f"{prefix}{key}.")


@pytest.mark.parametrize("name", ["action", "event", "report", "simulation"])
def test_the_schema_and_the_reader_agree_on_every_change_to_one_field(name):
    """States and views are left out: only the reader checks their invariants."""
    kinds = {data.get("type"): (name, data) for each, data in stored() if each == name}
    for document in kinds.values():
        # Trying a union's other members as well would take most of the time.
        member = type(colunas.from_data(document[1], ROOTS[name])).__name__
        own = validator(name)
        if "type" in document[1]:
            own = own.evolve(schema=own.schema["$defs"][member])
        for path in paths(document[1]):
            if path.endswith(("type", "reason")):  # the open sets
                continue
            for value in (GONE, None, True, -1, 0, 2, 3, 7, 55, 1.5, "JK1", []):
                mutant = changed(document, {path: value})
                expected = reads(*mutant) or is_out_of_order(*mutant)
                assert own.is_valid(mutant[1]) == expected, (mutant, path)
