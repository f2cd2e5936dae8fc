"""The save file of terminal.py. Saving loses neither this game nor anything else on the disk."""

import contextlib
import itertools
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from terminal_words import Screen

import colunas

if sys.platform != "win32":
    import fcntl


class SaveFile:
    """Where a game is saved. If that file is taken or fails, the game moves to a new one."""

    def __init__(self, path: Path, screen: Screen) -> None:
        self.path, self.screen = path, screen
        #: What this program last read or wrote. Anything else in the file is someone else's work.
        self.known: bytes | None = None
        #: The latest game, for as long as no file holds it.
        self.unsaved: colunas.Game | None = None

    def load(self) -> colunas.GameLog:
        self.known = self.path.read_bytes()
        return colunas.loads(self.known, colunas.GameLog)

    def write(self, game: colunas.Game) -> None:
        """Save in this file, or else, if another program has written there, in a new one."""
        data = f"{colunas.dumps(game)}\n".encode()
        if replace(self.path, self.known, data):
            self.known = data
        else:
            self.move(data, self.screen.words("taken"))

    def move(self, data: bytes, cause: str) -> None:
        while not replace(other := unused_name(self.path, 2), None, data):
            pass
        self.screen.say("moved", self.path, cause, other)
        self.path, self.known = other, data

    def save(self, game: colunas.Game) -> None:
        """Save a game in progress. If nothing can be written, warn once and let play go on."""
        warned, self.unsaved = self.unsaved is not None, game
        try:
            try:
                self.write(game)
            except OSError as error:
                self.move(f"{colunas.dumps(game)}\n".encode(), error.strerror or str(error))
        except OSError as error:
            if not warned:
                self.screen.say("unsaved", self.path, error.strerror or error)
        else:
            self.unsaved = None

    def close(self) -> None:
        """Try a failed or interrupted save once more. The last resort is to print the log."""
        if self.unsaved:
            self.save(self.unsaved)
        if self.unsaved:
            self.screen.say("rescue")
            sys.stdout.flush()
            # As bytes, since the console's encoding may lack a character of the seed or the meta.
            sys.stdout.buffer.write(f"{colunas.dumps(self.unsaved)}\n".encode())
            sys.exit(1)


def unused_name(path: Path, first: int) -> Path:
    """The first free name such as game-2.json, game-3.json and so on."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(first))
    return next(name for name in names if not os.path.lexists(name))


def replace(path: Path, known: bytes | None, data: bytes) -> bool:
    """Write a file whole or not at all. Return False if it holds something other than `known`."""
    path = Path(os.path.realpath(path))  # a symbolic link stays, and its target is replaced
    # The draft has a name of its own, and only its owner can read it: a log holds the seed.
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".colunas-")
    try:
        with open(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        with locked(path.parent):
            if os.path.lexists(path):
                # Renaming would replace a read-only file too, but opening it for writing fails.
                with path.open("r+b") as old:
                    if old.read() not in (known, data):
                        return False
                copy_access(path, draft)
            os.replace(draft, path)
        return True
    finally:
        Path(draft).unlink(missing_ok=True)


def copy_access(path: Path, draft: str) -> None:
    if sys.platform != "win32":
        old = path.stat()
        with contextlib.suppress(PermissionError):
            os.chown(draft, old.st_uid, old.st_gid)
    shutil.copymode(path, draft)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other games from saving between our look at a file and our replacing it."""
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32":
            with contextlib.suppress(OSError):  # some network disks have no locks
                handle = os.open(folder, os.O_RDONLY)
                stack.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield
