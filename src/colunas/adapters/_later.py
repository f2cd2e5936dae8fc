"""The switches and counters that came after version 1, as their declarations describe them.

Released observations and strings do not mention them, so the adapters add them only under rules
that use them.
"""

from collections.abc import Iterable
from typing import Any, Final, NamedTuple

from attrs import fields

from colunas._model.fields import declared
from colunas._model.rules import SETTINGS, Rules
from colunas._model.view import View


class Later(NamedTuple):
    name: str
    since: int
    default: Any
    #: Every other value.
    values: tuple[Any, ...]


def _later(field: Any, values: Iterable[Any]) -> Later:
    others = tuple([value for value in values if value != field.default])
    return Later(field.name, declared(field).since, field.default, others)


def _counter(field: Any) -> Later:
    numbers: Any = declared(field).range
    return _later(field, range(numbers.low, numbers.high + 1))


SWITCHES: Final = [_later(f, SETTINGS[f.name]) for f in fields(Rules) if declared(f).since > 1]
COUNTERS: Final = [_counter(f) for f in fields(View) if declared(f).since > 1]


def version(rules: Rules) -> int:
    """The first version that has these rules."""
    return max([switch.since for switch, _ in _changed(rules, SWITCHES)], default=1)


def later_values(view: View) -> list[tuple[Later, Any]]:
    """Each switch and counter that is not at its default, with its value."""
    return _changed(view.rules, SWITCHES) + _changed(view, COUNTERS)


def _changed(owner: object, among: list[Later]) -> list[tuple[Later, Any]]:
    return [(each, value) for each in among if (value := getattr(owner, each.name)) != each.default]
