import io
import random
import runpy
import signal
import subprocess
import sys

import pytest

import colunas
from colunas import Place
from tests.support import ROOT

SCRIPT = ROOT / "examples" / "terminal.py"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run the program on typed lines, or on a function from the latest output to a line."""

    def run(typist, *arguments):
        screen, lines = [], None if callable(typist) else iter(typist)

        def answer(_prompt):
            screen.append(capsys.readouterr().out)
            line = typist(screen[-1]) if lines is None else next(lines, EOFError)
            if not isinstance(line, str):
                raise line
            return line

        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr("builtins.input", answer)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
        monkeypatch.setattr(sys, "argv", ["terminal.py", *map(str, arguments)])
        runpy.run_path(str(SCRIPT), run_name="__main__")
        return "".join([*screen, capsys.readouterr().out])

    return run


def store(path, **position):
    path.write_text(colunas.dumps(colunas.record(colunas.position(**position), [])))


def saved(path):
    return colunas.loads(path.read_bytes(), colunas.GameLog)


def actions(path):
    return [move.action for move in saved(path).moves]


def reader(seed):
    """Someone who types only what the screen offers."""
    choose = random.Random(seed).choice

    def typist(screen):
        lines = screen.splitlines()
        if "?" in lines[-1]:
            return choose(lines[-1].split("? ")[1].split())
        options = [
            line.split(".")[0].strip() for line in lines if line[:2] == "  " and ". " in line
        ]
        assert len(options) < 30
        for line in lines:
            if line.startswith(("Cards you can pick", "Cartas que você pode")):
                options += line.split(": ")[1].split()
        return choose(options or [""])

    return typist


def test_a_whole_game_against_a_bot(run, path):
    out = run(reader(1), path, "--seed", "1")
    report = colunas.validate(saved(path))
    assert (report.valid, report.finished) == (True, True)
    assert ("You won.", "Bot won.")[report.winner] in out


def test_a_whole_game_between_two_people_in_portuguese(run, path):
    options = "--opponent human --lang pt --seed 2 --crazy-odds --cancel-timing both"
    out = run(reader(2), path, *options.split())
    assert colunas.validate(saved(path)).finished
    assert saved(path).rules == colunas.Rules(crazy_odds=True, cancel_timing="both")
    assert all(f"Passe o teclado ao jogador {player}" in out for player in (0, 1))
    assert "venceu." in out


def test_a_mistake_gets_its_refusal_and_another_try(run, path):
    store(path, hands=("JK1 9H", "KD"), columns=(["7S 7H"], []))
    out = run(["banana", "KD", "9h", "99", "", "jk1", "1", "8C", "", "2", "7♦"], path)
    assert out.count("That is not one of the options.") == 2
    assert "The king of diamonds is not in your hand." in out
    assert "The 8 of clubs does not fit your first column" in out
    assert actions(path) == [Place("JK1", 0, "7D", draw=False)]


def test_a_resumed_game_names_its_rules_and_lists_cards_in_the_order_of_the_hand(run, path):
    rules = colunas.Rules(ace_high=True)
    store(path, hands=("2C 7H KS", "KD"), columns=(["7S", "", ""], []), rules=rules)
    out = run([], path, "--crazy-odds")
    assert "Rules: --cancel-timing=own_turn --ace-high\n" in out
    assert "Cards you can pick: 2C 7H KS\n" in out


def test_a_lone_q_is_a_mistyped_queen(run, path):
    store(path, hands=("QS", "KD"))
    run(["Q", "q", "QS", "1"], path)
    assert actions(path) == [Place("QS", 0)]


def test_a_wrong_face_is_asked_for_again(run, path):
    store(path, hands=("JK1", "KD"), columns=(["7S 7H"], []))
    out = run(["JK1", "1", "8C", "banana", "JK2", "7D"], path)
    assert out.count("Which card is the joker?") == 4
    assert actions(path) == [Place("JK1", 0, "7D")]


def test_the_bot_has_one_name(run, path):
    store(path, hands=("7S", "KD"))
    out = run(["1"], path, "--seed", "1")
    assert all(words in out for words in ("Bot · 1 card in hand", "Bot drew 1 card."))
    assert "Player 1" not in out
    assert "Your opponent" not in out


def test_a_wrong_card_is_refused_in_the_terms_of_the_phase(run, path):
    store(path, hands=("9H", ""), discard="2C", phase=colunas.phases.Reviving("3S"))
    assert "The 9 of hearts is not in the discard pile." in run(["9H"], path)


@pytest.mark.parametrize("ending", [EOFError, KeyboardInterrupt, "quit", "Sair"])
def test_leaving_loses_nothing(run, path, ending):
    store(path, hands=("7S 9H", "KD"))
    assert f"saved in {path}" in run(["7S", "2", "9H", ending], path)
    assert "Hand: 9♥" in run(["9H", "1"], path)
    assert actions(path) == [Place("7S", 1), Place("9H", 0)]


def test_a_saved_game_remembers_its_opponent(run, path):
    run([], path, "--opponent", "human")
    assert "Pass the keyboard" in run([], path)


def test_a_new_opponent_for_a_resumed_game_is_saved_with_the_rest(run, path):
    log = colunas.record(colunas.new_game(1), [], meta={"opponent": "greedy", "note": "mine"})
    path.write_text(colunas.dumps(log))
    run([], path, "--opponent", "human")
    assert saved(path).meta == {"opponent": "human", "note": "mine"}
    run(["", "1"], path)
    assert (saved(path).meta["opponent"], len(actions(path))) == ("human", 1)


def test_the_next_hand_shows_only_after_the_keyboard_is_passed(run, path):
    store(path, hands=("7S", "KD"), deck="QC")
    out = run(["", "1", ""], path, "--opponent", "human")
    before, after = out.split("Pass the keyboard to player 1")
    for secret in "K♦", "queen of clubs":
        assert (secret in before, secret in after) == (False, True)


def test_a_new_game_never_overwrites_an_old_one(run, tmp_path):
    run(["quit"])
    run(["quit"])
    assert sorted(each.name for each in tmp_path.iterdir()) == ["colunas-1.json", "colunas-2.json"]


@pytest.mark.parametrize(
    "text",
    ["my notes", colunas.dumps(colunas.GameLog(seed=1, moves=[colunas.Move(colunas.Allow())]))],
)
def test_a_bad_file_is_named_and_left_alone(run, path, text):
    path.write_text(text)
    with pytest.raises(SystemExit, match=r"game\.json: "):
        run([], path)
    assert path.read_text() == text


def test_a_real_interrupt_on_an_ascii_console(path, monkeypatch):
    store(path, hands=("7S 9H", "KD"))
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-u", SCRIPT, path, "--lang", "pt"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
        **pipes,
    ) as process:
        process.stdin.write(b"7S\n1\n")
        process.stdin.flush()
        assert b"Mao: 9H\n" in iter(process.stdout.readline, b"")
        process.send_signal(signal.SIGINT)
        assert (process.wait(timeout=60), process.stderr.read()) == (0, b"")
    assert actions(path) == [Place("7S", 0)]
