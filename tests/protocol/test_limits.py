"""Each limit is exact: the last value within it is read, and the first beyond it is refused."""

import gzip
import io

import pytest

import colunas
from colunas import GameLog, ProtocolError

MIB = 2**20
HEAD = '{"format":"colunas.log","version":1,"seed":"s",'
SMALL = HEAD + '"moves":[]}'
MOVE = '{"player":null,"action":{"type":"end_turn"}}'


def of_size(size, char="x"):
    frame = HEAD + '"moves":[],"meta":{"a":"%s"}}'
    width, room = len(char.encode()), size - len(frame) + 2
    return frame % (char * (room // width) + "x" * (room % width))


def with_moves(count, move=MOVE):
    return HEAD + f'"moves":[{",".join([move] * count)}]}}'


def outcomes(data):
    entries = colunas.read_logs(io.BytesIO(data.encode() if isinstance(data, str) else data))
    return [entry.error.message if entry.error else "log" for entry in entries]


@pytest.mark.parametrize("char", ["x", "é"])
def test_a_document_has_at_most_32_mib(char):
    largest, too_large = of_size(32 * MIB, char), of_size(32 * MIB + 1, char)
    assert colunas.loads(largest, GameLog).seed == "s"
    with pytest.raises(ProtocolError, match="32 MiB"):
        colunas.loads(too_large.encode(), GameLog)
    first, refused, last = outcomes(f"{largest}\n{too_large}\n{SMALL}")
    assert (first, "32 MiB" in refused, last) == ("log", True, "log")


def test_bytes_too_many_for_any_encoding_are_not_decoded():
    with pytest.raises(ProtocolError, match="32 MiB"):
        colunas.loads(bytes(65 * MIB), GameLog)


def test_an_array_is_one_document_and_its_refusal_recommends_json_lines():
    logs = [of_size(MIB)] * 33
    (refused,) = outcomes(f"[{','.join(logs)}]")
    assert "32 MiB" in refused
    assert "JSON Lines" in refused
    assert outcomes("\n".join(logs)) == ["log"] * 33


@pytest.mark.parametrize("start", [b"", b'{"meta":"', b'{"meta":['])
def test_a_gzip_bomb_is_not_read_to_its_end(start):
    filler = gzip.compress((b"[]," if start.endswith(b"[") else b"   ") * 2**22, 1)
    file = io.BytesIO(gzip.compress(start) + filler * 100)
    assert "32 MiB" in next(colunas.read_logs(file)).error.message
    assert file.tell() < 10 * len(filler)


def test_reading_gives_up_after_an_endless_document_and_says_so():
    bomb = gzip.compress(b'{"meta":"') + gzip.compress(b"x" * 16 * MIB, 1) * 100
    assert "the rest of the file is not read" in outcomes(bomb)[-1]


def test_a_log_has_at_most_100_000_moves():
    assert len(colunas.loads(with_moves(100_000), GameLog).moves) == 100_000
    refused, after = outcomes(with_moves(100_001, "{}") + "\n" + SMALL)
    assert ("100,000 moves" in refused, after) == (True, "log")
    with pytest.raises(ProtocolError, match=r"\$\.moves: more than 100,000 moves"):
        colunas.loads(with_moves(100_001), GameLog)
    data = colunas.to_data(GameLog(seed="s", moves=[])) | {"moves": [{}] * 100_001}
    with pytest.raises(ProtocolError, match="100,000 moves"):
        colunas.from_data(data, GameLog)


@pytest.mark.parametrize(
    ("frame", "levels_used"),
    [
        (HEAD + '"moves":[],"meta":{"a":%s}}', 2),
        (HEAD + '"moves":[{"action":{"type":"allow"},"meta":{"a":%s}}]}', 4),
    ],
    ids=["log", "move"],
)
def test_a_document_nests_at_most_64_levels(frame, levels_used):
    def nested(levels):
        return frame % ("[" * (levels - levels_used) + '"[["' + "]" * (levels - levels_used))

    deepest = colunas.loads(nested(64), GameLog)
    assert colunas.loads(colunas.dumps(deepest), GameLog) == deepest
    for levels in 65, 500, 200_000:
        with pytest.raises(ProtocolError, match="64 levels"):
            colunas.loads(nested(levels), GameLog)


@pytest.mark.parametrize(
    "text", ["[" * 65 + "]" * 65, "[" * 10**6, '{"a":' * 99 + "NaN" + "}" * 99], ids=len
)
def test_nesting_is_named_as_the_cause_outside_meta_too(text):
    with pytest.raises(ProtocolError, match="64 levels"):
        colunas.loads(text, GameLog)
    assert ["64 levels" in each for each in outcomes(text)] == [True]


def test_a_list_around_a_log_counts_as_a_level_for_the_writer_and_the_reader():
    text = HEAD + '"moves":[],"meta":{"a":%s}}' % ("[" * 62 + "]" * 62)
    with pytest.raises(ProtocolError, match="64 levels"):
        colunas.dumps([colunas.loads(text, GameLog)])
    with pytest.raises(ProtocolError, match="64 levels"):
        colunas.loads(f"[{text}]", list[GameLog])


def test_only_moves_have_a_limit_on_their_number():
    cards = [colunas.Card("AS")] * 100_001
    assert colunas.loads(colunas.dumps(cards), list[colunas.Card]) == cards
