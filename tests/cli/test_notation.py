"""The commands on games in the notation, and ``colunas convert``."""

import gzip
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import colunas
from colunas import EndTurn, GameLog, fair, notation
from tests.support import ALL_RULES, position, random_log, run_colunas

GOOD = "players: Ana, João\nhand Ana: 7♠ 8♥ ? ? ?\n1. Ana: 7♠>1 8♥>2\n2. João: 5♦>1\nresult: Ana\n"
SEAT = "players: Ana, João\nhand Ana: 2♦ 7♠ 8♥ 9♣ K♣\n\n1. Ana: 7♠>1 8♥>2  # a bold start\n"
TEXTS = {
    "good": GOOD,
    "illegal": GOOD.replace("5♦", "7♠"),
    "false": GOOD.replace("result: Ana", "result: João"),
    "typo": GOOD.replace("5♦>1", "5♦>4"),
    "json": colunas.dumps(random_log(1)),
    "empty": "",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in TEXTS.items():
        Path(f"{name}.txt").write_text(text, encoding="utf-8")
    Path("all.colunas").write_text("\n---\n".join([*TEXTS.values(), GOOD]), encoding="utf-8")
    Path("NOTEPAD.TXT").write_bytes(GOOD.replace("\n", "\r\n").encode("utf-16"))
    Path("good.txt.gz").write_bytes(gzip.compress(GOOD.encode()))
    Path("notes.json").write_bytes(GOOD.encode())
    Path("good.md").write_bytes(GOOD.encode())


@pytest.mark.parametrize(
    "command", ["validate", "replay", "convert --to json", "convert --to text"]
)
@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("good.txt", 0),
        ("NOTEPAD.TXT", 0),
        ("good.txt.gz", 0),
        ("json.txt", 0),
        ("--format text json.txt", 0),
        ("--format text good.md", 0),
        ("illegal.txt", 1),
        ("false.txt", 1),
        ("typo.txt", 2),
        ("empty.txt", 2),
        ("missing.txt", 2),
        ("good.md", 0),
        ("notes.json", 2),
        ("--format text notes.json", 0),
        ("--format json good.txt", 2),
        ("all.colunas", 2),
    ],
)
def test_exit_codes(command, arguments, code):
    assert run_colunas(f"{command} {arguments}".split()) == code


def test_each_fault_is_placed_and_hides_no_other_game(capsys):
    run_colunas(["validate", "all.colunas"])
    illegal, false, typo, summary = capsys.readouterr().out.splitlines()
    assert illegal == (
        'all.colunas:8: game 2: invalid: line 11, turn 2, word "7♠>1": '
        "The 7 of spades is not in your hand. No deal that fits the notes puts it there. "
        "[not_in_hand]"
    )
    assert false.startswith("all.colunas:15: game 3: invalid: line 19, column 1: the moves do not")
    assert typo.startswith('all.colunas:22: game 4: unreadable: line 25, column 10: turn 2: "5♦>4"')
    assert summary == "6 logs: 3 valid, 2 invalid, 1 unreadable"


def test_reports_in_json(capsys):
    run_colunas(["validate", "--json", "all.colunas"])
    reports = [colunas.loads(line, colunas.Report) for line in capsys.readouterr().out.splitlines()]
    assert [report.valid for report in reports] == [True, False, False, False, True, True]
    bad = reports[1].bad_move
    assert (bad.index, bad.player, bad.refusal.reason) == (3, 1, "not_in_hand")
    assert bad.refusal.message.startswith('line 11, turn 2, word "7♠>1"')
    assert reports[2].false_claim == colunas.Result(1, "columns")
    assert (reports[3].error.line, reports[4].origin.line) == (25, 29)


def test_bad_bytes_spoil_only_their_own_game(capsys):
    Path("mixed.txt").write_bytes("João\n1. A:\n---\n".encode("cp1252") + GOOD.encode())
    run_colunas(["validate", "mixed.txt"])
    fault, summary = capsys.readouterr().out.splitlines()
    assert fault.endswith(
        "line 1, column 3: this is no text in UTF-8, or in UTF-16 with a BOM; "
        "save the file as UTF-8"
    )
    assert summary == "2 logs: 1 valid, 1 unreadable"


def test_json_in_a_txt_file_is_read_as_in_any_other(capsys):
    outputs = []
    for name in "logs.txt", "logs.dat":
        Path(name).write_text(f"\n [{TEXTS['json']},\n{TEXTS['json'][:50]}", encoding="utf-16")
        run_colunas(["validate", name])
        outputs.append(capsys.readouterr().out.replace(name, ""))
    assert outputs[0] == outputs[1]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(GOOD.encode())))
    assert run_colunas(["validate", "-"]) == 0


def test_commitments_and_requirements():
    secrets = [letter * 32 for letter in "abc"]
    log = colunas.record(colunas.new_game(fair.seed(secrets)), [EndTurn()])
    Path("fair.txt").write_text(notation.dumps(log), encoding="utf-8")
    command = ["validate", "--commitments", *map(fair.commitment, secrets)]
    assert [run_colunas([*command, name]) for name in ("fair.txt", "good.txt")] == [0, 1]
    assert run_colunas(["validate", "--require-seeded", "good.txt"]) == 1


def test_replay_tells_the_story_up_to_the_word_that_is_refused(capsys):
    run_colunas(["replay", "illegal.txt"])
    out, err = capsys.readouterr()
    assert "Ana placed the 8 of hearts" in out
    assert "not_in_hand" not in out + err
    assert err == 'colunas: illegal.txt:1: game 1: invalid: line 4, turn 2, word "7♠>1"\n'
    Path("own.txt").write_text(SEAT.replace("8♥>2", "8♥>1"), encoding="utf-8")
    run_colunas(["replay", "--as", "0", "own.txt"])
    assert "[mixed_pile]" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["replay", "convert"])
def test_only_a_seat_that_is_known_is_shown(command, capsys):
    Path("seat.txt").write_text(SEAT, encoding="utf-8")
    old = attrs.evolve(notation.loads(SEAT, GameLog), known=None)
    Path("old.json").write_text(colunas.dumps(old))
    for arguments in "1 seat.txt", "0 good.txt", "0 old.json":
        assert run_colunas(f"{command} --as {arguments}".split()) == 2
        out, err = capsys.readouterr()
        assert (out, "not written down" in err) == ("", True)
    assert run_colunas([command, "--as", "0", "seat.txt"]) == 0
    assert "K♣" in capsys.readouterr().out


def test_a_log_with_filled_in_cards_is_announced(capsys):
    assert run_colunas(["convert", "good.txt", "--to", "json"]) == 0
    assert "were filled in" in capsys.readouterr().err
    Path("some.txt").write_text(GOOD.replace("? ? ?", "K♣ ? ?"), encoding="utf-8")
    run_colunas(["convert", "some.txt", "--to", "text"])
    assert "\n# Cards that nobody wrote down" in capsys.readouterr().out


def test_remarks_survive_conversion_and_show_in_the_story_as_text(capsys):
    Path("seat.txt").write_text(SEAT, encoding="utf-8")
    assert run_colunas(["convert", "seat.txt", "--to", "json", "--output", "a.json"]) == 0
    assert run_colunas(["convert", "a.json", "--to", "text", "--output", "b.txt"]) == 0
    assert Path("b.txt").read_text(encoding="utf-8") == f"# Colunas games\n{SEAT}"
    Path("b.txt").write_text(SEAT.replace("bold", "bold\x1b[2J"), encoding="utf-8")
    run_colunas(["replay", "b.txt"])
    assert "column.\n# a bold\\x1b[2J start\n" in capsys.readouterr().out


def test_convert_writes_a_seats_own_record(capsys):
    log = random_log(1, meta={"players": ["Ana", "João"], "note": "private"})
    Path("game.json").write_text(colunas.dumps(log))
    assert run_colunas(["convert", "--as", "1", "game.json"]) == 0
    text = notation.dumps(log, seat=1)
    assert capsys.readouterr() == (f"# Colunas games\n{text}", "")
    assert run_colunas(["convert", "--as", "1", "--to", "json", "game.json"]) == 0
    assert colunas.loads(capsys.readouterr().out, GameLog) == notation.loads(text, GameLog)
    assert run_colunas(["convert", "game.json"]) == 2


def test_one_output_can_be_appended_to_another(capsys):
    for name in "json.txt", "good.txt", "json.txt":
        run_colunas(["convert", name, "--to", "text"])
    assert len(notation.loads(capsys.readouterr().out, list[GameLog])) == 3


OVER_GOOD = "--output", "good.txt", "--overwrite"


def test_an_output_replaces_a_file_only_when_asked(capsys):
    assert run_colunas(["convert", "json.txt", "--to", "json", "--output", "good.txt"]) == 2
    assert "add --overwrite" in capsys.readouterr().err
    assert Path("good.txt").read_text(encoding="utf-8") == GOOD
    assert run_colunas(["convert", "json.txt", "--to", "json", *OVER_GOOD]) == 0
    assert Path("good.txt").read_text(encoding="utf-8").startswith("{")


@pytest.mark.parametrize("name", ["-", "games.jsonl.gz"])
def test_an_output_is_not_written_under_a_name_that_promises_something_else(name):
    assert run_colunas(["convert", "good.txt", "--to", "json", "--output", name]) == 2
    assert not Path(name).exists()


@pytest.mark.parametrize("source", ["good.txt", "./good.txt", "link.txt", "g*.txt", "-"])
def test_convert_never_writes_into_its_own_input(source, monkeypatch):
    os.link("good.txt", "link.txt")
    with open("good.txt") as stdin, open("good.txt", "a") as stdout, monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", stdin)
        assert run_colunas(["convert", source, "--to", "text", *OVER_GOOD]) == 2
        patch.setattr(sys, "stdout", stdout)
        assert run_colunas(["convert", source, "--to", "json"]) == 2
    assert Path("good.txt").read_text(encoding="utf-8") == GOOD


def test_text_is_not_written_under_a_name_that_is_read_as_json():
    for how in ["--to", "text"], ["--as", "0"]:
        assert run_colunas(["convert", "good.txt", *how, "--output", "seat.json"]) == 2
    assert not Path("seat.json").exists()


def test_an_output_is_not_touched_before_there_is_something_to_write():
    assert run_colunas(["convert", "typo.txt", "--to", "json", *OVER_GOOD]) == 2
    assert Path("good.txt").read_text(encoding="utf-8") == GOOD
    assert (
        run_colunas(["convert", "good.txt", "new.txt", "--to", "text", "--output", "new.txt"]) == 2
    )
    assert not Path("new.txt").exists()


def test_a_pipe_on_windows_gets_ascii(capsys, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert run_colunas(["convert", "json.txt", "--to", "text"]) == 0
    text = capsys.readouterr().out
    assert text.isascii()
    assert notation.loads(text, GameLog) == random_log(1)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "ascii"])
def test_convert_goes_both_ways_whatever_the_outputs_encoding(encoding, monkeypatch):
    def convert(source, to, target):
        with open(target, "w", encoding=encoding) as file, monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", file)
            return run_colunas(["convert", source, "--to", to])

    logs = [
        colunas.record(position(), [EndTurn()]),
        random_log(2, ALL_RULES[-1], meta={"players": ["Ana", "João ♥"]}),
        GameLog(seed="1", moves=[colunas.Move(colunas.Allow())]),
        notation.loads(GOOD, GameLog),
    ]
    Path("logs.jsonl").write_text("".join(colunas.dumps(log) + "\n" for log in logs))
    assert convert("logs.jsonl", "text", "logs.txt") == 1  # the third is invalid, and is kept
    assert Path("logs.txt").read_bytes().startswith(b"# ")
    assert b"\n1. " in Path("logs.txt").read_bytes()
    assert convert("logs.txt", "json", "back.jsonl") == 1
    assert Path("back.jsonl").read_text() == Path("logs.jsonl").read_text()


def test_convert_leaves_out_faulty_notes_and_says_so(capsys):
    run_colunas(["convert", "all.colunas", "--to", "json"])
    out, err = capsys.readouterr()
    assert [json.loads(line)["format"] for line in out.splitlines()] == ["colunas.log"] * 3
    assert err.count("(not converted)") == 3


def test_a_command_on_a_dealt_json_log_does_not_import_the_notation():
    Path("game.json").write_text(TEXTS["json"], encoding="utf-8")
    program = """
import runpy, sys
for command in "validate", "replay --as 0", "convert --to json":
    sys.argv[1:] = [*command.split(), "game.json"]
    try:
        runpy.run_module("colunas", run_name="__main__")
    except SystemExit as stop:
        assert stop.code == 0
assert "colunas.notation" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, stdout=subprocess.DEVNULL)


@pytest.mark.parametrize("first", ["null", "-1.5", "true", '"note"'])
def test_a_json_array_that_begins_with_no_log_is_still_read_as_json(first, capsys):
    Path("array.txt").write_text(f"[{first},\n{TEXTS['json']}]", encoding="utf-8")
    assert run_colunas(["validate", "array.txt"]) == 2
    assert capsys.readouterr().out.endswith("2 logs: 1 valid, 1 unreadable\n")
