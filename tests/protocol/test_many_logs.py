"""Files of several logs, whole and damaged."""

import gzip
import io
import json
import re
import zlib

import pytest

import colunas
from tests.support import position, random_log

LOGS = [random_log(seed, meta={"note": '}{"\\[\n{'}) for seed in range(3)]
DATA = colunas.to_data(LOGS)
LINES = [colunas.dumps(log) for log in LOGS]

LAYOUTS = {
    "JSON Lines": "\n".join(LINES) + "\n",
    "blank lines": "\r\n\r\n".join(LINES),
    "one line": "".join(LINES),
    "one line, sorted keys": " ".join(json.dumps(log, sort_keys=True) for log in DATA),
    "indented": "\n".join(json.dumps(log, indent=2) for log in DATA),
    "not indented": "\n".join(json.dumps(log, indent=0) for log in DATA),
    "array of lines": "[" + ",\n ".join(LINES) + "]",
    "array": json.dumps(DATA),
    "indented array": json.dumps(DATA, indent=4),
    "two arrays": json.dumps(DATA[:2]) + "\n" + json.dumps(DATA[2:]),
}


def read(data):
    return list(colunas.read_logs(io.BytesIO(data.encode() if isinstance(data, str) else data)))


def logs(data):
    return [entry.log for entry in read(data)]


class Trickle(io.RawIOBase):
    """A pipe that cannot seek and gives one byte at a time."""

    def __init__(self, data):
        self.source = io.BytesIO(data)

    def read(self, size):
        return self.source.read(min(size, 1))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_every_layout_gives_the_same_logs(layout, encoding, pack):
    assert logs(pack(LAYOUTS[layout].encode(encoding))) == LOGS


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_slow_pipe(pack):
    pipe = Trickle(pack(LAYOUTS["blank lines"].encode("utf-16")))
    assert [(e.origin.line, e.log) for e in colunas.read_logs(pipe)] == list(
        zip([1, 3, 5], LOGS, strict=True)
    )


def test_a_path_an_open_file_and_a_text_stream(tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_text(LAYOUTS["JSON Lines"])
    with path.open("rb") as binary, path.open() as text:
        for file in path, str(path), binary, text:
            entries = list(colunas.read_logs(file))
            assert [entry.log for entry in entries] == LOGS
            assert entries[2].origin == colunas.Origin(file=str(path), line=3, game=3)
        assert not binary.closed
        assert not text.closed


def test_a_missing_path_and_something_that_is_no_file(tmp_path):
    with pytest.raises(FileNotFoundError):
        next(colunas.read_logs(tmp_path / "missing"))
    closed = io.BytesIO()
    closed.close()
    for wrong in b"{}", closed, "a\0b", LINES[0]:
        with pytest.raises(colunas.ArgumentError, match="path") as caught:
            colunas.read_logs(wrong)
        assert "seed" not in str(caught.value)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_first_log_comes_before_the_file_is_read(layout):
    file = io.BytesIO(LAYOUTS[layout].encode() * 1000)
    assert next(colunas.read_logs(file)).log == LOGS[0]
    assert file.tell() < 200_000


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_long_file_gives_every_log(layout):
    assert logs(LAYOUTS[layout] * 40) == LOGS * 40


def test_a_flood_of_short_lines_loses_no_log_and_no_line_number():
    entries = read(LINES[0] + "\r\n" * 200_000 + "\n".join(LINES[1:]))
    assert [(e.origin.line, e.log) for e in entries] == list(
        zip([1, 200_001, 200_002], LOGS, strict=True)
    )


@pytest.mark.parametrize("layout", sorted(LAYOUTS.keys() - {"array", "two arrays"}))
@pytest.mark.parametrize("key", ["result", "moves"])
def test_a_log_that_a_stray_brace_closes_early_is_one_error_and_loses_no_claim(layout, key):
    text = LAYOUTS[layout]
    comma = [each.start() for each in re.finditer(rf',\s*"{key}"', text)][1]
    entries = read(text[:comma] + "}" + text[comma:])
    assert [entry.log for entry in entries][:2] == [LOGS[0], None]
    assert [entry.log for entry in entries][2:] in ([], [LOGS[2]])
    assert entries[1].error.line == text.count("\n", 0, text.index(key, comma)) + 1


def test_a_doubled_last_brace_adds_no_game():
    assert logs(f"{LINES[0]}}}\n{LINES[1]}") == [None, LOGS[1]]


def test_a_line_that_lost_its_start_does_not_spoil_the_log_before_it():
    assert logs(f'{LINES[0]}\n,"meta":{{}}}}\n{LINES[1]}') == [LOGS[0], None, LOGS[1]]


def test_a_stray_bracket_does_not_hide_a_large_file():
    large = colunas.dumps(random_log(1, meta={"a": "x" * 2**20}))
    entries = read("\n".join(["[" + LINES[0][:-1], *[large] * 33]))
    assert [entry.log is None for entry in entries] == [True] + [False] * 33


@pytest.mark.parametrize(
    "bad",
    [
        b"not json",
        b"42",
        b"2026-01-01 12:00 game",
        b"[1, 2, 3]",
        b"[INFO] saved",
        b'{"format": "colunas.log",}',
        b'{"a": 1, "a": 1}',
        b'{"a": "Jo\xe3o"}',
        b"\x00\xff\x00",
        b'{"a":' * 5000,
        colunas.dumps(position()).encode(),
    ],
    ids=lambda bad: ascii(bad[:12]),
)
def test_a_bad_line_is_named_and_hides_no_other(bad):
    entries = read(b"\n".join([LINES[0].encode(), bad, LINES[1].encode(), bad]))
    assert [entry.log for entry in entries] == [LOGS[0], None, LOGS[1], None]
    assert [(e.origin.line, e.origin.game) for e in entries] == [(n, n) for n in (1, 2, 3, 4)]


def test_a_syntax_fault_counts_its_place_from_the_start_of_the_file():
    error = read(f'{LINES[0]}\n\n   {{"a" 1}}')[1].error
    assert (error.line, error.column) == (3, 9)


def test_a_typed_log_with_a_move_on_each_line_gives_one_error_in_the_right_place():
    move = ' {"player": null, "action": {"type": "end_turn"}}'
    bad, good = read(f'{{"moves": [\n{move},\n{move}\n{move},\n{move}\n]}}\n{LINES[0]}')
    assert (bad.error.line, good.log) == (4, LOGS[0])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"[{LINES[0]},{LINES[1]}", [LOGS[0], LOGS[1], None]),
        (f"[{LINES[0]},{LINES[1][:50]}", [LOGS[0], None]),
        (f"[{LINES[0]},null,{LINES[1]}]", [LOGS[0], None]),
        (f"[{LINES[0]},\nnull,\n{LINES[1]}]", [LOGS[0], None, LOGS[1]]),
        (f"[{LINES[0]} {LINES[1]},]", LOGS[:2]),
        (f"{LINES[0]},[],{LINES[1]}", LOGS[:2]),
    ],
    ids=["not closed", "cut", "null", "null on its line", "odd commas", "no brackets"],
)
def test_a_damaged_array_gives_an_error_if_a_log_may_be_missing(text, expected):
    assert logs(text) == expected


def test_a_long_cut_log_that_swallows_the_next_hides_no_other():
    cut = '{"meta": [' + "0," * 700_000
    assert logs("\n".join([cut, *LINES])) == [None, *LOGS]


@pytest.mark.parametrize("data", [b"", b"[]", b" \n", b"\xef\xbb\xbf", gzip.compress(b"", mtime=0)])
def test_a_file_without_logs_is_an_error(data):
    assert logs(data) == [None]


def test_damaged_gzip_gives_the_logs_before_the_damage_and_an_error():
    packed = gzip.compress(LAYOUTS["JSON Lines"].encode())
    assert logs(packed[:-4]) == [*LOGS, None]
    assert logs(packed[:-8] + bytes(8)) == [*LOGS, None]
    assert "gzip" in read(packed[:20])[-1].error.message


@pytest.mark.parametrize("layout", ["JSON Lines", "indented", "not indented", "indented array"])
def test_cut_gzip_gives_the_logs_on_its_whole_lines_and_one_error(layout):
    packer = zlib.compressobj(wbits=31)
    cut = packer.compress(LAYOUTS[layout][:-99].encode()) + packer.flush(zlib.Z_SYNC_FLUSH)
    entries = read(cut)
    assert [entry.log for entry in entries] == [*LOGS[:2], None]
    assert "gzip" in entries[-1].error.message


@pytest.mark.parametrize("count", [1, 2, 3, 4, 70_000])
@pytest.mark.parametrize("between", ["", "\n"])
def test_a_file_that_begins_with_nul_bytes_gives_its_later_logs(count, between):
    assert logs("\0" * count + between + LAYOUTS["JSON Lines"]) == [None, *LOGS]


@pytest.mark.parametrize("sound", [0, 1, 30])
def test_a_bad_byte_in_a_file_opened_as_text_is_blamed_on_the_encoding(sound):
    data = (LINES[0] + "\n").encode() * sound + b'{"a": "Jo\xe3o"}\n' + LINES[1].encode()
    *before, last = colunas.read_logs(io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
    assert all(entry.log == LOGS[0] for entry in before)
    assert last.origin.line == len(before) + 1
    assert "binary mode" in last.error.message


@pytest.mark.parametrize("base", [object, io.BufferedIOBase, io.TextIOBase])
def test_a_file_needs_no_method_but_read(base):
    text = LAYOUTS["indented"]
    source = io.StringIO(text) if base is io.TextIOBase else io.BytesIO(text.encode())
    file = type("File", (base,), {"read": lambda _, size: source.read(size)})()
    assert [entry.log for entry in colunas.read_logs(file)] == LOGS


def test_utf_16_that_ends_in_half_a_character_gives_the_logs_before_it():
    entries = read(LAYOUTS["JSON Lines"].encode("utf-16")[:-9])
    assert [entry.log for entry in entries] == [*LOGS[:2], None]
    assert "not Unicode" in entries[-1].error.message


def test_an_async_file_is_the_callers_fault():
    class Upload:
        async def read(self, size=-1):
            return b""

    with pytest.raises(colunas.ArgumentError, match="async"):
        colunas.read_logs(Upload())


def test_gzip_bytes_in_loads_point_to_read_logs():
    with pytest.raises(colunas.ProtocolError, match=r"gzip.*read_logs"):
        colunas.loads(gzip.compress(LINES[0].encode()), colunas.GameLog)


SEED = "7e654321fc8a41d2b09e5a7c3d1f6b48"


@pytest.mark.parametrize(
    "text",
    [
        f'{{"seed": {SEED}}}',
        f'{{"seed": {SEED[:8]}}}',
        f'{{"seed" "{SEED}"}}',
        f'{{"seed": "{SEED}", "seed": "{SEED}"}}',
        f'{{"seed": "{SEED}", "meta": {{"{SEED}": 1, "{SEED}": 2}}}}',
        f'{{"seed": "{SEED}", "meta": {{"{SEED}": NaN}}}}',
        f'"{SEED}", "moves": []}}',
        json.dumps(f'{{"seed": "{SEED}"}}'),
    ],
)
def test_no_error_repeats_a_seed(text):
    with pytest.raises(colunas.ProtocolError) as caught:
        colunas.loads(text, colunas.GameLog)
    assert SEED[:6] not in repr([caught.value, *read(text)])


@pytest.mark.parametrize("write", [json.dumps, repr, lambda data: json.dumps(json.dumps(data))])
def test_a_log_passed_as_a_path_is_not_repeated(write):
    with pytest.raises(colunas.ArgumentError, match="no path") as caught:
        colunas.read_logs(write({"seed": SEED, "moves": []}))
    assert SEED[:6] not in str(caught.value)
