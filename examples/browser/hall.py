"""All the server's games: finding one by its key, opening one, and making room for it."""

import asyncio
import contextlib
import secrets
import sqlite3
from pathlib import Path
from typing import Any, NamedTuple

from guards import Refused
from store import Row, Store
from table import Settings, Table

import colunas

IDLE_SECONDS = 3600


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Seat(NamedTuple):
    table: Table
    number: int | None  # None for a spectator


class Hall:
    def __init__(self, db: Path | None, settings: Settings) -> None:
        self.settings, self.up_since = settings, settings.clock()
        self.store = Store(db, self.up_since)
        #: The games that somebody has asked for lately. The others are only in the store.
        self.tables: dict[int, Table] = {}
        #: The game of each key that was used lately, so that a request need not wait for the disk.
        self.ids: dict[str, int | None] = {}

    async def seat(self, key: str) -> Seat:
        game = self.ids.get(key) or await self.store.with_key(key)
        table = await self._table(game)
        self.ids[key] = game
        return next(Seat(table, seat) for seat, known in table.row.keys.items() if known == key)

    async def visit(self, key: str) -> Seat:
        """Find a seat, and note that its player has not left the game."""
        seat = await self.seat(key)
        if seat.number is not None:
            seat.table.visited = self.settings.clock()
        return seat

    async def invited(self, invite: str) -> Table:
        return await self._table(await self.store.with_invite(invite))

    async def open(self, rules: colunas.Rules, opponent: str, **fields: Any) -> Table:
        row = Row(
            game=colunas.Game(self.settings.deal(rules=rules)),
            opponent=opponent,
            host_key=new_key(),
            watch_key=new_key(),
            changed=self.settings.clock(),
            **fields,
        )
        while (game := await self.store.add(row, self.settings.max_games)) is None:
            await self._make_room()
        return await self._table(game)

    async def ask_for_rematch(self, table: Table, seat: int) -> None:
        """The next game is dealt when both seats have asked. A bot always agrees."""
        row = table.row
        if not table.game.is_over or table.awaits_friend:
            raise Refused(409, "no_rematch")
        if await self.rematch_key(table, seat):
            return
        if table.has_bot or table.offers_rematch(1 - seat):
            following = await self.open(
                table.game.state.rules,
                row.opponent,
                host_name=row.host_name,
                guest_name=row.guest_name,
                guest_key=row.guest_key and new_key(),
                move_seconds=row.move_seconds,
                began=self.settings.clock(),
            )
            await table.change(offered_by=None, rematch=following.row.id)
        elif row.offered_by != seat:
            await table.change(offered_by=seat, declined_by=None)

    async def decline_rematch(self, table: Table, seat: int) -> None:
        if table.row.offered_by != 1 - seat:
            raise Refused(409, "no_rematch")
        await table.change(offered_by=None, declined_by=seat)

    async def rematch_key(self, table: Table, seat: int | None) -> str | None:
        """The key of the same seat in the next game, if there is one."""
        try:
            return (await self._table(table.row.rematch)).row.keys[seat]
        except Refused:
            return None

    async def keep_tidy(self) -> None:
        """Free the memory of idle games, and delete old ones if the operator asked for that."""
        while True:
            now = self.settings.clock()
            for game, table in list(self.tables.items()):
                if now - table.used >= IDLE_SECONDS and not table.listeners.total():
                    self._put_away(game)
            if (days := self.settings.delete_after_days) is not None:
                with contextlib.suppress(sqlite3.Error):  # the next round tries again
                    await self.store.delete_ended(before=now - days * 24 * 3600)
            self.ids.clear()
            await asyncio.sleep(600)

    def release_waiters(self) -> None:
        """Answer the requests that wait for news, so that the server can stop."""
        for table in self.tables.values():
            table.announce()

    async def close(self) -> None:
        for game in list(self.tables):
            self._put_away(game)
        await self.store.close()

    def _put_away(self, game: int) -> None:
        if bot_task := self.tables.pop(game).bot_task:
            bot_task.cancel()

    async def _table(self, game: int | None) -> Table:
        if game and game not in self.tables:
            row = await self.store.load(game)
            if row and game not in self.tables:  # another request may have loaded it meanwhile
                self.tables[game] = Table(self.store, row, self.settings, self.up_since)
        if game not in self.tables:
            raise Refused(404, "gone")
        self.tables[game].used = self.settings.clock()
        return self.tables[game]

    async def _make_room(self) -> None:
        """A full server ends the oldest game that both sides have left. Its log stays."""
        now = self.settings.clock()
        for game in await self.store.stalled(now, IDLE_SECONDS):
            table = await self._table(game)
            async with table.lock:
                if now - table.visited >= IDLE_SECONDS and not table.game.is_over:
                    return await table.end(colunas.Result(None, "adjudication"))
        raise Refused(503, "full")
