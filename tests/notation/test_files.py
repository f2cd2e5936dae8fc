"""Text as people save it, text past the limits, and text that is damaged at random."""

import gzip
import io
import random
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import colunas
from colunas import Action, Card, GameLog, IllegalAction, ProtocolError, notation
from tests.support import position

GAME = """\
Sexta no bar
players: "Ana, a", João
rules: crazy_odds, cancel_timing=both
hand João: 7♠ 7♥ 9♣ JK1 2♦

1. João: 7♠>1 {"ms": 8} 7♥>1 (7♣x7♥) JK1!roll d4 (-5♠ -6♦ -A♣)  # four
2. "Ana, a": Q♦! 3♥/9♣
result: João, timeout
"""
TWO = f"{GAME}\n---\n{GAME}"
LOGS = notation.loads(TWO, list[GameLog])


def curled(text):
    parts = text.split('"')
    return "".join(part + "“”"[n % 2] for n, part in enumerate(parts))[:-1]


SAVED = {
    "utf-8 with a BOM": TWO.encode("utf-8-sig"),
    "utf-16": TWO.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + TWO).encode("utf-16-be"),
    "joined files": f"\ufeff{GAME}---\n\ufeff{GAME}",
    "old line ends": TWO.replace("\n", "\r"),
    "blank lines": "\n" + TWO.replace("\n", " \n\t\n  "),
    "no last line end": TWO.rstrip(),
    "tabs": TWO.replace(" ", "\t").replace("Ana,\ta", "Ana, a"),
    "no-break spaces": TWO.replace(" ", "\u00a0").replace("Ana,\u00a0a", "Ana, a"),
    "spaces before colons": TWO.replace(":", " :"),
    "decomposed accents": unicodedata.normalize("NFD", TWO),
    "letter case": TWO.replace("1. João", "1. JOÃO").replace("JK1!roll d4", "jk1!Roll D4"),
    "capital keys": TWO.replace("rules: crazy", "Rules: Crazy").replace("hand", "HAND"),
    "dashes": TWO.replace("---", "—-").replace("-5", "–5").replace("-6", "−6"),
    "quotes": curled(TWO),
    "times": TWO.replace("♣x", "♣×"),
    "emoji": TWO.replace("♠", "♠\ufe0f").replace("♥", "❤\ufe0f").replace("♦", "♢"),
    "marks of direction": TWO.replace("\n", "\n\u200e").replace(">1", ">1\u200b"),
    "commas": TWO.replace("♠ ", "♠, "),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_same_logs(name):
    assert len(LOGS) == 2
    assert notation.loads(SAVED[name], list[GameLog]) == LOGS


def test_a_long_title_is_composed_whole():
    title = "ação " * 999 + "é"
    text = unicodedata.normalize("NFD", f"{title}\n1. A:")
    assert notation.loads(text, GameLog).meta == {"title": title}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_other_encodings_are_refused_with_advice(encoding):
    for text in "players: Ana, João\n1. Ana:", "# é\n1. A:":
        with pytest.raises(ProtocolError, match="save the file as UTF-8"):
            notation.loads(text.encode(encoding), GameLog)


def entries(text, name=None):
    file = io.BytesIO(text.encode())
    file.name = name
    return [*colunas.read_logs(file)]


@pytest.mark.parametrize("name", SAVED)
def test_read_logs_reads_such_a_file_too(name):
    data = SAVED[name].encode() if isinstance(SAVED[name], str) else SAVED[name]
    for content in data, gzip.compress(data):
        assert [entry.log for entry in colunas.read_logs(io.BytesIO(content))] == LOGS


def test_read_logs_gives_an_error_for_each_faulty_game_and_goes_on():
    faulty = ["1. A: 3Z>1\n", "1. A: 7♠>1 9♥>1\n", "1. A:\nresult: A\n"]
    found = entries("---\n".join([GAME, *faulty, GAME]))
    assert [entry.log for entry in found] == [LOGS[0], None, None, None, LOGS[0]]
    assert [entry.error.line for entry in found[1:4]] == [10, 12, 15]
    assert [(entry.origin.game, entry.origin.line) for entry in found[3:]] == [(4, 14), (5, 17)]


def test_the_content_decides_the_format_unless_the_name_says_json():
    mixed = [colunas.record(position(), []), *LOGS]
    for name in None, "games.dat", "games.txt":
        found = entries(notation.dumps(mixed), name)
        assert [entry.log for entry in found] == mixed
        assert (found[1].origin.game, found[1].origin.line) == (2, 4)
    for name in "games.json", "GAMES.JSONL", "games.jsonl.gz":
        assert [entry.log for entry in entries(GAME, name)] == [None]
    for empty in "", "# only a comment\n":
        assert [entry.log for entry in entries(empty)] == [None]


@pytest.mark.parametrize("padding", [0, 100_000])
@pytest.mark.parametrize("key", ["source", '"a: b"'])
def test_a_piece_of_a_log_in_a_header_does_not_make_the_file_json(key, padding):
    value = "x" * padding + '{"format":"colunas.log","moves":[]}'
    text = f"Friday\n{key}: {value}\nhand A: 2S 3S 4S 5S 6S\nhand B: 2H 3H 4H 5H 6H\n\n1. A:\n"
    (entry,) = entries(text)
    assert entry.log.meta == {"title": "Friday", key.strip('"'): value}


def test_logs_that_only_look_like_headers_are_json():
    line = colunas.dumps(LOGS[0])
    assert [entry.log for entry in entries(f"INFO: cut {line[:90]}\n{line}\n")] == [None, LOGS[0]]


def test_notes_with_a_bom_may_be_appended_to_json():
    text = f"{colunas.dumps(LOGS[0])}\n\ufeff# Colunas games\n{GAME}"
    assert [entry.log for entry in entries(text)] == LOGS


def test_a_game_that_is_too_large_hides_no_other():
    huge = "# " + "x" * 2**25 + "\n1. A:\n"
    first, second = entries(f"{huge}---\n{GAME}")
    assert (first.error.line, second.origin.line, second.log) == (1, 4, LOGS[0])
    with pytest.raises(ProtocolError, match="32 MiB"):
        notation.loads(huge, GameLog)


def passes(turns):
    return "1. A:\n" + "".join(f"{turn}.\n" for turn in range(2, turns + 1))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        pytest.param("1. A:" + " end" * 100_001, 1, id="words"),
        pytest.param(passes(100_002), 100_002, id="turns"),
        pytest.param(
            passes(100_001)[:-1] + " end", 100_001, marks=pytest.mark.integration, id="implied"
        ),
    ],
)
def test_written_and_implied_moves_count_towards_the_limit(text, line):
    with pytest.raises(ProtocolError, match="100,000") as caught:
        notation.loads(text, GameLog)
    assert caught.value.line == line


@pytest.mark.parametrize(("form", "most"), [("meta: {}\n1. A:", 63), ("1. A: end {}", 61)])
def test_meta_is_nested_no_deeper_than_in_json(form, most):
    def nested(depth):
        return form.format('{"a":' * depth + "1" + "}" * depth)

    log = notation.loads(nested(most), GameLog)
    assert colunas.loads(colunas.dumps(log), GameLog) == log
    for depth in most + 1, 100_000:
        with pytest.raises(ProtocolError, match="more than 64 levels"):
            notation.loads(nested(depth), GameLog)


PIECES = [
    *'"“{}[]():,#+-=>!/?x \n\r\0\\\ud800\u0301\u200b²٣İ',
    *["7♥", "JK", "JK1", "as", "de", "d4", "1", "2.", "+0", "end", "allow", "---", "com", "troca"],
    *["seed: 1\n", "hand ", "meta: ", "result: ", "lang: pt\n", "9" * 5000, "Ana", "destroy"],
]
VIEW = colunas.view(position(hands=("7H JK1 AS KS", "2C"), columns=(["7S"], ["7C"])), 0)


def assert_value_or_our_error(text, cls, **options):
    try:
        value = notation.loads(text, cls, **options)
    except (ProtocolError, IllegalAction) as error:
        said = " ".join([str(error), *getattr(error, "__notes__", [])])
        assert said.isprintable()
        assert len(said) < 1000
    else:
        assert notation.loads(notation.dumps(value), cls) == value


def damaged(rng):
    text = GAME
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice([*PIECES, ""]) + text[at + rng.choice([0, 0, 1, 3, 20]) :]
    return text


def test_damaged_text_gives_a_value_or_one_of_our_errors():
    rng = random.Random(0)
    for _ in range(600):
        assert_value_or_our_error(damaged(rng), list[GameLog])
        lone = rng.choice(["", " "]).join(rng.choices(PIECES, k=rng.randint(1, 4)))
        options = {"view": rng.choice([None, VIEW]), "lang": rng.choice([None, "pt"])}
        assert_value_or_our_error(lone, rng.choice([Action, Action, Card]), **options)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text() | st.binary(), st.sampled_from([Card, Action, GameLog]))
def test_any_text_gives_a_value_or_one_of_our_errors(text, cls):
    assert_value_or_our_error(text, cls, view=VIEW)
