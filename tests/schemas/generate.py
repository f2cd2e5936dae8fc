"""Derive the shipped JSON Schemas from the model: ``python -m tests.schemas.generate``.

Types come from the annotations; ranges, lengths and versions from the fields' declarations.
A schema takes all that the reader takes, except other spellings of a card, and a null under an
unknown key. Each way to allow those nulls gives generated types further fields
or an index signature, and then a misspelt key compiles.
"""

import json
from collections.abc import Mapping
from enum import Enum
from typing import Literal, get_args, get_origin

import attrs

from colunas import (
    Action,
    Cancel,
    Card,
    Choice,
    Column,
    ColumnKind,
    Effect,
    GameLog,
    GameState,
    IllegalAction,
    Place,
    PlacedCard,
    PlayEffect,
    PlayerState,
    PlayerView,
    Reason,
    Report,
    Result,
    View,
    to_data,
)
from colunas._model.coerce import MAX_INTEGER, MAX_SEED_LENGTH, PLAYER, TURN
from colunas._model.fields import declare, declared
from colunas._protocol.converter import FORMATS, TAGS, VERSION, json_fields, members, without_none
from colunas.events import Event
from colunas.phases import DestroyingCards, Discarding, Over, Phase, Responding
from tests.schemas import descriptions
from tests.support import ROOT

FOLDER = ROOT / "src/colunas/_protocol/schemas"

ROOTS = {"action": Action, "choice": Choice, "event": Event, "refusal": IllegalAction} | {
    name.removeprefix("colunas."): cls for cls, name in FORMATS.items()
}

BUNDLE = "protocol"

_NULL = {"type": "null"}


@attrs.frozen
class ColumnInView:
    """A column as a view writes it: with its kind, so that a client needs no rule."""

    #: The cards, bottom first.
    cards: tuple[PlacedCard, ...]
    #: The last turn of the column's shield, or None if it has no shield.
    shield_until: int | None = attrs.field(metadata=declare(TURN))
    #: Whether the column is empty, a single card, a suit pile or a rank pile.
    kind: ColumnKind


_UNIONS = {
    Action: ("Action", "What a player does. Whether it is legal depends on the state."),
    Place | Cancel | PlayEffect: (
        "Play",
        "An action that takes a card from the hand, and so can be answered.",
    ),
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
    "enum": [card.value for card in Card],
}
_FACE = {
    "description": "What a card counts as: the canonical code of any card but a joker.",
    "type": "string",
    "enum": [card.value for card in Card if not card.value.startswith("JK")],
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

_SEAT = {"description": "One of the two players.", "type": "integer", "enum": [0, 1]}
# FastAPI 0.115 cannot write an OpenAPI document in which "type" is a list.
_EDITORS_HINT = {"description": "For editors; ignored.", "anyOf": [{"type": "string"}, _NULL]}

# What the invariants, rather than the declarations, demand of the parts of a state or a view.
_EACH_ONCE = {"uniqueItems": True}
_INVARIANTS = {
    (GameState, "deck"): _EACH_ONCE,
    (GameState, "discard"): _EACH_ONCE,
    (PlayerState, "hand"): _EACH_ONCE,
    (PlayerState, "shown"): _EACH_ONCE,
    (View, "hand"): _EACH_ONCE,
    (View, "discard"): _EACH_ONCE,
    (PlayerView, "shown"): _EACH_ONCE,
    (Column, "cards"): _EACH_ONCE,
    (ColumnInView, "cards"): _EACH_ONCE,
    (Responding, "answers"): _EACH_ONCE,
    (Discarding, "count"): {"minimum": 1},
    (DestroyingCards, "columns"): {"minItems": 1} | _EACH_ONCE,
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
                "if": {"properties": {"valid": {"const": False}}},
                "then": {"properties": {"result": _NULL}},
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
    Over: {
        "if": {"properties": {"by": {"enum": ["columns", None]}}},
        "then": {"properties": {"winner": {"not": _NULL}, "held": {"enum": [[], None]}}},
    },
    Result: {
        "if": {"properties": {"by": {"const": "columns"}}},
        "then": {"properties": {"winner": {"not": _NULL}}},
    },
}


def _as_data(default):
    if isinstance(default, attrs.Factory):
        return None
    if isinstance(default, Mapping):
        return dict(default)
    return default if isinstance(default, str | int | None) else to_data(default)


def _bounds(span):
    if span is None:
        return {"minimum": -MAX_INTEGER, "maximum": MAX_INTEGER}
    return {"minimum": span.low, "maximum": MAX_INTEGER if span.high is None else span.high}


class _Builder:
    """Builds one self-contained schema, for documents of any of the classes `roots`."""

    def __init__(self, *roots):
        self.roots = roots
        self.definitions = {}

    def build(self):
        if len(self.roots) == 1:
            title, body = self.root(*self.roots)
        else:
            title = "Protocol"
            body = {
                "description": "Any value that the protocol sends or stores.",
                "anyOf": [self.define(*self.root(each)) for each in self.roots],
            }
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": title,
            **body,
            "$defs": dict(sorted(self.definitions.items())),
        }

    def root(self, cls):
        if cls is Event:
            return "GameEvent", self.open_events()  # a browser already has an Event
        if len(members(cls)) > 1:
            return _UNIONS[cls][0], self.union(cls)
        return cls.__name__, self.object(cls)

    def define(self, name, schema):
        assert self.definitions.setdefault(name, schema) == schema, f"two shapes are named {name}"
        return {"$ref": f"#/$defs/{name}"}

    def value(self, annotation, cls=None, field=None):
        """The schema of `annotation`, which is all or part of the type of `field` in `cls`."""
        if type(None) in members(annotation):
            return {"anyOf": [self.value(without_none(annotation), cls, field), _NULL]}
        if len(members(annotation)) > 1:
            return self.define(_UNIONS[annotation][0], self.union(annotation))
        if annotation is Column and cls is PlayerView:
            return self.value(ColumnInView)
        if attrs.has(annotation):
            return self.define(annotation.__name__, self.object(annotation))
        if get_origin(annotation) is tuple:
            length, longest = declared(field).length, declared(field).longest
            size = {"maxItems": longest} if longest else {}
            size = {"minItems": length, "maxItems": length} if length else size
            return {
                "type": "array",
                "items": self.value(get_args(annotation)[0], cls, field),
            } | size
        if get_origin(annotation) is Mapping:
            return {"type": "object", "additionalProperties": True}
        if get_origin(annotation) is Literal:
            words = {"type": "string", "enum": list(get_args(annotation))}
            if annotation not in _WORDS:
                return words
            name, description = _WORDS[annotation]
            return self.define(name, {"description": description} | words)
        return self.scalar(annotation, cls, field)

    def scalar(self, annotation, cls, field):
        if annotation is Card:
            is_face = field.name == "face"
            return self.define("Face", _FACE) if is_face else self.define("Card", _CARD)
        if annotation is Reason:
            return self.open_reasons()
        if issubclass(annotation, Enum):
            return {"type": "string", "enum": [member.value for member in annotation]}
        if field.name == "seed":
            return self.define("Seed", _SEED)
        if annotation in (int, float):
            span = declared(field).range
            if span is PLAYER:
                return self.define("Seat", _SEAT)
            return {"type": "integer" if annotation is int else "number"} | _bounds(span)
        return {"type": {bool: "boolean", str: "string"}[annotation]}

    def union(self, union):
        options = [self.value(cls) for cls in get_args(union)]
        return {"description": _UNIONS[union][1], "oneOf": options}

    def object(self, cls):
        properties = {}
        if cls in FORMATS:
            properties["format"] = {
                "description": "What this is.",
                "type": "string",
                "const": FORMATS[cls],
            }
            properties["version"] = {
                "description": "The lowest version of the protocol that can express it.",
                "type": "integer",
                "enum": list(range(1, VERSION + 1)),
            }
        elif cls in TAGS:
            properties["type"] = {"type": "string", "const": TAGS[cls]}
        for each in json_fields(cls):
            if each.name not in properties:
                properties[each.name] = self.field(cls, each)
        required = [name for name, schema in properties.items() if "default" not in schema]
        # The reader takes "$schema" at the top and in documents. In the bundle, any other class
        # may be part of a document, and generated code would write the key there.
        if cls in FORMATS or (len(self.roots) == 1 and issubclass(cls, self.roots)):
            properties["$schema"] = _EDITORS_HINT
        return {
            "description": descriptions.of_class(cls),
            "type": "object",
            "properties": properties,
            "required": required,
            "additionalProperties": False,
        } | _ACROSS_FIELDS.get(cls, {})

    def field(self, cls, field):
        declaration = declared(field)
        left_out = declaration.left_out_at_default and field.default is not attrs.NOTHING
        schema = self.value(field.type | None if left_out else field.type, cls, field)
        if "$ref" in schema:  # beside a description, code generators copy what it refers to
            schema = {"allOf": [schema]}
        description = descriptions.of_field(cls, field.name)
        if left_out and declaration.since > 1:
            description += f" From version {declaration.since}; left out at its default."
        schema = {"description": description} | schema
        if field.default is not attrs.NOTHING and not declaration.required:
            schema["default"] = _as_data(field.default)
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
        # Typed as a string or as unknown in generated TypeScript, this would match every
        # comparison, and no event would narrow on its type. So it must come out as an object:
        # json-schema-to-typescript makes one of a bare condition, and openapi-typescript of $defs.
        unknown_type = {
            "description": "Any text that is not a known event's type.",
            "if": {"type": "string"},
            "then": {"not": {"$ref": "#/$defs/UnknownEventType/$defs/KnownEventType"}},
            "else": False,
            "$defs": {"KnownEventType": {"enum": [TAGS[cls] for cls in get_args(Event)]}},
        }
        unknown = {
            "description": "An event from a later release. Ignore it.",
            "type": "object",
            "properties": {"type": self.define("UnknownEventType", unknown_type)},
            "required": ["type"],
        }
        return {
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
    roots = ROOTS.values() if name == BUNDLE else [ROOTS[name]]
    return _layout(_Builder(*roots).build()) + "\n"


if __name__ == "__main__":
    for each in [*ROOTS, BUNDLE]:
        (FOLDER / f"{each}.json").write_text(generate(each), encoding="ascii", newline="\n")
