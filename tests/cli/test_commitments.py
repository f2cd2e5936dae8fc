"""``colunas validate`` on fair deals, and on games that ended outside the rules."""

import json

import pytest

import colunas
from colunas import fair
from tests.game.test_fair import CHEATS, COMMITMENTS, LOG, SECRETS
from tests.support import run_colunas


@pytest.fixture
def validate(tmp_path, capsys):
    def run(logs, *options, commitments=COMMITMENTS):
        file = tmp_path / "games.jsonl"
        file.write_text("".join(colunas.dumps(log) + "\n" for log in logs))
        code = run_colunas(["validate", "--commitments", *commitments, *options, str(file)])
        out, err = capsys.readouterr()
        assert not any(secret in out + err for secret in SECRETS)
        return code, out, err

    return run


def test_a_log_that_keeps_them_passes_and_its_claim_is_told(validate):
    code, out, _ = validate([LOG])
    assert code == 0
    assert "the log claims a win for player 0 by timeout, which cannot be proved" in out


@pytest.mark.parametrize("name", CHEATS)
def test_it_exits_1_exactly_where_verify_says_no(validate, name):
    assert not fair.verify(CHEATS[name], COMMITMENTS)
    code, out, _ = validate([LOG, CHEATS[name]])
    assert code == 1
    assert ":2: game 2: " in out
    assert "2 logs: 1 valid, 1 " in out


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("any seed", "it does not start from the seed of a fair deal"),
        ("swapped seats", "player 0's secret in its seed does not give player 0's commitment"),
        ("the other starter", "its starter is not the one that the seed draws"),
        ("named draws", "a move names its own chance"),
    ],
)
def test_the_cause_is_named_also_beside_json(validate, name, cause):
    assert f"does not keep the commitments: {cause}\n" in validate([CHEATS[name]])[1]
    code, out, err = validate([CHEATS[name]], "--json")
    assert (code, json.loads(out)["valid"]) == (1, True)
    assert err.endswith(f"{cause}\n")


def test_a_malformed_commitment_is_a_wrong_call(validate):
    result = validate([LOG], commitments=[SECRETS[0], *COMMITMENTS[1:]])
    assert result == (2, "", "colunas: the host's commitment must be 64 hex digits in lower case\n")
