"""The balance page shows the stored data."""

import runpy

from tests.support import ROOT


def test_the_tables_follow_from_the_stored_reports(monkeypatch):
    folder = ROOT / "docs/balance"
    monkeypatch.syspath_prepend(folder)
    study = runpy.run_path(str(folder / "study.py"))
    results = study["stored"]()
    assert study["table"](results) == (folder / "table.txt").read_text(encoding="utf-8")
    for kind, (_, games, _) in study["PLAYERS"].items():
        reports = results[kind].values()
        assert {(report.games, report.seed) for report in reports} == {(games, "balance")}
