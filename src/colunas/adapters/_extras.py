"""The error for an adapter whose library is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'colunas.adapters.{extra} needs the "{extra}" extra ({error}). '
            f'In the folder of the colunas source, run: pip install ".[{extra}]"',
            name=error.name,
        ) from None
