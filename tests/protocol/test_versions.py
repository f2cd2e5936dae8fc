"""A document has the lowest stamp that can express it, and holds nothing newer than its stamp."""

import shutil
from pathlib import Path

import attrs
import pytest

import colunas
from colunas import EndTurn, GameLog, GameState, ProtocolError, Rules
from colunas._model.fields import declared
from colunas._model.rules import SETTINGS
from colunas.bots import RandomBot
from colunas.simulation import simulate
from tests.support import position, run_python

FIRST_FIVE = ["crazy_odds", "cancel_timing", "top_card_only", "ace_high", "both_skip_first_draw"]
LATER = [switch.name for switch in attrs.fields(Rules) if switch.name not in FIRST_FIVE]


def documents(rules):
    state = colunas.new_game("versions", rules=rules)
    return [
        state,
        colunas.view(state, None),
        colunas.record(state, [EndTurn()]),
        simulate([RandomBot] * 2, games=1, seed="s", rules=rules, max_moves=2),
    ]


def puzzle(rules):
    return colunas.to_data(GameLog(start=position(rules=rules), moves=[]))


def refusal(data, cls):
    with pytest.raises(ProtocolError) as caught:
        colunas.from_data(data, cls)
    return caught.value


def test_the_first_five_switches_need_only_version_1():
    for value in documents(Rules(**{name: SETTINGS[name][1] for name in FIRST_FIVE})):
        data = colunas.to_data(value)
        assert (data["version"], list(data["rules"])) == (1, FIRST_FIVE)
        assert "draws_left" not in data
        assert colunas.from_data(data | {"version": 2}, type(value)) == value


@pytest.mark.parametrize("name", LATER)
def test_a_later_switch_is_written_last_and_raises_the_stamp(name):
    since = declared(attrs.fields_dict(Rules)[name]).since
    for value in documents(Rules(**{name: SETTINGS[name][1]})):
        data = colunas.to_data(value)
        assert (data["version"], list(data["rules"])) == (since, [*FIRST_FIVE, name])
        assert colunas.from_data(data, type(value)) == value
        error = refusal(data | {"version": 1}, type(value))
        assert error.path == ("$.draws_left" if "draws_left" in data else f"$.rules.{name}")
        assert error.message.endswith(f"stamp the document {since}")


@pytest.mark.parametrize("limit", [0, 4])
def test_draws_left_comes_last_in_a_state_and_a_view(limit):
    for value in documents(Rules(max_draws=limit))[:2]:
        assert colunas.dumps(value).endswith(f',"draws_left":{limit}}}')


@pytest.mark.parametrize("name", LATER)
def test_version_1_refuses_a_later_key_even_at_its_default(name):
    state = position()
    data = colunas.to_data(state)
    data["rules"][name] = SETTINGS[name][0]
    assert refusal(data, GameState).path == f"$.rules.{name}"
    assert colunas.from_data(data | {"version": 2}, GameState) == state


def test_version_1_refuses_a_null_draws_left():
    data = colunas.to_data(position()) | {"draws_left": None}
    assert refusal(data, GameState).path == "$.draws_left"


def test_a_misspelt_later_switch_gets_its_hint_in_version_1_too():
    data = colunas.to_data(position()) | {"rules": {"max_draw": 4}}
    assert 'did you mean "max_draws"' in refusal(data, GameState).message


def test_a_start_has_its_own_stamp_and_raises_its_logs():
    old, new = puzzle(Rules()), puzzle(Rules(jokers_alone=True))
    assert [(data["version"], data["start"]["version"]) for data in (old, new)] == [(1, 1), (2, 2)]


@pytest.mark.parametrize(
    ("outer", "inner", "path"),
    [
        (1, 2, "$.start.version"),
        (2, 1, "$.start.rules.jokers_alone"),
        (1, 1, "$.start.rules.jokers_alone"),
    ],
)
def test_both_stamps_must_allow_a_field_of_a_start(outer, inner, path):
    for rules in Rules(), Rules(jokers_alone=True):
        data = puzzle(rules)
        data["version"], data["start"]["version"] = outer, inner
        if rules.jokers_alone:
            error = refusal(data, GameLog)
            assert (error.path, "stamp" in error.message) == (path, True)
        else:
            assert colunas.from_data(data, GameLog).start == position()


def test_meta_never_counts():
    meta = {"max_draws": 4, "rematch_of": puzzle(Rules(max_draws=4))}
    log = GameLog(seed="s", moves=[colunas.Move(EndTurn(), meta=meta)], meta=meta)
    data = colunas.to_data(log)
    assert (data["version"], colunas.from_data(data, GameLog)) == (1, log)


def test_a_value_that_is_no_document_has_no_stamp():
    rules = Rules(max_draws=4)
    step = colunas.step(position(rules=rules), EndTurn())
    for value in rules, step:
        assert "version" not in colunas.to_data(value)
        assert colunas.loads(colunas.dumps(value), type(value)) == value
    assert colunas.to_data(step)["state"]["version"] == 2


def test_a_new_version_takes_only_a_fields_declaration(tmp_path):
    shutil.copytree(Path(colunas.__file__).parent, tmp_path / "colunas")
    source = tmp_path / "colunas" / "_model" / "rules.py"
    switch = "    novel: bool = field(default=False, metadata=declare(since=9))\n"
    source.write_text(source.read_text().replace("\n\nDEFAULT_RULES", switch + "\nDEFAULT_RULES"))
    program = """if True:
        import colunas
        for rules in colunas.Rules(), colunas.Rules(max_draws=1), colunas.Rules(novel=True):
            log = colunas.GameLog(start=colunas.position(rules=rules, seed=1), moves=[])
            data = colunas.to_data(log)
            assert colunas.from_data(data, colunas.GameLog) == log
            print(data["version"])
        try:
            colunas.from_data(data["start"] | {"version": 2}, colunas.GameState)
        except colunas.ProtocolError as error:
            print(error.path)
    """
    done = run_python("-c", program, env={"PYTHONPATH": str(tmp_path)})
    assert done.stdout.split() == [b"1", b"2", b"9", b"$.rules.novel"], done.stderr
