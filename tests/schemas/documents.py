"""Documents for the schemas' tests, in Python and in JavaScript. Each follows its schema's name."""

import copy
from functools import cache

import colunas
from colunas import schema
from tests.golden.stored import FOLDER, documents
from tests.support import ALL_RULES, random_game

NAMES = (
    "action",
    "state",
    "log",
    "view",
    "update",
    "choice",
    "event",
    "refusal",
    "report",
    "simulation",
)

GONE = object()

VERSION = schema("log")["properties"]["version"]["enum"][-1]

#: The bundle's definition of each document.
TITLES = {name: schema(name)["title"] for name in NAMES}


@cache
def written():
    """What this release writes in random games under various rules."""
    values = []
    for seed, rules in enumerate(ALL_RULES[5::9]):
        states, actions = random_game(seed, rules)
        log = colunas.record(states[0], actions)
        values += [("log", log), ("report", colunas.validate(log))]
        for index in range(0, len(actions), 7):
            state, action, viewer = states[index], actions[index], (0, 1, None)[index % 3]
            values += [("state", state), ("view", colunas.view(state, viewer)), ("action", action)]
            values += [("choice", choice) for choice in colunas.choices(state)[:4]]
            events = colunas.view_events(colunas.step(state, action).events, viewer)
            values += [("event", event) for event in events]
            if refusal := colunas.why_illegal(state, actions[index // 2]):
                values.append(("refusal", refusal))
        game = colunas.Game.from_log(log).at(len(actions) // 2)
        ended = game.end(colunas.Result((None, 0, 1)[seed % 3], "agreement"))
        values += [("state", ended.state), ("view", ended.view(0)), ("event", ended.events(0)[-1])]
        values += [
            ("log", colunas.record(ended.state, [])),
            ("report", colunas.validate(ended.log())),
        ]
        values += [("update", each.update(game.state.to_act)) for each in (game.at(2), ended)]
    return [(name, colunas.to_data(value)) for name, value in values]


def changed(document, changes):
    """A copy with new values at paths such as ``moves.0.player``."""
    name, data = copy.deepcopy(document)
    for path, value in changes.items():
        *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
        parent = data
        for key in parents:
            parent = parent[key]
        if value is GONE:
            del parent[last]
        else:
            parent[last] = value
    return name, data


def _golden(path):
    path = FOLDER / "v1" / path
    return path.stem, documents(path)[0]


PLACE = "action", {"type": "place", "card": "JK1", "column": 0, "face": "7H", "draw": True}
DREW = "event", {"type": "drew", "player": 0, "count": 1, "cards": ["7S"]}
LOG = "log", {"format": "colunas.log", "version": 1, "seed": "demo", "moves": []}
TABLE = _golden("real_table/log.json")
STATE = _golden("roll_3/state.json")
VIEW = _golden("roll_3/view.jsonl")
REFUSAL = _golden("samples/refusal.jsonl")
REPORT = _golden("illegal_move/report.json")
SIMULATION = _golden("samples/simulation.json")
_LIMITED = {"version": 2, "rules.max_draws": 4, "draws_left": 4}
LIMITED_STATE, LIMITED_VIEW = changed(STATE, _LIMITED), changed(VIEW, _LIMITED)
_RESIGNED = colunas.Game(colunas.new_game("demo")).end(colunas.Result(1, "resignation"))
UPDATE = "update", colunas.to_data(_RESIGNED.update(0))
DRAW_LIMITED = "event", {"type": "draw_limited", "player": 1, "count": 2}

#: Forms that we never write, and that the reader and the schemas take.
TAKEN = {
    "defaults left out of an action": changed(PLACE, {"face": GONE, "draw": GONE}),
    "defaults left out of a log": LOG,
    "defaults left out of a state": changed(_golden("destroy/state.json"), {"rules": GONE}),
    "defaults left out of a move": changed(TABLE, {"moves.0.player": GONE, "moves.0.chance": {}}),
    "start alone": changed(TABLE, {"rules": GONE, "seed": GONE, "first_player": GONE}),
    "some switches": changed(LOG, {"rules": {"ace_high": True}}),
    "null rules beside a seed": changed(LOG, {"rules": None, "start": None}),
    "null chance and meta": changed(TABLE, {"moves.0.chance": None, "moves.0.meta": None}),
    "whole numbers as floats": changed(LOG, {"version": 1.0, "first_player": 0.0, "seed": 42.0}),
    "the least integer seed": changed(LOG, {"seed": 1 - 2**53}),
    "an integer seed in a state": changed(STATE, {"rng.seed": 42}),
    "the longest seed, beyond 16 bits": changed(LOG, {"seed": "🃏" * 256}),
    "the last turn": changed(STATE, {"turn": 2**53 - 1}),
    "an end without a winner": changed(LOG, {"result": {"winner": None, "by": "timeout"}}),
    "an illegal move": changed(PLACE, {"card": "7S"}),
    "a card drawn twice": changed(TABLE, {"moves.0.chance.draws": ["7S", "7S"]}),
    "a higher stamp than needed": changed(LOG, {"version": 2}),
    "later fields at their defaults": changed(
        STATE,
        {"version": 2, "rules.max_draws": None, "rules.jokers_alone": False, "draws_left": None},
    ),
    "a lower stamp than needed": changed(LIMITED_STATE, {"version": 1}),
    "null as a later switch": changed(LOG, {"rules": {"jokers_alone": None}}),
    "nulls in a win by columns": changed(
        _golden("seeded_win/state.json"), {"phase.by": None, "phase.held": None}
    ),
    "null as a report's result": changed(_golden("seeded_win/report.json"), {"result": None}),
    "a start with its own stamp": changed(TABLE, {"version": 2, "start.version": 1}),
    "the highest limit": changed(LIMITED_STATE, {"rules.max_draws": 99, "draws_left": 99.0}),
    "no draw left": changed(LIMITED_VIEW, {"draws_left": 0}),
    "a limited draw": DRAW_LIMITED,
    "$schema in a start": changed(TABLE, {"start.$schema": "state.json"}),
} | {
    f"$schema in {each[0]}": changed(each, {"$schema": "schema.json"})
    for each in (LOG, STATE, VIEW, UPDATE, REPORT, SIMULATION)
}

#: Forms that the reader takes and the schemas do not.
READER_ONLY = {
    "null under another action's key": changed(PLACE, {"target": None}),
    "null under a misspelt key": changed(PLACE, {"targe": None}),
    "null under another phase's key": changed(STATE, {"phase.winner": None}),
    "null under another event's key": changed(DREW, {"die": None}),
} | {code: changed(PLACE, {"card": code}) for code in ("10h", "TH", " 10H", "10♥")}

#: Forms that the schemas take and the reader does not: it compares distant fields.
SCHEMA_ONLY = {
    "more draws left than the limit": changed(LIMITED_STATE, {"draws_left": 5}),
    "a card missing": changed(STATE, {"deck.0": GONE}),
}

#: What a later release may write, and the schemas take.
UNKNOWN = {
    "event": ("event", {"type": "sneezed", "player": 7, "loudly": True}),
    "reason": changed(REFUSAL, {"reason": "too_loud"}),
    "reason in a report": changed(REPORT, {"bad_move.refusal.reason": "too_loud"}),
}

#: What the reader and the schemas refuse.
MALFORMED = {
    "an unknown action": ("action", {"type": "pass"}),
    "an action without a type": changed(PLACE, {"type": GONE}),
    "another action's field": changed(PLACE, {"target": "7S"}),
    "an unknown card": changed(PLACE, {"card": "1S"}),
    "a joker as a face": changed(PLACE, {"face": "JK2"}),
    "column 3": changed(PLACE, {"column": 3}),
    "column 1.5": changed(PLACE, {"column": 1.5}),
    "true as a number": changed(PLACE, {"column": True}),
    "text as a flag": changed(PLACE, {"draw": "false"}),
    "an unknown effect": ("action", {"type": "play_effect", "card": "AS", "effect": "win"}),
    "a state as a log": ("log", STATE[1]),
    "a newer version": changed(LOG, {"version": VERSION + 1}),
    "true as a version": changed(LOG, {"version": True}),
    "no moves": changed(LOG, {"moves": GONE}),
    "no seed and no start": changed(LOG, {"seed": GONE}),
    "null seed and null start": changed(LOG, {"seed": None, "start": None}),
    "seed and start": changed(TABLE, {"seed": "demo"}),
    "rules and start": changed(TABLE, {"rules": {}}),
    "first player and start": changed(TABLE, {"first_player": 0}),
    "an empty seed": changed(LOG, {"seed": ""}),
    "a long seed": changed(LOG, {"seed": "x" * 257}),
    "a seed beyond 2^53 - 1": changed(LOG, {"seed": 2**53}),
    "columns without a winner": changed(LOG, {"result": {"winner": None, "by": "columns"}}),
    "an unknown ending": changed(LOG, {"result": {"winner": 0, "by": "boredom"}}),
    "an unknown timing": changed(LOG, {"rules": {"cancel_timing": "never"}}),
    "a limit of 100": changed(LOG, {"version": 2, "rules": {"max_draws": 100}}),
    "true as a limit": changed(LOG, {"version": 2, "rules": {"max_draws": True}}),
    "null as a switch that is always written": changed(LOG, {"rules": {"ace_high": None}}),
    "a negative number of draws left": changed(LIMITED_STATE, {"draws_left": -1}),
    "100 draws left": changed(LIMITED_VIEW, {"draws_left": 100}),
    "a limited draw without a count": changed(DRAW_LIMITED, {"count": GONE}),
    "a list as meta": changed(LOG, {"meta": []}),
    "null as a log's meta": changed(LOG, {"meta": None}),
    "$schema that is no text": changed(LOG, {"$schema": 1}),
    "$schema in a move's action": changed(TABLE, {"moves.0.action.$schema": "action.json"}),
    "die 7": changed(TABLE, {"moves.0.chance.die": 7}),
    "text as draws": changed(TABLE, {"moves.0.chance.draws": "7S"}),
    "turn 0": changed(STATE, {"turn": 0}),
    "a turn beyond 2^53 - 1": changed(STATE, {"turn": 2**53}),
    "one player": changed(STATE, {"players.1": GONE}),
    "two columns": changed(STATE, {"players.0.columns.2": GONE}),
    "a column without shield_until": changed(STATE, {"players.0.columns.0.shield_until": GONE}),
    "a kind in a state": changed(STATE, {"players.0.columns.0.kind": "single"}),
    "a joker as a placed face": changed(STATE, {"players.0.columns.0.cards.0.face": "JK1"}),
    "a card twice in a hand": changed(STATE, {"players.1.hand": ["2C", "2C"]}),
    "no column to hit": changed(STATE, {"phase.columns": []}),
    "column 3 to hit": changed(STATE, {"phase.columns": [3]}),
    "no discard owed": changed(_golden("empty_deck/state.json"), {"phase.count": 0}),
    "a wait on no play": changed(_golden("answers/state.json"), {"phase.play": {"type": "allow"}}),
    "a deck in a view": changed(VIEW, {"deck": []}),
    "a view without a kind": changed(VIEW, {"players.0.columns.0.kind": GONE}),
    "an update without a cursor": changed(UPDATE, {"cursor": None}),
    "a state in an update": changed(UPDATE, {"view": STATE[1]}),
    "nobody winning by columns": changed(UPDATE, {"view.phase": {"type": "over", "winner": None}}),
    "a result in a report that is not valid": changed(
        REPORT, {"result": {"winner": 0, "by": "timeout"}}
    ),
    "four lanes": changed(VIEW, {"lanes": [{"leader": None, "criterion": "tie"}] * 4}),
    "a deck of 55": changed(VIEW, {"deck_size": 55}),
    "a known event with a field missing": changed(DREW, {"count": GONE}),
    "a known event with a bad field": changed(DREW, {"player": 2}),
    "a known event with a further field": changed(DREW, {"loudly": True}),
    "an event without a type": changed(DREW, {"type": GONE}),
    "a number as an event's type": changed(DREW, {"type": 1}),
    "text as an event": ("event", "drew"),
    "a number as a reason": changed(REFUSAL, {"reason": 1}),
    "a refusal without a message": changed(REFUSAL, {"message": GONE}),
    "text as a verdict": changed(REPORT, {"valid": "false"}),
    "a negative index": changed(REPORT, {"bad_move.index": -1}),
    "a negative number of games": changed(SIMULATION, {"games": -1}),
    "no bots": changed(SIMULATION, {"bots": []}),
    "one bot": changed(SIMULATION, {"bots.1": GONE}),
    "a bound above 1": changed(SIMULATION, {"wins_first.high": 1.5}),
    "a bound below 0": changed(SIMULATION, {"wins_first.low": -0.5}),
    "a move limit that no log holds": changed(SIMULATION, {"max_moves": 100_001}),
    "text as a bound": changed(SIMULATION, {"wins_first.low": "0.5"}),
}
