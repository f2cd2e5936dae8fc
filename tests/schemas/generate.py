"""Derive the shipped JSON Schemas from the model: ``python -m tests.schemas.generate``.

Types come from the annotations. Ranges and lengths come from trying each field's converter.
A schema takes all that the reader takes, except other spellings of a card.
"""

import json
from collections.abc import Mapping
from enum import Enum
from typing import Literal, get_args, get_origin

import attrs

from colunas._model.actions import Action, Effect, Play
from colunas._model.cards import CARDS, FACES, Card
from colunas._model.choice import Choice
from colunas._model.columns import Column
from colunas._model.errors import ArgumentError
from colunas._model.events import Event
from colunas._model.fields import convert
from colunas._model.limits import MAX_INTEGER, MAX_MOVES, MAX_SEED_LENGTH
from colunas._model.log import GameLog, Result
from colunas._model.phases import DestroyingCards, Discarding, Phase, Responding
from colunas._model.refusals import IllegalAction, Reason
from colunas._model.report import Report
from colunas._model.rng import Rng
from colunas._model.state import GameState, PlayerState
from colunas._model.view import PlayerView, View
from colunas._protocol import shapes, unstructure
from tests.schemas import descriptions
from tests.support import ROOT

FOLDER = ROOT / "src/colunas/_protocol/schemas"

ROOTS = {"action": Action, "choice": Choice, "event": Event, "refusal": IllegalAction} | {
    name.removeprefix("colunas."): cls for cls, name in shapes.FORMATS.items()
}

_NULL = {"type": "null"}

_UNIONS = {
    Action: ("Action", "What a player does. Whether it is legal depends on the state."),
    Play: ("Play", "An action that takes a card from the hand, and so can be answered."),
    Phase: ("Phase", "What the game waits for."),
    Event: ("KnownEvent", "An event of a type that this release knows."),
}

_WORDS = {Effect: ("Effect", "What a card can be played for, other than placing or cancelling.")}

_CARD = {
    "description": (
        "A card's canonical code, as every writer writes it; the codes are listed in card order. "
        'The reader also takes other spellings, such as "th" for "10H", and this schema does not.'
    ),
    "type": "string",
    "enum": [card.value for card in CARDS],
}
_FACE = {
    "description": "What a card counts as: the canonical code of any card but a joker.",
    "type": "string",
    "enum": [card.value for card in FACES],
}
_SEED = {
    "description": (
        "Text, or a whole number, which means its decimal text. A writer writes text. "
        "A guessable seed gives the deck away."
    ),
    "anyOf": [
        {"type": "string", "minLength": 1, "maxLength": MAX_SEED_LENGTH},
        {"type": "integer", "minimum": -MAX_INTEGER, "maximum": MAX_INTEGER},
    ],
}

# What the invariants, rather than the converters, demand of the parts of a state or a view.
_EACH_CARD_ONCE = {"maxItems": len(CARDS), "uniqueItems": True}
_INVARIANTS = {
    (GameState, "deck"): _EACH_CARD_ONCE,
    (GameState, "discard"): _EACH_CARD_ONCE,
    (PlayerState, "hand"): _EACH_CARD_ONCE,
    (PlayerState, "shown"): _EACH_CARD_ONCE,
    (View, "hand"): _EACH_CARD_ONCE,
    (View, "discard"): _EACH_CARD_ONCE,
    (PlayerView, "shown"): _EACH_CARD_ONCE,
    (Column, "cards"): _EACH_CARD_ONCE,
    (shapes.ColumnInView, "cards"): _EACH_CARD_ONCE,
    (Responding, "answers"): _EACH_CARD_ONCE,
    (Discarding, "count"): {"minimum": 1},
    (DestroyingCards, "columns"): {"minItems": 1, "maxItems": 3, "uniqueItems": True},
}

_FAULTS = ("bad_move", "false_claim", "error")

# What constructors check across fields. As conditions, these leave generated types plain.
_ACROSS_FIELDS = {
    GameLog: {
        "if": {"properties": {"start": _NULL}},
        "then": {"properties": {"seed": {"not": _NULL}}, "required": ["seed"]},
        "else": {"properties": {"rules": _NULL, "seed": _NULL, "first_player": _NULL}},
    },
    Report: {
        "allOf": [
            {
                "if": {"properties": {"finished": {"const": True}}},
                "then": {"properties": {"winner": {"not": _NULL}}},
                "else": {"properties": {"winner": _NULL}},
            },
            {
                "if": {"properties": {"valid": {"const": True}}},
                "then": {"properties": dict.fromkeys(_FAULTS, _NULL)},
                "else": {
                    "oneOf": [
                        {"properties": {fault: {"not": _NULL}}, "required": [fault]}
                        for fault in _FAULTS
                    ]
                },
            },
        ]
    },
    Result: {
        "if": {"properties": {"by": {"const": "columns"}}},
        "then": {"properties": {"winner": {"not": _NULL}}},
    },
}


def _takes(field, value):
    try:
        convert(field, value)
    except ArgumentError:
        return False
    return True


def _range(takes):
    taken = [n for n in (-MAX_INTEGER, *range(-100, 101), MAX_MOVES, MAX_INTEGER) if takes(n)]
    assert taken[-1] == MAX_INTEGER or not takes(taken[-1] + 1), "the range ends between two values"
    assert 100 not in (-taken[0], taken[-1]), "the range ends beyond the values tried"
    return {"minimum": taken[0], "maximum": taken[-1]}


def _example(annotation):
    """A value that a list's converter takes as an item. It checks a class, and no fields."""
    if attrs.has(annotation):
        return object.__new__(annotation)
    if get_origin(annotation) is Literal:
        return get_args(annotation)[0]
    return CARDS[0] if annotation is Card else annotation(1)


class _Builder:
    """Builds one self-contained schema. `takes` says whether a field's converter takes a value."""

    def __init__(self, root):
        self.root = root
        self.definitions = {}

    def build(self):
        if self.root is Event:
            body = self.open_events()
        elif shapes.is_union(self.root):
            body = {"title": _UNIONS[self.root][0]} | self.union(self.root)
        else:
            body = {"title": self.root.__name__} | self.object(self.root)
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            **body,
            "$defs": dict(sorted(self.definitions.items())),
        }

    def define(self, name, schema):
        assert self.definitions.setdefault(name, schema) == schema, f"two shapes are named {name}"
        return {"$ref": f"#/$defs/{name}"}

    def value(self, annotation, takes=lambda _: True):
        if shapes.is_optional(annotation):
            return {"anyOf": [self.value(shapes.without_none(annotation), takes), _NULL]}
        if shapes.is_union(annotation):
            return self.define(_UNIONS[annotation][0], self.union(annotation))
        if attrs.has(annotation):
            return self.define(annotation.__name__, self.object(annotation))
        if get_origin(annotation) is tuple:
            return self.array(get_args(annotation)[0], takes)
        if get_origin(annotation) is Mapping:
            return {"type": "object"}
        if get_origin(annotation) is Literal:
            words = {"type": "string", "enum": list(get_args(annotation))}
            if annotation not in _WORDS:
                return words
            name, description = _WORDS[annotation]
            return self.define(name, {"description": description} | words)
        if annotation is Card:
            return self.define("Card", _CARD) if takes(CARDS[-1]) else self.define("Face", _FACE)
        if annotation is Reason:
            return self.open_reasons()
        if issubclass(annotation, Enum):
            return {"type": "string", "enum": [member.value for member in annotation]}
        if annotation in (int, float):
            return {"type": "integer" if annotation is int else "number"} | _range(takes)
        return {"type": {bool: "boolean", str: "string"}[annotation]}

    def array(self, item, takes):
        lengths = [n for n in range(10) if takes((_example(item),) * n)]
        written = shapes.ColumnInView if item is Column and self.root is View else item
        return {
            "type": "array",
            "items": self.value(written, lambda value: takes((value,) * max(lengths[0], 1))),
            **({"minItems": lengths[0]} if lengths[0] else {}),
            "maxItems": MAX_MOVES if lengths[-1] == 9 else lengths[-1],
        }

    def union(self, union):
        members = [self.value(cls) for cls in get_args(union)]
        return {"description": _UNIONS[union][1], "oneOf": members}

    def object(self, cls):
        header = {}
        if cls in shapes.FORMATS:
            header["format"] = {"description": "What this is.", "const": shapes.FORMATS[cls]}
            header["version"] = {
                "description": "The lowest version of the protocol that can express it.",
                "enum": list(range(1, shapes.VERSION + 1)),
            }
        elif cls in shapes.TAGS:
            header["type"] = {"const": shapes.TAGS[cls]}
        properties = header | {
            each.name: self.field(cls, each) for each in attrs.fields(cls) if each.name != "type"
        }
        required = [name for name, schema in properties.items() if "default" not in schema]
        if cls in shapes.FORMATS or issubclass(cls, self.root):
            properties["$schema"] = {"description": "For editors; ignored.", "type": "string"}
        return {
            "description": descriptions.of_class(cls),
            "type": "object",
            "properties": properties,
            "required": required,
            "additionalProperties": False,
        } | _ACROSS_FIELDS.get(cls, {})

    def field(self, cls, field):
        if (cls, field.name) == (Rng, "seed"):
            schema = self.define("Seed", _SEED)
        elif (cls, field.name) == (GameLog, "seed"):
            schema = {"anyOf": [self.define("Seed", _SEED), _NULL]}
        elif field.converter:
            schema = self.value(field.type, lambda value: _takes(field, value))
        else:
            schema = self.value(field.type)
        if "$ref" in schema:  # beside a description, code generators copy what it refers to
            schema = {"allOf": [schema]}
        schema = {"description": descriptions.of_field(cls, field.name)} | schema
        if field.default is not attrs.NOTHING and (cls, field.name) not in shapes.REQUIRED:
            schema["default"] = unstructure.converter.unstructure(field.default)
        return schema | _INVARIANTS.get((cls, field.name), {})

    def open_reasons(self):
        known = {
            "description": "A reason that this release knows.",
            "type": "string",
            "enum": [reason.value for reason in Reason],
        }
        return self.define(
            "Reason",
            {
                "description": (
                    "Reasons are an open set: a release may add some, and never changes or drops "
                    "one. For a reason that you do not know, show the refusal's message."
                ),
                "anyOf": [self.define("KnownReason", known), {"type": "string", "minLength": 1}],
            },
        )

    def open_events(self):
        # Stated as a condition, this stays opaque in generated TypeScript. As a plain string,
        # it would match every comparison, and no event would narrow on its type.
        unknown_type = {
            "description": "Any text that is not a known event's type.",
            "if": {"type": "string"},
            "then": {"not": {"enum": [shapes.TAGS[cls] for cls in get_args(Event)]}},
            "else": False,
        }
        unknown = {
            "description": "An event from a later release. Ignore it.",
            "type": "object",
            "properties": {"type": self.define("UnknownEventType", unknown_type)},
            "required": ["type"],
        }
        return {
            "title": "GameEvent",  # a browser already has an Event
            "description": (
                "Something that happened during a move. A field that the viewer may not know is "
                "null. Event types are an open set: a release may add some, and never changes or "
                "drops one. A client ignores an event that it does not know."
            ),
            "anyOf": [self.value(Event), self.define("UnknownEvent", unknown)],
        }


def _layout(data, indent=""):
    """Indented JSON, with each list of plain values and each one-word schema on one line."""
    items = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    nested = any(isinstance(item, dict | list) for item in items)
    if not nested and (not isinstance(data, dict) or len(data) < 2):
        return json.dumps(data)
    inner = indent + "  "
    if isinstance(data, dict):
        lines = [f"{inner}{json.dumps(key)}: {_layout(data[key], inner)}" for key in data]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return "[\n" + ",\n".join(inner + _layout(item, inner) for item in data) + f"\n{indent}]"


def generate(name):
    """The text of one schema's file."""
    return _layout(_Builder(ROOTS[name]).build()) + "\n"


if __name__ == "__main__":
    for each in ROOTS:
        (FOLDER / f"{each}.json").write_text(generate(each), encoding="ascii", newline="\n")
