"""The rules. Nothing here does I/O, reads a clock or keeps a random state."""
