import random
import re
import signal
import subprocess
import sys

import attrs
import pytest

import colunas
from colunas import Place, bots, notation
from tests.examples import terminal_support
from tests.examples.terminal_support import SCRIPT, actions, saved, store
from tests.support import TRIED, position

path, run = terminal_support.path, terminal_support.run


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
    assert ("You won by", "Bot won by")[report.winner] in out


def test_a_whole_game_between_two_people_in_portuguese(run, path):
    options = "--opponent human --lang pt --seed 2 --crazy-odds --cancel-timing both"
    out = run(reader(2), path, *options.split())
    assert colunas.validate(saved(path)).finished
    assert saved(path).rules == colunas.Rules(crazy_odds=True, cancel_timing="both")
    assert all(f"Passe o teclado ao jogador {player}" in out for player in (0, 1))
    assert "venceu por" in out


def test_a_mistake_gets_its_refusal_and_another_try(run, path):
    store(path, hands=("JK1 9H", "KD"), columns=(["7S 7H"], []))
    out = run(["banana", "KD", "9h", "99", "", "jk1", "1", "8C", "", "2", "7♦"], path)
    assert out.count("That is not one of the options.") == 1
    assert '"banana" is no move' in out
    assert "The king of diamonds is not in your hand." in out
    assert "The 8 of clubs does not fit your first column" in out
    assert actions(path) == [Place("JK1", 0, "7D", draw=False)]


def test_a_resumed_game_names_its_rules_and_lists_cards_in_the_order_of_the_hand(run, path):
    rules = colunas.Rules(ace_high=True)
    store(path, hands=("2C 7H KS", "KD"), columns=(["7S", "", ""], []), rules=rules)
    out = run([], path, "--crazy-odds")
    assert f"{colunas.describe(rules)}\n" in out
    assert "Cards you can pick: 2♣ 7♥ K♠\n" in out


def test_a_lone_q_is_the_queen_and_does_not_quit(run, path):
    store(path, hands=("QS", "KD"))
    run(["Q", "", "q", "1"], path)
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
    # The board shows English letters there, so C is clubs even in Portuguese.
    store(path, hands=("7C 9H", "KD"))
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-u", SCRIPT, path, "--lang", "pt"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a runner may ignore it
        **pipes,
    ) as process:
        process.stdin.write(b"7C\n1\n")
        process.stdin.flush()
        assert b"Mao: 9H\n" in iter(process.stdout.readline, b"")
        process.send_signal(signal.SIGINT)
        assert (process.wait(timeout=60), process.stderr.read()) == (0, b"")
    assert actions(path) == [Place("7C", 0)]


@pytest.mark.parametrize("name", attrs.fields_dict(colunas.Rules))
def test_every_switch_has_a_flag_and_is_explained(run, path, name):
    value = TRIED[name][1]
    rules = colunas.Rules(**{name: value})
    out = run(["help"], path, f"--{name.replace('_', '-')}{'' if value is True else f'={value}'}")
    assert saved(path).rules == rules
    assert colunas.describe(rules) in " ".join(out.split())


@pytest.mark.parametrize(("flag", "cause"), [("--max-draws=100", "0 to 99"), ("--seed=", "seed")])
def test_a_bad_setting_is_named_and_starts_no_game(run, path, flag, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        run([], path, flag)
    assert cause in capsys.readouterr().err.split("error:")[1]
    assert not path.exists()


def test_the_draws_left_are_shown_and_none_is_offered_at_zero(run, path):
    rules = colunas.Rules(max_draws=1)
    store(path, hands=("7H 7D", "KD"), columns=(["7S"], []), rules=rules)
    before, after = run(["7H", "1", "7D"], path).split("You have no draws left")
    assert "You can draw 1 more card" in before
    assert ("without drawing" in before, "without drawing" in after) == (True, False)


@pytest.mark.parametrize(
    ("lang", "typed", "action"),
    [
        ("en", "7c 2", Place("7C", 1)),
        ("pt", "7c 2", Place("7H", 1)),
        ("pt", "7 de paus na 3", Place("7C", 2)),
        ("en", "JK1=7♥ 1", Place("JK1", 0, "7H")),
        ("en", "7h x 7s", colunas.Cancel("7H", "7S")),
        ("en", "K♠!", colunas.PlayEffect("KS", "destroy")),
        ("en", "end", colunas.EndTurn()),
        ("pt", "fim", colunas.EndTurn()),
    ],
)
def test_a_whole_move_in_one_line(run, path, lang, typed, action):
    store(path, hands=("7C 7H KS JK1", "KD"), columns=([], ["7S"]))
    run([typed], path, "--lang", lang)
    assert actions(path)[0] == action


@pytest.mark.parametrize(
    ("lang", "typed", "answer"),
    [
        ("en", "9h 1", "The 9 of hearts does not fit your first column"),
        ("en", "2", "That is not one of the options."),
        ("pt", "9h", "E espadas, C copas, O ouros, P paus"),
        ("pt", "9h 2", "E espadas, C copas, O ouros, P paus"),
        ("en", "\x1b[2J", r'"\x1b[2J" is no move'),
    ],
)
def test_a_wrong_line_is_answered_and_plays_nothing(run, path, lang, typed, answer):
    store(path, hands=("9H", "KD"), columns=(["7S"], []))
    assert (
        answer in run([typed], path, "--lang", lang).split("quit." if lang == "en" else "sair.")[1]
    )
    assert actions(path) == []


def test_a_hint_has_the_chances_and_ignores_hidden_cards(run, path):
    setup = {"columns": (["7S"], ["9S 9C", "10D"]), "rules": colunas.Rules(max_draws=0)}
    screens = []
    for hidden, seed in ("JK1 KD", 1), ("2C 3D", 2):
        store(path, hands=("KS 7H", hidden), seed=seed, **setup)
        screens.append(run(["hint"], path))
    assert screens[0] == screens[1]
    estimates = bots.analyse(colunas.view(saved(path).start, 0), seed=0)
    assert re.findall(r"(\d+%)  (\S+)", screens[0]) == [
        (f"{each.win_chance:.0%}", notation.dumps(each.action)) for each in estimates
    ]
    assert actions(path) == []


def test_a_long_turn_is_cut_short_but_what_touches_the_player_is_told(run, path):
    hearts = [card for card in colunas.Card if card.suit == "H" and card != "7H"]
    start = position(hands=("2C", [*hearts, "7H"]), columns=(["7S"], []), active=1)
    moves = [*[Place(card, 0) for card in hearts], colunas.Cancel("7H", "7S"), colunas.EndTurn()]
    path.write_text(colunas.dumps(colunas.record(start, moves)))
    summary, history = run(["history"], path).split("or quit.")[:2]
    assert "23 routine events are left out." in summary
    assert "7 of spades" in summary
    assert (summary.count("Bot placed"), history.count("Bot placed")) == (0, 12)


@pytest.mark.parametrize(("lang", "word"), [("en", "undo"), ("pt", "desfazer")])
def test_harmless_moves_can_be_taken_back_and_nothing_is_told_twice(run, path, lang, word):
    store(path, hands=("7S 9H", "KD"))
    out = run(["7♠ 1", "9♥ 2", word, word, "9♥ 3"], path, "--lang", lang)
    assert actions(path) == [Place("9H", 2)]
    assert out.count(f" {word}.") == 4
    assert len(re.findall("You placed|Você colocou", out)) == 3


def test_a_move_that_drew_a_card_cannot_be_taken_back(run, path):
    store(path, hands=("7S", "KD"), columns=(["7H"], []))
    out = run(["7S 1", "undo"], path)
    assert ("type undo" in out, "That is not one of the options." in out) == (False, True)
    assert actions(path) == [Place("7S", 0)]


def test_the_diggers_first_turn_fits_two_screens(run, path):
    path.write_text(colunas.dumps(colunas.Game(colunas.new_game(1, first_player=1))))
    out = run([], path, "--opponent", "digger", "--seed", "1")
    assert len(actions(path)) > 40
    assert len(out.splitlines()) < 50


@pytest.mark.parametrize(("opponent", "asked"), [("digger", False), ("human", True)])
def test_only_a_bot_lets_a_player_with_no_answer_skip_the_question(run, path, opponent, asked):
    rules = colunas.Rules(cancel_timing="response")
    game = colunas.Game(position(hands=("2C", "KD"), active=1, rules=rules))
    path.write_text(colunas.dumps(game.play(Place("KD", 0), player=colunas.ANY_PLAYER)))
    run([], path, "--opponent", opponent)
    assert (colunas.Allow() not in actions(path)) == asked
