"""The commonest values are read and written by shortcuts, which must change nothing."""

import json
import random

import attrs
import pytest

import colunas
from colunas import Chance, EndTurn, GameLog, Move, ProtocolError
from tests.support import position


def test_short_lived_values_are_never_taken_for_one_another():
    update, cards = colunas.Game(position()).update(0), list(colunas.Card) * 20
    for card in cards:
        choices = [attrs.evolve(update.choices[0], card=card) for _ in range(5)]
        written = json.loads(colunas.dumps(attrs.evolve(update, choices=choices)))
        assert [choice["card"] for choice in written["choices"]] == [card] * 5


def outcome(text):
    try:
        return colunas.loads(text, GameLog)
    except ProtocolError as error:
        return error.message, error.path


LOG = GameLog(
    seed="s",
    moves=[Move(EndTurn(), player=0), Move(EndTurn(), chance=Chance(draws=["7S"]))] * 2,
    meta={"a": 1},
)
TEXT = colunas.dumps(LOG)
PIECES = ["", *'{}[],":\\ \xa0', ',{"player":', '],"result":', '"moves":[', '"meta":{', "}]"]


def test_a_damaged_log_gets_the_verdict_that_it_gets_in_any_other_layout():
    rng = random.Random(0)
    for _ in range(1500):
        at = rng.randrange(TEXT.index('"start"'), len(TEXT))
        text = TEXT[:at] + rng.choice(PIECES) + TEXT[at + rng.choice([0, 1, 11]) :]
        assert outcome(text) == outcome(text.replace(':[{"player"', ':[ {"player"')), text


@pytest.mark.parametrize("key", ["meta", "m\\u0065ta"])
def test_the_moves_of_a_log_in_meta_are_not_the_log_s_own(key):
    text = f'{{"{key}":{TEXT},"format":"colunas.log","version":1,"seed":"t","moves":[]}}'
    assert outcome(text) == GameLog(seed="t", moves=[], meta=colunas.to_data(LOG))


@pytest.mark.parametrize(
    "log",
    [
        LOG,
        attrs.evolve(LOG, seed='"moves":[]', meta={"moves": []}),
        attrs.evolve(LOG, moves=[Move(EndTurn(), meta={"a": n}) for n in (1, 1.0, True)]),
        GameLog(start=position(seed='"moves":[]'), moves=LOG.moves, known=[0]),
    ],
    ids=["plain", "moves elsewhere", "equal metas", "a start"],
)
def test_the_text_of_a_log_is_that_of_its_data(log):
    assert colunas.dumps(log) == json.dumps(colunas.to_data(log), separators=(",", ":"))


def test_a_move_that_cannot_be_written_keeps_its_path():
    too_many = Move(EndTurn(), chance=Chance(draws=["7S"] * 55))
    with pytest.raises(ProtocolError) as caught:
        colunas.dumps(attrs.evolve(LOG, moves=[*LOG.moves, too_many]))
    assert caught.value.path == "$.moves[4].chance.draws"
