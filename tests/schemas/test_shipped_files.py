"""The shipped schemas are the generator's output, and stand alone."""

import re

import pytest

from colunas import ArgumentError, schema
from tests.schemas import documents
from tests.schemas.generate import BUNDLE, FOLDER, ROOTS, generate

NAMES = (*documents.NAMES, BUNDLE)


def objects(data):
    if isinstance(data, dict):
        yield data
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from objects(item)


def test_there_is_one_file_for_each_document():
    assert {path.name for path in FOLDER.glob("*.json")} == {f"{name}.json" for name in NAMES}
    assert {*ROOTS, BUNDLE} == set(NAMES)


def test_each_call_gives_a_fresh_copy():
    schema("action")["$defs"]["Card"]["enum"].clear()
    assert len(schema("action")["$defs"]["Card"]["enum"]) == 54


@pytest.mark.parametrize("name", ["logs", "Log", "log.json", "../shapes", "", None, ["log"], dict])
def test_an_unknown_name_gets_the_known_ones(name):
    with pytest.raises(ArgumentError, match=r"unknown schema .*: action, state, .*, protocol$"):
        schema(name)


@pytest.mark.parametrize("name", documents.NAMES)
def test_the_bundle_has_every_definition_under_its_usual_name(name):
    assert {*schema(name)["$defs"], schema(name)["title"]} <= schema(BUNDLE)["$defs"].keys()


@pytest.mark.parametrize("name", NAMES)
def test_the_file_has_not_drifted_from_the_model(name):
    same = (FOLDER / f"{name}.json").read_text(encoding="ascii") == generate(name)
    assert same, "run python -m tests.schemas.generate, and check the difference"


@pytest.mark.parametrize("name", NAMES)
def test_it_refers_to_each_of_its_own_definitions_and_to_nothing_else(name):
    whole = schema(name)
    references = {each["$ref"] for each in objects(whole) if "$ref" in each}
    defined = {f"#/$defs/{key}": part.get("$defs", ()) for key, part in whole["$defs"].items()}
    nested = {f"{outer}/$defs/{key}" for outer in defined for key in defined[outer]}
    assert references == {*defined, *nested}
    assert not any("$id" in each for each in objects(whole))


@pytest.mark.parametrize("name", NAMES)
def test_everything_is_described_in_the_words_of_json(name):
    whole = schema(name)
    parts = [whole, *whole["$defs"].values()]
    parts += [v for part in parts for k, v in part.get("properties", {}).items() if k != "type"]
    python = r"\b(None|True|False|repr|dict|tuple|str)\b|``|:\w+:`|>>>|colunas\.\w"
    for part in parts:
        assert part["description"].endswith(".")
        assert not re.search(python, part["description"])


@pytest.mark.parametrize("name", ["event", "refusal", "report"])
def test_open_sets_say_so(name):
    assert any("open set" in each.get("description", "") for each in objects(schema(name)))
