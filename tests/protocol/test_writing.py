"""What we write, to the letter."""

import json

import attrs
import pytest

import colunas
from colunas import Chance, EndTurn, GameLog, Move, ProtocolError, Result, events, phases
from tests.support import ALL_RULES, position, random_game

DEFAULT_RULES = (
    '{"crazy_odds":false,"cancel_timing":"own_turn","top_card_only":false,'
    '"ace_high":false,"both_skip_first_draw":false}'
)

WRITTEN = [
    (
        colunas.Place("7S", 2),
        colunas.Action,
        '{"type":"place","card":"7S","column":2,"face":null,"draw":true}',
    ),
    (
        colunas.Place("JK1", 0, "7H", False),
        colunas.Place,
        '{"type":"place","card":"JK1","column":0,"face":"7H","draw":false}',
    ),
    (colunas.Cancel("7S", "JK2"), colunas.Action, '{"type":"cancel","card":"7S","target":"JK2"}'),
    (
        colunas.PlayEffect("AS", "revive"),
        colunas.Action,
        '{"type":"play_effect","card":"AS","effect":"revive"}',
    ),
    (EndTurn(), colunas.Action, '{"type":"end_turn"}'),
    (colunas.Allow(), colunas.Action, '{"type":"allow"}'),
    (colunas.Discard("10H"), colunas.Action, '{"type":"discard","card":"10H"}'),
    (colunas.Trade("2C", "KD"), colunas.Action, '{"type":"trade","give":"2C","take":"KD"}'),
    (colunas.DestroyColumn(1), colunas.Action, '{"type":"destroy_column","column":1}'),
    (colunas.DestroyCard("9D"), colunas.Action, '{"type":"destroy_card","card":"9D"}'),
    (colunas.SwapColumns(0, 2), colunas.Action, '{"type":"swap_columns","mine":0,"theirs":2}'),
    (
        phases.Responding(colunas.Cancel("7S", "7H"), ["7D"]),
        phases.Phase,
        '{"type":"responding","play":{"type":"cancel","card":"7S","target":"7H"},"answers":["7D"]}',
    ),
    (
        phases.Discarding("JS", 1, 2),
        phases.Phase,
        '{"type":"discarding","card":"JS","player":1,"count":2}',
    ),
    (
        phases.DestroyingCards("JK1", [0, 2]),
        phases.Phase,
        '{"type":"destroying_cards","card":"JK1","columns":[0,2]}',
    ),
    (phases.Over(1), phases.Phase, '{"type":"over","winner":1}'),
    (
        events.Drew(player=0, count=2, cards=None),
        events.Event,
        '{"type":"drew","player":0,"count":2,"cards":null}',
    ),
    (colunas.Rules(), colunas.Rules, DEFAULT_RULES),
    (colunas.Card("10H"), colunas.Card, '"10H"'),
    (colunas.Reason.MIXED_PILE, colunas.Reason, '"mixed_pile"'),
    (colunas.Lane(None, "tie"), colunas.Lane, '{"leader":null,"criterion":"tie"}'),
    (Move(EndTurn()), Move, '{"player":null,"action":{"type":"end_turn"}}'),
    (
        Move(EndTurn(), player=1, chance=Chance(draws=["7S"]), meta={"ms": 840}),
        Move,
        '{"player":1,"action":{"type":"end_turn"},"chance":{"die":null,"draws":["7S"]},'
        '"meta":{"ms":840}}',
    ),
    (Move(EndTurn(), meta={}), Move, '{"player":null,"action":{"type":"end_turn"},"meta":{}}'),
    (
        GameLog(seed="demo", moves=[], result=Result(None, "limit")),
        GameLog,
        f'{{"format":"colunas.log","version":1,"rules":{DEFAULT_RULES},"seed":"demo",'
        '"first_player":null,"start":null,"moves":[],"result":{"winner":null,"by":"limit"},'
        '"meta":{}}',
    ),
]


@pytest.mark.parametrize(("value", "cls", "text"), WRITTEN, ids=[text[:40] for *_, text in WRITTEN])
def test_a_value_has_exactly_this_text(value, cls, text):
    assert colunas.dumps(value) == text
    assert colunas.loads(text, cls) == value


def test_a_state_has_its_fields_in_the_protocols_order():
    data = colunas.to_data(position(columns=(["7S JK1=7H"], []), seed="demo"))
    assert " ".join(data) == "format version rules rng turn active phase deck discard players"
    assert data["rng"] == {"seed": "demo", "counter": 1}
    assert list(data["players"][0]) == ["hand", "shown", "columns"]
    assert json.dumps(data["players"][0]["columns"][0]) == (
        '{"cards": [{"card": "7S", "face": "7S"}, {"card": "JK1", "face": "7H"}], '
        '"shield_until": null}'
    )


def test_every_other_public_value_reads_back_equal():
    states, actions = random_game(3, ALL_RULES[-1])
    state, log = states[4], colunas.record(states[0], actions)
    refusal = colunas.why_illegal(state, colunas.DestroyColumn(0))
    error = ProtocolError("cause", "$.a", 1, 2)
    origin = colunas.Origin(file="a.json", line=1, game=1)
    for value in (
        state.rng,
        state.players[0],
        state.players[0].columns[0],
        colunas.view(state, 0).players[1],
        colunas.step(state, actions[4]),
        refusal,
        error,
        colunas.validate(attrs.evolve(log, moves=log.moves[1:])),
        colunas.LogEntry(origin=origin, log=log, error=None),
        *colunas.choices(state),
        *colunas.violations(attrs.evolve(state, deck=())),
    ):
        assert colunas.loads(colunas.dumps(value), type(value)) == value


def test_a_list_of_values_is_a_json_list():
    happened = colunas.step(position(), EndTurn()).events
    assert colunas.loads(colunas.dumps(happened), tuple[events.Event, ...]) == happened
    assert colunas.from_data(colunas.to_data(happened), list[events.Event]) == list(happened)


def test_the_data_holds_only_plain_types():
    data = colunas.to_data(colunas.why_illegal(position(), colunas.Place("7S", 0)))
    assert [type(value) for value in data.values()] == [str, dict, str]


def test_the_text_is_one_line_of_printable_ascii_unless_indented():
    log = GameLog(seed="jo\x1b[2Jão\n", moves=[], meta={"\x9b": "\u2028\x7f"})
    text = colunas.dumps(log)
    assert text.isascii()
    assert text.isprintable()
    assert colunas.loads(colunas.dumps(log, indent=2), GameLog) == log


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (attrs.evolve(position(), turn=2**53), "2\\^53"),
        (attrs.evolve(position(), deck=()), "each_card_once"),
        (attrs.evolve(colunas.view(position(), 0), deck_size=3), "add up to 3"),
        (GameLog(seed="s", moves=[Move(EndTurn())] * 100_001), "100,000"),
        (GameLog(seed="s", moves=[], meta={"a": "x" * 2**25}), "32 MiB"),
        ({"type": "end_turn"}, "no form"),
        (colunas.ANY_PLAYER, "no form"),
        (colunas.board(position()), "no form"),
        ([[EndTurn()]], "no form"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_we_never_write_what_we_would_refuse_to_read(value, cause):
    with pytest.raises(ProtocolError, match=cause):
        colunas.dumps(value)


def test_the_largest_integer_is_written_and_the_game_goes_on_past_it():
    state = attrs.evolve(position(), turn=2**53 - 1)
    assert colunas.loads(colunas.dumps(state), colunas.GameState) == state
    assert colunas.apply(state, EndTurn()).turn == 2**53
