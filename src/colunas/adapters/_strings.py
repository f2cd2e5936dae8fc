"""Short text that tells unequal values apart, for the strings that solvers use as keys."""

from functools import lru_cache
from typing import Any

from attrs import astuple, has

from colunas._model.view import View


@lru_cache(maxsize=8192)
def words(value: Any) -> str:
    """An action, event or phase as its type and its fields: ``place(JK1 0 7H True)``."""
    *fields, word = astuple(value, recurse=False)  # the type is always the last field
    return f"{word}({' '.join(map(_field, fields))})"


def _field(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{' '.join(map(str, value))}]"
    if value is None:
        return "-"
    return words(value) if has(type(value)) else str(value)


def private_words(view: View) -> str:
    """What a player's view has beyond a spectator's."""
    return f"hand {_field(view.hand)} shown {' '.join(_field(p.shown) for p in view.players)}"


def view_words(view: View) -> str:
    """All of a view, except its rules and what follows from the rest."""
    lines = [
        f"viewer {_field(view.viewer)} turn {view.turn} active {view.active} {words(view.phase)}",
        f"hand {_field(view.hand)} deck {view.deck_size} discard {_field(view.discard)}",
    ]
    for player, side in enumerate(view.players):
        line = f"player {player} holds {side.hand_size} shown {_field(side.shown)} columns"
        for column in side.columns:
            cards = [f"{p.card}={p.face}" if p.card.is_joker else p.card for p in column.cards]
            shield = "" if column.shield_until is None else f"shield({column.shield_until})"
            line += f" {_field(tuple(cards))}{shield}"
        lines.append(line)
    if view.draws_left is not None:
        lines.append(f"draws_left {view.draws_left}")
    return "\n".join(lines)
