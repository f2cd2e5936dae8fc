"""From JSON data to values, through cattrs. Every hook raises ProtocolError and nothing else."""

from collections.abc import Mapping
from functools import cache
from itertools import islice
from typing import Any, Final, Literal, get_args, get_origin

import attrs
from cattrs import ClassValidationError, Converter, override
from cattrs.gen import make_dict_structure_fn_from_attrs

from colunas._model.cards import BY_CODE, Card, in_order
from colunas._model.coerce import MAX_MOVES
from colunas._model.columns import Column
from colunas._model.errors import ArgumentError, ProtocolError, brief, hint, nearest
from colunas._model.fields import convert, declared
from colunas._model.log import GameLog, Move
from colunas._model.state import Rng
from colunas._model.view import PlayerView
from colunas._protocol import scalars
from colunas._protocol.faults import below, expected_unshown, fault, too_long
from colunas._protocol.scalars import Hook
from colunas._protocol.shapes import (
    CHECKS,
    CODES,
    FORMATS,
    STAND_INS,
    TAGS,
    UNIONS,
    VERSION,
    ColumnInView,
    Field,
    generic,
    is_optional,
    is_union,
    json_fields,
    without_none,
)
from colunas._protocol.shortcuts import OFTEN_REPEATED, constructor, remembering

#: Lists of cards that may come in any order.
_HANDS: Final = {"hand", "shown"}


@cache
def converter_for(version: int) -> Converter:
    """The reader of one version of the protocol. It knows no field that came later."""
    converter = Converter()
    register = converter.register_structure_hook_factory  # A later one is tried first.
    register(attrs.has, lambda cls: _class_hook(cls, version))
    register(lambda cls: cls in FORMATS, lambda cls: _document_hook(cls, version))
    register(lambda cls: cls in STAND_INS, lambda cls: _stand_in_hook(cls, version))
    register(is_union, lambda union: _union_hook(union, version))
    register(is_optional, lambda it: _optional(_hook(without_none(it), version)))
    register(generic(tuple, list), lambda it: _outer_list_hook(it, version))
    register(generic(Literal), scalars.literal)
    converter.register_structure_hook_func(generic(Mapping), scalars.json_object)
    converter.register_structure_hook(bool, scalars.flag)
    converter.register_structure_hook(int, scalars.integer)
    converter.register_structure_hook(float, scalars.number)
    converter.register_structure_hook(str, scalars.text)
    for codes in CODES:
        converter.register_structure_hook(
            codes, scalars.card if codes is Card else scalars.code(codes)
        )
    return converter


def _hook(annotation: Any, version: int) -> Hook:
    return converter_for(version).get_structure_hook(annotation)


def _optional(hook: Hook) -> Hook:
    return lambda value, annotation: None if value is None else hook(value, annotation)


def _field_hook(cls: type, field: Field, version: int) -> Hook:
    """The hook for a field's annotation, unless the annotation does not say everything."""
    if cls is Rng:
        return scalars.seed if field.name == "seed" else scalars.counter
    if (cls, field.name) == (GameLog, "seed"):
        return _optional(scalars.seed)
    annotation = without_none(field.type) if is_optional(field.type) else field.type
    if annotation is None or get_origin(annotation) is not tuple:
        return _hook(field.type, version)
    item_type = get_args(annotation)[0]
    in_view = (cls, item_type) == (PlayerView, Column)
    item_hook = _column_in_view_hook(version) if in_view else _hook(item_type, version)
    hook = _list_hook(item_hook, item_type, field.name, declared(field).most_items)
    if field.name in _HANDS:
        return lambda values, _: in_order(hook(values, None))
    return _optional(hook) if is_optional(field.type) else hook


def _list_hook(item_hook: Hook, item_type: Any, name: str, longest: int | None) -> Hook:
    """cattrs' own hook takes any iterable, and goes on to collect an error for every item."""

    def hook(values: object, _: object) -> tuple[Any, ...]:
        if not isinstance(values, (list, tuple)):
            raise expected_unshown("a list", values)
        if longest and len(values) > longest:
            raise too_long(name, longest)
        if not values:
            return ()
        if item_type is Card:
            try:
                return tuple(map(BY_CODE.__getitem__, values))  # Most cards are spelt cleanly.
            except (KeyError, TypeError):
                pass
        items = []
        try:
            for value in values:
                items.append(item_hook(value, item_type))
        except ProtocolError as error:
            raise below(len(items), error) from None
        return tuple(items)

    return hook


def _outer_list_hook(annotation: Any, version: int) -> Hook:
    """A list at the top level has no limit on its length, unless it is a list of moves."""
    item_type, container = get_args(annotation)[0], get_origin(annotation)
    longest = MAX_MOVES if item_type is Move else None
    hook = _list_hook(_hook(item_type, version), item_type, "moves", longest)
    return lambda values, _: container(hook(values, None))


def _column_in_view_hook(version: int) -> Hook:
    read = _hook(ColumnInView, version)

    def hook(data: object, _: object) -> Column:
        written = read(data, None)
        column = Column(written.cards, written.shield_until)
        if written.kind != column.kind:
            raise fault(f'these cards make the kind "{column.kind}", not "{written.kind}"', "kind")
        return column

    return remembering(hook)


def _stand_in_hook(cls: type, version: int) -> Hook:
    stand_in = STAND_INS[cls]
    read = _hook(stand_in.cls, version)
    return lambda data, _: stand_in.read(read(data, None))


def _union_hook(union: Any, version: int) -> Hook:
    """cattrs' strategy for tagged unions would give a bare KeyError for a bad ``type``."""
    hooks = {TAGS[cls]: _hook(cls, version) for cls in get_args(union)}
    member = scalars.one_of(hooks, f"{_family(get_args(union)[0])} type")

    def hook(data: object, _: object) -> Any:
        return _read_key(scalars.json_object(data), "type", member)(data, None)

    return remembering(hook)


def _family(cls: type) -> str:
    return next(name for name, union in UNIONS.items() if cls in get_args(union))


def _read_key(data: Mapping[str, Any], key: str, hook: Hook) -> Any:
    if key not in data:
        near = [each for each in islice(data, 20) if nearest(each, [key])]
        raise fault(f'missing key "{key}"' + (f" (found {brief(near[0])})" if near else ""))
    try:
        return hook(data[key], None)
    except ProtocolError as error:
        raise below(key, error) from None


def _document_hook(cls: type, outer_version: int) -> Hook:
    """A document is read by the reader of its own stamp, and so is all that it holds."""

    def hook(given: object, _: object) -> Any:
        data = scalars.json_object(given)
        version = _read_header(data, FORMATS[cls])
        value = _class_hook(cls, version)(data, None)
        if version > outer_version:
            try:
                _class_hook(cls, outer_version)(data, None)
            except ProtocolError:
                cause = f"this needs version {version}, and the document around it is older"
                raise fault(f"{cause}; stamp that one {version} too", "version") from None
        return value

    return hook


def _read_header(data: Mapping[str, Any], wanted: str) -> int:
    found = _read_key(data, "format", scalars.text)
    if found != wanted:
        if found in FORMATS.values():
            kinds = [name.removeprefix("colunas.") for name in (found, wanted)]
            raise fault(f'this is a {kinds[0]} ("{found}"), not a {kinds[1]}', "format")
        raise fault(f'unknown format {brief(found)}; expected "{wanted}"', "format")
    version: int = _read_key(data, "version", scalars.integer)
    if version > VERSION:
        advice = f"this release reads up to version {VERSION}; upgrade colunas to read it"
        raise fault(f"the document has version {version}, and {advice}", "version")
    if version < 1:
        raise fault(f"there is no version {version}; the first is 1", "version")
    if data.get("$schema") is not None:
        _read_key(data, "$schema", scalars.text)
    return version


@cache
def _class_hook(cls: type, version: int) -> Hook:
    fields = [field for field in json_fields(cls) if declared(field).since <= version]
    known = {field.name for field in fields}
    known |= {"format", "version", "$schema"} if cls in FORMATS else set()
    required = {field.name for field in fields if _is_required(field)}
    tag = scalars.one_of({TAGS[cls]: cls}, "type") if cls in TAGS else None
    check = CHECKS.get(cls)
    hooks: dict[str, Any] = {
        field.name: override(struct_hook=_field_hook(cls, field, version)) for field in fields
    }
    read_fields: Hook = make_dict_structure_fn_from_attrs(
        fields, dict, converter_for(version), **hooks
    )
    build = constructor(cls)

    def hook(given: object, _: object) -> Any:
        data = scalars.json_object(given)
        if tag:
            _read_key(data, "type", tag)
        # cattrs' forbid_extra_keys has no room for the null keys that we let pass.
        if not known >= data.keys() >= required:
            _check_keys(cls, data, known)
        try:
            values = read_fields(data, dict)
        except ClassValidationError as group:
            raise _first_fault(group) from None
        try:
            return check(build(values)) if check else build(values)
        except ArgumentError as error:
            raise _value_fault(fields, values, error) from None

    return remembering(hook) if cls in OFTEN_REPEATED else hook


def _is_required(field: Field) -> bool:
    return field.default is attrs.NOTHING or declared(field).required


def _check_keys(cls: type, data: Mapping[str, Any], known: set[str]) -> None:
    fields = {field.name: field for field in json_fields(cls)}
    for key, value in data.items():
        if key in known or (value is None and key in _may_be_null(cls)):
            continue
        advice = hint(key, sorted({*known, *fields}))
        if key in fields:
            since = declared(fields[key]).since
            advice = f"; it came with version {since}, so stamp the document {since}"
        raise fault(f"unknown key {brief(key)}{advice}", *([key] if isinstance(key, str) else []))
    for name, field in fields.items():
        if name not in data and _is_required(field):
            raise fault(f'missing key "{name}"')


@cache
def _may_be_null(cls: type) -> set[str]:
    """Keys that are not this class's, and yet are written as null by ordinary producers.

    Generated clients write an unset ``$schema``. Go clients, Arrow and DuckDB merge a union into
    one record, and so write the keys of all its members.
    """
    members = get_args(UNIONS[_family(cls)]) if cls in TAGS else ()
    return {"$schema", *(field.name for member in members for field in json_fields(member))}


def _first_fault(group: ClassValidationError) -> Exception:
    """Turn cattrs' group into its first error, at the path of the field that caused it."""
    error, note = group.group_exceptions()[0][0]
    return below(note.name, error) if isinstance(error, ProtocolError) else error


def _value_fault(fields: list[Field], values: dict[str, Any], error: Exception) -> ProtocolError:
    """A constructor does not say which field it refused, so try each converter alone."""
    for field in fields:
        if field.name in values:
            try:
                convert(field, values[field.name])
            except ArgumentError as in_field:
                return fault(str(in_field), field.name)
    return fault(str(error))
