"""The balance page shows the stored data, its words fit that data, and its lock is one."""

import ast
import re
import runpy

import colunas
from colunas.bots import analyse
from tests.support import ROOT, position

FOLDER = ROOT / "docs/balance"
STUDY = runpy.run_path(str(FOLDER / "study.py"))
RESULTS = STUDY["stored"]()


def share(rules, column):
    return RESULTS[rules][column] / RESULTS[rules]["games"]


def test_the_tables_follow_from_the_stored_counts():
    for name, rows in STUDY["TABLES"].items():
        assert STUDY["table"](RESULTS, rows) == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


def test_the_finding_and_the_advice_fit_the_counts():
    assert 0.8 < share("default rules", "starter_wins") < 0.86
    assert share("default rules", "first_turn_wins") > 0.95
    alone, both = "max_draws=3", "max_draws=3 + both_skip_first_draw"
    assert 0 < 0.5 - share(alone, "starter_wins") < share(both, "starter_wins") - 0.5
    assert share(alone, "first_turn_wins") < 0.01
    for switches in [*STUDY["TABLES"]["switches"], {"hand_limit": 3}, {"hand_limit": 7}]:
        assert share(STUDY["label"](switches), "first_turn_wins") > 0.5


def test_the_study_counts_first_turn_wins():
    assert STUDY["measure"]({}, 4)["first_turn_wins"] == 4
    assert STUDY["measure"]({"max_draws": 1}, 2)["first_turn_wins"] == 0


def test_the_search_finds_no_way_out_of_the_last_board():
    page = (ROOT / "docs/balance.md").read_text(encoding="utf-8")
    call = ast.parse(f"f({re.findall(r'{board}([^`]*)', page)[-1]})", mode="eval").body
    locked = position(**{each.arg: ast.literal_eval(each.value) for each in call.keywords})
    assert not locked.deck
    assert not locked.discard
    reply = colunas.view(colunas.apply(locked, colunas.EndTurn()), 1)
    assert analyse(reply, iterations=5, seed=1)[0].win_chance < 0.05
