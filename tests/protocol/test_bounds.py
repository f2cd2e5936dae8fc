"""Every list has a bound, and the writer refuses whatever the reader would."""

import json

import attrs
import pytest

import colunas
from colunas import Chance, EndTurn, GameLog, GameState, Move, ProtocolError, events, phases
from tests.protocol.test_refused import changed
from tests.support import position

STATE = position(hands=("7S", "9D"), columns=(["2S"], []))
VIEW = colunas.view(STATE, 0)
LOG = GameLog(start=STATE, moves=[Move(EndTurn(), chance=Chance(draws=[]))])


def refusal(work, *arguments):
    with pytest.raises(ProtocolError) as caught:
        work(*arguments)
    return caught.value


@pytest.mark.parametrize(
    ("value", "path", "longest"),
    [
        (STATE, "deck", 54),
        (STATE, "discard", 54),
        (STATE, "players", 2),
        (STATE, "players.1.hand", 54),
        (STATE, "players.1.shown", 54),
        (STATE, "players.1.columns", 3),
        (STATE, "players.0.columns.0.cards", 54),
        (VIEW, "hand", 54),
        (VIEW, "lanes", 3),
        (VIEW, "players.0.columns.0.cards", 54),
        (LOG, "start.deck", 54),
        (LOG, "moves.0.chance.draws", 54),
        (phases.Responding(colunas.Place("7S", 0), []), "answers", 54),
        (phases.DestroyingCards("JK1", [0]), "columns", 3),
        (events.Won(player=0, lanes=[0, 1]), "lanes", 3),
        (events.Drew(player=0, count=0, cards=[]), "cards", 54),
    ],
    ids=lambda each: each if isinstance(each, str | int) else type(each).__name__,
)
def test_an_overlong_list_is_refused_before_its_items_are_read(value, path, longest):
    place = "$" + "".join(f"[{key}]" if key.isdigit() else f".{key}" for key in path.split("."))
    for count, expected in (longest, place + "[0]"), (longest + 1, place):
        data = changed(colunas.to_data(value), path, [None] * count)
        assert refusal(colunas.from_data, data, type(value)).path == expected


def test_a_start_with_thousands_of_cards_is_refused_for_that_alone():
    data = changed(colunas.to_data(LOG), "start.players.0.hand", ["JK1"] * 8000)
    assert refusal(colunas.loads, json.dumps(data), GameLog).path == "$.start.players[0].hand"


def drawing(count):
    return Move(EndTurn(), chance=Chance(draws=["7S"] * count))


@pytest.mark.parametrize(
    ("value", "path"),
    [
        (attrs.evolve(STATE, deck=["7S"] * 55), "$.deck"),
        (attrs.evolve(LOG, moves=[drawing(54), drawing(55)]), "$.moves[1].chance.draws"),
        ([phases.Main(), phases.DestroyingCards("JK1", [0] * 4)], "$[1].columns"),
        (attrs.evolve(LOG, moves=[Move(EndTurn())] * 100_001), "$.moves"),
        (attrs.evolve(LOG, start=attrs.evolve(STATE, turn=2**53)), "$.start.turn"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_is_beyond_a_limit_is_not_written(value, path):
    assert refusal(colunas.to_data, value).path == path


def as_subclass(value):
    mine = type("Mine", (type(value),), {})
    return mine(**attrs.asdict(value, recurse=False))


@pytest.mark.parametrize(
    "value",
    [
        as_subclass(EndTurn()),
        [EndTurn(), as_subclass(EndTurn())],
        attrs.evolve(LOG, moves=[Move(as_subclass(EndTurn()))]),
        attrs.evolve(LOG, start=as_subclass(STATE)),
        attrs.evolve(STATE, rules=as_subclass(colunas.Rules())),
        phases.Responding(as_subclass(colunas.Place("7S", 0)), []),
        colunas.Step(state=STATE, events=[as_subclass(events.Allowed(player=0))]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_subclass_is_not_written_at_any_depth(value):
    assert "no form for a value of the class Mine" in refusal(colunas.to_data, value).message


@pytest.mark.parametrize(("lists", "entries"), [(0, 0), (1, 0), (0, 1), (1, 1)])
def test_text_nests_at_most_64_levels_whatever_stands_around_a_log(lists, entries):
    def nested(levels):
        inner = levels - 2 - lists - entries
        value = GameLog(seed="s", moves=[], meta={"a": json.loads("[" * inner + "]" * inner)})
        if entries:
            origin = colunas.Origin(file=None, line=1, game=1)
            value = colunas.LogEntry(origin=origin, log=value, error=None)
        return [value] if lists else value

    assert "[" * (62 - lists - entries) in colunas.dumps(nested(64))
    with pytest.raises(colunas.ColunasError, match="64 levels"):
        colunas.dumps(nested(65))


def test_the_data_holds_only_plain_types_and_no_part_twice():
    def parts(data):
        yield data
        for item in data.values() if type(data) is dict else data if type(data) is list else ():
            yield from parts(item)

    found = [*parts(colunas.to_data([LOG, colunas.Game(STATE).update(0)]))]
    assert {type(part) for part in found} == {dict, list, str, int, bool, type(None)}
    containers = [id(part) for part in found if type(part) in {dict, list}]
    assert len(containers) == len(set(containers))


def test_the_data_is_a_fresh_copy():
    def empty(data):
        for item in data.values() if isinstance(data, dict) else data:
            if isinstance(item, dict | list):
                empty(item)
        data.clear()

    for value in STATE, VIEW, colunas.choices(VIEW), attrs.evolve(LOG, meta={"a": [1]}):
        text = colunas.dumps(value)
        empty(colunas.to_data(value))
        assert colunas.dumps(value) == text


@pytest.mark.parametrize("seed", ["867530912", 867530912, -867530912])
def test_no_error_shows_a_misplaced_seed(seed):
    state = colunas.to_data(STATE)
    log = colunas.to_data(LOG)
    errors = [
        refusal(colunas.from_data, seed, GameLog),
        refusal(colunas.from_data, log | {"start": seed}, GameLog),
        refusal(colunas.from_data, log | {"seed": seed}, GameLog),
        refusal(colunas.from_data, log | {"seed": [seed]}, GameLog),
        refusal(colunas.from_data, state | {"rng": seed}, GameState),
        refusal(colunas.from_data, state | {"deck": seed}, GameState),
        refusal(colunas.from_data, state | {"rng": {"seed": 1, "counter": str(seed)}}, GameState),
        refusal(colunas.from_data, state | {"active": seed}, GameState),
        refusal(colunas.from_data, log | {"first_player": seed}, GameLog),
        refusal(colunas.from_data, log | {"version": seed}, GameLog),
        refusal(colunas.from_data, log | {"rules": {"ace_high": seed}}, GameLog),
        refusal(colunas.to_data, seed),
    ]
    assert not [error for error in errors if "867530912" in repr(error)]
