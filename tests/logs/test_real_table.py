"""A game played with a real deck and die, transcribed from named hands, draws and a roll."""

import attrs
import pytest

import colunas
from colunas import Chance, EndTurn, GameLog, Move, Place, PlayEffect
from tests.support import position

START = position(hands=("7S 7H 9C JK1 2D", "5D 6D KS 3C 8H"), rules=colunas.Rules(crazy_odds=True))
MOVES = [
    Move(Place("7S", 0), chance=Chance(draws=[])),
    Move(Place("7H", 0), chance=Chance(draws=["QC"])),
    Move(PlayEffect("JK1", "roll"), chance=Chance(die=5, draws=["AS", "4H", "10D", "JC", "9S"])),
    Move(Place("QC", 1)),
    Move(EndTurn(), chance=Chance(draws=["2C"])),
    Move(Place("5D", 0)),
    Move(Place("6D", 0, draw=False)),
    Move(EndTurn()),
]


def test_the_transcript_is_a_valid_log_with_exactly_those_cards():
    log = colunas.loads(colunas.dumps(colunas.record(START, MOVES)), GameLog)
    report = colunas.validate(log)
    assert (report.valid, report.winner, report.seeded) == (True, 0, False)
    *_, end = colunas.replay(log)
    assert [" ".join(map(str, side.hand)) for side in end.players] == [
        "AS 2D 4H 9S 9C 10D JC",
        "2C 3C 8H KS",
    ]
    assert end.rng.counter == START.rng.counter + 1


@pytest.mark.parametrize(
    ("index", "chance", "reason"),
    [
        (1, Chance(draws=["KS"]), "draw_not_in_deck"),
        (2, Chance(die=5, draws=["AS", "AS", "10D", "JC", "9S"]), "draw_not_in_deck"),
        (1, Chance(draws=[]), "too_few_draws"),
        (2, Chance(die=5, draws=["AS"]), "too_few_draws"),
        (1, Chance(draws=["QC", "AS"]), "too_many_draws"),
        (7, Chance(draws=["QS"]), "too_many_draws"),
        (3, Chance(die=2), "die_not_rolled"),
    ],
)
def test_chance_that_does_not_fit_makes_the_log_invalid(index, chance, reason):
    moves = [*MOVES[:index], attrs.evolve(MOVES[index], chance=chance), *MOVES[index + 1 :]]
    bad = colunas.validate(GameLog(start=START, moves=moves)).bad_move
    assert (bad.index, bad.refusal.reason) == (index, reason)
