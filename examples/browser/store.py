"""Games in one SQLite file, a row for each."""

import asyncio
import sqlite3
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import colunas

APPLICATION_ID = 0x436F6C75  # "Colu" marks the file as ours
FORMAT = 2  # A change to SCHEMA raises this, and needs a migration from each earlier format.
OPEN_GAMES = "CREATE INDEX open_games ON games (changed) WHERE result IS NULL"
SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, since `rematch` may name a deleted game
    log TEXT NOT NULL,
    opponent TEXT NOT NULL,
    host_key TEXT NOT NULL UNIQUE,
    guest_key TEXT UNIQUE,
    watch_key TEXT NOT NULL UNIQUE,
    invite TEXT UNIQUE,
    host_name TEXT,
    guest_name TEXT,
    result TEXT, -- as in the log, so that a query can tell which games are open
    offered_by INTEGER,
    rematch INTEGER,
    changed REAL NOT NULL,
    version INTEGER NOT NULL DEFAULT 0,
    declined_by INTEGER,
    move_seconds INTEGER,
    began REAL
);
{OPEN_GAMES};
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
WEEK = 7 * 24 * 3600


class BadDatabase(Exception):
    """The file cannot be used, and its games have not been changed."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Row:
    """A game and its seats. It has no repr, since keys are secrets. Times count from 1970."""

    id: int | None = None
    game: colunas.Game
    opponent: str
    host_key: str
    guest_key: str | None = None  # None for a bot, and until the friend joins
    watch_key: str
    invite: str | None = None
    host_name: str | None = None
    guest_name: str | None = None
    offered_by: int | None = None  # the seat that waits for an answer about a rematch
    declined_by: int | None = None
    rematch: int | None = None  # the id of the next game, once both have agreed
    changed: float
    version: int = 0  # every change raises it, an undo too
    move_seconds: int | None = None  # None against a bot
    began: float | None = None  # when both seats were taken

    @property
    def keys(self) -> dict[int | None, str | None]:
        """A key is all that proves a seat. None is the spectators' seat."""
        return {0: self.host_key, 1: self.guest_key, None: self.watch_key}


class Store:
    """When a method that writes returns, its change is on the disk, in the file itself."""

    def __init__(self, path: Path | None, now: float) -> None:
        """Open or create the file. Without a path, games last as long as the process."""
        self.waiting: list[tuple[str, Any]] = []
        self.batch: asyncio.Task[list[list[sqlite3.Row]]] | None = None
        self.turn = asyncio.Lock()
        try:
            # Whoever reads the file sees every hand. SQLite's journal copies its mode.
            if path and not path.exists():
                path.touch(0o600)
            elif path and path.is_file() and not path.stat().st_size:
                path.chmod(0o600)
            where = path.absolute() if path else ":memory:"
            self.db = sqlite3.connect(where, timeout=1, check_same_thread=False)
            try:
                self._prepare(now)
            except BaseException:
                self.db.close()
                raise
        except (OSError, sqlite3.Error, BadDatabase) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                cause = "another server or program is using it"
            raise BadDatabase(f"cannot keep games in {path}: {cause}") from None

    def _prepare(self, now: float) -> None:
        self.db.row_factory = sqlite3.Row
        marks = "SELECT count(*) FROM sqlite_master", "PRAGMA application_id", "PRAGMA user_version"
        tables, owner, found = (self.db.execute(each).fetchone()[0] for each in marks)
        if not (tables or owner or found):
            self.db.executescript(SCHEMA)
        elif owner != APPLICATION_ID:
            raise BadDatabase("it is another program's database")
        elif found not in (1, FORMAT):
            raise BadDatabase(f"it has format {found}, and this release reads up to {FORMAT}")
        # A write-ahead log would keep the newest moves in a second file, which a copy would miss.
        self.db.executescript("PRAGMA journal_mode = DELETE; PRAGMA synchronous = FULL")
        # Games are also held in memory, so this server keeps the file's lock until it stops.
        self.db.execute("PRAGMA locking_mode = EXCLUSIVE")
        with self.db:
            self.db.execute("BEGIN EXCLUSIVE")
            if found == 1:
                self._migrate_from_1(now)

    def _migrate_from_1(self, now: float) -> None:
        """Format 1 kept a game's first state, and its moves in a table of their own."""
        self.db.execute("ALTER TABLE games RENAME COLUMN start TO log")
        self.db.execute("ALTER TABLE games ADD version INTEGER NOT NULL DEFAULT 0")
        for column in "declined_by INTEGER", "move_seconds INTEGER", "began REAL":
            self.db.execute(f"ALTER TABLE games ADD {column}")
        for game, start, result in self.db.execute("SELECT id, log, result FROM games").fetchall():
            query = "SELECT action FROM changes WHERE game = ? ORDER BY version"
            changes = [text for (text,) in self.db.execute(query, [game])]
            try:
                log = colunas.record(
                    colunas.loads(start, colunas.GameState),
                    [colunas.loads(text, colunas.Action) for text in changes if text],
                    result=result and colunas.loads(result, colunas.Result),
                )
            except colunas.ColunasError as error:
                raise BadDatabase(f"game {game} is damaged: {error}") from None
            query = "UPDATE games SET log = ?, version = ? WHERE id = ?"
            self.db.execute(query, [colunas.dumps(log), len(changes), game])
        # These friends chose no time, so they get the longest, counted from now.
        self.db.execute("UPDATE games SET move_seconds = ? WHERE opponent = 'friend'", [WEEK])
        self.db.execute("UPDATE games SET began = ? WHERE guest_key IS NOT NULL", [now])
        self.db.execute("DROP TABLE changes")
        self.db.execute(OPEN_GAMES)
        self.db.execute("PRAGMA user_version = 2")

    async def add(self, row: Row, max_open: int) -> int | None:
        """Store a new game and return its id, unless so many are open already."""
        values = _columns(row)
        marks = ", ".join(f":{name}" for name in values)
        query = f"""INSERT INTO games ({", ".join(values)}) SELECT {marks}
                    WHERE (SELECT count(*) FROM games WHERE result IS NULL) < :max_open"""
        await self._run(query, values | {"max_open": max_open})
        return await self.with_key(row.host_key)

    async def change(self, old: Row, new: Row) -> None:
        values = _columns(new)
        # SQLite rewrites the index of each column that is set, so set only those that differ.
        names = [name for name in values if values[name] != getattr(old, name, ...)]
        settings = ", ".join(f"{name} = :{name}" for name in names)
        await self._run(f"UPDATE games SET {settings} WHERE id = :id", values)

    async def load(self, game: int) -> Row | None:
        for found in map(dict, await self._run("SELECT * FROM games WHERE id = ?", [game])):
            del found["result"]
            return Row(game=colunas.loads(found.pop("log"), colunas.Game), **found)
        return None

    async def with_key(self, key: str) -> int | None:
        query = "SELECT id FROM games WHERE host_key = :key OR guest_key = :key OR watch_key = :key"
        return next((game for (game,) in await self._run(query, {"key": key})), None)

    async def with_invite(self, invite: str) -> int | None:
        query = "SELECT id FROM games WHERE invite = ?"
        return next((game for (game,) in await self._run(query, [invite])), None)

    async def stalled(self, now: float, seconds: float) -> list[int]:
        """The open games unchanged for so long, and for their time for a move, oldest first."""
        query = """SELECT id FROM games WHERE result IS NULL
                   AND changed + max(?, ifnull(move_seconds, 0)) <= ? ORDER BY changed, id"""
        return [game for (game,) in await self._run(query, [seconds, now])]

    async def delete_ended(self, before: float) -> None:
        """A game stays while its rematch is open, since a player may still need its way there."""
        query = """DELETE FROM games WHERE result IS NOT NULL AND changed < ?
                   AND ifnull(rematch, 0) NOT IN (SELECT id FROM games WHERE result IS NULL)"""
        await self._run(query, [before])

    async def close(self) -> None:
        if self.batch:
            self.batch.cancel()  # nobody has been told of its changes
        async with self.turn:
            self.db.close()

    async def _run(self, query: str, values: Any) -> list[sqlite3.Row]:
        """A thread waits for the disk, and the queries that come meanwhile share its next wait."""
        place = len(self.waiting)
        self.waiting.append((query, values))
        self.batch = self.batch or asyncio.create_task(self._run_batch())
        return (await asyncio.shield(self.batch))[place]

    async def _run_batch(self) -> list[list[sqlite3.Row]]:
        def commit() -> list[list[sqlite3.Row]]:
            with self.db:
                return [self.db.execute(*each).fetchall() for each in queries]

        async with self.turn:
            queries, self.waiting, self.batch = self.waiting, [], None
            return await asyncio.to_thread(commit)


def _columns(row: Row) -> dict[str, Any]:
    values = dict(vars(row))
    game = values.pop("game")
    return values | {
        "log": colunas.dumps(game),
        "result": game.result and colunas.dumps(game.result),
    }
