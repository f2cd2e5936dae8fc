import io
import pickle
import re
import sys
import unicodedata
from xml.etree import ElementTree

import pytest

import colunas
from colunas import Card
from tests.support import position
from tests.views.corpus import VIEWERS, cards_in, every_phase

PLAIN_ELEMENTS = {"svg", "title", "desc", "g", "rect", "path", "text"}
SPADES = [card for card in Card if card.suit == "S"]
OTHERS = [card for card in Card if card.suit in ("H", "D", "C")]
CROWDED = position(
    hands=(OTHERS[:30], OTHERS[30:34]),
    shown=(OTHERS[:30], OTHERS[30:32]),
    columns=([SPADES, "JK1=10H"], ["", "KH JK2=KC", "KD"]),
    shields={(0, 1): 9},
    turn=7,
    rules=colunas.Rules(crazy_odds=True),
)
LONG_GAME = position(
    hands=(OTHERS[:20], ""),
    columns=(["JK1=10H", SPADES], ["JK2=10D"]),
    shields={(0, 0): 100_001, (1, 0): 100_000},
    turn=99_999,
    rules=colunas.Rules(crazy_odds=True, max_draws=99),
)
ALL_DISCARDED = position(discard=list(Card))
SMALL = position(
    hands=("9H KS", "2C QD"), shown=("KS", "QD"), columns=(["7S JK1=7H", "2D"], ["", "5D"])
)


def boards(**options):
    for state in [CROWDED, LONG_GAME, ALL_DISCARDED, *every_phase()]:
        for viewer in VIEWERS:
            for lang in "en", "pt":
                yield colunas.board(colunas.view(state, viewer), lang=lang, **options)


def test_the_text_board():
    assert colunas.board(colunas.view(SMALL, 1), names=["Ana", None]).text().splitlines() == [
        "Turn 1 · Deck: 46 · Discard pile: 0",
        "",
        "Ana · 2 cards in hand · TO PLAY",
        "Known cards: K♠",
        "┌─────────── 1 ───────────┬─────────── 2 ───────────┬─────────── 3 ───────────┐",
        "│       (rank pile)       │                         │                         │",
        "│        7♠ JK1=7♥        │            2♦           │                         │",
        "├───── ▲ unopposed ▲ ─────┼──── ▼ higher card ▼ ────┼────────── tie ──────────┤",
        "│                         │            5♦           │                         │",
        "│                         │                         │                         │",
        "└─────────────────────────┴─────────────────────────┴─────────────────────────┘",
        "Player 1 (you) · 2 cards in hand",
        "Hand: 2♣ Q♦",
        "Seen by your opponent: Q♦",
    ]


def test_text_fits_80_columns_and_its_frame_is_straight():
    for board in boards(names=["柱" * 99, "\n" * 99 + "x\ty" * 99]):
        for line in board.text().splitlines():
            assert sum(1 + (unicodedata.east_asian_width(char) == "W") for char in line) < 80
            if line.startswith(("│", "├")):
                assert [n for n, char in enumerate(line) if char in "│├┼┤"] == [0, 26, 52, 78]


def test_the_narrow_text_board():
    board = colunas.board(colunas.view(SMALL, 1), names=["Ana", None])
    assert board.text(narrow=True).splitlines() == [
        "Turn 1 · Deck: 46",
        "Discard pile: 0",
        "",
        "Ana · 2 cards in hand · TO PLAY",
        "Known cards: K♠",
        "─── 1 ────┬─── 2 ────┬─── 3 ────",
        "    7♠    │          │",
        "  JK1=7♥  │    2♦    │",
        "─── ▲ ────┼─── ▼ ────┼─── = ────",
        "          │    5♦    │",
        "          │          │",
        "──────────┴──────────┴──────────",
        "Player 1 (you) · 2 cards in hand",
        "Hand: 2♣ Q♦",
        "Seen by your opponent: Q♦",
        "",
        "1 ▲ unopposed",
        "2 ▼ higher card",
        "3 = tie",
    ]


@pytest.mark.parametrize("names", [None, ["柱" * 99, "W" * 99], ["😀" * 12, "\n" * 99 + "x\ty"]])
def test_narrow_text_fits_32_columns_and_keeps_every_card(names):
    def cards(text):
        return sorted(re.findall(r"JK\d=?|\w+[♠♥♦♣]", text))

    for board in boards(names=names):
        narrow = board.text(narrow=True)
        assert cards(narrow) == cards(board.text())
        for line in narrow.splitlines():
            assert sum(1 + (unicodedata.east_asian_width(char) == "W") for char in line) <= 32
            assert [n for n, char in enumerate(line) if char in "│┬┼┴"] in ([], [10, 21])


@pytest.mark.parametrize(("lang", "word"), [("en", "SHIELD"), ("pt", "INVENCIVEL")])
def test_narrow_text_shows_shields_and_can_be_ascii(lang, word):
    text = colunas.board(LONG_GAME, lang=lang).text(narrow=True, ascii=True)
    assert text.isascii()
    assert (text.count(word), text.count("100000"), text.count("100001")) == (2, 1, 1)


def test_the_ascii_form_keeps_the_layout_and_loses_no_sign():
    for board in boards():
        plain = board.text(ascii=True)
        assert plain.isascii()
        assert "?" not in plain
        assert len(plain) == len(board.text())


@pytest.mark.parametrize(
    ("lang", "reasons"),
    [
        ("en", ["rank beats suit", "pile beats single", "unopposed"]),
        ("pt", ["número vence naipe", "pilha vence carta", "a outra está vazia"]),
    ],
)
def test_a_lead_by_kind_names_the_kinds(lang, reasons):
    state = position(columns=(["2S 2H", "KC", "5C"], ["3D 9D KD", "4H 6H", ""]))
    board = colunas.board(state, lang=lang)
    assert re.findall(r"[▲▼] ([\w ]+) [▲▼]", board.text()) == reasons
    assert board.lane_captions() == tuple(reasons)
    assert set(reasons) <= set(ElementTree.fromstring(board.svg()).itertext())


def test_only_the_function_makes_a_board():
    with pytest.raises(TypeError):
        colunas.Board(SMALL)


def test_a_crowded_table_loses_no_card():
    text = colunas.board(colunas.view(CROWDED, 0)).text(ascii=True)
    assert {str(card) for card in SPADES + OTHERS[:32]} <= set(text.split())
    assert all(mark in text for mark in ("JK1=10H", "JK2=KC", "SHIELD to turn 9", "v shield v"))


def test_a_joker_that_waits_for_an_answer_shows_its_face():
    state = position(hands=("JK1", "2C"), rules=colunas.Rules(cancel_timing="both"))
    assert (
        "In play: JK1=9♦"
        in colunas.board(colunas.apply(state, colunas.Place("JK1", 0, "9D"))).text()
    )


@pytest.mark.parametrize(
    ("encoding", "seven"), [("utf-8", "7♠"), ("ascii", "7S"), ("cp1252", "7S"), ("cp437", "7S")]
)
def test_printing_suits_the_console(monkeypatch, encoding, seven):
    console = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    monkeypatch.setattr(sys, "stdout", console)
    print(colunas.board(SMALL, lang="pt", names=["柱", "João"]), flush=True)
    assert seven in console.buffer.getvalue().decode(encoding)


def test_a_state_is_drawn_as_a_spectator_sees_it():
    assert colunas.board(SMALL) == colunas.board(colunas.view(SMALL, None))
    assert "K♠" not in colunas.board(SMALL).text()


def test_a_board_is_a_value_with_a_quiet_repr():
    board = colunas.board(colunas.view(SMALL, 0))
    assert pickle.loads(pickle.dumps(board)) == board
    assert repr(board) == "<Board of turn 1 for player 0>"
    assert board._repr_svg_() == board.svg()


def test_the_svg_is_self_contained_and_cannot_disturb_another():
    for board in boards(names=["<script>&\x00", '"\ud800']):
        root = ElementTree.fromstring(board.svg())
        for element in root.iter():
            assert element.tag.split("}")[1] in PLAIN_ELEMENTS
            assert not {"id", "class", "href"} & set(element.attrib)
        assert r"<script>&\x00" in "".join(root.itertext())


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "shift_jis"])
def test_the_svg_survives_being_saved_in_any_usual_encoding(encoding):
    svg = colunas.board(CROWDED, lang="pt", names=["João", "柱😀"]).svg()
    words = set(ElementTree.fromstring(svg.encode(encoding)).itertext())
    assert {"João · joga agora", "柱😀"} <= words


def description(board):
    return ElementTree.fromstring(board.svg()).findtext("{*}desc")


def test_the_svg_describes_the_table_in_sentences():
    assert description(colunas.board(colunas.view(SMALL, 1), names=["Ana", None])) == (
        "Player 1 (you), 2 cards in hand. Hand: 2 of clubs and queen of diamonds. "
        "Seen by your opponent: queen of diamonds. "
        "Ana, 2 cards in hand, to play. Known cards: king of spades. "
        "Lane 1. Your first column: empty. "
        "Ana's first column: 7 of spades and joker 1 as the 7 of hearts. Ana leads: unopposed. "
        "Lane 2. Your second column: 5 of diamonds. Ana's second column: 2 of diamonds. "
        "You lead: higher card. "
        "Lane 3. Your third column: empty. Ana's third column: empty. Nobody leads. "
        "Deck: 46. Discard pile: 0."
    )


@pytest.mark.parametrize("lang", ["en", "pt"])
@pytest.mark.parametrize("viewer", VIEWERS)
def test_the_description_names_exactly_the_cards_in_the_view(viewer, lang):
    for state in [ALL_DISCARDED, *every_phase()]:
        seen = colunas.view(state, viewer)
        words = description(colunas.board(seen, lang=lang)).lower()
        words = re.sub(r" (as the|como) \w+ \w+ \w+", "", words)  # a joker's face is no card
        named = {card for card in Card if colunas.describe(card, lang=lang).lower() in words}
        assert named == cards_in(seen)


def test_every_rectangle_lies_inside_the_svg():
    for board in boards():
        root = ElementTree.fromstring(board.svg())
        for group in [root, *root.findall("{*}g")]:
            left, top, scale = map(float, re.findall(r"[\d.]+", group.get("transform", "0 0 1")))
            for rect in group.findall("{*}rect"):
                x, y, width, height = (float(rect.get(n)) for n in ("x", "y", "width", "height"))
                assert min(x, y) >= 0
                assert left + (x + width) * scale <= float(root.get("width"))
                assert top + (y + height) * scale <= float(root.get("height"))


@pytest.mark.parametrize("number", "12")
def test_a_covered_joker_shows_its_number_on_its_top_edge(number):
    state = position(columns=([f"JK{number}=7H 7S"], []))
    texts = ElementTree.fromstring(colunas.board(state).svg()).findall("{*}text")
    face, cover = [float(each.get("y")) for each in texts if each.text == "7"]
    assert [each.text for each in texts if face - 5 < float(each.get("y")) < cover - 17] == [
        number,
        "7",
    ]


def test_the_svg_shows_faces_shields_and_leaders():
    root = ElementTree.fromstring(colunas.board(colunas.view(CROWDED, 0), lang="pt").svg())
    words = list(root.itertext())
    assert {
        "JK1",
        "JK2",
        "INVENCÍVEL até o turno 9",
        "coluna invencível",
        "a outra está vazia",
    } <= set(words)
    assert words.count("10") == 5  # four tens, and a joker's face


@pytest.mark.parametrize(
    ("game", "options"), [("7H", {}), (SMALL, {"lang": "de"}), (SMALL, {"names": ["Ana"]})]
)
def test_a_bad_argument_fails_at_once(game, options):
    with pytest.raises(colunas.ArgumentError):
        colunas.board(game, **options)
