"""A deal that nobody can stack: the host and both players each add a secret to the seed.

Each of the three first publishes a commitment to their secret. After the game, whoever holds the
commitments can check that the log's seed is made of the secrets that were promised.
"""

import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Final

from colunas._engine.replay import first_state, validate
from colunas._engine.rulebook.setting_up import new_game
from colunas._model.coerce import to_tuple
from colunas._model.errors import ArgumentError
from colunas._model.log import GameLog

__all__ = ["commitment", "seed", "verify"]

_SECRET: Final = "[A-Za-z0-9_-]{32,64}"
_OWNERS: Final = ("the host's", "player 0's", "player 1's")


def commitment(secret: str) -> str:
    """Return the commitment to a secret: 64 hex digits, which are safe to publish.

    :param secret: 32 to 64 characters from ``A-Z a-z 0-9 _ -``. It must be random and used for
        one game only; ``secrets.token_urlsafe()`` gives one.
    :raises ArgumentError: for a malformed secret. The error does not repeat it.

    >>> colunas.fair.commitment("a" * 32)[:16]
    '24096185ff0d6d02'
    """
    return sha256(f"colunas-commitment:{_to_secret(secret, 'the')}".encode()).hexdigest()


def seed(secrets: Iterable[str]) -> str:
    """Return the seed that three secrets make: the host's, player 0's and player 1's.

    Pass it to :func:`~colunas.new_game` without ``first_player``, so that the seed draws the
    starter too. It holds the secrets, so keep it from the players until the game has ended.

    :raises ArgumentError: unless there are three well-formed secrets. The error says whose is
        malformed, and does not repeat it.
    """
    return ":".join(["fair", *map(_to_secret, _three(secrets, "secrets"), _OWNERS)])


def verify(log: GameLog, commitments: Iterable[str]) -> bool:
    """Return whether a log keeps three commitments: the host's, player 0's and player 1's.

    It does when it is valid, its seed is made of secrets that give those commitments in that
    order, its starter is the one that the seed draws, and no move has ``chance``.

    :raises ArgumentError: for something that is not a log, or unless there are three well-formed
        commitments. The error says whose is malformed.

    >>> secrets = ["h" * 32, "a" * 32, "b" * 32]  # guessable: for examples only
    >>> log = colunas.record(colunas.new_game(colunas.fair.seed(secrets)), [])
    >>> commitments = [colunas.fair.commitment(secret) for secret in secrets]
    >>> colunas.fair.verify(log, commitments), colunas.fair.verify(log, commitments[::-1])
    (True, False)
    """
    commitments = to_commitments(commitments)
    return validate(log).valid and why_not_kept(log, commitments) is None


def why_not_kept(log: GameLog, commitments: tuple[str, ...]) -> str | None:
    """Why a valid log does not keep these commitments, if it does not."""
    secrets = re.fullmatch(f"fair:({_SECRET}):({_SECRET}):({_SECRET})", log.seed or "")
    if secrets is None:
        return "it does not start from the seed of a fair deal"
    for owner, secret, promised in zip(_OWNERS, secrets.groups(), commitments, strict=True):
        if commitment(secret) != promised:
            return f"{owner} secret in its seed does not give {owner} commitment"
    if first_state(log).active != new_game(log.seed).active:
        return "its starter is not the one that the seed draws"
    if any(move.chance is not None for move in log.moves):
        return "a move names its own chance"
    return None


def to_commitments(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(_to_commitment, _three(values, "commitments"), _OWNERS))


def _to_commitment(value: str, owner: str) -> str:
    if not (isinstance(value, str) and re.fullmatch("[0-9a-f]{64}", value)):
        # It is not repeated, since it may be a secret that was given by mistake.
        raise ArgumentError(f"{owner} commitment must be 64 hex digits in lower case")
    return value


def _to_secret(value: str, owner: str) -> str:
    if not (isinstance(value, str) and re.fullmatch(_SECRET, value)):
        raise ArgumentError(f"{owner} secret must be 32 to 64 characters from A-Z a-z 0-9 _ -")
    return str.__str__(value)


def _three(values: Iterable[str], what: str) -> tuple[str, ...]:
    what = f"{what} ({', '.join(_OWNERS)})"
    if isinstance(values, str):  # the general message would repeat it
        raise ArgumentError(f"expected a list of 3 {what}, not one text")
    return to_tuple(values, what, 3)
