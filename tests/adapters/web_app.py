"""A FastAPI application such as a user would write, with models named like our classes."""

from typing import Annotated

from fastapi import Body, FastAPI
from pydantic import BaseModel

import colunas
from colunas.adapters import pydantic as wire

START = colunas.new_game("top-secret-seed", first_player=0)


class Card(BaseModel):
    number: str


class Place(BaseModel):
    city: str


class Table(BaseModel):
    rules: wire.Rules | None = None
    moves: list[wire.Move] = []
    paid_by: Card | None = None
    place: Place | None = None


app = FastAPI()


@app.post("/moves", responses={409: {"model": wire.IllegalAction}})
def play(action: wire.Action) -> wire.Update:
    return colunas.Game(START).play(action, player=0).update(0)


@app.get("/log", response_model_exclude={"seed"})
def log_without_its_seed() -> wire.GameLog:
    return colunas.record(START, [])


@app.get("/turn", response_model_include={"turn"})
def turn_alone() -> wire.GameState:
    return START


@app.post("/tables")
def open_table(table: Table) -> Table:
    return table


@app.post("/logs", response_model_exclude_none=True, response_model_exclude_defaults=True)
def check(log: wire.GameLog) -> wire.Report:
    return colunas.validate(log)


@app.post("/states")
def look(state: wire.GameState | None = None) -> wire.View | None:
    return state and colunas.view(state, None)


@app.post("/lists")
def reverse(actions: list[wire.Action]) -> list[wire.Action]:
    return actions[::-1]


@app.post("/embedded")
def unwrap(action: Annotated[wire.Action, Body(embed=True, description="A move.")]) -> wire.Action:
    return action


@app.get("/cards/{first}")
def pair(first: wire.Card, second: wire.Card) -> list[wire.Card]:
    return [first, second]


@app.get("/mistake", response_model=wire.View)
def mistake() -> object:
    return START
