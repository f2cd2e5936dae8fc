"""Text that users may have stored. These files never change; a release may only add some.

``words.jsonl`` has the words of some actions. ``written`` has logs, each with its text as `dumps`
writes it. ``notes`` has games from a real table, each with what any deal that fits must give.
``plain_meta`` has what 0.2.0 wrote, without quotes, for a ``meta`` that speaks of the game.
"""

import json
from pathlib import Path

import attrs
import pytest

import colunas
from colunas import Action, GameLog, notation

HERE = Path(__file__).parent
STYLES = {"signs": {}, "en": {"ascii": True}, "pt": {"ascii": True, "lang": "pt"}}


def stored(folder):
    return [pytest.param(path, id=path.name) for path in sorted((HERE / folder).glob("*.txt"))]


def logs_of(path):
    """The stored logs. A game whose notes give every card has since gained `known`."""
    return [
        attrs.evolve(log, known=(0, 1)) if log.start and log.start.rng.seed == "real-table" else log
        for log in [entry.log for entry in colunas.read_logs(path)]
    ]


def facts(log):
    """All of a real table's log that does not depend on the cards that were filled in."""
    last = [*colunas.replay(log)][-1]
    return {
        "seed": log.start.rng.seed,
        "moves": [
            [move.player, colunas.to_data(move.action), move.chance and move.chance.die]
            for move in log.moves
        ],
        "known": [*log.known],
        "remarks": [move.meta["comment"] for move in log.moves if move.meta],
        "result": log.result and colunas.to_data(log.result),
        "meta": dict(log.meta),
        "last_view": colunas.to_data(colunas.view(last, None)),
    }


def test_the_files_are_there():
    assert len(stored("written")) >= 8
    assert len(stored("notes")) >= 6


def test_the_words_of_actions():
    for line in (HERE / "words.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        action = colunas.from_data(row["action"], Action)
        for name, style in STYLES.items():
            assert notation.dumps(action, **style) == row[name]
            assert notation.loads(row[name], Action, lang=style.get("lang")) == action


@pytest.mark.parametrize("path", stored("written"))
def test_a_log_is_written_and_read_as_it_was(path):
    name, style, _ = path.name.split(".")
    logs = logs_of(path.with_name(f"{name}.jsonl"))
    assert notation.dumps(logs, **STYLES[style]) == path.read_text(encoding="utf-8")
    assert notation.loads(path.read_bytes(), list[GameLog]) == logs
    as_stored = [entry.log for entry in colunas.read_logs(path.with_name(f"{name}.jsonl"))]
    assert notation.dumps(as_stored, **STYLES[style]) == path.read_text(encoding="utf-8")


def test_plain_meta_that_speaks_of_the_game_is_read_as_it_was():
    path, logs = HERE / "plain_meta/0.2.0.txt", logs_of(HERE / "plain_meta/0.2.0.jsonl")
    assert len(logs) == 4
    assert notation.loads(path.read_bytes(), list[GameLog]) == logs_of(path) == logs
    assert notation.loads(notation.dumps(logs), list[GameLog]) == logs
    appended = path.read_bytes().replace(b"---\n", "---\n\ufeff".encode()).replace(b"\n", b"\r\n")
    assert notation.loads(appended, list[GameLog]) == logs


@pytest.mark.parametrize("path", stored("notes"))
def test_notes_from_a_real_table_give_the_same_game(path):
    log = notation.loads(path.read_bytes(), GameLog)
    assert facts(log) == json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
