"""Cards and lone moves: their words, and the loose forms that people type."""

import itertools
import typing

import pytest

import colunas
from colunas import (
    Action,
    Allow,
    ArgumentError,
    Cancel,
    Card,
    DestroyCard,
    DestroyColumn,
    Discard,
    EndTurn,
    Place,
    PlayEffect,
    ProtocolError,
    SwapColumns,
    Trade,
    notation,
    phases,
)
from tests.support import position, run_python

STYLES = [{}, {"ascii": True}, {"ascii": True, "lang": "pt"}]
ODDS = colunas.Rules(crazy_odds=True, cancel_timing="both")


def every_action():
    cards, columns = [*Card], range(3)
    faces = [None, Card("10H"), Card("AS"), Card("QD")]
    for card, column, face, draw in itertools.product(cards, columns, faces, (True, False)):
        yield Place(card, column, face, draw)
    yield from (Place("JK2", 0, face) for face in cards[:52])
    for pair in zip(cards * 2, cards + cards[::-1], strict=True):
        yield from (Cancel(*pair), Trade(*pair))
    for card in cards:
        yield from (Discard(card), DestroyCard(card))
        yield from (PlayEffect(card, effect) for effect in typing.get_args(colunas.Effect))
    yield from (EndTurn(), Allow(), *map(DestroyColumn, columns))
    yield from itertools.starmap(SwapColumns, itertools.product(columns, columns))


def seen(**setup):
    state = position(**setup)
    return colunas.view(state, state.to_act)


def refusal(text, cls=Action, **options):
    with pytest.raises(ProtocolError) as caught:
        notation.loads(text, cls, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("action", "word"),
    [
        (Place("7H", 0), "7♥>1"),
        (Place("JK1", 0, "7H"), "JK1=7♥>1"),
        (Place("JK1", 0), "JK1>1"),
        (Place("7H", 0, draw=False), "7♥>1+0"),
        (Cancel("7H", "7C"), "7♥x7♣"),
        (PlayEffect("KS", "destroy"), "K♠!"),
        (PlayEffect("KS", "trade"), "K♠!trade"),
        (PlayEffect("AS", "draw_two"), "A♠!draw2"),
        (PlayEffect("AS", "revive"), "A♠!revive"),
        (PlayEffect("JK1", "draw_three"), "JK1!draw3"),
        (PlayEffect("JK1", "roll"), "JK1!roll"),
        (EndTurn(), "end"),
        (Allow(), "allow"),
        (Discard("5S"), "-5♠"),
        (Trade("5S", "KH"), "5♠/K♥"),
        (DestroyColumn(1), "x2"),
        (DestroyCard("7C"), "x7♣"),
        (SwapColumns(0, 2), "1/3"),
    ],
)
def test_the_words(action, word):
    assert notation.dumps(action) == notation.dumps(action, lang="pt") == word


@pytest.mark.parametrize("style", STYLES)
def test_every_action_is_one_short_word_that_reads_back_whatever_the_position(style):
    view = seen(hands=("JK1 7H AS", "2C"))
    for action in every_action():
        word = notation.dumps(action, **style)
        assert len(word.encode()) <= 20
        assert word.split() == [word]
        assert word.isascii() or not style
        assert notation.loads(word, Action, lang=style.get("lang")) == action
        assert notation.loads(word.swapcase(), Action, view=view, lang=style.get("lang")) == action


@pytest.mark.parametrize("style", STYLES)
def test_every_card_reads_back(style):
    for card in Card:
        assert notation.loads(notation.dumps(card, **style), Card, lang=style.get("lang")) is card


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_every_card_is_read_as_describe_names_it(lang):
    for card, reader in itertools.product(Card, [None, "en", "pt"]):
        assert notation.loads(colunas.describe(card, lang=lang), Card, lang=reader) is card


@pytest.mark.parametrize(
    "text", ["10H", " th ", "T♥", "10♥\ufe0f", "10♥\ufe0e", "10♡", "10❤\ufe0f", b"10h", "10 ♥"]
)
def test_spellings_of_a_card(text):
    assert notation.loads(text, Card) is Card("10H")


def test_c_is_clubs_in_english_and_hearts_in_portuguese():
    assert notation.dumps("7H", lang="pt", ascii=True) == "7C"
    assert [notation.loads("7C", Card, lang=lang).value for lang in (None, "en", "pt-BR")] == [
        "7C",
        "7C",
        "7H",
    ]
    read = [notation.loads(code, Card, lang="pt").value for code in ["VE", "DO", "RP", "de", "Q♧"]]
    assert read == ["JS", "QD", "KC", "QS", "QC"]


@pytest.mark.parametrize("text", ["7P>1", "7e na 1", "V♥!", "DC!"])
def test_a_portuguese_letter_is_refused_in_english_with_the_legend(text):
    message = refusal(text)
    assert all(part in message for part in [text[:2], "S H D C", "E C O P", 'lang="pt"'])


def test_an_english_letter_is_refused_in_portuguese_in_portuguese():
    message = refusal("7H>1", lang="pt")
    assert all(part in message for part in ['"7H>1"', "E C O P são", 'lang="en"'])


@pytest.mark.parametrize(
    ("text", "lang", "word"),
    [
        ("7h 1", None, "7♥>1"),
        ("7h1", None, "7♥>1"),
        ("sete de copas na coluna dois", "pt", "7♥>2"),
        ("7 h > 1 + 0", None, "7♥>1+0"),
        ("7♥ na 1", None, "7♥>1"),
        ("7♥\ufe0f\u00a0>\t1", None, "7♥>1"),
        ("7H -> 1 no draw", None, "7♥>1+0"),
        ("7c na coluna 2 sem comprar", "pt", "7♥>2+0"),
        ("7h x 7c", None, "7♥x7♣"),
        ("7♥ × 7♣", None, "7♥x7♣"),
        ("cancel 7c with 7h", None, "7♥x7♣"),
        ("com 7c cancelo 7p", "pt", "7♥x7♣"),
        ("4 de copas na 3", "pt", "4♥>3"),
        ("4 de copas na 3", None, "4♥>3"),
        ("Queen of Spades on 2", None, "Q♠>2"),
        ("as de copas na 1", None, "A♥>1"),
        ("Ás de ouros na terceira coluna", "pt", "A♦>3"),
        ("três de paus 2", "pt", "3♣>2"),
        ("as 1", None, "A♠>1"),
        ("de 1", "pt", "Q♠>1"),
        ("jk1 as 7h on 2", None, "JK1=7♥>2"),
        ("jk1 as as 2", None, "JK1=A♠>2"),
        ("jk1 as 2", None, "JK1=A♠>2"),
        ("jk1 as on 2", None, "JK1=A♠>2"),
        ("coringa 2 como rei de copas na 1", "pt", "JK2=K♥>1"),
        ("ks !", None, "K♠!"),
        ("ks destroy", None, "K♠!"),
        ("as draw 2", None, "A♠!draw2"),
        ("JK1!destrói", "pt", "JK1!destroy"),
        ("rolo o dado com o coringa 1", "pt", "JK1!roll"),
        ("FIM", None, "end"),
        ("end turn", None, "end"),
        ("deixo", None, "allow"),
        ("–5♠", None, "-5♠"),
        ("descarto o 5 de espadas.", None, "-5♠"),
        ("trade 5s for kh", None, "5♠/K♥"),
        ("give 5s and take kh", None, "5♠/K♥"),
        ("take kh, give 5s", None, "5♠/K♥"),
        ("take kh for 5s", None, "5♠/K♥"),
        ("pelo rei de ♥ dou o 5♠", "pt", "5♠/K♥"),
        ("trade your kh for my 5s", None, "5♠/K♥"),
        ("dou o 5 de espadas e pego o rei de copas", "pt", "5♠/K♥"),
        ("troco o K♥ dele pelo 5♠", "pt", "5♠/K♥"),
        ("swap my 1 with their 3", None, "1/3"),
        ("swap their 3 with my 1", None, "1/3"),
        ("swap my opponent’s 3 with 1", None, "1/3"),
        ("swap your 1 with your opponent's 3", None, "1/3"),
        ("troco a 3 do oponente pela 1", "pt", "1/3"),
        ("troco a sua 3 pela minha 1", "pt", "1/3"),
        ("cancel their 7c with my 7h", None, "7♥x7♣"),
        ("my 7h with their 7c", None, "7♥x7♣"),
        ("7h on my 1, don’t draw", None, "7♥>1+0"),
        ("x 2", None, "x2"),
        ("destroy 7c", None, "x7♣"),
        ("1 / 3", None, "1/3"),
        ("“7♥ 1”", None, "7♥>1"),
    ],
)
def test_loose_forms(text, lang, word):
    assert notation.dumps(notation.loads(text, Action, lang=lang)) == word


DISCARDING = seen(hands=("5S 2H JK2", ""), phase=phases.Discarding("JS", 0, 1))
TRADING = seen(hands=("QS 5S", "KH"), shown=("", "KH"), phase=phases.Trading("QH"))
ANSWERING = seen(hands=("2D", "7C 9S"), phase=phases.Responding(Place("7H", 0), ()), rules=ODDS)
COLUMNS = (["7S", "2C", "3C"], ["9D", "4D"])
MAIN = seen(hands=("7H JK2 AD KS", "8D"), columns=COLUMNS)
KING = seen(hands=("KD", "8D"), columns=(["7S", "2C"], []))
OVER_THE_LIMIT = seen(hands=("5S KD", ""), columns=COLUMNS, rules=colunas.Rules(hand_limit=1))


@pytest.mark.parametrize(
    ("view", "text", "word"),
    [
        (DISCARDING, "5♠", "-5♠"),
        (DISCARDING, "JK", "-JK2"),
        (DISCARDING, "2", "-2♥"),
        (DISCARDING, "copas", "-2♥"),
        (TRADING, "5s", "5♠/K♥"),
        (TRADING, "trade qs", "Q♠/K♥"),
        (TRADING, "give qs", "Q♠/K♥"),
        (ANSWERING, "7c", "7♣x7♥"),
        (ANSWERING, "x", "7♣x7♥"),
        (ANSWERING, "passo", "allow"),
        (MAIN, "passo", "end"),
        (MAIN, "7♥", "7♥>1"),
        (MAIN, "7 na 1", "7♥>1"),
        (MAIN, "coloco um sete", "7♥>1"),
        (KING, "jogo um rei", "K♦>3"),
        (KING, "play one king", "K♦>3"),
        (KING, "jogo um rei de ouros na terceira coluna", "K♦>3"),
        (KING, "ponho na terceira coluna um rei", "K♦>3"),
        (KING, "o rei na três", "K♦>3"),
        (KING, "rei de ouros na um", "K♦>1"),
        (KING, "king of diamonds on column one", "K♦>1"),
        (OVER_THE_LIMIT, "descarto um rei", "-K♦"),
        (OVER_THE_LIMIT, "-5", "-5♠"),
        (OVER_THE_LIMIT, "5s 1", "5♠>1"),
        (MAIN, "7♥ +0", "7♥>1+0"),
        (MAIN, "JK=7♦>1", "JK2=7♦>1"),
        (MAIN, "jk 7d", "JK2=7♦>1"),
        (MAIN, "JK!trade", "JK2!trade"),
        (MAIN, "A♦!", "A♦!draw2"),
        (MAIN, "a!", "A♦!draw2"),
        (MAIN, "K!", "K♠!"),
        (MAIN, "cancel 9d", "JK2x9♦"),
        (seen(hands=("5S", ""), columns=COLUMNS, phase=phases.DestroyingColumn("KS")), "2", "x2"),
        (seen(columns=COLUMNS, phase=phases.Shielding("JK1"), rules=ODDS), "7h", "JK1=7♥>1"),
        (seen(phase=phases.SwappingColumns("JK1"), rules=ODDS), "1 3", "1/3"),
        # A whole move is returned even if it is illegal.
        (MAIN, "7h 2", "7♥>2"),
        (MAIN, "7d 1", "7♦>1"),
        (DISCARDING, "fim", "end"),
        (DISCARDING, "discard 9c", "-9♣"),
    ],
)
def test_a_view_supplies_what_is_left_out(view, text, word):
    assert notation.dumps(notation.loads(text, Action, view=view)) == word


def test_a_view_tells_which_card_of_the_hand_is_meant():
    assert notation.loads("JK", Card, view=MAIN) is Card("JK2")
    assert "JK1, JK2" in refusal("JK", Card)


def test_the_error_lists_the_candidates_in_the_readers_language():
    assert refusal("ks", view=MAIN) == '"ks" does not say enough; it could be K♠>1, K♠!'
    assert refusal("re", view=MAIN, lang="pt") == '"re" não diz o bastante; pode ser K♠>1, K♠!'
    assert "A♠!draw2, A♠!revive" in refusal("A♠!")
    assert "JK2=…>3, JK2x9♦, JK2x4♦, JK2!draw2" in refusal("jk", view=MAIN)
    assert "fits no legal move" in refusal("9c", view=DISCARDING)


@pytest.mark.parametrize("text", ["7d", "9d", "8d"])
def test_a_card_that_is_not_held_never_spends_the_joker(text):
    assert "fits no legal move" in refusal(text, view=MAIN)


@pytest.mark.parametrize("text", ["play the third king", "jogo a primeira dama", "o segundo rei"])
def test_a_number_that_counts_cards_is_no_column(text):
    assert "is no move" in refusal(text, view=KING)


def test_over_the_hand_limit_a_card_is_neither_played_nor_discarded_by_a_guess():
    assert "5♠>1, -5♠" in refusal("5s", view=OVER_THE_LIMIT)


def test_a_card_to_take_is_never_given():
    assert "fits no legal move" in refusal("take 5s", view=TRADING)
    assert "it could be 5♠/K♥, Q♠/K♥" in refusal("take kh", view=TRADING)


def test_nothing_is_supplied_for_a_player_who_is_not_to_act():
    waiting = colunas.view(position(hands=("7H", "9S")), 1)
    assert "fits no legal move" in refusal("9s", view=waiting)


@pytest.mark.parametrize(
    "text",
    [
        "7♥>4",
        "7♥>0",
        "12h 1",
        "12h",
        "7h 11",
        "1h 1",
        "JK3>1",
        "JK1=JK2>1",
        "7♥!",
        "5♠",
        "2",
        "the",
    ],
)
def test_what_is_no_move_is_refused_by_name(text):
    assert f'"{text.split()[0]}' in refusal(text) or f'"{text.split()[-1]}"' in refusal(text)


def test_an_unknown_word_is_named_as_it_was_typed_and_stays_text():
    assert refusal("7♥ Atrás 1", lang="pt").startswith('"Atrás" não é uma jogada')
    assert "\x1b" not in refusal("\x1b[2J")
    assert "limit" in refusal("7♥ " * 1000)
    assert "empty" in refusal(" \n")


def test_one_kind_of_action_can_be_asked_for():
    assert notation.loads("7h 1", Place) == Place("7H", 0)
    assert "kind" in refusal("end", Place | Cancel)


@pytest.mark.parametrize(
    "call",
    [
        lambda: notation.loads(None, Action),
        lambda: notation.loads("end", colunas.GameState),
        lambda: notation.loads("end", list[Place]),
        lambda: notation.loads("end", Action, lang="fr"),
        lambda: notation.loads("end", Action, view=colunas.new_game()),
        lambda: notation.dumps(colunas.new_game()),
        lambda: notation.dumps(EndTurn(), lang="fr"),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(ArgumentError):
        call()


def test_a_bare_import_does_not_load_the_notation():
    code = "import colunas, sys; assert 'colunas.notation' not in sys.modules\n"
    code += "from colunas import notation\n"
    code += "assert [name for name in dir(notation) if name[0] != '_'] == ['dumps', 'loads']"
    assert run_python("-c", code).returncode == 0


def test_over_the_hand_limit_only_its_own_verb_discards_and_to_pass_is_to_end_the_turn():
    columns = (["7S 7H", "8S 8H", "3S 3H"], [])
    view = seen(hands=("9C 2D", "5D"), columns=columns, rules=colunas.Rules(hand_limit=1))
    for text in "play 9c", "9c":
        with pytest.raises(colunas.ProtocolError):
            notation.loads(text, colunas.Action, view=view)
    assert notation.loads("discard 9", colunas.Action, view=view) == colunas.Discard("9C")
    assert notation.loads("pass", colunas.Action, view=view) == colunas.EndTurn()
