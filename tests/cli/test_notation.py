"""The commands on games in the notation, and ``colunas convert``."""

import gzip
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

import colunas
from colunas import EndTurn, GameLog, fair, notation
from colunas._cli.main import main
from tests.support import ALL_RULES, position, random_log

GOOD = "players: Ana, João\nhand Ana: 7♠ 8♥ ? ? ?\n1. Ana: 7♠>1 8♥>2\n2. João: 5♦>1\nresult: Ana\n"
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
        ("good.md", 2),
        ("--format json good.txt", 2),
        ("all.colunas", 2),
    ],
)
def test_exit_codes(command, arguments, code):
    assert main(f"{command} {arguments}".split()) == code


def test_each_fault_is_placed_and_hides_no_other_game(capsys):
    main(["validate", "all.colunas"])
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
    main(["validate", "--json", "all.colunas"])
    reports = [colunas.loads(line, colunas.Report) for line in capsys.readouterr().out.splitlines()]
    assert [report.valid for report in reports] == [True, False, False, False, True, True]
    bad = reports[1].bad_move
    assert (bad.index, bad.player, bad.refusal.reason) == (3, 1, "not_in_hand")
    assert bad.refusal.message.startswith('line 11, turn 2, word "7♠>1"')
    assert reports[2].false_claim == colunas.Result(1, "columns")
    assert (reports[3].error.line, reports[4].origin.line) == (25, 29)


def test_bad_bytes_spoil_only_their_own_game(capsys):
    Path("mixed.txt").write_bytes("João\n1. A:\n---\n".encode("cp1252") + GOOD.encode())
    main(["validate", "mixed.txt"])
    fault, summary = capsys.readouterr().out.splitlines()
    assert fault.endswith(
        "line 1, column 3: these bytes are not Unicode text; save the file as UTF-8"
    )
    assert summary == "2 logs: 1 valid, 1 unreadable"


def test_json_in_a_txt_file_is_read_as_in_any_other(capsys):
    outputs = []
    for name in "logs.txt", "logs.dat":
        Path(name).write_text(f"\n [{TEXTS['json']},\n{TEXTS['json'][:50]}", encoding="utf-16")
        main(["validate", name])
        outputs.append(capsys.readouterr().out.replace(name, ""))
    assert outputs[0] == outputs[1]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(GOOD.encode())))
    assert main(["validate", "--format", "text", "-"]) == 0


def test_commitments_and_requirements():
    secrets = [letter * 32 for letter in "abc"]
    log = colunas.record(colunas.new_game(fair.seed(secrets)), [EndTurn()])
    Path("fair.txt").write_text(notation.dumps(log), encoding="utf-8")
    command = ["validate", "--commitments", *map(fair.commitment, secrets)]
    assert [main([*command, name]) for name in ("fair.txt", "good.txt")] == [0, 1]
    assert main(["validate", "--require-seeded", "good.txt"]) == 1


def test_replay_tells_the_story_up_to_the_word_that_is_refused(capsys):
    main(["replay", "illegal.txt"])
    out, err = capsys.readouterr()
    assert "Ana placed the 8 of hearts" in out
    assert "not_in_hand" not in out + err
    assert err == 'colunas: illegal.txt:1: game 1: invalid: line 4, turn 2, word "7♠>1"\n'
    main(["replay", "--as", "1", "illegal.txt"])
    assert "[not_in_hand]" in capsys.readouterr().out


def test_whatever_shows_filled_in_cards_says_so(capsys):
    assert main(["convert", "good.txt", "--to", "json"]) == 0
    out, err = capsys.readouterr()
    assert "were filled in" in err
    Path("good.json").write_text(out)
    for command, said in [
        ("replay --as 1 good.txt", "were filled in"),
        ("replay --as 0 --lang pt good.json", "foram preenchidas"),
        ("convert --to text good.json", "\n# Cards that nobody wrote down"),
    ]:
        main(command.split())
        assert said in capsys.readouterr().out
    for command in "replay good.txt", "replay --as 0 json.txt":
        main(command.split())
        assert "filled in" not in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "ascii"])
def test_convert_goes_both_ways_whatever_the_outputs_encoding(encoding, monkeypatch):
    def convert(source, to, target):
        with open(target, "w", encoding=encoding) as file, monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", file)
            return main(["convert", source, "--to", to])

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
    main(["convert", "all.colunas", "--to", "json"])
    out, err = capsys.readouterr()
    assert [json.loads(line)["format"] for line in out.splitlines()] == ["colunas.log"] * 3
    assert err.count("(not converted)") == 3


def test_a_command_on_a_dealt_json_log_does_not_import_the_notation():
    Path("game.json").write_text(TEXTS["json"], encoding="utf-8")
    program = """
import sys
from colunas._cli.main import main
for command in "validate", "replay --as 0", "convert --to json":
    assert main([*command.split(), "game.json"]) == 0
assert "colunas.notation" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, stdout=subprocess.DEVNULL)


@pytest.mark.parametrize("first", ["null", "-1.5", "true", '"note"'])
def test_a_json_array_that_begins_with_no_log_is_still_read_as_json(first, capsys):
    Path("array.txt").write_text(f"[{first},\n {TEXTS['json']}]", encoding="utf-8")
    assert main(["validate", "array.txt"]) == 2
    assert capsys.readouterr().out.endswith("2 logs: 1 valid, 1 unreadable\n")
