"""Whatever the input, the outcome is a value or a ProtocolError."""

import copy
import io
import json

from hypothesis import given
from hypothesis import strategies as st

import colunas
from tests.support import ALL_RULES, random_game

STATES, ACTIONS = random_game("fuzz", ALL_RULES[-1])
LOG = colunas.record(STATES[0], ACTIONS[:6], meta={"a": [1.0, None]})
VALUES = [
    LOG,
    colunas.record(STATES[2], ACTIONS[2:5]),
    *{type(state.phase): state for state in STATES}.values(),
    colunas.view(STATES[5], 0),
    colunas.view(STATES[6], None),
    colunas.validate(colunas.GameLog(seed="s", moves=[colunas.Move(colunas.Allow())])),
    colunas.step(STATES[1], ACTIONS[1]),
    colunas.Place("JK1", 0, "7H"),
]

WORDS = ["type", "card", "place", "main", "over", "JK1", "7S", "colunas.log", "meta", "\ud800"]
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 7)
    | st.integers()
    | st.floats()
    | st.sampled_from(WORDS)
    | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=4,
)


def check(read, given_input, cls):
    try:
        value = read(given_input, cls)
    except colunas.ProtocolError as error:
        message = str(error)
    else:
        assert colunas.loads(colunas.dumps(value), cls) == value
        message = str(colunas.validate(value)) if cls is colunas.GameLog else ""
    assert message.isprintable()
    assert len(message) < 2000


def slots(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list) and key != "deck":
            yield from slots(data[key])


@given(st.sampled_from(VALUES), st.randoms(use_true_random=False), st.lists(JSON, min_size=5))
def test_mutated_documents(value, rng, replacements):
    for replacement in replacements:
        data = colunas.to_data(value)
        places = list(slots(data))
        (parent, key), (other, other_key) = rng.choice(places), rng.choice(places)
        if (kind := rng.randrange(4)) == 0:
            del parent[key]
        else:
            parent[key] = copy.deepcopy(other[other_key]) if kind == 1 else replacement
        check(colunas.from_data, data, type(value))
        check(colunas.loads, json.dumps(data), type(value))


PIECES = st.binary(max_size=6) | st.sampled_from(
    [*(bytes([byte]) for byte in b'{}[]",:\\\n\r'), b"\xff\xfe", b"\x1f\x8b", b"\xc2\xa0", b"1e999"]
)


@given(st.lists(PIECES).map(b"".join))
def test_arbitrary_bytes(data):
    check(colunas.loads, data, colunas.GameLog)
    entries = list(colunas.read_logs(io.BytesIO(data)))
    assert {type(entry.error) for entry in entries} == {colunas.ProtocolError}


@given(st.lists(st.tuples(st.integers(0, 700), st.integers(0, 9), PIECES), min_size=1, max_size=4))
def test_mutated_bytes_never_hide_the_next_line(edits):
    line = colunas.dumps(LOG).encode()
    data = bytearray(line)
    for start, length, piece in edits:
        data[start : start + length] = piece
    check(colunas.loads, data, colunas.GameLog)
    entries = list(colunas.read_logs(io.BytesIO(b"\n".join([line, data, line]))))
    assert entries[0].log == entries[-1].log == LOG
    assert all((entry.log is None) != (entry.error is None) for entry in entries)
