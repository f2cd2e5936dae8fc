"""Bots for the tests. Workers import them by name, so they cannot live in a test module."""

import asyncio
import os
import sys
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


class Sleeper(Flawed):
    def fail(self):
        Path(f"asleep-{os.getpid()}").touch()
        time.sleep(600)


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
