"""The file behind ``--logs``, which only ever holds whole lines."""

import contextlib
import io
import os
from typing import Any, TextIO

from colunas._model.errors import ArgumentError


def open_logs(name: str, overwrite: bool) -> TextIO:
    if name in {"", "-"}:
        raise ArgumentError("--logs needs a file's name; standard output is for the report")
    if os.path.isdir(name):
        raise ArgumentError(f"--logs needs a file's name, and {name} is a directory")
    try:
        file = _WholeWrites(name, "w" if overwrite else "x")
    except FileExistsError:
        raise ArgumentError(f"{name} exists; add --overwrite to replace it") from None
    return io.TextIOWrapper(file, encoding="utf-8", newline="\n", write_through=True)


class _WholeWrites(io.FileIO):
    """A write that fails is taken back. There is no buffer, so closing cannot try it again."""

    def write(self, data: Any, /) -> int:
        written = 0
        try:
            while written < len(data):
                written += os.write(self.fileno(), data[written:])
        except OSError as error:
            with contextlib.suppress(OSError):  # a pipe cannot take anything back
                self.truncate(self.tell() - written)
            raise OSError(error.errno, error.strerror, self.name) from None
        return written
