"""A server that keeps nothing in memory: uvicorn examples.stateless:app"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from secrets import token_urlsafe

from fastapi import FastAPI, Header, HTTPException
from pydantic import BaseModel

import colunas
from colunas.adapters.pydantic import Action, Update

app = FastAPI()


class Message(BaseModel):
    action: Action | None = None
    since: str | None = None


@contextmanager
def database() -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect("stateless.db")) as db, db:
        db.execute("BEGIN IMMEDIATE")  # Requests take turns, so that none overwrites a move.
        db.execute("CREATE TABLE IF NOT EXISTS games (name PRIMARY KEY, key0, key1, log)")
        yield db


@app.post("/games")
def create() -> dict[str, str]:
    names = {"game": token_urlsafe(8), "key0": token_urlsafe(), "key1": token_urlsafe()}
    log = colunas.dumps(colunas.Game(colunas.new_game()))
    with database() as db:
        db.execute("INSERT INTO games VALUES (?, ?, ?, ?)", (*names.values(), log))
    return names


@app.post("/games/{name}")
def visit(name: str, message: Message, key: str = Header("")) -> Update:
    with database() as db:
        row = db.execute("SELECT key0, key1, log FROM games WHERE name = ?", (name,)).fetchone()
        if row is None:
            raise HTTPException(404)
        seat, game = {row[0]: 0, row[1]: 1}.get(key), colunas.loads(row[2], colunas.Game)
        if message.action is not None:
            try:
                game = game.play(message.action, player=seat)
            except colunas.IllegalAction as refusal:
                raise HTTPException(409, colunas.to_data(refusal)) from None
            db.execute("UPDATE games SET log = ? WHERE name = ?", (colunas.dumps(game), name))
    return game.update(seat, since=message.since)
