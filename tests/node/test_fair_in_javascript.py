"""The JavaScript in the guide to fair deals tells honest logs from cheating ones, as we do."""

import hashlib
import shutil

import pytest

import colunas
from colunas import fair
from tests.support import ROOT, position

pytestmark = pytest.mark.integration


def promises(secrets):
    """Commitments, also to secrets that the library would refuse."""
    return [hashlib.sha256(f"colunas-commitment:{each}".encode()).hexdigest() for each in secrets]


def log(seed, chance=None, **options):
    game = colunas.Game(colunas.new_game(seed, **options))
    return colunas.to_data(game.play(colunas.EndTurn(), player=colunas.ANY_PLAYER, chance=chance))


def cases(number):
    """Each case's name, log and commitments. The names of the honest ones say so."""
    secrets = [f"{number:h>32}", "Az09_-" * 7, "b" * 64]
    seed, promised = fair.seed(secrets), promises(secrets)
    start = colunas.new_game(seed)
    yield "honest", log(seed), promised
    yield "honest, version 2", log(seed, rules=colunas.Rules(max_draws=3)), promised
    yield "honest, with no starter named", log(seed) | {"first_player": None}, promised
    yield "other starter", log(seed, first_player=1 - start.active), promised
    yield "chosen draw", log(seed, colunas.Chance(draws=[start.deck[-1]])), promised
    yield "own seed", log("demo"), promised
    yield "text before", log(f"un{seed}"), promised
    yield "text after", log(f"{seed}:1"), promised
    yield "line end after", log(f"{seed}\n"), promised
    yield "seats exchanged", log(fair.seed([secrets[0], secrets[2], secrets[1]])), promised
    stacked = position(hands=("JK1 JK2", "2C"), seed=seed)
    yield "stacked start", colunas.to_data(colunas.Game(stacked)), promised
    for owner in range(3):
        changed = [*secrets[:owner], "x" * 32, *secrets[owner + 1 :]]
        yield f"secret {owner} replaced", log(fair.seed(changed)), promised
    for odd in "h" * 31, "h" * 65, "é" * 32:
        malformed = [odd, *secrets[1:]]
        yield f"secret {odd}", log(":".join(["fair", *malformed])), promises(malformed)


def verdicts(node, pairs):
    shutil.copy(ROOT / "docs/fair.mjs", node.folder)
    return node.ask("fair_verdicts.mjs", pairs)


def test_javascript_takes_honest_logs_and_refuses_cheating_ones(node):
    every = [case for number in range(12) for case in cases(number)]
    answers = verdicts(node, [case[1:] for case in every])
    for (name, data, promised), answer in zip(every, answers, strict=True):
        ours = fair.verify(colunas.from_data(data, colunas.GameLog), promised)
        assert answer is ours is name.startswith("honest"), name
    assert {data["first_player"] for name, data, _ in every if name == "honest"} == {0, 1}


def test_javascript_refuses_what_the_library_would_not_read(node):
    _, data, promised = next(cases(0))
    pairs = [
        (data, []),
        (data, promised[:2]),
        (data, [*promised, promised[0]]),
        (data | {"start": colunas.to_data(colunas.new_game())}, promised),
        (data | {"seed": [data["seed"]]}, promised),
    ]
    assert verdicts(node, pairs) == [False] * len(pairs)
