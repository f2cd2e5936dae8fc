"""The rules of Colunas, a two-player card game, as immutable states and a pure ``apply``."""

import typing as _typing
from importlib import import_module as _import_module

from colunas import events, fair, phases
from colunas._engine.choices import choices, why_unplayable
from colunas._engine.game import Game
from colunas._engine.invariants import violations
from colunas._engine.position import position
from colunas._engine.reducer import apply, legal_actions, step, why_illegal
from colunas._engine.replay import record, replay, replay_steps, validate
from colunas._engine.rulebook.setting_up import new_game
from colunas._engine.views import sample_state, view, view_events
from colunas._model.actions import (
    ANY_PLAYER,
    Action,
    Allow,
    AnyPlayer,
    Cancel,
    Choice,
    DestroyCard,
    DestroyColumn,
    Discard,
    Effect,
    EndTurn,
    Place,
    PlayEffect,
    SwapColumns,
    Trade,
)
from colunas._model.cards import Card
from colunas._model.columns import Column, ColumnKind, PlacedCard
from colunas._model.errors import ArgumentError, ColunasError, ProtocolError
from colunas._model.events import Step
from colunas._model.lanes import Criterion, Lane
from colunas._model.log import Chance, GameLog, Move
from colunas._model.phases import Ending, Result
from colunas._model.refusals import IllegalAction, Reason
from colunas._model.report import BadMove, LogEntry, Origin, Report
from colunas._model.rules import CancelTiming, Rules
from colunas._model.state import GameState, PlayerState, Rng
from colunas._model.view import PlayerView, Update, View
from colunas._model.violation import InvalidState, Invariant, Violation
from colunas._version import __version__ as __version__

# These layers load on first use, so that a program that only plays starts quickly.
_LAZY = {
    "Board": "_display.board",
    "board": "_display.board",
    "configure_converter": "_protocol.codec",
    "describe": "_display.describe",
    "dumps": "_protocol.codec",
    "from_data": "_protocol.codec",
    "loads": "_protocol.codec",
    "read_logs": "_files",
    "schema": "_protocol.schemas",
    "to_data": "_protocol.codec",
}

if _typing.TYPE_CHECKING:
    from colunas._display.board import Board, board
    from colunas._display.describe import describe
    from colunas._files import read_logs
    from colunas._protocol.codec import configure_converter, dumps, from_data, loads, to_data
    from colunas._protocol.schemas import schema
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'colunas' has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f"colunas.{_LAZY[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "ANY_PLAYER",
    "Action",
    "Allow",
    "AnyPlayer",
    "ArgumentError",
    "BadMove",
    "Board",
    "Cancel",
    "CancelTiming",
    "Card",
    "Chance",
    "Choice",
    "Column",
    "ColumnKind",
    "ColunasError",
    "Criterion",
    "DestroyCard",
    "DestroyColumn",
    "Discard",
    "Effect",
    "EndTurn",
    "Ending",
    "Game",
    "GameLog",
    "GameState",
    "IllegalAction",
    "InvalidState",
    "Invariant",
    "Lane",
    "LogEntry",
    "Move",
    "Origin",
    "Place",
    "PlacedCard",
    "PlayEffect",
    "PlayerState",
    "PlayerView",
    "ProtocolError",
    "Reason",
    "Report",
    "Result",
    "Rng",
    "Rules",
    "Step",
    "SwapColumns",
    "Trade",
    "Update",
    "View",
    "Violation",
    "apply",
    "board",
    "choices",
    "configure_converter",
    "describe",
    "dumps",
    "events",
    "fair",
    "from_data",
    "legal_actions",
    "loads",
    "new_game",
    "phases",
    "position",
    "read_logs",
    "record",
    "replay",
    "replay_steps",
    "sample_state",
    "schema",
    "step",
    "to_data",
    "validate",
    "view",
    "view_events",
    "violations",
    "why_illegal",
    "why_unplayable",
]
