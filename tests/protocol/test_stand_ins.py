"""A class can be stored as a value of another, and a private field stays out of the JSON."""

import attrs
import pytest

import colunas
from colunas._protocol import shapes


def test_a_class_is_written_as_its_stand_in(monkeypatch):
    @attrs.frozen
    class Seat:
        number: int

    def seat_of(lane):
        if lane.leader is None:
            raise colunas.ArgumentError("nobody sits there")
        return Seat(lane.leader)

    stand_in = shapes.StandIn(colunas.Lane, lambda seat: colunas.Lane(seat.number, "kind"), seat_of)
    monkeypatch.setitem(shapes.STAND_INS, Seat, stand_in)
    data = colunas.to_data([Seat(1)])
    assert data == [{"leader": 1, "criterion": "kind"}]
    assert colunas.from_data(data, list[Seat]) == [Seat(1)]
    with pytest.raises(colunas.ProtocolError, match=r"\$\[0\]: nobody sits there"):
        colunas.from_data([{"leader": None, "criterion": "tie"}], list[Seat])


def test_a_field_with_a_leading_underscore_is_neither_written_nor_read():
    @attrs.frozen
    class Note:
        __module__ = "colunas._model.notes"
        text: str
        _cause: object = None

    assert colunas.to_data(Note("a", cause=object())) == {"text": "a"}
    assert colunas.from_data({"text": "a"}, Note) == Note("a")
    for key in "_cause", "cause":
        with pytest.raises(colunas.ProtocolError, match="unknown key"):
            colunas.from_data({"text": "a", key: 1}, Note)
