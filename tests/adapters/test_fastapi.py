"""Our values in FastAPI's routes, and in its OpenAPI document."""

import json

import pytest
from jsonschema import Draft202012Validator

import colunas
from tests.schemas.documents import LOG, PLACE, STATE, TABLE, changed, schema

pytestmark = pytest.mark.integration
fastapi = pytest.importorskip("fastapi")
web_app = pytest.importorskip("tests.adapters.web_app")
client = pytest.importorskip("fastapi.testclient").TestClient(web_app.app)

END_TURN = {"type": "end_turn"}
GAME = colunas.Game(web_app.START).play(colunas.EndTurn(), player=0)
MOVE = {"player": 0, "action": PLACE[1]}
MY_TABLE = {"rules": None, "moves": [MOVE], "paid_by": {"number": "1"}, "place": {"city": "Faro"}}

EXCHANGES = {
    "/moves": (END_TURN, colunas.to_data(GAME.update(0))),
    "/tables": (MY_TABLE, MY_TABLE),
    "/logs": (
        TABLE[1],
        colunas.to_data(colunas.validate(colunas.from_data(TABLE[1], colunas.GameLog))),
    ),
    "/states": (colunas.to_data(GAME.state), colunas.to_data(colunas.view(GAME.state, None))),
    "/lists": ([END_TURN, PLACE[1]], [PLACE[1], END_TURN]),
    "/embedded": ({"action": PLACE[1]}, PLACE[1]),
}


@pytest.mark.parametrize("path", EXCHANGES)
def test_requests_and_responses_are_the_protocol_s_and_fit_the_openapi_document(path):
    request, response = EXCHANGES[path]
    assert client.post(path, json=request).json() == response
    document = client.get("/openapi.json").json()
    route = document["paths"][path]["post"]
    for part, data in (route["requestBody"], request), (route["responses"]["200"], response):
        shape = part["content"]["application/json"]["schema"]
        validator = Draft202012Validator(shape | {"components": document["components"]})
        validator.validate(data)
        assert not validator.is_valid([{"type": "pass"}])


def test_an_optional_body_may_be_missing():
    assert client.post("/states").text == "null"


def test_a_card_is_taken_in_a_path_and_in_a_query():
    assert client.get("/cards/th", params={"second": "7♠"}).json() == ["10H", "7S"]
    (error,) = client.get("/cards/1S", params={"second": "7S"}).json()["detail"]
    assert error["loc"] == ["path", "first"]


def test_a_bad_body_gets_our_cause_at_our_path():
    response = client.post("/moves", json=changed(PLACE, {"column": 3})[1])
    assert response.status_code == 422
    assert response.json()["detail"] == [
        {
            "type": "colunas_protocol",
            "loc": ["body", "column"],
            "msg": "a column is a whole number from 0 to 2, not 3",
            "input": None,
        }
    ]


@pytest.mark.parametrize(
    "body", ['{"type": "\\ud800"}', '{"type": "allow", "\\ud800": 1}', '{"type": NaN}', "[]", "7"]
)
def test_what_json_cannot_write_back_is_still_a_422(body):
    response = client.post("/moves", content=body, headers={"content-type": "application/json"})
    assert response.status_code == 422


def test_no_response_echoes_a_seed():
    log = changed(LOG, {"seed": "top-secret", "moves": 1})
    state = changed(STATE, {"rng.seed": "top-secret", "turn": 0})
    for path, (_, data) in ("/logs", log), ("/states", state), ("/states", log):
        response = client.post(path, json=data)
        assert response.status_code == 422
        assert "top-secret" not in response.text


def test_a_route_s_include_and_exclude_filter_our_values():
    whole = colunas.to_data(colunas.record(web_app.START, []))
    del whole["seed"]
    assert client.get("/log").json() == whole
    assert client.get("/turn").json() == {"turn": 1}


def test_a_state_returned_in_place_of_a_view_is_the_server_s_error():
    with pytest.raises(fastapi.exceptions.ResponseValidationError) as caught:
        client.get("/mistake")
    assert "top-secret" not in str(caught.value)


def test_the_openapi_document_is_valid_and_every_reference_resolves():
    document, references = client.get("/openapi.json").json(), set()
    assert document["openapi"].startswith("3.1")
    pytest.importorskip("openapi_spec_validator").validate(document)
    json.loads(json.dumps(document), object_hook=lambda part: references.add(part.get("$ref")))
    names = document["components"]["schemas"]
    assert references - {None} == {f"#/components/schemas/{name}" for name in names}


def test_the_user_s_models_keep_their_names_and_ours_stand_once():
    schemas = web_app.app.openapi()["components"]["schemas"]
    assert list(schemas["Card"]["properties"]) == ["number"]
    assert list(schemas["Place"]["properties"]) == ["city"]
    ours = {name.removeprefix("Colunas") for name in schemas if "colunas" in name.lower()}
    assert {"Action", "Card", "Place", "Rules", "View"} <= ours
    assert ours <= schema("protocol")["$defs"].keys()
