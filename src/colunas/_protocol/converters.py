"""Our values inside other people's cattrs converters."""

from typing import Any

from cattrs import BaseConverter

from colunas._model.errors import ArgumentError, brief
from colunas._protocol.data import from_data, to_data
from colunas._protocol.shapes import CODES, is_optional, is_ours, is_tagged_union, without_none


def configure_converter(converter: BaseConverter) -> None:
    """Make your own cattrs converter read and write this library's values as the protocol does.

    Wherever one of our values stands in your classes, lists, dicts or optionals, it is then
    written by :func:`to_data` and read by :func:`from_data`. Your other types, hooks and options
    stay as they are, and do not apply inside our values. Call it before you make any hook for a
    class that holds our values, because cattrs looks up a field's hook when it makes the class's.

    Bad data raises :class:`ProtocolError`, with a path that starts at our value. With detailed
    validation, cattrs puts that error in its own exception group. To see its message, pass
    ``format_exception`` to ``cattrs.transform_error``.

    :raises ArgumentError: if `converter` is not a cattrs converter.

    >>> import cattrs
    >>> converter = cattrs.Converter()
    >>> colunas.configure_converter(converter)
    >>> converter.unstructure({"ana": [colunas.Discard("7H")]})
    {'ana': [{'type': 'discard', 'card': '7H'}]}
    >>> try:
    ...     converter.structure([{"type": "destroy_column", "column": "1"}], list[colunas.Action])
    ... except cattrs.BaseValidationError as group:
    ...     print(*cattrs.transform_error(group, format_exception=lambda error, _: str(error)))
    $.column: expected a whole number, got the text "1" @ $[0]
    """
    if not isinstance(converter, BaseConverter):
        raise ArgumentError(f"expected a cattrs converter, not {brief(converter)}")
    converter.register_structure_hook_func(_is_ours_to_read, _read)
    converter.register_unstructure_hook_func(_is_ours_to_write, to_data)
    # A converter's hook for str or Enum would win over a hook that is chosen by a function.
    for codes in CODES:
        converter.register_structure_hook(codes, _read)
        converter.register_unstructure_hook(codes, to_data)


def _is_ours_to_read(annotation: Any) -> bool:
    """cattrs takes ``Action | None`` for one union, and not for an optional ``Action``."""
    if is_optional(annotation):
        annotation = without_none(annotation)
    return is_ours(annotation) or is_tagged_union(annotation)


def _read(data: object, annotation: Any) -> Any:
    if is_optional(annotation):
        return None if data is None else from_data(data, without_none(annotation))
    return from_data(data, annotation)


def _is_ours_to_write(annotation: Any) -> bool:
    """A subclass of one of our classes comes to us too, and is refused as `to_data` refuses it."""
    return isinstance(annotation, type) and any(map(is_ours, annotation.__mro__))
