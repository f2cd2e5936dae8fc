"""The rule for going on after a broken log, over every layout, key order and place of damage."""

import io
import itertools
import json
import random
import re

import pytest

import colunas
from tests.protocol.damage import DAMAGES, FIRST_KEYS, LAYOUTS, METAS, archive, log_data, misreads


def read(text):
    """Each entry's line, with its seed or None."""
    entries = colunas.read_logs(io.BytesIO(text.encode()))
    return [(entry.origin.line, entry.log and entry.log.seed) for entry in entries]


def seeds(text):
    return [seed for _, seed in read(text)]


def line(seed, **options):
    return json.dumps(log_data(seed, **options))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("damage", DAMAGES)
def test_damage_is_reported_and_costs_what_the_rule_says(layout, damage):
    rng = random.Random(f"{layout}, {damage}")
    for first_key, meta in itertools.product(FIRST_KEYS, METAS):
        case = archive(rng, layout, damage, first_key, meta)
        assert misreads(case)[0] == [], case.text


@pytest.mark.parametrize(("indent", "between"), [(None, "\n"), (None, ""), (1, "\n"), ("\t", "\n")])
@pytest.mark.parametrize("first_key", ["format", "meta"])
def test_a_log_cut_anywhere_is_one_error_that_says_so(indent, between, first_key):
    data = log_data("a", first_key, moves=0, meta=METAS["plain"]) | {"rules": {}}
    text = json.dumps(data, indent=indent)
    for end in range(1, len(text)):
        cut, whole = colunas.read_logs(io.StringIO(text[:end] + between + text))
        assert ("cut short" in cut.error.message, whole.log.seed) == (True, "a"), text[:end]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("meta", ["a log", "a list of logs", "lists of logs"])
@pytest.mark.parametrize("before", [0, 1])
def test_a_line_that_lost_its_start_never_gives_a_log_from_its_meta(layout, meta, before):
    form = LAYOUTS[layout]
    text = json.dumps(log_data("a", moves=0, meta=METAS[meta]), indent=form.indent)
    text = text.replace("\n", "\n" + form.margin)
    head = form.opening + (text + form.between) * before
    if "\n" not in form.between:
        head = f"{head}{text}{form.closing}\n" * before
    for mark in re.finditer(r'(?=[][,\s]*\{\s*"format")', text[1:]):
        found = seeds(head + text[1 + mark.start() :] + form.between + text + form.closing)
        assert (None in found, "inner" in found) == (True, False), text[1 + mark.start() :]


def test_a_one_line_array_cut_anywhere_keeps_the_logs_before_and_says_what_is_skipped():
    a, b, c = (line(seed, moves=0, meta={"players": ["Ana"]}) for seed in "abc")
    for end in range(1, len(b)):
        text = f"[{a},{a},{b[:end]},{c},{c}]\n{c}"
        assert seeds(text) == ["a", "a", None, "c"], b[:end]
        assert "skipped" in list(colunas.read_logs(io.StringIO(text)))[2].error.message


@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_an_array_on_the_line_after_a_cut_log_or_a_title_is_read(indent):
    a, array = line("a", moves=0), json.dumps([log_data("b"), log_data("c")], indent=indent)
    assert seeds(f"exported on Friday\n{array}") == [None, "b", "c"]
    for end in range(1, len(a)):
        assert seeds(f"{a[:end]}\n{array}") == [None, "b", "c"], a[:end]


def test_a_broken_log_in_an_unindented_file_costs_the_rest_and_says_so():
    a, b = (json.dumps(log_data(seed, meta=METAS["a list of logs"]), indent=0) for seed in "ab")
    first, rest = colunas.read_logs(io.StringIO(f"{a}\n{b.replace(':', '', 1)}\n{b}"))
    assert (first.log.seed, "skipped" in rest.error.message) == ("a", True)


@pytest.mark.parametrize("between", ["", "\n"])
def test_a_cut_list_of_logs_in_meta_is_not_taken_for_an_appended_array(between):
    text = line("a", meta={"previous": [log_data("inner"), 7]})
    assert seeds(text[: text.rindex(" 7")] + between + line("b") + "\n") == [None, "b"]


def test_a_stray_brace_in_the_margin_of_an_indented_array_costs_no_later_log():
    text = json.dumps([log_data(seed) for seed in "abc"], indent=2).replace("\n    ]", "\n{ ]", 1)
    assert [seed for seed in seeds(text) if seed] == ["b", "c"]


@pytest.mark.parametrize(
    "broken",
    ['"format": "x"}', '"action": {}}]}', "}", "null]", "nu", "null],x", '[1, {"a": 1}]}}', "]x"],
)
def test_the_logs_before_the_damage_in_a_one_line_array_are_kept(broken):
    assert seeds(f"[{line('a')},{line('b')},{broken}")[:3] == ["a", "b", None]


def test_an_indented_array_keeps_its_later_logs_whatever_its_first_has_lost():
    text = json.dumps([log_data(seed, meta=METAS["a list of logs"]) for seed in "abc"], indent=2)
    for mark in re.finditer(r"[][{},]", text[5 : text.index("\n  },")]):
        *errors, b, c = seeds(text[:4] + text[5 + mark.start() :])
        assert (set(errors), b, c) == ({None}, "b", "c"), mark


def test_a_lost_brace_in_an_array_is_blamed_on_its_own_line():
    text = f"[\n{line('a')},\n{line('b')[1:]},\n{line('c')}\n]\n"
    assert read(text) == [(2, "a"), (3, None), (4, "c")]


def test_a_log_that_lost_its_head_in_an_indented_array_does_not_spoil_the_log_before_it():
    text = json.dumps([log_data("a"), {"$schema": "log.json"} | log_data("b")], indent=2)
    assert seeds(text.replace('  {\n    "$schema"', '  "$schema"')) == ["a", None]


@pytest.mark.parametrize("moves", [200, 2000])
def test_a_cut_where_a_value_is_due_does_not_swallow_a_long_log(moves):
    long = line("b", first_key="moves", moves=moves)
    assert read(f'{{"moves": [{{"player": 0, "action":\n{long}\n') == [(1, None), (2, "b")]


def test_a_log_in_the_meta_of_a_cut_log_is_no_game():
    cut = line("a", meta={"previous": [log_data("inner")], "note": "x" * 99})[:-50]
    assert read(f"{cut}\n{line('b')}\n") == [(1, None), (2, "b")]


def test_a_sound_log_may_hold_another_on_a_line_of_its_own():
    assert seeds(line("a", meta={"previous": 7}).replace("7", f"\n{line('inner')}\n")) == ["a"]


def test_a_sound_log_may_be_broken_into_lines_anywhere():
    text = line("a", first_key="moves").replace(', "meta": {"ms": 1}', "")
    gaps = [at for at, char in enumerate(text) if char in "{ "]
    for first, second in itertools.combinations(gaps[:20], 2):
        wrapped = "\n".join([text[:first], text[first:second], text[second:]])
        assert [entry.log.seed for entry in colunas.read_logs(io.StringIO(wrapped))] == ["a"]


class OpenPipe(io.RawIOBase):
    """Reading past what was written fails the test, where a real pipe would wait for ever."""

    def __init__(self):
        self.waiting = b""

    def readable(self):
        return True

    def readinto(self, buffer):
        assert self.waiting, "the reader waits for more than it needs"
        given, self.waiting = self.waiting[: len(buffer)], self.waiting[len(buffer) :]
        buffer[: len(given)] = given
        return len(given)


@pytest.mark.parametrize(
    "wrap",
    [lambda raw: raw, io.BufferedReader, lambda raw: io.TextIOWrapper(io.BufferedReader(raw))],
    ids=["raw", "binary", "text"],
)
def test_an_open_pipe_gives_each_entry_as_soon_as_it_is_known(wrap):
    pipe = OpenPipe()
    entries = colunas.read_logs(wrap(pipe))
    for written, expected in [
        ("x", []),  # It could still be the title of a game in the notation.
        (line("a"), [None, "a"]),
        ("\n" + line("b", moves=3000) + "\r", ["b"]),
        ("not json", [None]),
        (line("c") + line("d"), ["c", "d"]),
        ('{"format": "colu', [None]),
        (line("e"), ["e"]),
        ('{"meta": {"a' + line("f"), [None, "f"]),
        ('{"version": 1', []),
        (line("g"), [None, "g"]),
        ('{"moves": [', []),
        (line("h"), []),  # It could still be an item of that list.
        (line("h"), [None, "h", "h"]),
        (f"[{line('i')}, {line('j')}]", ["i", "j"]),
        (json.dumps(log_data("k", moves=20), indent=2), ["k"]),
    ]:
        pipe.waiting += f"{written}\n".encode()
        given = itertools.islice(entries, len(expected))
        assert [entry.log and entry.log.seed for entry in given] == expected
