"""``meta`` comes back as it went in, and cannot be changed through a frozen log."""

import json
import pickle

import pytest

import colunas
from colunas import ArgumentError, EndTurn, GameLog, Move

TEXT = '{"z":1.0,"a":[1,true,null,-0.0,1e+300],"big":%d,"$schema":{"type":"7h"},"cut":"\\ud83d"}'
TEXT %= 10**400


def test_it_comes_back_with_its_order_its_types_and_its_large_integers():
    meta = json.loads(TEXT)
    log = GameLog(seed="s", moves=[Move(EndTurn(), meta=meta)], meta=meta)
    text = colunas.dumps(log)
    assert text.count(TEXT) == 2
    for copy in colunas.loads(text, GameLog), pickle.loads(pickle.dumps(log)):
        assert (copy, hash(copy), colunas.dumps(copy)) == (log, hash(log), text)
        assert copy.meta == copy.moves[0].meta == dict(copy.meta) == meta


def test_nothing_changes_it():
    meta = {"players": ["Ana"]}
    log = GameLog(seed="s", moves=[], meta=meta)
    meta["players"].append("given")
    log.meta["players"].append("looked up")
    colunas.to_data(log)["meta"]["players"].append("written")
    with pytest.raises(TypeError):
        log.meta["players"] = []
    assert repr(log.meta) == "{'players': ['Ana']}"


def test_one_logs_meta_can_go_inside_anothers():
    inner = GameLog(seed="s", moves=[], meta={"a": (1,)}).meta
    assert GameLog(seed="s", moves=[], meta={"was": inner}).meta == {"was": {"a": [1]}}


def cycle():
    items = []
    items.append(items)
    return items


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (float("nan"), "not finite"),
        ([10**4300], "4300 digits"),
        ({1: 2}, "key is text"),
        (b"x", "cannot hold"),
        (cycle(), "64 levels"),
    ],
    ids=["nan", "digits", "key", "bytes", "cycle"],
)
def test_what_json_cannot_hold_fails_at_once(value, cause):
    with pytest.raises(ArgumentError, match=cause):
        GameLog(seed="s", moves=[], meta={"a": value})
