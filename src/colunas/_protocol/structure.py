"""From JSON data to values, through cattrs. Every hook raises ProtocolError and nothing else."""

from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import Any, Final, Literal, get_args, get_origin

import attrs
from cattrs import ClassValidationError, Converter, override
from cattrs.gen import make_dict_structure_fn

from colunas._model.cards import Card, in_order
from colunas._model.columns import Column
from colunas._model.errors import ArgumentError, ProtocolError
from colunas._model.fields import convert
from colunas._model.limits import MAX_MOVES
from colunas._model.log import GameLog, Move
from colunas._model.rng import Rng
from colunas._model.state import PlayerState
from colunas._model.text import brief, hint, nearest
from colunas._model.view import PlayerView, View
from colunas._protocol import scalars
from colunas._protocol.faults import TOO_MANY_MOVES, below, expected_container, fault
from colunas._protocol.scalars import Hook
from colunas._protocol.shapes import (
    CHECKS,
    FORMATS,
    REQUIRED,
    TAGS,
    UNIONS,
    VERSION,
    ColumnInView,
    generic,
    is_optional,
    is_union,
    without_none,
)

converter: Final = Converter()


def _optional(hook: Hook, annotation: Any) -> Hook:
    return lambda value, _: None if value is None else hook(value, annotation)


def _optional_hook(annotation: Any) -> Hook:
    inner = without_none(annotation)
    return _optional(converter.get_structure_hook(inner), inner)


def _list(item_hook: Hook, item_type: Any) -> Hook:
    """cattrs' own hook takes any iterable, and goes on to collect an error for every item."""

    def hook(values: object, _: object) -> tuple[Any, ...]:
        if not isinstance(values, list | tuple):
            raise expected_container("a list", values)
        if item_type is Move and len(values) > MAX_MOVES:
            raise fault(TOO_MANY_MOVES)
        items = []
        try:
            for value in values:
                items.append(item_hook(value, item_type))
        except ProtocolError as error:
            raise below(len(items), error) from None
        return tuple(items)

    return hook


def _list_hook(annotation: Any) -> Hook:
    item_type, container = get_args(annotation)[0], get_origin(annotation)
    hook = _list(converter.get_structure_hook(item_type), item_type)
    return lambda values, _: container(hook(values, None))


def _union_hook(union: Any) -> Hook:
    members = {TAGS[cls]: cls for cls in get_args(union)}
    (name,) = [name for name, whole in UNIONS.items() if issubclass(get_args(union)[0], whole)]
    member = scalars.one_of(members, f"{name} type")

    def hook(data: object, _: object) -> Any:
        return converter.structure(data, _read_key(scalars.json_object(data), "type", member))

    return hook


def _read_key(data: Mapping[str, Any], key: str, hook: Hook) -> Any:
    if key not in data:
        near = [each for each in islice(data, 20) if nearest(each, [key])]
        raise fault(f'missing key "{key}"' + (f" (found {brief(near[0])})" if near else ""))
    try:
        return hook(data[key], None)
    except ProtocolError as error:
        raise below(key, error) from None


def _check_header(data: Mapping[str, Any], wanted: str) -> None:
    found = _read_key(data, "format", scalars.text)
    if found != wanted:
        if found in FORMATS.values():
            kinds = [name.removeprefix("colunas.") for name in (found, wanted)]
            raise fault(f'this is a {kinds[0]} ("{found}"), not a {kinds[1]}', "format")
        raise fault(f'unknown format {brief(found)}; expected "{wanted}"', "format")
    version = _read_key(data, "version", scalars.integer)
    if version > VERSION:
        advice = f"this release reads up to version {VERSION}; upgrade colunas to read it"
        raise fault(f"the document has version {version}, and {advice}", "version")
    if version < 1:
        raise fault(f"there is no version {version}; the first is 1", "version")
    if "$schema" in data:
        _read_key(data, "$schema", scalars.text)


def _class_hook(cls: type) -> Hook:
    fields = attrs.fields_dict(cls)
    required = {
        name for name in fields if fields[name].default is attrs.NOTHING or (cls, name) in REQUIRED
    }
    document, check = FORMATS.get(cls), CHECKS.get(cls)
    tag = scalars.one_of({TAGS[cls]: cls}, "type") if cls in TAGS else None
    known = {*fields, *(["type"] if tag else ["format", "version", "$schema"] if document else [])}
    overrides: dict[str, Any] = {
        name: override(struct_hook=hook) for name, hook in _field_hooks(cls).items()
    }
    build: Hook = make_dict_structure_fn(cls, converter, **overrides)

    def hook(given: object, _: object) -> Any:
        data = scalars.json_object(given)
        if document:
            _check_header(data, document)
        elif tag:
            _read_key(data, "type", tag)
        if not known >= data.keys() >= required:
            raise _key_fault(data, known, [name for name in fields if name in required])
        try:
            value = build(data, cls)
            if check:
                check(value)
        except ClassValidationError as group:
            raise _field_fault(cls, data, group) from None
        except ArgumentError as error:
            raise fault(str(error)) from None
        return value

    return hook


def _key_fault(data: Mapping[str, Any], known: set[str], required: list[str]) -> ProtocolError:
    for key in data:
        if key not in known:
            place = [key] if isinstance(key, str) else []
            return fault(f"unknown key {brief(key)}{hint(key, sorted(known))}", *place)
    return fault(f'missing key "{next(name for name in required if name not in data)}"')


def _field_fault(cls: type, data: Mapping[str, Any], group: ClassValidationError) -> Exception:
    """Turn cattrs' group into its first error, at the path of the field that caused it."""
    in_fields, in_constructor = group.group_exceptions()
    if in_fields:
        error, note = in_fields[0]
        return below(note.name, error) if isinstance(error, ProtocolError) else error
    if not isinstance(in_constructor[0], ArgumentError):
        return in_constructor[0]
    # A constructor does not say which field was out of range, so try each converter alone.
    hooks = _field_hooks(cls)
    for field in attrs.fields(cls):
        if field.converter and field.name in data:
            hook = hooks.get(field.name, converter.structure)
            try:
                convert(field, hook(data[field.name], field.type))
            except ArgumentError as error:
                return fault(str(error), field.name)
    return fault(str(in_constructor[0]))


def _hand(values: object, _: object) -> tuple[Card, ...]:
    return in_order(converter.structure(values, tuple[Card, ...]))


def _column_in_view(data: object, _: object) -> Column:
    written = converter.structure(data, ColumnInView)
    column = Column(written.cards, written.shield_until)
    if written.kind != column.kind:
        raise fault(f'these cards make the kind "{column.kind}", not "{written.kind}"', "kind")
    return column


def _move(data: Any, _: object) -> Move:
    """Most moves are a player and one of some thousands of actions, so each is built once."""
    if type(data) is dict and len(data) == 2:
        player, action = data.get("player"), data.get("action")
        if type(player) in _SHORT and type(action) is dict and "player" in data:
            values = action.values()
            if len(action) <= 5 and _SHORT.issuperset(map(type, values)):
                try:
                    return _plain_move(player, *action, *values)
                except _NotWorthKeeping:
                    pass
    return converter.structure(data, Move)


_SHORT: Final = frozenset({str, int, float, bool, type(None)})


@lru_cache(maxsize=4096, typed=True)  # typed, or true would pass for 1
def _plain_move(player: object, *keys_then_values: Any) -> Move:
    half = len(keys_then_values) // 2
    action = dict(zip(keys_then_values[:half], keys_then_values[half:], strict=True))
    move = converter.structure({"player": player, "action": action}, Move)
    if any(type(value) is str and len(value) > 32 for value in action.values()):
        raise _NotWorthKeeping  # a card code padded with megabytes of spaces
    return move


class _NotWorthKeeping(Exception):
    """Keeps a valid move's long text out of the cache."""


def _field_hooks(cls: type) -> Mapping[str, Hook]:
    """The fields whose annotation does not say all about how they are read."""
    hooks: dict[type, dict[str, Hook]] = {
        Rng: {"seed": scalars.seed},
        GameLog: {
            "seed": _optional(scalars.seed, str),
            "moves": _list(_move, Move),
        },
        PlayerState: {"hand": _hand, "shown": _hand},
        View: {"hand": _hand},
        PlayerView: {"shown": _hand, "columns": _list(_column_in_view, Column)},
    }
    return hooks.get(cls, {})


# A later registration is tried first.
converter.register_structure_hook_factory(attrs.has, _class_hook)
converter.register_structure_hook_factory(is_union, _union_hook)
converter.register_structure_hook_factory(is_optional, _optional_hook)
converter.register_structure_hook_factory(generic(tuple, list), _list_hook)
converter.register_structure_hook_factory(generic(Literal), scalars.literal)
converter.register_structure_hook_func(generic(Mapping), scalars.json_object)
converter.register_structure_hook(bool, scalars.flag)
converter.register_structure_hook(int, scalars.integer)
converter.register_structure_hook(float, scalars.number)
converter.register_structure_hook(str, scalars.text)
converter.register_structure_hook(Card, scalars.card)
converter.register_structure_hook(StrEnum, lambda value, codes: scalars.code(codes)(value, None))
