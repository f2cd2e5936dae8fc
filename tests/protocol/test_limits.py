"""Each limit is exact: the last value within it is read, and the first beyond it is refused."""

import gzip
import io
import sys

import pytest

import colunas
from colunas import GameLog, ProtocolError
from tests.support import run_python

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


def test_an_array_has_the_size_limit_only_for_each_log():
    assert outcomes(f"[{','.join([of_size(MIB)] * 33)}]") == ["log"] * 33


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
    assert ("100,000" in refused, after) == (True, "log")
    with pytest.raises(ProtocolError, match=r"\$\.moves: more than 100,000"):
        colunas.loads(with_moves(100_001), GameLog)
    data = colunas.to_data(GameLog(seed="s", moves=[])) | {"moves": [{}] * 100_001}
    with pytest.raises(ProtocolError, match="100,000"):
        colunas.from_data(data, GameLog)


def test_a_long_list_called_moves_in_meta_is_no_log_s_moves():
    text = HEAD + '"meta":{"moves":[' + "{}," * 100_001 + '{}]},"moves":[]}'
    assert outcomes(text) == ["log"]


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
    assert ["64 levels" in each for each in outcomes(f'{{"a":{text}}}')] == [True]


def test_a_list_around_a_log_counts_as_a_level_for_the_writer_and_the_reader():
    text = HEAD + '"moves":[],"meta":{"a":%s}}' % ("[" * 62 + "]" * 62)
    with pytest.raises(ProtocolError, match="64 levels"):
        colunas.dumps([colunas.loads(text, GameLog)])
    with pytest.raises(ProtocolError, match="64 levels"):
        colunas.loads(f"[{text}]", list[GameLog])


def test_only_moves_have_a_limit_on_their_number():
    cards = [colunas.Card("AS")] * 100_001
    assert colunas.loads(colunas.dumps(cards), list[colunas.Card]) == cards


DEEP_TEXT_ON_A_SMALL_STACK = """
import io, sys, threading
import colunas

def read():
    for start in "", '{"a":', '[NaN,', '{\\xa0"a":', '{"cut\\n{"meta":', 'x{"seed":', "[{},":
        for deep in "[" * 4_000, '{"a":' * 4_000, "[" * 150_000 + "]" * 150_000:
            assert all(entry.error for entry in colunas.read_logs(io.StringIO(start + deep)))
            try:
                colunas.loads(start + deep, colunas.GameLog)
            except colunas.ProtocolError:
                print("refused")

colunas.loads, colunas.read_logs  # importing needs more stack than reading does
sys.setrecursionlimit(10**6)
threading.stack_size(2**17)
threading.Thread(target=read).start()
"""


def test_deep_text_never_reaches_the_parser():
    done = run_python("-c", DEEP_TEXT_ON_A_SMALL_STACK)
    assert (done.returncode, done.stderr, done.stdout.count(b"refused")) == (0, b"", 21)


LITTLE_MEMORY = """
import io, re, resource, sys
import colunas

huge = sys.argv[1][:-1] + ',"meta":{"a":[' + "[[]]," * 500_000 + "0]}}"
file = io.BytesIO(f"{huge}\\n{sys.argv[1]}".encode())
colunas.loads(sys.argv[1], colunas.GameLog), colunas.read_logs
used = int(re.search(r"VmSize:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
resource.setrlimit(resource.RLIMIT_AS, (used + 40 * 2**20,) * 2)
for entry in colunas.read_logs(file):
    print(entry.error or "log")
try:
    colunas.loads(huge, colunas.GameLog)
except colunas.ProtocolError as error:
    print(error)
"""


@pytest.mark.integration
@pytest.mark.skipif(sys.platform != "linux", reason="it caps memory as Linux does")
def test_running_out_of_memory_is_an_error_that_costs_one_log():
    entry, after, refusal = run_python("-c", LITTLE_MEMORY, SMALL).stdout.splitlines()
    assert (b"memory" in entry, after, b"memory" in refusal) == (True, b"log", True)
