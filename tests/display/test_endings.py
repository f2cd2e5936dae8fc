"""Words and boards tell every ending, and promise only a win that would come."""

import unicodedata
from xml.etree import ElementTree

import pytest

import colunas
from colunas import Allow, Cancel, Discard, EndTurn, Place, PlayEffect, Result, Rules, describe
from tests.display.test_both_languages import in_both, words_of
from tests.support import position
from tests.views.corpus import VIEWERS, all_transitions, every_phase

OUTSIDE = [
    Result(winner, by)
    for by in words_of(Result, "by")
    if by != "columns"
    for winner in (0, 1, None)
]
NAMES = ["Ana", "Bia"]


def boards(seen, lang="en"):
    """The wide, narrow, spoken and drawn boards, each as one line."""
    board = colunas.board(seen, lang=lang, names=NAMES)
    svg = ElementTree.fromstring(board.svg())
    drawn = " ".join(each.text for each in svg.iterfind(".//{*}text"))
    forms = board.text(), board.text(narrow=True), svg.findtext("{*}desc"), drawn
    return [" ".join(form.split()) for form in forms]


def ended_games():
    for state in every_phase():
        game = colunas.Game(state)
        yield from [game] if game.is_over else map(game.end, OUTSIDE)


@pytest.mark.parametrize(
    ("lang", "winner", "stale"),
    [
        ("en", "winner", ["to play", "about to win", "your turn"]),
        ("pt", "venceu", ["joga agora", "prestes a vencer", "sua vez"]),
    ],
)
def test_every_ending_in_every_phase_is_told_and_shown(lang, winner, stale):
    for number, game in enumerate(ended_games()):
        seen = game.view(VIEWERS[number // 3 % 3])
        words = describe(game.result, viewer=seen, lang=lang, names=NAMES)
        for value in seen, *game.events(seen.viewer):
            assert describe(value, viewer=seen, lang=lang, names=NAMES) == words
        for form in boards(seen, lang):
            assert words in form
            rest = form.replace(words, "").lower()
            assert rest.count(winner) == (game.result.winner is not None)
            assert not any(each in rest for each in stale)


def test_a_card_that_was_being_played_at_the_end_stays_on_the_board():
    game = colunas.Game(position(hands=("KS 2C", ""), columns=([], ["5D"])))
    game = game.play(PlayEffect("KS", "destroy"), player=0).end(Result(None, "agreement"))
    wide, narrow, spoken, drawn = boards(game.view(None))
    assert all("In play: K♠" in form for form in (wide, narrow))
    assert "In play: king of spades." in spoken
    assert "In play K" in drawn


def test_an_ending_with_a_wide_name_fits_the_narrow_board():
    seen = colunas.Game(position()).end(Result(0, "adjudication")).view(None)
    for line in colunas.board(seen, names=["柱" * 12, None]).text(narrow=True).splitlines():
        assert sum(1 + (unicodedata.east_asian_width(char) == "W") for char in line) <= 32


def test_a_lead_that_ends_with_a_shield_is_no_promise():
    state = position(
        hands=("5D", "6D"),
        columns=(["JK1=7H", "", "KH"], ["10S 10C", "5C JC", "8D"]),
        shields={(0, 0): 7},
        turn=7,
        rules=Rules(crazy_odds=True),
    )
    seen = colunas.view(state, 0)
    assert (seen.leader, colunas.apply(state, EndTurn()).winner) == (0, 1)
    english, portuguese = in_both(seen)
    assert english.endswith("turn. Your opponent will win if nobody plays another card.")
    assert portuguese.endswith("turno. O oponente vence se ninguém jogar mais nenhuma carta.")
    for form in boards(seen):
        assert form.count("about to win") == 1
        assert "Ana" not in form.split("Bia", 1)[1].split("about to win")[0]


@pytest.mark.parametrize("columns", [["2C", "3D"], ["2C", "3D", "4H"]])
def test_a_warning_is_true_for_two_lanes_and_for_three(columns):
    english, portuguese = in_both(colunas.view(position(columns=([], columns)), 0))
    assert english.endswith(". Your opponent will win if nobody plays another card.")
    assert portuguese.endswith(". O oponente vence se ninguém jogar mais nenhuma carta.")


@pytest.mark.parametrize(
    ("moves", "warned"),
    [
        ([Place("9C", 2)], True),
        ([Cancel("2H", "2C")], False),
        ([PlayEffect("KS", "destroy")], False),
        ([PlayEffect("KS", "destroy"), Cancel("KH", "KS")], True),
        ([PlayEffect("KS", "destroy"), Allow()], False),
        ([PlayEffect("JS", "draw_three"), Allow()], True),
    ],
)
def test_no_win_is_promised_while_a_play_may_yet_prevent_it(moves, warned):
    rules = Rules(cancel_timing="both")
    state = position(hands=("9C 2H KS JS", "KH"), columns=([], ["2C", "3D"]), rules=rules)
    for move in moves:
        state = colunas.apply(state, move)
    seen = colunas.view(state, 0)
    assert ("will win" in describe(seen)) == warned
    assert ["about to win" in form for form in boards(seen)] == [warned] * 4


def test_every_promised_win_comes_if_nobody_plays_another_card():
    promises = 0
    for each in all_transitions()[::7]:
        state = each.after
        words = describe(colunas.view(state, None), names=NAMES)
        if "will win" in words:
            promises += 1
            while not state.is_over and state.turn < each.after.turn + 6:
                legal = colunas.legal_actions(state)
                quiet = [it for it in legal if isinstance(it, EndTurn | Allow | Discard)]
                state = colunas.apply(state, (quiet or legal)[0])
            assert words.split(". ")[-1].startswith(NAMES[state.winner])
    assert promises > 50
