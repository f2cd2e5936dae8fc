"""A document has the lowest stamp that can express it, and one reader takes every version."""

import shutil
from pathlib import Path

import attrs
import pytest

import colunas
from colunas import EndTurn, GameLog, Result, Rules
from colunas.bots import RandomBot
from colunas.simulation import simulate
from tests.support import position, random_log, run_python

FIRST_FIVE = {
    "crazy_odds": True,
    "cancel_timing": "both",
    "top_card_only": True,
    "ace_high": True,
    "both_skip_first_draw": True,
}
OF_VERSION_2 = [
    "max_draws",
    "answer_effects_only",
    "no_revive_draw",
    "jokers_alone",
    "joker_rolls_only",
    "swap_facing_only",
]
LATER = [switch for switch in attrs.fields(Rules) if switch.name not in FIRST_FIVE]


def documents(rules):
    state = colunas.new_game("versions", rules=rules)
    return [
        state,
        colunas.view(state, None),
        colunas.record(state, colunas.legal_actions(state)[-1:]),
        simulate([RandomBot] * 2, games=1, seed="s", rules=rules, max_moves=2),
    ]


def puzzle(rules):
    return colunas.to_data(GameLog(start=position(rules=rules), moves=[]))


def test_the_first_five_switches_need_only_version_1():
    for value in documents(Rules(**FIRST_FIVE)):
        data = colunas.to_data(value)
        assert (data["version"], data["rules"]) == (1, FIRST_FIVE)
        assert "draws_left" not in data
        assert colunas.from_data(data | {"version": 3}, type(value)) == value


@pytest.mark.parametrize("switch", LATER, ids=lambda switch: switch.name)
def test_a_later_switch_is_written_last_and_raises_the_stamp(switch):
    since = 2 if switch.name in OF_VERSION_2 else 3
    for value in documents(Rules(**{switch.name: True if switch.type is bool else 4})):
        data = colunas.to_data(value)
        assert (data["version"], list(data["rules"])) == (since, [*FIRST_FIVE, switch.name])
        for stamp in 1, since:
            assert colunas.from_data(data | {"version": stamp}, type(value)) == value


@pytest.mark.parametrize("limit", [0, 4])
def test_draws_left_comes_last_in_a_state_and_a_view(limit):
    for value in documents(Rules(max_draws=limit))[:2]:
        assert colunas.dumps(value).endswith(f',"draws_left":{limit}}}')


def test_a_start_has_its_own_stamp_and_raises_its_logs():
    old, new = puzzle(Rules()), puzzle(Rules(jokers_alone=True))
    assert [(data["version"], data["start"]["version"]) for data in (old, new)] == [(1, 1), (2, 2)]


def test_a_win_by_columns_needs_no_new_version():
    game = colunas.Game.from_log(random_log("won", Rules()))
    state, view, report = colunas.to_data([game.state, game.view(0), colunas.validate(game.log())])
    assert state["phase"] == view["phase"] == {"type": "over", "winner": game.result.winner}
    assert (state["version"], view["version"], report["version"]) == (1, 1, 1)
    assert "result" not in report
    assert colunas.from_data(report, colunas.Report).result == game.result


@pytest.mark.parametrize("winner", [1, None])
def test_an_outside_ending_needs_version_3_everywhere_but_in_a_log(winner):
    start = position(hands=("7S", "7H"), rules=Rules(cancel_timing="both"))
    game = colunas.Game(start).play(colunas.Place("7S", 0), player=0).end(Result(winner, "timeout"))
    ending = {"winner": winner, "by": "timeout"}
    values = [
        game.state,
        game.view(0),
        colunas.validate(game.log()),
        colunas.record(game.state, []),
    ]
    for value in values:
        assert colunas.to_data(value)["version"] == 3
        assert colunas.loads(colunas.dumps(value), type(value)) == value
    assert colunas.to_data(game.state)["phase"] == {"type": "over", **ending, "held": ["7S"]}
    assert colunas.to_data(values[2])["result"] == ending
    assert colunas.to_data(game.events(None)[-1]) == {"type": "ended", **ending}
    assert colunas.to_data(game)["version"] == 1


@pytest.mark.parametrize(("rules", "inner"), [(Rules(), 1), (Rules(max_draws=4), 2)])
def test_an_update_has_version_3_and_its_view_the_lowest(rules, inner):
    update = colunas.Game(position(rules=rules)).play(EndTurn(), player=0).update(1)
    data = colunas.to_data(update)
    assert " ".join(data) == (
        "format version view choices events cursor from_start can_undo about_to_win"
    )
    assert (data["format"], data["version"], data["view"]["version"]) == (
        "colunas.update",
        3,
        inner,
    )
    assert colunas.loads(colunas.dumps(update), colunas.Update) == update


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
    source.write_text(source.read_text().replace("    def __repr__", switch + "    def __repr__"))
    program = """if True:
        import colunas
        for rules in colunas.Rules(), colunas.Rules(max_draws=1), colunas.Rules(novel=True):
            log = colunas.GameLog(start=colunas.position(rules=rules, seed=1), moves=[])
            data = colunas.to_data(log)
            assert colunas.from_data(data, colunas.GameLog) == log
            print(data["version"])
    """
    done = run_python("-c", program, env={"PYTHONPATH": str(tmp_path)})
    assert done.stdout.split() == [b"1", b"2", b"9"], done.stderr
