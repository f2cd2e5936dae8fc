"""Seeded games and headers, and that nothing is lost between dumps and loads."""

import json

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import colunas
from colunas import Chance, EndTurn, GameLog, Move, ProtocolError, Result, Rules, notation
from tests.notation.scribe import long_game
from tests.support import ALL_RULES, TRIED, position, random_log

STYLES = [{}, {"lang": "pt"}, {"ascii": True}, {"ascii": True, "lang": "pt"}]
AWKWARD = [
    *["", " ", "A", "a", "B", "none", "Ninguém", "title", "Title", "players", "meta", "seed"],
    *["speed", "mão", "hand A", "Hand", "hnad B", "handA", "lang", "1. A", "2)", "---", "—", "end"],
    *["7♥>1 +?", "# x", "a #b", "a#b", "x: y", "20:30", "a, b", "{", "[{", '"', '"a"', "“a”"],
    *["a\nb", "a\u00a0b", "a  b", "e\u0301", "é", "\ufeffa", "\x1b[2J", "\\", "\u2028", "(a)", "İ"],
]
texts = st.sampled_from(AWKWARD) | st.text(max_size=6) | st.text(' #:,"{}-1.aA', max_size=5)
values = st.recursive(
    texts | st.none() | st.booleans() | st.integers() | st.just(1.0),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=3,
)
objects = st.dictionaries(texts, texts | values, max_size=3)
usual = st.fixed_dictionaries(
    {}, optional={"title": texts, "players": st.lists(texts, min_size=2, max_size=2)}
)
all_rules = st.builds(Rules, **{name: st.sampled_from(each) for name, each in TRIED.items()})


def read(text, **options):
    return notation.loads(text, GameLog, **options)


def assert_short_and_whole(log, **style):
    text = notation.dumps(log, **style)
    assert not text.startswith("{")
    assert text.replace("\n", "").isprintable()
    assert text.isascii() or not style.get("ascii")
    assert read(text.encode()) == log


@settings(max_examples=60, derandomize=True, deadline=None)
@given(all_rules, texts.filter(bool), st.integers(0, 60), st.sampled_from(STYLES), st.data())
def test_every_seeded_log_has_the_short_form(rules, seed, length, style, data):
    log = long_game(seed, rules, length)
    metas = data.draw(st.dictionaries(st.integers(0, length), objects, max_size=4))
    moves = [attrs.evolve(move, meta=metas.get(n)) for n, move in enumerate(log.moves)]
    outside = st.builds(Result, st.sampled_from([0, 1, None]), st.just("timeout"))
    result = log.result or data.draw(st.none() | outside)
    meta = data.draw(objects) | data.draw(usual)
    assert_short_and_whole(attrs.evolve(log, moves=moves, result=result, meta=meta), **style)


@pytest.mark.parametrize("text", AWKWARD)
def test_any_text_can_be_a_name_a_key_a_value_or_a_seed(text):
    start, result = colunas.new_game(text or "x"), Result(0, "resignation")
    remarked = Move(EndTurn(), meta={"comment": text})
    assert_short_and_whole(colunas.record(start, [remarked, remarked]))
    one_hand = read("hand A: 2♠ 3♠ 4♠ 5♠ 6♠\n1. A:")
    assert_short_and_whole(attrs.evolve(one_hand, meta={"players": ["z", text], text: text}))
    for meta in {"players": [text, "other"], "title": text, "Other": text}, {text: text}:
        assert_short_and_whole(colunas.record(start, [EndTurn()], result=result, meta=meta))
    hands = "hand {0}: 2♠ 3♠ 4♠ 5♠ 6♠\nhand z: 2♥ 3♥ 4♥ 5♥ 6♥\nplayers: {0}, z\n1. z:"
    assert_short_and_whole(read(hands.format(json.dumps(text))))


def test_a_game_may_be_cut_after_any_move():
    log = long_game(5, Rules(crazy_odds=True, cancel_timing="both"), 50)
    start = next(colunas.replay(log))
    for length in range(len(log.moves)):
        assert_short_and_whole(colunas.record(start, log.moves[:length]))


WHOLE = "hand A: 2♠ 3♠ 4♠ 5♠ 6♠\nhand B: 2♥ 3♥ 4♥ 5♥ 6♥\n1. A:"


def resigned(state):
    return colunas.Game(state).end(Result(None, "agreement")).state


def test_what_the_short_form_cannot_hold_is_written_as_json_also_among_other_games():
    start = colunas.new_game("demo", first_player=0)
    logs = [
        colunas.record(position(hands=("7S", "")), [EndTurn()]),
        colunas.record(start, [Move(EndTurn(), chance=Chance(draws=[start.deck[5]]))]),
        GameLog(seed="demo", moves=[Move(EndTurn())]),
        GameLog(seed="demo", first_player=0, moves=[Move(colunas.Allow(), player=0)]),
        attrs.evolve(random_log(1), result=None),
        colunas.record(resigned(start), []),
        colunas.record(resigned(read(WHOLE).start), []),
        colunas.record(colunas.apply(read(WHOLE).start, EndTurn()), []),
        attrs.evolve(colunas.record(start, []), result=Result(0, "columns")),
    ]
    for log in logs:
        assert colunas.loads(notation.dumps(log), GameLog) == read(notation.dumps(log)) == log
    mixed = [random_log(2), *logs, random_log(3, ALL_RULES[-1])]
    text = notation.dumps(mixed)
    assert text.count("\n\n---\n") == len(mixed) - 1
    assert notation.loads(f"# a comment\n{text}\n---\n", list[GameLog]) == mixed


SEEDED = "seed: demo\n"
DEMO = colunas.new_game("demo", first_player=0)


def test_chance_beside_a_seed_is_a_check_and_is_not_kept():
    hand = " ".join(map(notation.dumps, DEMO.players[0].hand[1:]))
    top, second = map(notation.dumps, DEMO.deck[:2])
    checked = f"{SEEDED}hand A: ? {hand}\n1. A:\n2. B: +{top}\n3. A: +?"
    assert read(checked) == colunas.record(DEMO, [EndTurn(), EndTurn()])
    for wrong in checked.replace(top, second), checked.replace("? ", f"{second} "):
        with pytest.raises(ProtocolError, match="not what the seed gives") as caught:
            read(wrong)
        assert top not in str(caught.value)


def test_a_written_die_must_be_the_seeds():
    rules = Rules(crazy_odds=True, cancel_timing="both", joker_rolls_only=True)
    games = (notation.dumps(long_game(seed, rules, 40)) for seed in range(99))
    text = next(text for text in games if " d1" in text)
    assert read(text.replace(" d1", "")) == read(text)
    with pytest.raises(ProtocolError, match='"d2" is not what the seed gives'):
        read(text.replace(" d1", " d2"))


def test_portuguese_keys_and_words():
    english = "players: Ana, João\nrules: crazy_odds\nhand João: 7♥ Q♠ A♦ JK1 ?\n"
    english += "1. João: 7♥>1 JK1!roll d1\n2. Ana: end\n3. João: +K♣\nresult: none, agreement"
    portuguese = "JOGADORES: Ana, João\nRegras: crazy_odds\nidioma: pt-BR\n"
    portuguese += "Mao do JOÃO: 7C DE AO JK1 ?\n1) joão: 7c>1 JK1!dado d1\n2) fim\n3) +RP\n"
    assert read(portuguese + "resultado: ninguém, acordo") == read(english)


def test_the_language_is_never_guessed():
    text = "1. A: 7C>1 8♦>2 end"
    assert read(text, lang="pt") == read(f"lang: pt\n{text}", lang="pt") != read(text, lang="en")
    assert read(text.replace("♦", "D")) == read(text, lang="en")
    with pytest.raises(ProtocolError, match=r'"7C>1" may be clubs or copas.*lang: pt'):
        read(text)
    with pytest.raises(ProtocolError, match="names the language pt"):
        read(f"lang: pt\n{text}", lang="en")


def test_meta_takes_the_title_other_keys_and_the_meta_header():
    log = read('Sexta 20:30\nMesa: 4  # a comment\n"speed": a#b\nmeta: {"n": [1.0]}\n1. A:')
    assert log.meta == {"title": "Sexta 20:30", "Mesa": "4", "speed": "a#b", "n": [1.0]}
    log = read('1. A: 7♥>1 {"ms": 8, "s": "} #"} 7♠>1 +? {} end')
    assert [move.meta for move in log.moves] == [{"ms": 8, "s": "} #"}, {}, None]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the text is empty"),
        ("# only a comment", "the text is empty"),
        ("Just a title", "a first turn"),
        ("A title\nanother\n1. A:", "line 2, column 1: expected a header"),
        ("players: Ana, ANA\n1. Ana:", "two different names"),
        ("players: a, b, c\n1. a:", "two different names"),
        ("seed: a\nsemente: b", 'line 2, column 1: "semente" aparece duas vezes'),
        ("date: a\nDATE: b\n1. A:", "given twice"),
        ('date: a\nmeta: {"date": 1}\n1. A:', "given twice"),
        ("seed:\n1. A:", "1 to 256 characters"),
        ("lang: fr\n1. A:", "unknown language"),
        ("rules: crazy_ods\n1. A:", "expected crazy_odds"),
        ("rules: max_draws=100\n1. A:", "null, 0, 1, …, 99"),
        ("rules: cancel_timing\n1. A:", "own_turn, response, both"),
        ("hand A: 7♥ 8♥\n1. A:", "hand is 5"),
        ("hand A: 7♥ ? ? ? 1♥\n1. A:", 'line 1, column 18: "1♥" is no card'),
        ("hand A: 7♥ ? ? ? ?\nhand B: 7♥ ? ? ? ?\n1. A:", "dealt twice"),
        ("meta: [1]\n1. A:", "bad JSON"),
        ('meta: {"a": 1, "a": 2}\n1. A:', "repeated"),
        ('1. A: 7♥>1 {"a": NaN}', "not a finite number"),
        ("1. A: {}", "after a move"),
        ("1. 7♥>1", "names who starts"),
        ("1. A:\n3. A:", "expected turn 2"),
        ("1. A:\n2. B: 7♥>1 7♥>4", 'line 2, column 12: turn 2: "7♥>4" is no move'),
        ("1. A: 7♥>1#x", "is no move"),
        ("1. A: A♠!", "A♠!draw2, A♠!revive"),
        ("1. A: 7P>1", '"lang: pt"'),
        ("1. A: 7♥>1 (7♣x7♥", "brackets hold"),
        ("1. A: 7♥>1 ()", "brackets hold"),
        ("hand A: queen of spades\n1. A:", '"queen" is no card'),
        ("1. A: 7♥>1 8♥>2\nresult: A", "the turn before it needs its line"),
        ("1. A: JK1!roll d7", "d1 to d6"),
        ("1. A:\nresult: none", "is no result"),
        ("1. A:\nresult: A, boredom", "resignation"),
        ("1. A: 7♥>1 8♥>2\nresult: A", "line 2, column 1: the moves do not bear out"),
        ("1. A: 7♥>1 8♥>2\n2.\nresult: B", '"A" won by columns'),
        ("1. A: 7♥>1 8♥>2\n2. end\nresult: A, resignation", "do not bear out"),
        ("1. A:\n---\n1. A:", "line 3, column 1: a second game"),
        ("# JSON\n\n{\n}}", "line 4, column 2: broken JSON"),
    ],
)
def test_a_bad_text_is_refused_with_its_cause_and_place(text, message):
    with pytest.raises(ProtocolError) as caught:
        read(text)
    assert message in str(caught.value)


@pytest.mark.parametrize("line", ["seed hunter2", "seeds: hunter2", "seed: " + "hunter2" * 40])
def test_an_error_does_not_repeat_a_seed(line):
    with pytest.raises(ProtocolError) as caught:
        read(f"A title\n{line}\n1. A:")
    assert "hunter" not in str(caught.value)
