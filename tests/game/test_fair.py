"""A deal that nobody can stack."""

import hashlib
import secrets

import attrs
import pytest

import colunas
from colunas import Allow, Chance, EndTurn, Move, Result, fair
from colunas.fair import why_not_kept

SECRETS = ["h" * 32, "A-b_9" * 8, "z" * 64]
COMMITMENTS = [hashlib.sha256(f"colunas-commitment:{s}".encode()).hexdigest() for s in SECRETS]
SEED = "fair:" + ":".join(SECRETS)
START = colunas.new_game(SEED, rules=colunas.Rules(crazy_odds=True))
LOG = colunas.record(START, [EndTurn()], result=Result(0, "timeout"))


def test_commitments_and_the_seed_have_the_fixed_form():
    assert [fair.commitment(secret) for secret in SECRETS] == COMMITMENTS
    assert fair.seed(iter(SECRETS)) == SEED
    assert len(fair.commitment(secrets.token_urlsafe())) == 64


def test_a_fair_log_keeps_its_commitments_and_is_version_1():
    assert fair.verify(LOG, COMMITMENTS) is True
    assert fair.verify(attrs.evolve(LOG, first_player=None), COMMITMENTS) is True
    assert colunas.to_data(LOG)["version"] == 1


CHEATS = {
    "an illegal move": attrs.evolve(LOG, moves=[Move(Allow())]),
    "a false result": attrs.evolve(LOG, result=Result(0, "columns")),
    "the other starter": attrs.evolve(LOG, first_player=1 - START.active, moves=[]),
    "named draws": attrs.evolve(LOG, moves=[Move(EndTurn(), chance=Chance(draws=START.deck[:1]))]),
    "an empty chance": attrs.evolve(LOG, moves=[Move(EndTurn(), chance=Chance())]),
    "a whole start": colunas.GameLog(start=START, moves=[]),
    **{
        name: colunas.record(colunas.new_game(seed), [])
        for name, seed in {
            "any seed": "demo",
            "a fourth part": SEED + ":1",
            "a line end": SEED + "\n",
            "another prefix": "x" + SEED,
            "swapped seats": fair.seed([SECRETS[0], SECRETS[2], SECRETS[1]]),
            "the host's second try": fair.seed(["i" * 32, *SECRETS[1:]]),
        }.items()
    },
}


@pytest.mark.parametrize("name", CHEATS)
def test_no_other_log_keeps_them(name):
    assert fair.verify(CHEATS[name], COMMITMENTS) is False


@pytest.mark.parametrize(
    "bad", ["q" * 31, "q" * 65, "q" * 32 + "\n", "q" * 31 + ":", "q" * 31 + "é", b"q" * 32, None]
)
def test_a_malformed_secret_is_refused_by_its_owner_and_not_repeated(bad):
    with pytest.raises(colunas.ArgumentError, match=r"^the secret must be 32 to 64"):
        fair.commitment(bad)
    with pytest.raises(colunas.ArgumentError, match=r"^player 0's secret must be") as raised:
        fair.seed([SECRETS[0], bad, SECRETS[2]])
    assert "qqq" not in str(raised.value)


@pytest.mark.parametrize("bad", [COMMITMENTS[2].upper(), COMMITMENTS[2][1:], SECRETS[2], 5])
def test_a_malformed_commitment_is_refused_by_its_owner_whatever_the_log(bad):
    with pytest.raises(colunas.ArgumentError, match=r"^player 1's commitment must be 64 hex"):
        fair.verify(CHEATS["an illegal move"], [*COMMITMENTS[:2], bad])


@pytest.mark.parametrize("bad", [SECRETS[:2], SECRETS * 2, set(SECRETS), SECRETS[0], None])
def test_there_must_be_three_in_order(bad):
    with pytest.raises(colunas.ArgumentError, match="the host's, player 0's, player 1's") as raised:
        fair.seed(bad)
    assert "hhh" not in str(raised.value)


def test_a_wrong_number_says_what_was_expected():
    owners = "(the host's, player 0's, player 1's)"
    for call, what in (fair.seed, "secrets"), (lambda two: fair.verify(LOG, two), "commitments"):
        with pytest.raises(colunas.ArgumentError) as raised:
            call(SECRETS[:2])
        assert str(raised.value) == f"expected 3 {what} {owners}, not 2"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a whole start", "it does not start from the seed of a fair deal"),
        ("the other starter", "its starter is not the one that the seed draws"),
        ("an empty chance", "a move names its own chance"),
    ],
)
def test_the_command_line_is_told_the_cause(name, cause):
    assert why_not_kept(CHEATS[name], COMMITMENTS) == cause


def test_the_starter_is_the_one_that_each_seed_draws():
    for letter in "abcdefghijklmnopqrst":
        three = [letter * 32, *SECRETS[1:]]
        log = colunas.record(colunas.new_game(fair.seed(three)), [])
        assert fair.verify(log, map(fair.commitment, three))
