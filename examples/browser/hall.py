"""All the server's games: finding one by its key, opening one, and dropping old ones."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from guards import Refused
from store import Row, Store
from table import Table, new_key

import colunas

KEEP_SECONDS = 30 * 24 * 3600
IDLE_SECONDS = 3600


class Seat(NamedTuple):
    table: Table
    number: int | None  # None for a spectator


@dataclass
class Hall:
    store: Store
    deal: Callable[..., colunas.GameState]
    max_games: int
    bot_pause: float
    patience: float
    #: The games that somebody has looked at lately. The others are only in the store.
    tables: dict[int, Table] = field(default_factory=dict, repr=False)

    def seat(self, key: str) -> Seat:
        table = self._table(self.store.with_key(key))
        return next(Seat(table, seat) for seat, known in table.row.keys.items() if known == key)

    def invited(self, invite: str) -> Table:
        return self._table(self.store.with_invite(invite))

    def open(self, rules: colunas.Rules, opponent: str, **columns: Any) -> Table:
        self._make_room()
        row = Row(
            start=self.deal(rules=rules),
            opponent=opponent,
            host_key=new_key(),
            watch_key=new_key(),
            changed=time.time(),
            **columns,
        )
        return self._table(self.store.add(row))

    def ask_for_rematch(self, table: Table, seat: int | None) -> None:
        """The next game is dealt when both seats have asked. A bot always agrees."""
        row = table.row
        if seat is None:
            raise Refused(403, "spectator")
        if not table.game.is_over or table.awaits_friend:
            raise Refused(409, "no_rematch")
        if self.store.has(row.rematch):
            return
        if table.has_bot or row.offered_by == 1 - seat:
            following = self.open(
                row.start.rules,
                row.opponent,
                host_name=row.host_name,
                guest_name=row.guest_name,
                guest_key=row.guest_key and new_key(),
            )
            table.change(table.game, offered_by=None, rematch=following.row.id)
        elif row.offered_by is None:
            table.change(table.game, offered_by=seat)

    def rematch_key(self, table: Table, seat: int | None) -> str | None:
        """The key of the same seat in the next game."""
        following = table.row.rematch
        if following is None or not self.store.has(following):
            return None
        return self._table(following).row.keys[seat]

    async def keep_tidy(self) -> None:
        while True:
            with contextlib.suppress(sqlite3.Error):  # the next round tries again
                self.store.drop(self._unused(KEEP_SECONDS))
            await asyncio.sleep(600)

    def release_waiters(self) -> None:
        """Answer the requests that wait for news, so that the server can stop."""
        for table in self.tables.values():
            table.announce()

    def close(self) -> None:
        for game in list(self.tables):
            self._put_away(game)
        self.store.db.close()

    def _put_away(self, game: int) -> None:
        if bot_task := self.tables.pop(game).bot_task:
            bot_task.cancel()

    def _table(self, game: int | None) -> Table:
        if game is None:
            raise Refused(404, "gone")
        if game not in self.tables:
            self.tables[game] = Table(self.store, game, self.bot_pause)
        self.tables[game].last_seen = time.monotonic()
        return self.tables[game]

    def _make_room(self) -> None:
        excess = self.store.count() + 1 - self.max_games
        if excess > 0:
            if len(idle := self._unused(IDLE_SECONDS)) < excess:
                raise Refused(503, "full")
            self.store.drop(idle[:excess])

    def _unused(self, seconds: float) -> list[int]:
        """The games that have not changed for so long and that nobody looks at, oldest first."""
        for game, table in list(self.tables.items()):
            if time.monotonic() - table.last_seen >= IDLE_SECONDS:
                self._put_away(game)
        old = self.store.unchanged_since(time.time() - seconds)
        return [game for game in old if game not in self.tables]
