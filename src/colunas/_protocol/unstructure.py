"""From values to JSON data, through cattrs. It refuses whatever the reader would refuse."""

from collections.abc import Callable, Mapping
from enum import Enum, StrEnum
from typing import Any, Final

import attrs
from cattrs import Converter, override
from cattrs.gen import make_dict_unstructure_fn

from colunas._model.columns import Column
from colunas._model.errors import ArgumentError, ProtocolError
from colunas._model.limits import MAX_MOVES
from colunas._model.log import GameLog
from colunas._model.view import PlayerView
from colunas._protocol import scalars
from colunas._protocol.faults import TOO_MANY_MOVES, fault
from colunas._protocol.shapes import (
    CHECKS,
    FORMATS,
    LEFT_OUT,
    TAGS,
    VERSION,
    ColumnInView,
    generic,
    is_union,
)

converter: Final = Converter()


def _class_hook(cls: type) -> Callable[[Any], dict[str, Any]]:
    overrides: dict[str, Any] = {
        name: override(omit_if_default=True) for owner, name in LEFT_OUT if owner is cls
    }
    if cls is PlayerView:
        overrides["columns"] = override(unstruct_hook=_columns_in_view)
    fields: Callable[[Any], dict[str, Any]] = make_dict_unstructure_fn(cls, converter, **overrides)
    check = _check_length if cls is GameLog else CHECKS.get(cls)
    header: dict[str, Any] = {}
    if cls in FORMATS:
        header = {"format": FORMATS[cls], "version": VERSION}
    elif cls in TAGS:
        header = {"type": TAGS[cls]}

    def hook(value: Any) -> dict[str, Any]:
        if check:
            try:
                check(value)
            except ArgumentError as error:
                raise ProtocolError(str(error)) from None
        return header | fields(value)

    return hook


def _check_length(log: GameLog) -> None:
    if len(log.moves) > MAX_MOVES:
        raise fault(TOO_MANY_MOVES, "moves")


def _integer(value: int) -> int:
    try:
        return scalars.integer(value)
    except ProtocolError as error:
        raise ProtocolError(error.message) from None  # the path is not known here


def _columns_in_view(columns: tuple[Column, ...]) -> list[Any]:
    return _each([ColumnInView(each.cards, each.shield_until, each.kind) for each in columns])


def _each(values: Any) -> list[Any]:
    return [converter.unstructure(value) for value in values]


converter.register_unstructure_hook_factory(attrs.has, _class_hook)
converter.register_unstructure_hook_func(is_union, converter.unstructure)  # by the value's class
converter.register_unstructure_hook_func(generic(tuple), _each)
converter.register_unstructure_hook_func(generic(Mapping), dict)
converter.register_unstructure_hook(Mapping, dict)
converter.register_unstructure_hook(bool, bool)
converter.register_unstructure_hook(int, _integer)
converter.register_unstructure_hook(float, scalars.number)
converter.register_unstructure_hook(Enum, lambda member: member.value)
converter.register_unstructure_hook(StrEnum, lambda member: member.value)
