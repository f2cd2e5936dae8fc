"""The table in headless Chromium: the keyboard, taps, marks, warnings and saved logs."""

import json

import attrs
import pytest

import colunas
from colunas import phases
from tests.examples.browser_pages import (
    PHONE,
    cards,
    click,
    expect,
    in_sight,
    pick,
    reach,
    start_game,
)
from tests.examples.browser_site import Seat, accept, until
from tests.support import position

pytestmark = pytest.mark.integration

CRAZY = colunas.Rules(crazy_odds=True)
ENGLISH_PHONE = PHONE | {"locale": "en"}


def press_on(page, selector):
    """Reach an element with Tab alone, and press Enter."""
    for _ in range(80):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {selector}")


def hint(page, action):
    """Click Hint, and let this be the advice."""
    advice = {"action": colunas.to_data(action), "win_chance": 0.5, "text": "this"}
    page.route("**/hint?*", lambda route: route.fulfill(json={"version": 0, "advice": [advice]}))
    page.click(".hint")
    expect(page.locator("#hint")).to_contain_text("this")


def test_a_game_is_played_by_keyboard_and_the_focus_never_falls_to_the_body(site):
    page = start_game(site, position(hands=("7S JK1 9D", "2C")), "random")

    def focus_is_on(selector):
        expect(page.locator(f":is({selector}):focus")).to_have_count(1)

    press_on(page, "[data-card='7S']")
    focus_is_on("[data-card='7S'][aria-pressed=true]")
    page.keyboard.press("Escape")
    focus_is_on("[data-card='7S'][aria-pressed=false]")
    page.keyboard.press("Enter")
    press_on(page, ".cover.target")
    reach(page, 1)
    focus_is_on("#hand .card")
    press_on(page, ".undo")
    reach(page, 2)
    assert (cards(page, "#lanes"), page.inner_text("#story")) == ([], "")
    focus_is_on("#hand .card")

    press_on(page, "[data-card=JK1]")
    press_on(page, ".cover.target")
    page.keyboard.press("Enter")  # a second Enter picks no face
    page.keyboard.press("Escape")
    focus_is_on(".cover.target")
    page.keyboard.press("Enter")
    press_on(page, "#faces [data-card]")
    reach(page, 3)
    focus_is_on("#hand .card")
    press_on(page, ".hint")
    expect(page.locator("#hint")).not_to_be_empty()
    focus_is_on("#felt *")
    for opener in "#show-help", "#device":
        press_on(page, opener)
        page.keyboard.press("Escape")
        focus_is_on(opener)
    press_on(page, "#resign")
    reach(page, 4)
    focus_is_on("#dock")
    press_on(page, ".look-back")
    page.wait_for_selector("#steps")
    focus_is_on("#felt *")


def test_a_double_tap_picks_no_face_for_a_joker(site):
    page = start_game(site, position(hands=("JK1 2D", "2C")), "friend", **PHONE)
    pick(page, "JK1")
    # The second tap lands on a face as soon as the dialog is there.
    hit = page.evaluate("""() => {
        document.querySelector(".cover.target").click();
        const { x, y } = document.querySelector("#faces .card").getBoundingClientRect();
        return document.elementFromPoint(x + 9, y + 9).matches(".card");
    }""")
    assert not hit
    page.locator("#faces .card").first.dispatch_event("click", {"detail": 2})
    pick(page, "9H", "#faces")
    reach(page, 1)
    assert site.has_played() == 1
    assert page.get_attribute("#lanes .card", "aria-label").endswith("9 de copas")


def test_the_warning_goes_by_who_is_about_to_win_and_counts_no_lanes(site):
    shielded = position(
        hands=("5D 3C", "6D"),
        columns=(["JK1=7H", "", "KH"], ["10S 10C", "5C JC", "8D"]),
        shields={(0, 0): 7},
        turn=7,
        rules=CRAZY,
    )
    for start in shielded, position(hands=("5D 3C", ""), columns=([], ["9S", "9H", "9D"])):
        page = start_game(site, start, "friend", **ENGLISH_PHONE)
        expect(page.locator("#dock")).to_contain_class("far")
        pick(page, "5D")
        expect(page.locator("#dock .threat")).to_have_text(
            "Careful: Your opponent is about to win."
        )
        in_sight(page, "#dock .threat")


def test_on_a_phone_the_other_sides_plays_stay_until_the_player_moves(site):
    start = position(hands=("7S 9D", "2C 5H KD"), active=1, deck="3S")
    page = start_game(site, start, "friend", **ENGLISH_PHONE)
    guest = Seat(
        site.client, accept(site.client, site.seat_of(page).report()["invite"]).json()["key"]
    )
    for column, card in enumerate(["2C", "5H", "KD"]):
        guest.play({"type": "place", "card": card, "column": column})
    guest.play()
    reach(page, 5)
    assert page.inner_text("#latest").count("João placed") == 3
    in_sight(page, "#latest")
    pick(page, "7S")
    page.locator(".cover.target").first.click()
    expect(page.locator("#latest")).not_to_contain_text("João placed")


def test_a_hint_marks_its_target(site):
    start = position(hands=("JK1 9D", "2C"), columns=([], ["9S", "4H"]))
    page = start_game(site, start, "random")
    hint(page, colunas.Cancel("JK1", "4H"))
    assert page.get_attribute("#lanes .advised", "data-card") == "4H"
    page.keyboard.press("Escape")
    hint(page, colunas.Place("JK1", 2, face="QD"))
    expect(page.locator("#lanes .advised")).to_have_attribute(
        "aria-label", "Place in your third column"
    )
    page.click("#lanes .advised")
    assert page.get_attribute("#faces .advised", "data-card") == "QD"

    pile = [card for card in colunas.Card if card.suit in ("S", "H", "D")]
    start = position(hands=("3C", ""), discard=pile, phase=phases.Reviving("2C"))
    page = start_game(site, start, "random", **PHONE)
    hint(page, colunas.Place(pile[-1], 1))
    assert page.get_attribute("#tray .advised", "data-card") == pile[-1]
    in_sight(page, "#tray .advised")


def test_a_card_picked_after_a_roll_of_3_is_marked(site):
    start = position(
        columns=([], ["4C 9C KC"]), phase=phases.DestroyingCards("JK1", [0]), rules=CRAZY
    )
    page = start_game(site, start, "friend")
    pick(page, "9C")
    looks = page.locator("#lanes .card").evaluate_all(
        "all => all.map(c => getComputedStyle(c).boxShadow)"
    )
    assert looks[0] == looks[2] != looks[1]


def test_the_roll_shows_its_outcomes_before_the_click(site):
    start = position(hands=("JK1 2D", ""), rules=attrs.evolve(CRAZY, max_draws=2))
    page = start_game(site, start, "friend", **ENGLISH_PHONE)
    pick(page, "JK1")
    in_sight(page, "#outcomes")
    outcomes = page.locator("#outcomes li").all_inner_texts()
    assert (len(outcomes), outcomes[4]) == (6, "5draw 2")


def test_a_hand_of_20_is_discarded_down_to_its_limit_on_a_phone(site):
    rules = colunas.Rules(starting_hand=20, turn_draws=3, hand_limit=18)
    state = colunas.new_game("twenty", rules=rules, first_player=0)
    page = start_game(site, state, "friend", **PHONE)
    hand = state.players[0].hand
    for version, card in enumerate([hand[-1], hand[0]], 1):
        assert page.locator(".end_turn").count() == 0
        assert "descarte" in page.inner_text("#prompt")
        click(page, colunas.Discard(card), colunas.view(state, 0), "pt")
        state = colunas.apply(state, colunas.Discard(card))
        reach(page, version)
        in_sight(page, "#hand")
    page.click(".end_turn")
    expect(page.locator("#far .count")).to_have_text("23")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_players_record_opens_as_a_saved_log_that_shows_only_their_hand(site):
    start = colunas.new_game("record", first_player=0)
    page = start_game(site, start, "friend")
    page.click(".end_turn")
    reach(page, 1)
    page.click("#record")
    page.wait_for_selector("#share[open]")
    text = page.input_value("#share textarea")

    page.goto(site.address)
    page.wait_for_selector("#presets button")
    page.set_input_files(
        "#upload", {"name": "a.txt", "mimeType": "text/plain", "buffer": text.encode()}
    )
    expect(page.locator("#unknown")).to_contain_text("not written down")
    assert (cards(page, "#hand"), cards(page, "#far")) == (
        sorted(map(str, start.players[0].hand)),
        [],
    )
    page.select_option("#seat", "1")
    expect(page.locator("#toast")).to_contain_text("real table")
    expect(page.locator("#seat")).to_have_value("")
    page.select_option("#seat", "0")
    page.click("[data-key=End]")
    expect(page.locator("#story")).to_contain_text("Your turn ended")


def test_each_game_of_a_file_can_be_opened(site):
    starts = [colunas.new_game(seed) for seed in "ab"]
    text = json.dumps([colunas.to_data(colunas.record(start, [])) for start in starts])
    page = site.visit()
    page.wait_for_selector("#presets button")
    page.set_input_files(
        "#upload", {"name": "a", "mimeType": "text/plain", "buffer": text.encode()}
    )
    page.fill("#number", "2")
    page.keyboard.press("Enter")
    until(lambda: cards(page, "#hand") == sorted(map(str, starts[1].players[0].hand)))
