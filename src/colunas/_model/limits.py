"""The protocol's limits. They hold for writing as well as for reading."""

from typing import Final

MAX_INTEGER: Final = 2**53 - 1  # the largest that JavaScript reads exactly
MAX_SEED_LENGTH: Final = 256
MAX_DOCUMENT_BYTES: Final = 32 * 2**20
MAX_MOVES: Final = 100_000
MAX_DEPTH: Final = 64
