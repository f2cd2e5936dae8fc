"""Games in a SQLite file: a row for each game, and a row for each change to it."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import colunas

APPLICATION_ID = 0x436F6C75  # "Colu" marks the file as ours
FORMAT = 1  # A change to SCHEMA raises this, and needs a migration from each earlier format.
SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, since `rematch` may name a dropped game
    start TEXT NOT NULL,
    opponent TEXT NOT NULL,
    host_key TEXT NOT NULL UNIQUE,
    guest_key TEXT UNIQUE,
    watch_key TEXT NOT NULL UNIQUE,
    invite TEXT UNIQUE,
    host_name TEXT,
    guest_name TEXT,
    result TEXT,
    offered_by INTEGER,
    rematch INTEGER,
    changed REAL NOT NULL
);
CREATE TABLE changes (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    action TEXT,
    PRIMARY KEY (game, version)
) WITHOUT ROWID;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class BadDatabase(Exception):
    """The file cannot be used, and has not been changed."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Row:
    """All of a game but its moves. It has no repr, since the keys and the seed are secrets."""

    id: int | None = None
    start: colunas.GameState
    opponent: str
    host_key: str
    guest_key: str | None = None  # None for a bot, and until the friend joins
    watch_key: str
    invite: str | None = None
    host_name: str | None = None
    guest_name: str | None = None
    result: colunas.Result | None = None
    offered_by: int | None = None  # the seat that asked first for a rematch
    rematch: int | None = None  # the id of the next game, once both have agreed
    changed: float  # seconds since 1970

    @property
    def keys(self) -> dict[int | None, str | None]:
        """A key is all that proves a seat. None is the spectators' seat."""
        return {0: self.host_key, 1: self.guest_key, None: self.watch_key}


class Store:
    """A method that writes has committed when it returns."""

    def __init__(self, path: Path | None) -> None:
        """Open or create the file. Without a path, games last as long as the process."""
        try:
            # Whoever reads the file sees every hand. SQLite's side files copy its mode.
            if path and not path.exists():
                path.touch(0o600)
            elif path and path.is_file() and not path.stat().st_size:
                path.chmod(0o600)
            where = path.absolute() if path else ":memory:"
            self.db = sqlite3.connect(where, check_same_thread=False)
            self._prepare()
        except (OSError, sqlite3.Error, BadDatabase) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise BadDatabase(f"cannot keep games in {path}: {cause}") from None

    def _prepare(self) -> None:
        marks = "SELECT count(*) FROM sqlite_master", "PRAGMA application_id", "PRAGMA user_version"
        if not any(map(self._value, marks)):
            self.db.executescript(SCHEMA)
        if self._value("PRAGMA application_id") != APPLICATION_ID:
            raise BadDatabase("it is another program's database")
        if (found := self._value("PRAGMA user_version")) != FORMAT:
            raise BadDatabase(f"it has format {found}, and this release reads only {FORMAT}")
        # In this mode a commit survives the death of the process without waiting for the disk,
        # so it is quick enough for the event loop. A power cut may lose the last moves.
        self.db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON"
        )
        self.db.row_factory = sqlite3.Row

    def add(self, row: Row) -> int | None:
        """Store a new game, and return its id."""
        with self.db:
            values = _columns(row) | {"start": colunas.dumps(row.start)}
            marks = ", ".join(f":{name}" for name in values)
            query = f"INSERT INTO games ({', '.join(values)}) VALUES ({marks})"
            return self.db.execute(query, values).lastrowid

    def change(self, row: Row, version: int, action: colunas.Action | None) -> None:
        """Store a game's next version. A change that is no move has no action."""
        with self.db:
            move = action and colunas.dumps(action)
            self.db.execute("INSERT INTO changes VALUES (?, ?, ?)", (row.id, version, move))
            values = _columns(row)
            settings = ", ".join(f"{name} = :{name}" for name in values if name != "id")
            self.db.execute(f"UPDATE games SET {settings} WHERE id = :id", values)

    def load(self, game: int) -> tuple[Row, list[colunas.Action | None]]:
        found = dict(self.db.execute("SELECT * FROM games WHERE id = ?", [game]).fetchone())
        found["start"] = colunas.loads(found["start"], colunas.GameState)
        found["result"] = found["result"] and colunas.loads(found["result"], colunas.Result)
        texts = self.db.execute(
            "SELECT action FROM changes WHERE game = ? ORDER BY version", [game]
        )
        return Row(**found), [text and colunas.loads(text, colunas.Action) for (text,) in texts]

    def with_key(self, key: str) -> int | None:
        query = "SELECT id FROM games WHERE host_key = :key OR guest_key = :key OR watch_key = :key"
        return self._value(query, {"key": key})

    def with_invite(self, invite: str) -> int | None:
        return self._value("SELECT id FROM games WHERE invite = ?", [invite])

    def has(self, game: int | None) -> bool:
        return self._value("SELECT id FROM games WHERE id = ?", [game]) is not None

    def count(self) -> int:
        return self._value("SELECT count(*) FROM games") or 0

    def unchanged_since(self, moment: float) -> list[int]:
        """The ids of the games that have not changed since then, oldest first."""
        query = "SELECT id FROM games WHERE changed <= ? ORDER BY changed, id"
        return [game for (game,) in self.db.execute(query, [moment])]

    def drop(self, games: list[int]) -> None:
        with self.db:
            self.db.executemany("DELETE FROM games WHERE id = ?", [[game] for game in games])

    def _value(self, query: str, values: Any = ()) -> int | None:
        found = self.db.execute(query, values).fetchone()
        return int(found[0]) if found else None


def _columns(row: Row) -> dict[str, Any]:
    """The columns that can change."""
    values = vars(row) | {"result": row.result and colunas.dumps(row.result)}
    del values["start"]
    return values
