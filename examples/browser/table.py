"""One game on the server: who may change it, and how each change is stored and announced."""

import asyncio
import contextlib
import logging
import secrets
import time
from dataclasses import replace
from typing import Any

import opponents
from guards import Refused
from store import Store

import colunas

MAX_MOVES = 2000  # the rules have no limit, and a disk does
BOT = 1  # the seat of a bot, if there is one


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Table:
    """Only the event loop uses a table, and no change awaits, so there is no lock."""

    def __init__(self, store: Store, game_id: int, bot_pause: float) -> None:
        self.store, self.bot_pause = store, bot_pause
        self.row, changes = store.load(game_id)
        self.game = colunas.Game(self.row.start)
        # How many moves there were at each version. Joining, for one, is a version but no move.
        self.moves_at = [0]
        for action in changes:
            self.game = self.game.play(action, player=colunas.ANY_PLAYER) if action else self.game
            self.moves_at.append(self.moves_at[-1] + bool(action))
        if self.row.result and not self.game.is_over:
            self.game = self.game.end(self.row.result)
        self.last_seen = time.monotonic()
        self.news = asyncio.Event()
        self.bot_task: asyncio.Task[None] | None = None
        self._wake_bot()

    @property
    def version(self) -> int:
        return len(self.moves_at) - 1

    @property
    def names(self) -> list[str | None]:
        return [self.row.host_name, self.row.guest_name]

    @property
    def has_bot(self) -> bool:
        return self.row.opponent != "friend"

    @property
    def awaits_friend(self) -> bool:
        return not self.has_bot and self.row.guest_key is None

    def join(self, name: str | None) -> str:
        """An invitation works once, so that its sender cannot look at the other hand."""
        if not self.awaits_friend:
            raise Refused(404, "gone")
        self.change(self.game, guest_key=(key := new_key()), guest_name=name)
        return key

    def play(self, seat: int | None, version: int, action: colunas.Action) -> None:
        if version != self.version or self.game.is_over:
            raise Refused(409, "stale")
        game = self.game.play(action, player=seat)
        if self.moves_at[-1] + 1 >= MAX_MOVES and not game.is_over:
            game = game.end(colunas.Result(None, "limit"))
        self.change(game, action)

    def resign(self, seat: int | None, version: int) -> None:
        """The other side's moves since that version do not matter. One's own make it stale."""
        if version > self.version or self.game.is_over:
            raise Refused(409, "stale")
        if seat is None:
            raise Refused(403, "spectator")
        if any(move.player == seat for move in self.game.moves[self.moves_at[version] :]):
            raise Refused(409, "stale")
        self.change(self.game.end(colunas.Result(1 - seat, "resignation")))

    def log(self) -> colunas.GameLog:
        if not self.game.is_over:
            raise Refused(403, "secret")  # a log holds the seed
        meta = {"players": self.names}
        return colunas.record(self.row.start, self.game.moves, result=self.game.result, meta=meta)

    def change(
        self, game: colunas.Game, action: colunas.Action | None = None, **columns: Any
    ) -> None:
        """Store the next version first, so that nobody is told what a crash could take back."""
        row = replace(self.row, result=game.result, changed=time.time(), **columns)
        self.store.change(row, self.version + 1, action)
        self.row, self.game = row, game
        self.moves_at.append(self.moves_at[-1] + bool(action))
        self.announce()
        self._wake_bot()

    def announce(self) -> None:
        """Wake everyone who waits."""
        self.news.set()
        self.news = asyncio.Event()

    async def wait(self, after: int, patience: float) -> None:
        """Return as soon as the version is not `after`, or when the patience has run out."""
        if self.version == after:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.news.wait(), patience)

    def _bot_is_to_act(self) -> bool:
        return self.has_bot and self.game.state.to_act == BOT and not self.game.is_over

    def _wake_bot(self) -> None:
        if self._bot_is_to_act() and (self.bot_task is None or self.bot_task.done()):
            self.bot_task = asyncio.create_task(self._run_bot())

    async def _run_bot(self) -> None:
        streak = 0
        while self._bot_is_to_act():
            try:
                action, _ = await asyncio.gather(
                    opponents.choose(self.row.opponent, self.game.view(BOT), streak),
                    asyncio.sleep(opponents.pause(self.bot_pause, streak)),
                )
                if self._bot_is_to_act():  # its opponent may have resigned meanwhile
                    self.play(BOT, self.version, action)
                streak += 1
            except Exception:  # such as a full disk, or a search whose process was killed
                logging.exception("A bot could not move, and will try again")
                await asyncio.sleep(5)
