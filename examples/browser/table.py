"""One game on the server: who may change it, its clock, and how a change is made known."""

import asyncio
import contextlib
import hmac
import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import opponents
from guards import Refused
from store import Row, Store

import colunas

BOT = 1  # the seat of a bot, if there is one
GRACE_SECONDS = 300  # the time to come back after the server was down


@dataclass(frozen=True, kw_only=True)
class Settings:
    deal: Callable[..., colunas.GameState] = colunas.new_game  # it is given `rules`
    clock: Callable[[], float] = time.time
    max_games: int = 1000  # open ones
    max_moves: int = 2000  # the rules have no limit, and a disk does
    delete_after_days: float | None = None
    bot_pause: float = 0.9
    patience: float = 20  # how many seconds a request waits for news


class Table:
    """A change waits for the disk, so whoever asks for one holds `lock` meanwhile."""

    def __init__(self, store: Store, row: Row, settings: Settings, up_since: float) -> None:
        self.store, self.row, self.settings, self.up_since = store, row, settings, up_since
        self.used = self.visited = 0.0  # when anyone last asked for it, and when a player did
        self.listeners: Counter[int | None] = Counter()  # the open pages of each seat
        self.lock, self.news = asyncio.Lock(), asyncio.Event()
        self.bot_task: asyncio.Task[None] | None = None
        self._wake_bot()

    @property
    def game(self) -> colunas.Game:
        return self.row.game

    @property
    def names(self) -> list[str | None]:
        return [self.row.host_name, self.row.guest_name]

    @property
    def has_bot(self) -> bool:
        return self.row.opponent != "friend"

    @property
    def awaits_friend(self) -> bool:
        return not self.has_bot and self.row.guest_key is None

    def log(self) -> colunas.GameLog:
        """It holds the seed, so it is for nobody until the game has ended."""
        return self.game.with_meta({"players": self.names}).log()

    # The clock. Each move keeps its time in its `meta`, so an undo turns the clock back too.

    def last_moved(self, seat: int) -> float | None:
        times = (m.meta["at"] for m in reversed(self.game.moves) if m.player == seat and m.meta)
        return next(times, None)

    def deadline(self, game: colunas.Game) -> float | None:
        """When the time for that game's next move is up."""
        seconds, began = self.row.move_seconds, self.row.began
        if seconds is None or began is None or game.is_over:
            return None
        since = max([began, *(move.meta["at"] for move in game.moves[-1:] if move.meta)])
        return max(since + seconds, self.up_since + min(seconds, GRACE_SECONDS))

    def is_late(self, game: colunas.Game) -> bool:
        deadline = self.deadline(game)
        return deadline is not None and self.settings.clock() >= deadline

    def offers_rematch(self, seat: int) -> bool:
        """An offer lapses once its maker has left, or accepting it late would win on time."""
        is_fresh = self.settings.clock() < self.row.changed + (self.row.move_seconds or 0)
        return self.row.offered_by == seat and (is_fresh or self.listeners[seat] > 0)

    # What a seat can ask for

    def check_invitation(self) -> None:
        """An invitation seats one person, so that its sender cannot look at the other hand."""
        if not self.awaits_friend:
            raise Refused(410, "used")
        if self.game.is_over:
            raise Refused(410, "over")

    async def join(self, secret: str, name: str | None) -> str:
        """The key follows from the guest's own secret, so the guest alone can ask for it again."""
        key = hmac.digest(secret.encode(), f"{self.row.invite}".encode(), "sha256")[:16].hex()
        if key != self.row.guest_key:
            self.check_invitation()
            await self.change(guest_key=key, guest_name=name, began=self.settings.clock())
        return key

    async def play(self, seat: int, version: int, action: colunas.Action) -> None:
        self._check_open(version)
        game = self.game.play(action, player=seat, meta={"at": self.settings.clock()})
        if len(game.moves) >= self.settings.max_moves and not game.is_over:
            game = game.end(colunas.Result(None, "limit"))
        await self.change(game=game)

    async def undo(self, seat: int, version: int) -> None:
        """It must come within the move's own time, or playing again would renew that for ever."""
        self._check_open(version)
        game = self.game.undo(player=seat)
        if self.is_late(game):
            raise Refused(409, "too_late")
        await self.change(game=game)

    async def resign(self, seat: int) -> None:
        """Until the friend has joined, there is nobody to lose to."""
        if self.awaits_friend:
            await self.call_off(seat)
        else:
            await self.end(colunas.Result(1 - seat, "resignation"))

    async def claim(self, seat: int) -> None:
        self._check_other_is_late(seat)
        await self.end(colunas.Result(seat, "timeout"))

    async def call_off(self, seat: int) -> None:
        if not self.awaits_friend:
            self._check_other_is_late(seat)
        await self.end(colunas.Result(None, "agreement" if self.awaits_friend else "timeout"))

    async def end(self, result: colunas.Result) -> None:
        self._check_open(self.row.version)
        await self.change(game=self.game.end(result))

    def _check_open(self, version: int) -> None:
        if version != self.row.version or self.game.is_over:
            raise Refused(409, "stale")

    def _check_other_is_late(self, seat: int) -> None:
        if self.game.state.to_act == seat or not self.is_late(self.game):
            raise Refused(409, "not_late")

    # Changes, and those who wait for them

    async def change(self, **fields: Any) -> None:
        """Store the next version first, so that nobody is told what a crash could take back."""
        row = replace(
            self.row, version=self.row.version + 1, changed=self.settings.clock(), **fields
        )
        await self.store.change(self.row, row)
        self.row = row
        self.announce()
        self._wake_bot()

    def announce(self) -> None:
        """Wake everyone who waits."""
        self.news.set()
        self.news = asyncio.Event()

    async def wait(self, news: asyncio.Event) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(news.wait(), self.settings.patience)

    @contextlib.contextmanager
    def listening(self, seat: int | None) -> Iterator[None]:
        """A player is there for as long as a page of theirs listens."""
        self.listeners[seat] += 1
        if seat is not None:
            self.announce()
        try:
            yield
        finally:
            self.listeners[seat] -= 1
            if seat is not None:
                self.announce()

    # The bot

    def _bot_is_to_act(self) -> bool:
        return self.has_bot and self.game.state.to_act == BOT

    def _wake_bot(self) -> None:
        if self._bot_is_to_act() and (self.bot_task is None or self.bot_task.done()):
            self.bot_task = asyncio.create_task(self._run_bot())

    async def _run_bot(self) -> None:
        streak = 0
        while self._bot_is_to_act():
            try:
                version = self.row.version
                action, _ = await asyncio.gather(
                    opponents.choose(self.row.opponent, self.game.view(BOT), streak),
                    asyncio.sleep(opponents.pause(self.settings.bot_pause, streak)),
                )
                async with self.lock:
                    if version == self.row.version:  # its opponent may have resigned, or undone
                        await self.play(BOT, version, action)
                streak += 1
            except Exception:  # such as a full disk, or a search whose process was killed
                logging.exception("A bot could not move, and will try again")
                await asyncio.sleep(5)
