"""The functions of the engine that some properties of the model call.

``column.kind``, ``state.lanes`` and ``state.leader`` are properties of values, but their answers
are rules. The model cannot import the engine, so the engine fills these in as it is imported.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from colunas._model.columns import Column, ColumnKind
    from colunas._model.lanes import Lane
    from colunas._model.state import GameState


class Engine:
    #: Works out what a new column's cards make, and leaves the result with the column.
    study: ClassVar[Callable[["Column"], None]]
    kind: ClassVar[Callable[["Column"], "ColumnKind"]]
    lanes: ClassVar[Callable[["GameState"], tuple["Lane", ...]]]
    leader: ClassVar[Callable[["GameState"], int | None]]
