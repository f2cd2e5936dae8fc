"""All chance, as a function of the seed and the counter. The caller advances the counter."""

from collections.abc import Collection
from hashlib import sha256
from typing import Final, SupportsIndex

from colunas._model.cards import CARDS, Card
from colunas._model.state import Rng, to_seed
from colunas._model.trusted import trusted

_rng: Final = trusted(Rng)
_LABELS: Final = {card: card.value.encode() for card in CARDS}


def first_rng(seed: str | SupportsIndex | None) -> Rng:
    """The chance of a new game. Without a seed, it gets a secret one."""
    if seed is None:
        import secrets  # slow to import, and a seeded game never needs it

        seed = secrets.token_hex(16)
    return _rng(to_seed(seed), 0)


def _prefix(rng: Rng) -> bytes:
    return f"{rng.seed}:{rng.counter}:".encode()


def number(rng: Rng, label: bytes, below: int) -> int:
    return int.from_bytes(sha256(_prefix(rng) + label).digest()[:6], "big") % below


def shuffled(rng: Rng, cards: Collection[Card]) -> tuple[Card, ...]:
    begun, hashes = sha256(_prefix(rng)), {}
    for card in cards:
        whole = begun.copy()
        whole.update(_LABELS[card])
        hashes[card] = whole.digest()
    return tuple(sorted(cards, key=hashes.__getitem__))


def advanced(rng: Rng) -> Rng:
    return _rng(rng.seed, rng.counter + 1)
