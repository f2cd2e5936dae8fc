"""The protocol's values as annotations for pydantic 2 and FastAPI. It needs the ``pydantic`` extra.

To a type checker each name here is the class of the same name, and so is every validated value.
"""

from typing import TypeAlias

import colunas
from colunas import simulation
from colunas.adapters._annotations import AsObject, AsText

__all__ = [
    "Action",
    "Card",
    "Chance",
    "Choice",
    "Event",
    "Game",
    "GameLog",
    "GameState",
    "IllegalAction",
    "Move",
    "Phase",
    "ProtocolError",
    "Report",
    "Result",
    "Rules",
    "SimulationReport",
    "Update",
    "View",
]

Action: TypeAlias = AsObject[colunas.Action]
Card: TypeAlias = AsText[colunas.Card]
Chance: TypeAlias = AsObject[colunas.Chance]
Choice: TypeAlias = AsObject[colunas.Choice]
Event: TypeAlias = AsObject[colunas.events.Event]
Game: TypeAlias = AsObject[colunas.Game]
GameLog: TypeAlias = AsObject[colunas.GameLog]
GameState: TypeAlias = AsObject[colunas.GameState]
IllegalAction: TypeAlias = AsObject[colunas.IllegalAction]
Move: TypeAlias = AsObject[colunas.Move]
Phase: TypeAlias = AsObject[colunas.phases.Phase]
ProtocolError: TypeAlias = AsObject[colunas.ProtocolError]
Report: TypeAlias = AsObject[colunas.Report]
Result: TypeAlias = AsObject[colunas.Result]
Rules: TypeAlias = AsObject[colunas.Rules]
SimulationReport: TypeAlias = AsObject[simulation.SimulationReport]
Update: TypeAlias = AsObject[colunas.Update]
View: TypeAlias = AsObject[colunas.View]
