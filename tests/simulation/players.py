"""Bots for the tests. Workers import them by name, so they cannot live in a test module."""

import asyncio
import contextlib
import os
import sys
import threading
import time
from pathlib import Path

import colunas
from colunas.bots import RandomBot


class Passer:
    def choose(self, view):
        return colunas.legal_actions(view)[-1]


class Chatty(Passer):
    def choose(self, view):
        print("thinking")
        os.write(1, b"aloud")
        return super().choose(view)


class Flawed:
    """Plays at random, until it holds the five of spades in a later turn."""

    def __init__(self, *, seed):
        self.random = RandomBot(seed=seed)

    def choose(self, view):
        if view.turn >= 3 and colunas.Card("5S") in view.hand:
            return self.fail()
        return self.random.choose(view)


class Raiser(Flawed):
    def fail(self):
        raise KeyError("joker \x1b[2J")


class LockRaiser(Flawed):
    def fail(self):
        error = ValueError("this cannot be pickled")
        error.lock = threading.Lock()
        raise error


class Cheat(Flawed):
    def fail(self):
        return colunas.Allow()


class Mute(Flawed):
    def fail(self):
        pass


class Quitter(Flawed):
    def fail(self):
        sys.exit(3)


class Cancelled(Flawed):
    def fail(self):
        raise asyncio.CancelledError


class Interrupted(Flawed):
    def fail(self):
        raise KeyboardInterrupt


class Crasher(Flawed):
    def fail(self):
        os._exit(3)


def say_stuck():
    Path(f"stuck-{os.getpid()}").touch()


class StuckInC(Flawed):
    def fail(self):
        say_stuck()
        sum(range(10**12))  # it keeps the interpreter's lock, so no handler or thread can run


class StuckWithAChild(StuckInC):
    def fail(self):
        if os.fork() == 0:
            time.sleep(600)
            os._exit(0)
        super().fail()


class Deaf(Flawed):
    def fail(self):
        for _ in range(100):
            with contextlib.suppress(BaseException):
                say_stuck()
                time.sleep(600)


class StuckThenFails:
    """As player 0, it is stuck in the games that it starts, and fails in the others."""

    stuck_on_turn = 1

    def choose(self, view):
        if view.turn == self.stuck_on_turn:
            StuckInC(seed=0).fail()
        while not any(Path().glob("stuck-*")):
            time.sleep(0.02)
        self.fail()

    def fail(self):
        raise KeyError


class FailsThenStuck(StuckThenFails):
    stuck_on_turn = 2


class StuckThenCrashes(StuckThenFails):
    def fail(self):
        os._exit(3)


class Unbuildable(Passer):
    def __init__(self):
        raise OSError("no weights")


class CancelledAtOnce(Passer):
    def __init__(self):
        raise asyncio.CancelledError


class CrashesOnce(Flawed):
    """Plays as ``RandomBot`` does, but takes down the first worker that meets its flaw."""

    def __init__(self, marker, *, seed):
        super().__init__(seed=seed)
        self.marker = marker

    def choose(self, view):
        return super().choose(view) or self.random.choose(view)

    def fail(self):
        try:
            self.marker.touch(exist_ok=False)
        except FileExistsError:
            return
        os._exit(3)
