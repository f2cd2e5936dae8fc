"""``colunas replay --review``."""

import pytest
from attrs import evolve

import colunas
from colunas import DestroyColumn, Discard, EndTurn, PlayEffect, Rules
from tests.support import position, run_colunas

SETUP = {"columns": ([], ["9S 9C", "10D 10H"]), "rules": Rules(max_draws=3), "turn": 7}
HAND = "KS 5C AS AH KD JK1 JK2"
BLUNDER = colunas.record(position(hands=(HAND, "6D"), **SETUP), [EndTurn()])


@pytest.fixture
def review(tmp_path, capsys):
    def run(log, *options):
        path = tmp_path / "game.json"
        path.write_text(colunas.dumps(log), encoding="utf-8")
        assert run_colunas(["replay", str(path), "--review", *options]) == 0
        return capsys.readouterr().out.splitlines()

    return run


def marks(lines):
    return [line for line in lines if line.startswith("??") and "%" in line]


def test_a_losing_pass_is_marked_in_both_languages(review):
    (english,), (portuguese,) = (marks(review(BLUNDER, "--lang", lang)) for lang in ("en", "pt"))
    assert english != portuguese
    assert english.endswith(" 0%.")
    assert portuguese.endswith(" 0%.")


def test_a_good_move_and_a_forced_one_are_not_marked(review):
    moves = [PlayEffect("KS", "destroy"), DestroyColumn(1), Discard("5C"), EndTurn()]
    assert not marks(review(colunas.record(position(hands=("KS 5C", "6D"), **SETUP), moves)))


def test_only_the_mover_is_told_of_a_better_move(review):
    (public,) = marks(review(BLUNDER))
    (own,) = marks(review(BLUNDER, "--as", "0"))
    assert marks(review(BLUNDER, "--as", "1")) == [public]
    assert own.startswith(public + " ")


def test_cards_that_the_mover_could_not_see_change_nothing(review):
    other = colunas.record(position(hands=(HAND, "KH"), seed="other", **SETUP), [EndTurn()])
    assert marks(review(other)) == marks(review(BLUNDER))


@pytest.mark.parametrize(("known", "count"), [((), 0), ((1,), 0), ((0,), 1), ((0, 1), 1)])
def test_a_seat_that_a_real_table_does_not_know_is_skipped(review, known, count):
    lines = review(evolve(BLUNDER, known=known))
    assert len(marks(lines)) == count
    assert sum("not reviewed" in line for line in lines) == 2 - len(known)
