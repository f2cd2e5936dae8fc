import pytest
from attrs import evolve

import colunas
from colunas import EndTurn, Move, Place, PlayEffect, Result, Trade
from tests.support import ALL_RULES, position, random_log, run_colunas, run_python

START = position(hands=("QS 7H 2C", "9D"), deck="KC", seed="a secret seed")
MOVES = [PlayEffect("QS", "trade"), Trade("2C", "9D"), Place("7H", 0), EndTurn()]
LOG = colunas.record(START, MOVES)


@pytest.fixture
def replay(tmp_path, capsys):
    def run(logs, *options):
        path = tmp_path / "games.jsonl"
        lines = [log if isinstance(log, str) else colunas.dumps(log) for log in logs]
        path.write_text("\n".join(lines), encoding="utf-8")
        return run_colunas(["replay", str(path), *options]), *capsys.readouterr()

    return run


def test_a_spectator_gets_the_story_and_no_secret(replay):
    code, out, err = replay([LOG])
    assert (code, err) == (0, "")
    assert "Player 0 traded a card with player 1.\n" in out
    assert "Player 0 placed the 7 of hearts in their first column.\n" in out
    assert out.count("┌") == 2
    assert out.rstrip().endswith("The game is unfinished.")
    for secret in "clubs", "diamonds", "♣", "♦", "secret":
        assert secret not in out


@pytest.mark.parametrize(("seat", "sees"), [("0", False), ("1", True), ("spectator", False)])
def test_only_the_player_who_draws_sees_the_card(replay, seat, sees):
    _, out, _ = replay([LOG], "--as", seat)
    assert ("king of clubs" in out, "K♣" in out) == (sees, sees)


def test_portuguese_with_names(replay):
    log = evolve(LOG, meta={"players": ["Ana", "João"]}, result=Result(0, "resignation"))
    _, out, _ = replay([log], "--lang", "pt_BR", "--as", "1")
    assert "Ana trocou o 2 de paus pelo 9 de ouros." in out
    assert "João (você)" in out
    assert out.count("Ana venceu por desistência.") == 1


@pytest.mark.parametrize("players", [7, "ab", ["Ana"], [1, 2], {"0": "a"}, ["\x1b[2J", "a\nb"]])
def test_any_meta_is_harmless(replay, players):
    code, out, _ = replay([evolve(LOG, meta={"players": players})])
    assert code == 0
    assert "\x1b" not in out
    assert len(out.splitlines()) == len(replay([LOG])[1].splitlines())


def test_whole_games_end_with_their_winner_and_never_show_the_seed(replay):
    logs = [random_log(f"secret {n}", rules) for n, rules in enumerate(ALL_RULES[::8])]
    code, out, _ = replay(logs)
    stories = out.split("=== Game ")[1:]
    assert (code, len(stories)) == (0, len(logs))
    for log, story in zip(logs, stories, strict=True):
        assert story.rstrip().endswith(str(colunas.board(colunas.Game.from_log(log).state)))
        assert colunas.describe(log.result) in story
    assert "secret" not in out


def test_recorded_chance_is_followed(replay):
    log = colunas.record(START, [Move(EndTurn(), chance=colunas.Chance(draws=["JH"]))])
    assert "You drew the jack of hearts." in replay([log], "--as", "1")[1]


def test_the_story_stops_at_an_illegal_move_and_names_it(replay):
    moves = [*LOG.moves[:3], Move(Place("9D", 0)), Move(EndTurn())]
    code, out, _ = replay([evolve(LOG, moves=moves)], "--as", "0")
    assert code == 1
    assert "placed the 7 of hearts" in out
    assert "Turn 2" not in out
    assert out.rstrip().splitlines()[-2:] == [
        "Illegal move (moves[3], Player 0 (you)): Place the 9 of diamonds in your first column.",
        "The 9 of diamonds does not fit your first column: "
        "a pile is all of one rank or all of one suit. [mixed_pile]",
    ]


def one_move(action, **fields):
    start = position(hands=("9D QS", "2C KD"), columns=(["7S"], []), deck="JH")
    return colunas.GameLog(start=start, moves=[Move(action, **fields)])


@pytest.mark.parametrize("seat", ["1", "spectator"])
def test_an_illegal_move_tells_others_nothing_of_the_hand(replay, seat):
    tries = [Place("9D", 0), Place("8D", 0), PlayEffect("QS", "destroy"), PlayEffect("AS", "trade")]
    ((code, out, _),) = {replay([one_move(action)], "--as", seat) for action in tries}
    assert code == 1
    assert out.rstrip().splitlines()[-2:] == [
        "Illegal move (moves[0], Player 0).",
        "The reason could give away a hidden card. To see it, run colunas validate.",
    ]


@pytest.mark.parametrize("seat", ["0", "1", "spectator"])
def test_wrong_chance_tells_nobody_what_is_in_the_deck(replay, seat):
    logs = [one_move(EndTurn(), chance=colunas.Chance(draws=[card, "5C"])) for card in ("KD", "JH")]
    assert len({colunas.validate(log).bad_move.refusal.reason for log in logs}) == 2
    assert len({replay([log], "--as", seat) for log in logs}) == 1


@pytest.mark.parametrize("lang", ["en", "pt"])
@pytest.mark.parametrize("seat", ["1", "spectator"])
def test_a_reason_that_looks_at_no_card_is_given_without_the_action(replay, seat, lang):
    won = random_log("won", ALL_RULES[0])
    for reason, make in {
        "not_your_move": lambda card: one_move(Place(card, 1), player=1),
        "wrong_phase": lambda card: one_move(Trade(card, "KD")),
        "game_over": lambda card: evolve(won, moves=[*won.moves, Move(Place(card, 0))]),
    }.items():
        (out,) = {replay([make(card)], "--as", seat, "--lang", lang)[1] for card in ("2C", "9D")}
        assert out.rstrip().endswith(f"[{reason}]")


def test_an_illegal_trade_keeps_its_cards_from_a_spectator(replay):
    log = evolve(LOG, moves=[LOG.moves[0], Move(Trade("2C", "KC"))])
    assert "clubs" not in replay([log])[1]
    assert "The king of clubs is not in" in replay([log], "--as", "0")[1]


@pytest.mark.parametrize("moves", [0, 3, 4])
@pytest.mark.parametrize("result", [Result(1, "resignation"), Result(None, "limit")])
def test_an_outside_ending_is_told_once_by_the_last_board(replay, moves, result):
    log = colunas.record(START, MOVES[:moves], result=result)
    game = colunas.Game.from_log(log)
    code, out, _ = replay([log])
    assert code == 0
    assert out.rstrip().endswith(str(colunas.board(game.state)))
    assert out.splitlines().count(colunas.describe(result)) == 1
    assert str(colunas.board(game.at(moves).state)) not in out


def test_a_false_claim_is_not_told_as_true(replay):
    code, out, _ = replay([evolve(LOG, result=Result(1, "columns"))])
    assert code == 1
    assert "do not bear out" in out.rstrip().splitlines()[-1]


def test_a_broken_log_does_not_stop_the_others(replay):
    code, out, err = replay([LOG, '{"format": "colunas.log", "version": 1}', LOG])
    assert code == 2
    assert "=== Game 3 ===" in out
    assert "games.jsonl:2: game 2: unreadable" in err


def test_an_unknown_language_is_named(replay):
    code, out, err = replay([LOG], "--lang", "fr")
    assert (code, out) == (2, "")
    assert 'unknown language "fr"' in err


def test_a_missing_file_is_named(tmp_path, capsys):
    assert run_colunas(["replay", str(tmp_path / "nothing.json")]) == 2
    assert "nothing.json" in capsys.readouterr().err


def test_standard_input_to_an_ascii_console():
    done = run_python(
        *["-m", "colunas", "replay", "-", "--lang", "pt", "--as", "0"],
        input=colunas.dumps(LOG).encode(),
        env={"PYTHONIOENCODING": "ascii"},
    )
    out = done.stdout.decode("ascii")
    assert done.returncode == 0
    assert "Mao: 2C 7H QS" in out
    assert "Voce colocou o 7 de copas" in out
    assert "\\" not in out


def test_the_story_promises_no_draw_that_the_limit_withholds(replay):
    start = position(hands=("AS", ""), rules=colunas.Rules(max_draws=1))
    log = colunas.record(start, [PlayEffect("AS", "draw_two")])
    assert "to draw up to 1 card." in replay([log])[1]
