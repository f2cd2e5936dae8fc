"""A deal that nobody can stack: the host and both players each add a secret to the seed.

Each of the three first publishes a commitment to their secret. After the game, whoever holds the
commitments can check that the log's seed is made of the secrets that were promised.
"""

from colunas._engine.fair_deal import commitment, seed, verify

__all__ = ["commitment", "seed", "verify"]
