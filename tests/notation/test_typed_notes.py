"""Notes as people type them: no line is swallowed, and the usual variations give the same game."""

import pytest

import colunas
from colunas import GameLog, ProtocolError, Result, notation

HEAD = "idioma: pt\njogadores: Rita, João\n"
TURNS = "1. Rita: 7C>1\n2. João: 8O>1\n"


def read(text):
    return notation.loads(text, GameLog)


def refusal(text):
    with pytest.raises(ProtocolError) as caught:
        read(text)
    return caught.value


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Rita: 5P>3", "1. Rita:"),
        ("Rita:", "1. Rita:"),
        ("Joao disse: passou", "1. Rita:"),
        ("3 Rita: 5P 3", "1. Rita:"),
        ("Rodada 3: passou", "1. Rita:"),
        ("[01/02/2027, 20:15:00] Lu: 3. Rita: passou", "1. Rita:"),
        ('9O>2 {"ms": 5}', "1. Rita:"),
        ("depois: ela jogou 5P > 3 e parou", "1. Rita:"),
        ("depois: RE! x2 e mais nada -5E", "1. Rita:"),
        ("depois: x2", "1. Rita:"),
        ("Regras da casa: ace_high", "regras:"),
        ("regra: qualquer", "regras:"),
        ("variante: Crazy Odds", "regras:"),
        ("hand_limit: 3", "regras:"),
        ("hand limit: 3", "regras:"),
        ("starting_hand: 6", "regras:"),
        ("Resultado final: Rita", "resultado:"),
        ("ganhou: Rita", "resultado:"),
        ("terceiro turno: passou.", "1. Rita:"),
        ("resultdo: Rita", "resultado:"),
        ("o vencedor foi: Rita", "resultado:"),
        ("mãos Rita: 7C ? ? ? ?", "mão Rita:"),
        ("mão: 7C ? ? ? ?", "mão Rita:"),
        ("cartas: 7C 2E 3E 4E 5E", "mão Rita:"),
        ("language: en", "idioma:"),
        ('extra: {"a": 1}', "---"),
        ('{"format":"colunas.log","rules":{"ace_high":true}}', "---"),
    ],
)
def test_a_line_that_speaks_of_the_game_is_refused_with_what_to_write(line, advice):
    for text, number in (f"{HEAD}{TURNS}{line}", 5), (f"{HEAD}{line}\n\n{TURNS}", 3):
        error = refusal(text)
        assert (error.line, advice in error.message) == (number, True)


@pytest.mark.parametrize("title", ["Rita 7C>1", "Noite de crazy_odds", "20:30 Rita 7C>1"])
def test_a_title_that_speaks_of_the_game_needs_quotes(title):
    assert refusal(f"{title}\n{HEAD}{TURNS}").line == 1
    assert read(f'"{title}"\n{HEAD}{TURNS}').meta["title"] == title


@pytest.mark.parametrize(
    "line", ["A: 3♥>1", "A: played 3♥>1", "2) B: 4♣>1", "rule: crazy_odds", "results: A"]
)
def test_a_slip_is_refused_even_where_dumps_writes_headers(line):
    assert refusal(f"seed: demo\n{line}\n\n1. A:").line == 2


AS_0_2_0 = 'seed: demo\nhand_limit: 3\n\n1. A: 3♥>1 {"why": "#1?"}\n2. B: end\nresult: A, timeout\n'


@pytest.mark.parametrize("text", [AS_0_2_0, AS_0_2_0.strip(), f"{AS_0_2_0}\n# the end\n"])
def test_a_game_that_0_2_0_could_have_written_keeps_such_a_header_without_quotes(text):
    assert read(text).meta == {"hand_limit": "3"}


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("seed: demo\nhand_limit: 3", "hand_limit: 3\nseed: demo"),
        ("seed:", "rules: turn_draws=2\nseed:"),
        ("\n\n", "\n"),
        ("B: end", "B: end  # a remark"),
        ("B: end", "B: +? end"),
        ("2. B:", "2."),
        ("result:", "resultado:"),
    ],
)
def test_any_other_game_refuses_it(written, typed):
    text = AS_0_2_0.replace(written, typed)
    assert "hand_limit" in refusal(text).message
    assert read(text.replace("limit: 3", 'limit: "3"')).meta == {"hand_limit": "3"}


@pytest.mark.parametrize(
    "title",
    ["Fim de semana", "Ah! Que jogo", "Rita x João", "1 - Final", "2027 - Liga", "Liga #4", "9h30"],
)
def test_ordinary_text_is_kept(title):
    own = {"data": "1/2/2027", "mesa": "#3", "speed": "fast", "obs": "a Rita jogou bem no fim"}
    own |= {"handicap": "0", "metal": "ouro"}
    headers = "".join(f"{key}: {value}\n" for key, value in own.items())
    log = read(f'{title}\n{HEAD}{headers}{TURNS}Rita: "5P>3"')
    assert log.meta == {"title": title, "players": ["Rita", "João"], **own, "Rita": "5P>3"}


def test_a_number_in_the_first_line_is_no_turns():
    assert read(f"Partida 2: final\n{HEAD}{TURNS}").meta["Partida 2"] == "final"
    assert refusal(f"{HEAD}{TURNS}Lance 3: o 5 de paus").line == 5


@pytest.mark.parametrize(
    "text", ["Sexta\n1/2/2027\nidioma: pt\n1. A:", "regras: ace_high\nsó\n1. A:"]
)
def test_an_error_is_in_the_language_of_the_header_or_else_of_the_keys(text):
    error = refusal(text)
    assert (error.line, "cabeçalho" in error.message) == (2, True)


CLEAN = f"{HEAD}regras: crazy_odds, max_draws=2\nmão João: 8O 2E 3E 4E 5E\n"
CLEAN += "1. Rita: JK1=7C>1\n2. João: +9P 8O>1\n3. Rita: fim\n4. João: +6E\n"
CLEAN += "resultado: João, desistência\n"


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *[("Rita, ", f"Rita {word} ") for word in ("e", "x", "X", "vs", "vs.", "and")],
        *[("1. ", head) for head in ("1 - ", "1- ", "1 – ", "1: ", "Turno 1: ", "turno 1 - ")],
        ("3. Rita:", "Turn 3:"),
        ("2. João", "2. JOAO"),
        ("mão João", "Mao do Joao"),
        ("o: João", "o: joao"),
        *[(">", sign) for sign in (" > ", "->", " -> ", "> ", " → ", "–>")],
        ("=7C", " = 7C"),
        ("\n", ".\n"),
        *[("fim", word) for word in ("passou", "Passo", "pass")],
        ("crazy_odds, max_draws", "Crazy Odds e max draws"),
        ("resultado", "Vencedor"),
    ],
)
def test_notes_as_people_type_them_give_the_same_game(clean, typed):
    assert clean in CLEAN
    assert read(CLEAN.replace(clean, typed)) == read(CLEAN)


def test_a_draw():
    assert read(f"{HEAD}{TURNS}resultado: Empate.").result == Result(None, "agreement")
    assert read(f"{HEAD}{TURNS}resultado: empate, tempo").result == Result(None, "timeout")


def test_names_keep_what_tells_them_apart():
    log = read("players: João, Joao\n1. Joao:\nresult: João, timeout")
    assert (log.start.active, log.result.winner) == (1, 0)
    assert read("players: Rui, Ana C.\n1. Ana C.:").meta["players"] == ["Rui", "Ana C."]
    assert refusal("players: Ana e Rui x Lia\n1. Lia:").line == 1


def test_a_remark_belongs_to_the_last_move_of_its_line_and_is_written_back():
    text = 'seed: demo\n\n1. A: 3♥>1 9♥>1 {"ms": 4}  # one: #1\n2. B: end  # two\n3. A: Q♥>2\n'
    log = read(text.replace("end ", ""))
    metas = [None, {"ms": 4, "comment": "one: #1"}, None, {"comment": "two"}, None]
    assert [move.meta for move in log.moves] == metas
    assert notation.dumps(colunas.loads(colunas.dumps(log), GameLog)) == text


def test_no_remark_displaces_another():
    log = read('1. A: end {"comment": "one"} # two\n2. B: # three')
    assert [move.meta for move in log.moves] == [{"comment": "one / two / three"}]


def test_a_long_name_is_not_written_on_every_line():
    name = "n" * 1000
    log = colunas.record(
        colunas.new_game(), [colunas.EndTurn()] * 99, meta={"players": [name, "B"]}
    )
    assert notation.dumps(log).count(name) <= 2
    assert read(notation.dumps(log)) == log
