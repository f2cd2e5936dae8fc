import io
import pickle
import re
import sys
import unicodedata
from xml.etree import ElementTree

import pytest

import colunas
from colunas import Card
from tests.views.corpus import VIEWERS, every_phase

SPADES = [card for card in Card if card.suit == "S"]
OTHERS = [card for card in Card if card.suit in ("H", "D", "C")]
CROWDED = colunas.position(
    hands=(OTHERS[:30], OTHERS[30:34]),
    shown=(OTHERS[:30], OTHERS[30:32]),
    columns=([SPADES, "JK1=10H"], ["", "KH JK2=KC", "KD"]),
    shields={(0, 1): 9},
    turn=7,
    rules=colunas.Rules(crazy_odds=True),
)
ALL_DISCARDED = colunas.position(discard=list(Card))
SMALL = colunas.position(
    hands=("9H KS", "2C QD"), shown=("KS", "QD"), columns=(["7S JK1=7H", "2D"], ["", "5D"])
)


def boards(**options):
    for state in [CROWDED, ALL_DISCARDED, *every_phase()]:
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
    state = colunas.position(columns=(["2S 2H", "KC", "5C"], ["3D 9D KD", "4H 6H", ""]))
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
    state = colunas.position(hands=("JK1", "2C"), rules=colunas.Rules(cancel_timing="both"))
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
            assert element.tag.split("}")[1] in {"svg", "title", "g", "rect", "path", "text"}
            assert not {"id", "class", "href"} & set(element.attrib)
        assert r"<script>&\x00" in "".join(root.itertext())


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
    state = colunas.position(columns=([f"JK{number}=7H 7S"], []))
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
