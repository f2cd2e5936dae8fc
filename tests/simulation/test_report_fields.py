"""A report refuses values that no run could give."""

import pytest
from attrs import evolve

from colunas import ArgumentError
from colunas.bots import RandomBot
from colunas.simulation import simulate


@pytest.fixture(scope="module")
def parts():
    report = simulate([RandomBot, RandomBot], games=4, seed=1)
    return {
        "report": report,
        "share": report.wins_first,
        "score": report.bots[0],
        "length": report.moves,
        "use": report.effects[0],
    }


@pytest.mark.parametrize(
    ("part", "changes", "words"),
    [
        ("report", {"bots": []}, "expected 2 bots"),
        ("report", {"bots": [1, 2]}, "expected a BotScore"),
        ("report", {"effects": ["roll"]}, "EffectUse"),
        ("report", {"unfinished": 0}, "expected Share"),
        ("report", {"turns": 3}, "expected GameLength"),
        ("report", {"max_moves": 0}, "move limit"),
        ("report", {"games": 5}, "games cannot exceed games_planned"),
        ("share", {"count": 5}, "count cannot exceed total"),
        ("share", {"low": 0.6, "high": 0.5}, "low cannot exceed high"),
        ("share", {"low": -0.1}, "from 0 to 1"),
        ("share", {"high": 7}, "from 0 to 1"),
        ("share", {"high": 10**400}, "from 0 to 1"),
        ("share", {"high": float("nan")}, "from 0 to 1"),
        ("share", {"high": True}, "from 0 to 1"),
        ("share", {"high": "1"}, "from 0 to 1"),
        ("score", {"name": None}, "expected str"),
        ("score", {"wins": 1}, "expected Share"),
        ("length", {"mean": float("inf")}, "a mean is"),
        ("length", {"mean": 0}, "shortest cannot exceed mean"),
        ("length", {"median": 5000}, "median cannot exceed longest"),
        ("use", {"plays": 0, "games": 1}, "games cannot exceed plays"),
    ],
)
def test_nonsense_is_refused(parts, part, changes, words):
    with pytest.raises(ArgumentError, match=words):
        evolve(parts[part], **changes)


def test_lists_become_tuples(parts):
    report = parts["report"]
    assert {evolve(report, bots=list(report.bots), effects=list(report.effects))} == {report}
