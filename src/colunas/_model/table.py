"""What listing and checking may read: the public part of a position, and one hand."""

from collections.abc import Sequence
from typing import Protocol

from colunas._model.cards import Card
from colunas._model.columns import Columns
from colunas._model.phases import Phase
from colunas._model.rules import Rules

#: The hand of the player to act.
Hand = tuple[Card, ...]


class Side(Protocol):
    """What both players know of one player's cards."""

    @property
    def hand_size(self) -> int: ...
    @property
    def shown(self) -> tuple[Card, ...]: ...
    @property
    def columns(self) -> Columns: ...


class Table(Protocol):
    """What a state and a view have in common. A rule that takes this cannot read a secret."""

    @property
    def rules(self) -> Rules: ...
    @property
    def turn(self) -> int: ...
    @property
    def active(self) -> int: ...
    @property
    def phase(self) -> Phase: ...
    @property
    def discard(self) -> tuple[Card, ...]: ...
    @property
    def players(self) -> Sequence[Side]: ...
