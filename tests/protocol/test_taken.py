"""Every form that the reader takes gives the same value as the clean form."""

import io
import json

import pytest

import colunas
from colunas import GameLog
from tests.protocol.forms import FORMS
from tests.support import ALL_RULES, position, random_game, random_log

STATES, ACTIONS = random_game("forms", ALL_RULES[-1])
LOGS = [
    random_log("João", ALL_RULES[-1], meta={"players": ["Ana\xa0Maria", "João 🃏"]}),
    colunas.record(STATES[3], ACTIONS[3:]),
]
BARE = {"format": "colunas.log", "version": 1, "moves": []}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_reads_as_the_clean_one(form):
    for value in *LOGS, STATES[5], colunas.view(STATES[5], 1), colunas.Place("JK1", 1, "10D"):
        assert colunas.loads(FORMS[form](colunas.to_data(value)), type(value)) == value


@pytest.mark.parametrize("form", FORMS)
def test_a_file_of_such_logs_reads_as_the_clean_one(form):
    file = io.BytesIO(b"".join(FORMS[form](colunas.to_data(log)) for log in LOGS * 2))
    assert [entry.error or entry.log for entry in colunas.read_logs(file)] == LOGS * 2


def test_text_may_still_have_its_bom():
    assert colunas.loads("\ufeff" + colunas.dumps(LOGS[0]), GameLog) == LOGS[0]


@pytest.mark.parametrize(
    ("written", "seed"),
    [(42, "42"), (42.0, "42"), (-7, "-7"), (2**53 - 1, "9007199254740991"), (" 42", " 42")],
)
def test_a_whole_number_as_a_seed_means_its_decimal_text(written, seed):
    assert colunas.loads(json.dumps(BARE | {"seed": written}), GameLog).seed == seed
    assert colunas.from_data({"seed": written, "counter": 0}, colunas.Rng).seed == seed


def test_hands_come_in_any_order():
    state = position(hands=("2S 9H KD", ""), shown=("2S KD", ""))
    data, seen = colunas.to_data(state), colunas.to_data(colunas.view(state, 0))
    for cards in data["players"][0]["hand"], data["players"][0]["shown"], seen["hand"]:
        cards.reverse()
    assert colunas.from_data(data, colunas.GameState) == state
    assert colunas.from_data(seen, colunas.View) == colunas.view(state, 0)


@pytest.mark.parametrize("nulls", [{}, dict.fromkeys(["rules", "first_player", "start", "result"])])
def test_missing_and_null_fields_of_a_log_take_their_defaults(nulls):
    log = colunas.from_data(BARE | {"seed": "s"} | nulls, GameLog)
    assert log == GameLog(rules=colunas.Rules(), seed="s", first_player=None, moves=[], meta={})


def test_missing_fields_of_a_move_an_action_and_a_state_take_their_defaults():
    move = {"action": {"type": "place", "card": "7S", "column": 0}, "chance": {}}
    assert colunas.from_data(move, colunas.Move) == colunas.Move(
        colunas.Place("7S", 0, None, True), player=None, chance=colunas.Chance(None, None)
    )
    data = colunas.to_data(position())
    del data["rules"]
    assert colunas.from_data(data, colunas.GameState) == position()


def test_a_wrong_combination_of_good_values_is_well_formed_and_illegal():
    data = {"type": "place", "card": "JK1", "column": 0}
    action = colunas.from_data(data, colunas.Action)
    assert colunas.why_illegal(position(hands=("JK1", "")), action).reason == "face_required"


@pytest.mark.parametrize(
    ("value", "cls"),
    [
        (colunas.Result(0, "timeout"), colunas.Result),
        (colunas.EndTurn(), colunas.Action),
        (colunas.Card("7H"), colunas.Card),
        ([colunas.EndTurn()], list[colunas.Action]),
    ],
)
def test_an_optional_class_takes_null_or_its_value(value, cls):
    assert colunas.from_data(colunas.to_data(value), cls | None) == value
    assert colunas.loads("null", cls | None) is None
    with pytest.raises(colunas.ProtocolError):
        colunas.loads("null", cls)
