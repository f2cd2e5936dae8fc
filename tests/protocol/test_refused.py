"""Every form that the reader refuses gets its cause and its place."""

import copy
import json
import pickle

import pytest

import colunas
from colunas import ArgumentError, GameLog, GameState, ProtocolError
from tests.support import position

PLACE = {"type": "place", "card": "7S", "column": 1, "face": None, "draw": True}
LOG = {
    "format": "colunas.log",
    "version": 1,
    "rules": {},
    "seed": "s",
    "moves": [{"player": 0, "action": PLACE}, {"player": 1, "action": dict(PLACE)}],
}
STATE = colunas.to_data(position(hands=("7S", "9D")))
MISSING = ...


def changed(document, path, value):
    inner = document = copy.deepcopy(document)
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        inner = inner[step]
    if value is MISSING:
        del inner[last]
    else:
        inner[last] = value
    return document


def refusal(text, cls=GameLog):
    with pytest.raises(ProtocolError) as caught:
        colunas.loads(text, cls)
    assert len(str(caught.value)) < 400
    assert str(caught.value).isprintable()
    return caught.value


ACTION = "$.moves[1].action"


@pytest.mark.parametrize(
    ("path", "value", "place", "cause"),
    [
        ("rules.crazy_odds", "false", "$.rules.crazy_odds", "true or false"),
        ("rules.crazy_ods", True, "$.rules.crazy_ods", 'did you mean "crazy_odds"'),
        ("rules.cancel_timing", "respons", "$.rules.cancel_timing", 'did you mean "response"'),
        ("rules.cancel_timing", "xyz", "$.rules.cancel_timing", "own_turn, response, both"),
        ("rules", [], "$.rules", "an object"),
        # The first move has these as 1 and true, so a cache that confused them would show here.
        ("moves.1.action.column", True, f"{ACTION}.column", "number"),
        ("moves.1.action.draw", 1, f"{ACTION}.draw", "true or false"),
        ("moves.1.player", True, "$.moves[1].player", "number"),
        ("moves.1.action.column", 1.5, f"{ACTION}.column", "whole number"),
        ("moves.1.action.column", "1", f"{ACTION}.column", "number"),
        ("moves.1.action.column", 3, f"{ACTION}.column", "from 0 to 2, not 3"),
        ("moves.1.action.column", -1, f"{ACTION}.column", "from 0 to 2, not -1"),
        ("moves.1.action.column", 2**53, f"{ACTION}.column", "2^53 - 1"),
        ("moves.1.action.column", MISSING, ACTION, 'missing key "column"'),
        ("moves.1.action.colum", 0, f"{ACTION}.colum", 'did you mean "column"'),
        ("moves.1.action.face", "JK2", f"{ACTION}.face", "not the joker JK2"),
        (
            "moves.1.action.card",
            "7♡",
            f"{ACTION}.card",
            'unknown card "7♡"; did you mean "7S" or "7H" or',
        ),
        ("moves.1.action.card", None, f"{ACTION}.card", "expected a card"),
        ("moves.1.action.card", "1OH", f"{ACTION}.card", 'unknown card "1OH"; did you mean "10H"'),
        ("moves.1.action.card", "x" * 10**6, f"{ACTION}.card", "unknown card"),
        ("moves.1.action.type", "endTurn", f"{ACTION}.type", 'did you mean "end_turn"'),
        ("moves.1.action.type", ["place"], f"{ACTION}.type", "list"),
        ("moves.1.action.type", MISSING, ACTION, 'missing key "type"'),
        ("moves.1.action", {"Type": "allow"}, ACTION, 'missing key "type"'),
        ("moves.1.action", "end_turn", ACTION, "expected an object"),
        ("moves.1.player", 2, "$.moves[1].player", "from 0 to 1, not 2"),
        ("moves.1.chance", {"die": 7}, "$.moves[1].chance.die", "from 1 to 6, not 7"),
        ("moves.1.chance", {"draws": "7S"}, "$.moves[1].chance.draws", "expected a list"),
        ("moves.1.chance", {"draws": ["7S", 7]}, "$.moves[1].chance.draws[1]", "a card"),
        ("moves.1.meta", [], "$.moves[1].meta", "object"),
        ("moves.1.$schema", "x", "$.moves[1].$schema", "unknown key"),
        ("moves.1.\x1b[2J", 0, '$.moves[1]["\\x1b[2J"]', "unknown key"),
        ("moves", MISSING, "$", 'missing key "moves"'),
        ("moves", {}, "$.moves", "expected a list"),
        ("seed", "", "$.seed", "empty"),
        ("seed", "s" * 257, "$.seed", "too long"),
        ("seed", "\ud800", "$.seed", "lone surrogate"),
        ("seed", 2**53, "$.seed", "write it as text"),
        ("seed", -1e300, "$.seed", "write it as text"),
        ("seed", 1.5, "$.seed", "whole number"),
        ("seed", True, "$.seed", "number"),
        ("seed", None, "$", "has neither"),
        ("start", STATE, "$", "has both"),
        ("first_player", 2, "$.first_player", "from 0 to 1"),
        ("result", {"winner": None, "by": "columns"}, "$.result", "needs a winner"),
        ("result", {"winner": 0, "by": "resign"}, "$.result.by", 'did you mean "resignation"'),
        ("meta", None, "$.meta", "object"),
        ("meta", {"a": [0, float("nan")]}, "$.meta.a[1]", "not a finite number"),
        ("version", 0, "$.version", "from 1"),
        ("version", "1", "$.version", "from 1"),
        ("version", MISSING, "$", 'missing key "version"'),
        ("format", "colunas.logs", "$.format", 'expected "colunas.log"'),
        ("$schema", 3, "$.$schema", "$schema"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_bad_field_of_a_log(path, value, place, cause):
    error = refusal(json.dumps(changed(LOG, path, value)))
    assert error.path == place
    assert cause in error.message
    assert str(error).startswith(f"{place}: ")


@pytest.mark.parametrize(
    ("path", "value", "place", "cause"),
    [
        ("turn", 0, "$.turn", "1 or more"),
        ("rng.counter", -1, "$.rng.counter", "0 or more"),
        ("deck", "AS", "$.deck", "expected a list"),
        ("rng", "secret", "$.rng", "expected an object"),
        ("players.1", MISSING, "$.players", "expected 2 players"),
        ("players.1.columns.2", MISSING, "$.players[1].columns", "expected 3"),
        ("players.0.columns.0.shield_until", MISSING, "$.players[0].columns[0]", "missing key"),
        ("phase", {"type": "trade"}, "$.phase.type", 'did you mean "trading"'),
        (
            "phase",
            {"type": "responding", "play": {"type": "end_turn"}, "answers": []},
            "$.phase.play.type",
            "end_turn",
        ),
    ],
)
def test_a_bad_field_of_a_state(path, value, place, cause):
    error = refusal(json.dumps(changed(STATE, path, value)), GameState)
    assert (error.path, cause in error.message) == (place, True)


def test_every_broken_invariant_is_listed():
    state = changed(changed(STATE, "players.0.shown", ["9D"]), "discard", ["7S"])
    error = refusal(json.dumps(changed(LOG, "seed", None) | {"rules": None, "start": state}))
    assert error.path == "$.start"
    assert "each_card_once: more than once: 7S" in error.message
    assert "shown_in_hand" in error.message


def test_a_start_comes_without_rules_or_a_first_player():
    log = changed(LOG, "seed", None) | {"start": STATE}
    assert "takes its" in refusal(json.dumps(log)).message
    assert "takes its" in refusal(json.dumps(log | {"rules": None, "first_player": 0})).message


def test_a_state_in_place_of_a_log_says_so():
    error = refusal(json.dumps(STATE))
    assert (error.path, "colunas.state" in error.message) == ("$.format", True)


@pytest.mark.parametrize("cls", [colunas.Game, colunas.Game | None, list[colunas.Game]])
def test_a_game_with_a_false_result_or_an_illegal_move(cls):
    inside, text = ("$[0]", "[%s]") if cls == list[colunas.Game] else ("$", "%s")
    false = LOG | {"moves": [], "result": {"winner": 0, "by": "columns"}}
    assert refusal(text % json.dumps(false), cls).path == f"{inside}.result"
    illegal = LOG | {"moves": [{"action": {"type": name}} for name in ("end_turn", "allow")]}
    assert refusal(text % json.dumps(illegal), cls).path == f"{inside}.moves[1]"


def test_a_newer_version_says_to_upgrade_before_any_other_fault():
    assert "upgrade" in refusal(json.dumps(LOG | {"version": 99, "moves": 0, "new": 0})).message


def test_one_action_class_takes_only_its_own_type():
    assert refusal('{"type": "allow"}', colunas.EndTurn).path == "$.type"


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ('{\n "a": 1,\n "b" 2}', 3, 6, "expecting ':'"),
        ('{\r "a": 1,\r "b" 2}', 3, 6, "expecting ':'"),
        ('{\r\n "a": 1,\r\n "b" 2}', 3, 6, "expecting ':'"),
        ("{“a”: 1}", 1, 2, 'at "“"'),
        ('{"a": 1}\n{"a": 1}', 2, 1, "read_logs"),
        ('{"a":\n"João"}'.encode("cp1252"), 2, 4, "save the file as UTF-8"),
        (b'{"a": 1}\xff', 1, 9, "save the file as UTF-8"),
        ('{"a": 1}'.encode("utf-16-le"), 1, 1, "only with a BOM"),
        ('{"a": 1}'.encode("utf-32"), 1, 1, "save the file as UTF-8"),
        ('{"a": 1}'.encode("utf-16")[:-1], 1, 8, "save the file as UTF-8"),
    ],
)
def test_broken_text_gets_its_line_and_column(text, line, column, cause):
    error = refusal(text)
    assert (error.line, error.column) == (line, column)
    assert cause in error.message
    assert str(error).startswith(f"line {line}, column {column}: ")


def test_text_cut_anywhere_is_called_cut_short():
    text = json.dumps(LOG | {"meta": {"🃏é\n": [-1.5e-30, False, None]}})
    assert {refusal(text[:end]).message for end in range(1, len(text))} == {"the text is cut short"}


@pytest.mark.parametrize("text", ["", " \n", b"", b"\xef\xbb\xbf", b"\xff\xfe"])
def test_empty_text(text):
    assert refusal(text).message == "the text is empty"


@pytest.mark.parametrize(
    ("meta", "place", "cause"),
    [
        ('{"a": [{"b": 1, "b": 1}]}', "$.meta.a[0]", 'the key "b" is repeated'),
        ('{"a": 1e999}', "$.meta.a", "not a finite number"),
        ('{"a": -Infinity}', "$.meta.a", "not a finite number"),
        ('{"a": 1%s}' % ("0" * 4300), "$.meta.a", "4300 digits"),
    ],
    ids=["repeated key", "overflow", "infinity", "digits"],
)
def test_what_the_json_module_lets_through(meta, place, cause):
    error = refusal(json.dumps(LOG)[:-1] + f', "meta": {meta}}}')
    assert (error.path, cause in error.message) == (place, True)


@pytest.mark.parametrize(
    "data", [LOG | {1: 2}, LOG | {"meta": {"a": {1, 2}}}, LOG | {"seed": b"s"}, object()]
)
def test_python_data_that_is_not_json(data):
    with pytest.raises(ProtocolError):
        colunas.from_data(data, GameLog)


@pytest.mark.parametrize(
    "cls",
    [
        *(dict, "log", None, list[int], list, tuple[()], tuple[GameLog, int], colunas.ColunasError),
        *(type(None), int | None, GameLog | GameState, []),
    ],
)
def test_a_class_that_is_not_ours_is_the_callers_fault(cls):
    with pytest.raises(ArgumentError, match="cls"):
        colunas.loads("{}", cls)


def test_parsed_data_in_place_of_text_is_the_callers_fault():
    with pytest.raises(ArgumentError, match="text or bytes"):
        colunas.loads(LOG, GameLog)


def test_the_error_survives_pickling():
    error = refusal("{\n?")
    error.add_note("in the archive")
    twin = pickle.loads(pickle.dumps(error))
    assert (twin, twin.__notes__) == (error, ["in the archive"])


@pytest.mark.parametrize(
    "seed",
    [
        "hush_hush",
        "top-secret",
        "20260101",
        "xKqTzWvBnM",
        "3f9a" * 8,
        "dcba" * 8,
        "fair:" + "x" * 98,
    ],
)
@pytest.mark.parametrize("from_a_state", [False, True])
def test_an_error_hides_a_seed_that_strayed_into_a_key_or_a_word(seed, from_a_state):
    start = colunas.position(seed=seed) if from_a_state else colunas.new_game(seed)
    log = colunas.to_data(colunas.record(start, []))
    for stray, path in [
        ({seed: 1}, "$"),
        ({"seed": None, seed: seed}, "$"),
        ({"format": seed}, "$.format"),
        ({"moves": [{"action": {"type": seed}}]}, "$.moves[0].action.type"),
        ({"moves": [{"action": {"type": "discard", "card": seed}}]}, "$.moves[0].action.card"),
    ]:
        for data, cls in (log | stray, colunas.GameLog), ([log | stray], list[colunas.Game]):
            with pytest.raises(colunas.ProtocolError) as raised:
                colunas.from_data(data, cls)
            assert seed[:8] not in str(raised.value)
            assert raised.value.path.replace("$[0]", "$") == path
