"""``colunas validate``."""

import gzip
import io
import json
import os
import subprocess
import sys
import threading

import attrs
import pytest

import colunas
from tests.support import position, random_log, run_colunas, run_python

GOOD = random_log(1)
TEXTS = {
    "good": colunas.dumps(GOOD),
    "open": colunas.dumps(colunas.record(colunas.new_game(1), [])),
    "stacked": colunas.dumps(colunas.record(position(columns=([], ["2S", "3S"])), [])),
    "illegal": colunas.dumps(colunas.GameLog(seed="1", moves=[colunas.Move(colunas.Allow())])),
    "false": colunas.dumps(attrs.evolve(GOOD, moves=[])),
    "cut": colunas.dumps(GOOD)[:99],
    "empty": "",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in TEXTS.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "all.gz").write_bytes(gzip.compress("\n".join(TEXTS.values()).encode()))
    (tmp_path / "many").write_text((TEXTS["illegal"] + "\n") * 2000)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("good open stacked", 0),
        ("illegal good", 1),
        ("false", 1),
        ("cut illegal good", 2),
        ("empty", 2),
        ("missing good", 2),
        (".", 2),
        ("a\0b", 2),
        ("--require-finished --require-seeded good", 0),
        ("--require-finished open", 1),
        ("--require-seeded open", 0),
        ("--require-seeded stacked", 1),
        ("--require-seeded --json stacked", 1),
    ],
)
def test_the_highest_exit_code_wins(arguments, code):
    assert run_colunas(["validate", *arguments.split()]) == code


@pytest.mark.parametrize("arguments", [[], ["validate"], ["validate", "--js", "good"], ["\x1b[2J"]])
def test_a_wrong_call_exits_2(arguments, capsys):
    assert run_colunas(arguments) == 2
    assert "\x1b" not in capsys.readouterr().err


def test_each_fault_is_named_by_file_line_and_game_and_a_summary_ends_the_run(capsys):
    run_colunas(["validate", "--require-seeded", "good", "all.gz"])
    winner, count = GOOD.result.winner, len(GOOD.moves)
    out, err = capsys.readouterr()
    lines = out.splitlines()
    assert lines[0] == f"good:1: game 1: valid: player {winner} won after {count} moves"
    assert lines[1].startswith("all.gz:3: game 3: not seeded")
    assert lines[2].startswith("all.gz:4: game 4: invalid: moves[0] by player")
    assert lines[3].startswith("all.gz:5: game 5: invalid: the result claims a win")
    assert lines[4].startswith("all.gz:6: game 6: unreadable: line 6, column 100: the text is cut")
    assert lines[5:] == ["7 logs: 3 valid, 1 not seeded, 2 invalid, 1 unreadable"]
    assert err == ""


def test_json_prints_one_report_for_each_log(capsys):
    assert run_colunas(["validate", "--json", "all.gz", "missing"]) == 2
    reports = [colunas.loads(line, colunas.Report) for line in capsys.readouterr().out.splitlines()]
    assert [report.valid for report in reports] == [True] * 3 + [False] * 4
    assert reports[3].bad_move.refusal.reason == "wrong_phase"
    assert reports[4].false_claim == GOOD.result
    assert reports[5].origin == colunas.Origin(file="all.gz", line=6, game=6)
    assert "No such file" in reports[6].error.message


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_control_characters_never_reach_the_terminal(flags, tmp_path, capsys):
    evil = "\x1b]0;x\x07\x9b2J\r\u202e"
    data = colunas.to_data(GOOD)
    documents = [data | {evil: 1}, data | {"seed": evil}, data | {"format": evil}]
    (tmp_path / evil).write_text("\n".join([*map(json.dumps, documents), evil]), encoding="utf-8")
    run_colunas(["validate", *flags, evil, evil + "\udcff"])
    assert "".join(capsys.readouterr()).replace("\n", "").isprintable()


def test_python_m_reads_standard_input():
    done = run_python("-m", "colunas", "validate", "-", input=TEXTS["good"].encode("utf-16"))
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"<stdin>:1: game 1: valid")


def test_a_console_that_cannot_print_a_name():
    done = run_python("-m", "colunas", "validate", "joão", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (2, b"")


@pytest.mark.parametrize("name", ["good", "many"])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_ends_quietly(name, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "colunas", "validate", name],
        stdout=writer,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        timeout=60,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_disk_is_no_verdict_on_the_log_even_if_nothing_can_be_said(unbuffered):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "colunas", "validate", "good"],
            stdout=full,
            stderr=full,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            timeout=60,
        )
    assert done.returncode == 2


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("stream", "shown"), [(Terminal, True), (io.StringIO, False)])
def test_progress_shows_only_on_a_terminal(stream, shown, monkeypatch):
    monkeypatch.setattr(sys, "stderr", stream())
    run_colunas(["validate", *["open"] * 100])
    text = sys.stderr.getvalue()
    assert ("100 logs" in text, text.endswith(" \r")) == (shown, shown)


@pytest.mark.parametrize(("closed", "name", "code"), [(0, "-", 2), (1, "good", 0), (2, "cut", 2)])
def test_a_closed_standard_stream_is_an_empty_one(closed, name, code):
    line = f"-m colunas convert --to text {name}"
    done = run_python(*line.split(), preexec_fn=lambda: os.close(closed))
    assert (done.returncode, done.stdout) == (code, b"")
    assert b"Traceback" not in done.stderr


def test_each_verdict_comes_while_the_pipe_stays_open():
    command = [sys.executable, "-m", "colunas", "validate", "--json", "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"PYTHONUNBUFFERED": ""}, **pipes) as child:
        watchdog = threading.Timer(60, child.kill)
        watchdog.start()
        try:
            for name in "good", "illegal", "cut", "open":
                print(TEXTS[name], file=child.stdin, flush=True)
                assert json.loads(child.stdout.readline())["valid"] == (name in {"good", "open"})
        finally:
            watchdog.cancel()
    assert child.returncode == 2


def test_a_log_given_in_place_of_a_file_name_is_not_repeated(capsys):
    assert run_colunas(["validate", '{"seed":"secret","moves":[],"meta":{"why":"?"}}']) == 2
    assert "secret" not in "".join(capsys.readouterr())


def test_an_outside_ending_is_not_lost(tmp_path, capsys):
    result = colunas.Result(1, "resignation")
    log = colunas.record(colunas.new_game(1), [], result=result)
    (tmp_path / "resigned").write_text(colunas.dumps(log))
    assert run_colunas(["validate", "resigned"]) == 0
    assert "player 1 by resignation" in capsys.readouterr().out
    assert run_colunas(["validate", "--json", "resigned", "good", "open"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert json.loads(lines[0])["result"] == {"winner": 1, "by": "resignation"}
    results = [colunas.loads(line, colunas.Report).result for line in lines]
    assert results == [result, GOOD.result, None]


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("*.json", ["a.json", "b.json", "b[1].json"]),
        ("?.json", ["a.json", "b.json"]),
        ("b[1]*", ["b[1].json"]),
        ("*/*.json", [os.path.join("old", "c.json")]),
    ],
)
def test_a_pattern_that_no_shell_expanded_is_expanded(pattern, names, tmp_path, capsys):
    (tmp_path / "old").mkdir()
    for name in "b.json", "a.json", "b[1].json", "old/c.json":
        (tmp_path / name).write_text(TEXTS["open"])
    assert run_colunas(["validate", "--json", pattern]) == 0
    reports = map(json.loads, capsys.readouterr().out.splitlines())
    assert [report["origin"]["file"] for report in reports] == names
    assert run_colunas(["convert", "--to", "json", pattern]) == 0
    assert capsys.readouterr().out.splitlines() == [TEXTS["open"]] * len(names)
    assert run_colunas(["replay", pattern]) == 0
    assert f"Game {len(names)} " in capsys.readouterr().out


@pytest.mark.parametrize("command", ["validate", "replay", "convert --to json"])
def test_a_pattern_that_matches_nothing_is_an_error(command, capsys):
    assert run_colunas([*command.split(), "*.jsno", "good"]) == 2
    (line,) = [line for line in "".join(capsys.readouterr()).splitlines() if "*.jsno" in line]
    assert "pattern" in line


@pytest.mark.skipif(sys.platform == "win32", reason="no file can have such a name")
def test_a_files_own_name_is_no_pattern(tmp_path):
    (tmp_path / "c?t").write_text(TEXTS["good"])
    assert run_colunas(["validate", "c?t"]) == 0
