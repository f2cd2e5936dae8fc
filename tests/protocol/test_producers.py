"""What database drivers, generated clients and data frames write is read as the clean form."""

from collections import OrderedDict, defaultdict
from typing import get_args

import attrs
import pytest

import colunas
from colunas import Action, GameLog, ProtocolError
from colunas.events import Event
from colunas.phases import Phase
from tests.golden.stored import stored
from tests.schemas.generate import ROOTS
from tests.support import random_log

STORED = [(ROOTS[name], data) for name, data in stored()]
SUBCLASS = {plain: type("Theirs", (plain,), {}) for plain in (int, float, str, list, dict)}


def in_subclasses(data):
    if isinstance(data, dict):
        data = {in_subclasses(key): in_subclasses(value) for key, value in data.items()}
    elif isinstance(data, list):
        data = map(in_subclasses, data)
        return SUBCLASS[list](data)
    return SUBCLASS[type(data)](data) if type(data) in SUBCLASS else data


def types_in(data):
    inside = data.values() if isinstance(data, dict) else data if isinstance(data, list) else []
    return {type(data)}.union(*map(types_in, inside))


def test_subclasses_of_the_plain_types_are_read_and_not_kept():
    for cls, data in STORED:
        value = colunas.from_data(in_subclasses(data), cls)
        assert value == colunas.from_data(data, cls)
        assert types_in(colunas.to_data(value)) <= {*SUBCLASS, bool, type(None)}


def test_a_float_subclass_may_be_whole_and_an_int_subclass_has_the_same_limit():
    data = {"seed": SUBCLASS[int](7), "counter": SUBCLASS[float](2)}
    assert colunas.from_data(data, colunas.Rng) == colunas.Rng("7", 2)
    with pytest.raises(ProtocolError, match=r"2\^53"):
        colunas.from_data(data | {"counter": SUBCLASS[int](2**53)}, colunas.Rng)


@pytest.mark.integration
def test_numpys_floats_and_strings_are_such_subclasses():
    numpy = pytest.importorskip("numpy")
    data = {"type": "place", "card": numpy.str_("7S"), "column": numpy.float64(2)}
    assert colunas.from_data(data, Action) == colunas.Place("7S", 2)


@pytest.mark.parametrize("make", [OrderedDict, lambda data: defaultdict(int, data)])
def test_a_missing_key_is_missing_in_any_dict(make):
    data = make({"type": "destroy_column"})
    with pytest.raises(ProtocolError, match='missing key "column"'):
        colunas.from_data(data, Action)
    assert len(data) == 1


def with_nulls(data):
    if isinstance(data, list):
        return [with_nulls(item) for item in data]
    if not isinstance(data, dict):
        return data
    inside = {key: with_nulls(data[key]) for key in data.keys() - {"meta", "details"}}
    return {"$schema": None, "unknown": None} | data | inside


def test_a_null_under_an_unknown_key_is_ignored_in_every_object():
    for cls, data in STORED:
        assert colunas.from_data(with_nulls(data), cls) == colunas.from_data(data, cls)


def merged(union, data):
    """As a Go struct or an Arrow table holds a member of a union: with every member's keys."""
    return {field.name: None for cls in get_args(union) for field in attrs.fields(cls)} | data


@pytest.mark.parametrize("union", [Action, Phase, Event], ids=["action", "phase", "event"])
def test_a_null_under_another_members_key_is_ignored(union):
    samples = [data for cls, data in STORED if cls is union]
    if union is Phase:
        samples = [data["phase"] for cls, data in STORED if cls is colunas.GameState]
    assert len({data["type"] for data in samples}) >= 10
    for data in samples:
        value, wide = colunas.from_data(data, union), merged(union, data)
        if "play" in data:
            wide["play"] = merged(Action, data["play"])
        assert colunas.from_data(wide, union) == colunas.from_data(wide, type(value)) == value


def test_a_null_is_absent_where_the_writer_leaves_out_a_default():
    won = colunas.validate(random_log("won", colunas.Rules()))
    assert won.result.by == "columns"
    assert colunas.from_data(colunas.to_data(won) | {"result": None}, colunas.Report) == won
    assert colunas.from_data({"jokers_alone": None}, colunas.Rules) == colunas.Rules()


def test_a_type_may_be_a_subclass_of_text():
    action = colunas.Discard("7H", type=SUBCLASS[str]("discard"))
    assert (action, type(colunas.to_data(action)["type"])) == (colunas.Discard("7H"), str)


def test_a_log_from_a_table_has_nulls_in_every_move():
    move = {"player": None, "action": merged(Action, {"type": "end_turn"})}
    data = {"format": "colunas.log", "version": 1, "seed": "s"}
    data["moves"] = [move, move | {"chance": None, "meta": None}]
    assert colunas.from_data(data, GameLog).moves == (colunas.Move(colunas.EndTurn()),) * 2


@pytest.mark.parametrize(
    ("data", "path"),
    [
        ({"type": "end_turn", "fase": 0}, "$.fase"),
        ({"type": "end_turn", "face": "7H"}, "$.face"),
        ({"type": "end_turn", "draw": False}, "$.draw"),
        ({"type": "end_turn", "$schema": 0}, "$.$schema"),
        ({"type": "place", "card": "7S", "column": 0, "draw": None}, "$.draw"),
        ({"type": "discard", "give": None}, "$"),
    ],
    ids=str,
)
def test_any_other_stray_key_or_null_is_refused(data, path):
    with pytest.raises(ProtocolError) as caught:
        colunas.from_data(data, Action)
    assert caught.value.path == path
