"""Drawing a set of rules. The switches and their values come from their declarations."""

from collections.abc import Sequence
from typing import Any, Final

from attrs import evolve, fields
from hypothesis import strategies as st

from colunas._model.fields import declared
from colunas._model.phases import Phase
from colunas._model.rules import SETTINGS, Rules
from colunas.testing._dealer import allows
from colunas.testing._picking import pick

#: A switch with more values than this is a number, whose first few values matter most.
_FEW: Final = 6
_SINCE: Final = {switch.name: declared(switch).since for switch in fields(Rules)}
#: Earlier versions come up too, since their documents are written without the later fields.
_VERSIONS: Final = (*sorted(set(_SINCE.values())), *[max(_SINCE.values())] * 3)


def _pick_setting(draw: st.DrawFn, values: Sequence[Any]) -> Any:
    if len(values) > _FEW:
        small = values[1:_FEW]
        values = pick(draw, (values[:1], small, small, values[1:]))
    return pick(draw, values)


def pick_rules(draw: st.DrawFn) -> Rules:
    # Every switch is drawn whatever the version, so that shrinking one draw never shifts the rest.
    version = pick(draw, _VERSIONS)
    drawn = {name: _pick_setting(draw, values) for name, values in SETTINGS.items()}
    return Rules(**{name: value for name, value in drawn.items() if _SINCE[name] <= version})


def with_phase(draw: st.DrawFn, rules: Rules, kind: type[Phase]) -> Rules:
    """These rules, with one switch changed if they do not allow the phase."""
    if allows(rules, kind):
        return rules
    changed = [
        evolve(rules, **{name: value})
        for name, values in SETTINGS.items()
        for value in values[:_FEW]
    ]
    return pick(draw, [each for each in changed if allows(each, kind)])
