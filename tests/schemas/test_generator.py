"""A new field needs its declaration and its comment, and no edit to the generator."""

from attrs import field, frozen

from colunas._model.coerce import PLAYER, Range
from colunas._model.fields import declare
from tests.schemas.generate import _Builder


@frozen
class Novelty:
    """Something that a later version might add."""

    #: A range that ends far from 0.
    stake: int | None = field(default=None, metadata=declare(Range("a stake", 150, 7000), since=9))
    #: Some players.
    order: tuple[int, ...] = field(default=(), metadata=declare(PLAYER, longest=5, required=True))


def test_a_field_s_schema_follows_from_its_declaration():
    schema = _Builder(Novelty).build()
    assert schema["required"] == ["order"]
    assert schema["properties"]["stake"] == {
        "description": "A range that ends far from 0. From version 9; left out at its default.",
        "anyOf": [{"type": "integer", "minimum": 150, "maximum": 7000}, {"type": "null"}],
        "default": None,
    }
    assert schema["properties"]["order"] == {
        "description": "Some players.",
        "type": "array",
        "items": {"$ref": "#/$defs/Seat"},
        "maxItems": 5,
    }
