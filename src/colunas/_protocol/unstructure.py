"""From values to JSON data, through cattrs. It refuses whatever the reader would refuse."""

from collections.abc import Callable, Mapping
from functools import cache
from operator import attrgetter
from typing import Any, Final, get_args, get_origin

import attrs
from cattrs import Converter, override
from cattrs.fns import identity
from cattrs.gen import make_dict_unstructure_fn_from_attrs

from colunas._model.coerce import MAX_INTEGER
from colunas._model.columns import Column
from colunas._model.errors import ArgumentError, ProtocolError, brief
from colunas._model.fields import declared
from colunas._model.view import PlayerView
from colunas._protocol import scalars
from colunas._protocol.faults import below, too_long
from colunas._protocol.shapes import (
    CHECKS,
    CODES,
    FORMATS,
    STAND_INS,
    Field,
    is_optional,
    is_ours,
    is_union,
    json_fields,
    newest_version,
    without_none,
)

Writer = Callable[[Any], Any]

_converter: Final = Converter()
_text_of_code: Final = attrgetter("_value_")  # An enum's public `value` is a slow Python call.


def write(value: Any) -> Any:
    """The data of one of our values, or of a tuple of them."""
    try:
        return [*map(_one, value)] if type(value) is tuple else _writer(value.__class__)(value)
    except _Overlong as overlong:
        raise overlong.within(value) or overlong.error from None


def _one(value: Any) -> Any:
    return _writer(value.__class__)(value)


@cache
def _writer(cls: type) -> Writer:
    """A value is written by its own class, not its field's, so that no subclass slips through."""
    if not is_ours(cls):
        raise ProtocolError(f"the protocol has no form for a value of {brief(cls)}")
    if cls in CODES:
        return _text_of_code
    if cls in STAND_INS:
        return lambda value: write(STAND_INS[cls].write(value))
    fields = json_fields(cls)
    overrides: dict[str, Any] = {
        field.name: override(
            omit_if_default=declared(field).left_out_at_default,
            unstruct_hook=_field_writer(cls, field, field.type),
        )
        for field in fields
    }
    # Without its converter, a field's default is not converted again for every comparison.
    plain = [field.evolve(converter=None) for field in fields]
    body: Writer = make_dict_unstructure_fn_from_attrs(plain, cls, _converter, **overrides)
    return _document_writer(cls, body) if cls in FORMATS else body


def _field_writer(cls: type, field: Field, annotation: Any) -> Writer:
    if is_optional(annotation):
        inner = _field_writer(cls, field, without_none(annotation))
        return identity if inner is identity else lambda it: None if it is None else inner(it)
    if get_origin(annotation) is tuple:
        return _list_writer(cls, field, get_args(annotation)[0])
    if get_origin(annotation) is Mapping:
        return dict
    if annotation in CODES:
        return _text_of_code
    if is_ours(annotation) or is_union(annotation):
        return _one
    span = declared(field).range
    if annotation is int and (span is None or span.high is None or span.high > MAX_INTEGER):
        return _integer
    return identity  # The constructor has made it plain, and cattrs makes no call for this.


def _list_writer(cls: type, field: Field, item_type: Any) -> Writer:
    longest = declared(field).most_items
    if (cls, item_type) == (PlayerView, Column):
        item_writer = _column_in_view_writer()
    elif attrs.has(item_type):
        item_writer = _writer(item_type)  # The constructor lets no subclass into such a list.
    else:
        item_writer = _field_writer(cls, field, item_type)

    def hook(values: tuple[Any, ...]) -> list[Any]:
        if len(values) > longest:
            raise _Overlong(values, too_long(field.name, longest))
        return [*map(item_writer, values)] if values else []

    return hook


def _column_in_view_writer() -> Writer:
    as_in_a_state = _writer(Column)

    def hook(column: Column) -> Any:
        data = as_in_a_state(column)
        data["kind"] = column.kind
        return data

    return hook


def _integer(value: int) -> int:
    try:
        return scalars.integer(value)
    except ProtocolError as error:
        raise ProtocolError(error.message) from None  # The path is not known here.


def _document_writer(cls: type, body: Writer) -> Writer:
    name, check = FORMATS[cls], CHECKS.get(cls, identity)

    def hook(value: Any) -> dict[str, Any]:
        data = body(value)  # This comes first, so that no check walks an overlong list.
        try:
            check(value)
        except ArgumentError as error:
            raise ProtocolError(str(error)) from None
        return {"format": name, "version": _lowest_version(value), **data}

    return hook


def _lowest_version(value: Any) -> int:
    """The version that brought the newest field that is written of this value, at any depth."""
    if type(value) is tuple:
        return max(map(_lowest_version, value), default=1)
    version = 1
    for name, default, since, may_hold_newer in _growing_fields(value.__class__):
        inner = getattr(value, name)
        if isinstance(default, attrs.Factory):  # type: ignore[arg-type]
            default = default.factory(value)  # type: ignore[attr-defined]
        if since > version and inner != default:
            version = since
        if may_hold_newer and inner is not None:
            version = max(version, _lowest_version(inner))
    return version


@cache
def _growing_fields(cls: type) -> list[tuple[str, object, int, bool]]:
    """The fields that can raise a stamp. A log's moves cannot, so they are never walked."""
    return [
        (field.name, field.default, declared(field).since, newest_version(field.type) > 1)
        for field in json_fields(cls)
        if max(declared(field).since, newest_version(field.type)) > 1
    ]


class _Overlong(Exception):
    """A list is too long. The hooks keep no path, so the list is looked for afterwards."""

    def __init__(self, values: tuple[Any, ...], error: ProtocolError) -> None:
        self.values, self.error = values, error

    def within(self, value: Any) -> ProtocolError | None:
        if value is self.values:
            return self.error
        parts: Any = enumerate(value) if type(value) is tuple else ()
        if attrs.has(type(value)):
            parts = [(field.name, getattr(value, field.name)) for field in json_fields(type(value))]
        for key, part in parts:
            if error := self.within(part):
                return below(key, error)
        return None
