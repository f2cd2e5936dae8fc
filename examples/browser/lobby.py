"""The rules that the lobby offers. The switches and their words come from the library."""

from functools import cache
from itertools import takewhile
from typing import Any

from replies import Lobby, Setting
from telling import Language

import colunas

PRESETS = {
    "author": colunas.Rules(),
    # What the manual's balance page recommends.
    "balanced": colunas.Rules(max_draws=3),
}


@cache
def lobby(lang: Language) -> Lobby:
    declared = colunas.schema("protocol")["$defs"]["Rules"]["properties"]
    sentences = {
        (name, value): colunas.describe(colunas.Rules(**{name: value}), lang=lang)
        for name, schema in declared.items()
        for value in _values(schema)
        if value not in (None, schema["default"])  # in JSON, null also means the default
    }
    # The words with which all the sentences open are shown once, above the switches.
    by_position = zip(*[sentence.split() for sentence in sentences.values()], strict=False)
    opening = " ".join(words[0] for words in takewhile(lambda w: len(set(w)) == 1, by_position))
    switches: dict[str, list[Setting]] = {name: [] for name in declared}
    for (name, value), sentence in sentences.items():
        switches[name].append(Setting(value=value, text=sentence.removeprefix(opening).strip(" .")))
    return Lobby(opening=opening, switches=switches, presets=PRESETS)


def _values(schema: dict[str, Any]) -> list[Any]:
    """Every value that a switch's JSON Schema allows."""
    match schema:
        case {"anyOf": alternatives}:
            return [value for each in alternatives for value in _values(each)]
        case {"enum": words}:
            return list(words)
        case {"minimum": lowest, "maximum": highest}:
            return list(range(lowest, highest + 1))
        case {"type": "boolean"}:
            return [False, True]
    return [None]
