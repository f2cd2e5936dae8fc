"""What players need around a game, in headless Chromium: before it, during it and after it."""

import random

import pytest

import colunas
from colunas import phases
from tests.examples.browser_pages import (
    MARKUP,
    PHONE,
    cards,
    expect,
    in_sight,
    join,
    pick,
    reach,
    set_rules,
    start_game,
)
from tests.examples.browser_site import in_process, port_of
from tests.support import position

pytestmark = pytest.mark.integration

START = position(hands=("7S QH", "2C 5H"), deck="9D")


def on_table(state):
    return sorted(str(p.card) for side in state.players for c in side.columns for p in c.cards)


def test_the_lobby_offers_two_sets_of_rules_and_a_change_of_language_keeps_the_form(site):
    page = site.visit(**PHONE)
    balanced = colunas.Rules(max_draws=3)
    expect(page.locator("#presets [aria-pressed=true]")).to_have_text("Regras do autor")
    assert not page.is_visible("#switches")
    page.click("[value=balanced]")
    assert page.inner_text("#chosen") == colunas.describe(balanced, lang="pt")
    in_sight(page, "#why")
    in_sight(page, "#start")
    page.click("[value=author]")

    rules = colunas.Rules(
        max_draws=0, cancel_timing="both", starting_hand=20, turn_draws=2, hand_limit=6
    )
    page.fill("[name=name]", "Bia")
    page.select_option("[name=opponent]", "digger")
    set_rules(page, rules)
    assert page.locator("#presets [aria-pressed=true]").count() == 0
    page.click("#language")
    expect(page.locator("#chosen")).to_have_text(colunas.describe(rules))
    for name, words in ("starting_hand", "dealt 20 cards"), ("turn_draws", "draw of 2 cards"):
        assert words in page.inner_text(f"label:has([name={name}]) span")
    site.start = position(hands=("7S", "2C"), rules=rules)
    page.press("[name=name]", "Enter")
    reach(page, 0)
    report = site.seat_of(page).report()
    assert (report["names"][0], report["opponent"]) == ("Bia", "digger")

    address = page.url
    page.click(".logo")
    page.click("#my-games a:has-text('Bot: hard (the digger) · your move')")
    reach(page, 0)
    assert (page.url, cards(page, "#hand")) == (address, ["7S"])


def test_an_invitation_from_its_sending_to_its_second_use(site):
    start = position(hands=("7S", "2C"), active=1, rules=colunas.Rules(ace_high=True))
    allowed = ["clipboard-read", "clipboard-write"]
    host = start_game(site, start, "friend", MARKUP, permissions=allowed)
    assert host.inner_text("#prompt").startswith("Wait for your friend to join")
    host.click("#invite button")
    expect(host.locator("#invite button")).to_have_text("Copied")
    invitation, seat = host.evaluate("navigator.clipboard.readText()"), host.url

    host.goto(invitation)
    expect(host.locator("#invitation h2")).to_contain_text("your own invitation")
    host.click("#lobby .primary:visible")
    reach(host, 0)
    assert host.url == seat

    guest = site.visit(invitation, **PHONE)
    expect(guest.locator("#invitation h2")).to_have_text(f"{MARKUP} convida você para uma partida.")
    assert guest.inner_text("#invitation p") == colunas.describe(start.rules, lang="pt")
    assert "1 dia" in guest.inner_text("#invitation small")
    guest.press("[name=name]", "Enter")
    reach(host, 1)
    assert host.inner_text("#prompt") == "Your opponent is playing."
    reach(guest, 1)
    guest.goto(invitation)  # for the one who used it, it leads back to the seat
    guest.wait_for_selector("#hand [data-card='2C']")

    late = site.visit(invitation)
    expect(late.locator("#invitation h2")).to_have_text("This invitation has already been used.")
    assert not late.is_visible("#start")


def test_resigning_while_the_other_side_moves_and_then_a_rematch(site):
    host = start_game(site, position(hands=("7S", "2C"), active=1), "friend", "")
    guest = join(site, host, **PHONE)
    watcher = site.visit(host.input_value("#watch input"))
    reach(host, 1)

    def move_first(route):
        site.seat_of(guest).play({"type": "place", "card": "2C", "column": 0})
        route.continue_()

    host.route("**/resign?*", move_first)
    host.click("#resign")
    expect(host.locator("#story .resigned")).to_have_text("You resigned.")
    expect(guest.locator("#story .resigned")).to_have_text("O oponente desistiu.")
    expect(watcher.locator("#story .resigned")).to_have_text("Player A resigned.")
    assert "player 0" not in watcher.inner_text("body").lower()
    assert watcher.inner_text("#prompt") == "Player B won by resignation."
    assert watcher.inner_text("#story").count("by resignation") == 1

    pages = host, guest, watcher
    old = [page.url for page in pages]
    host.click("button.rematch")
    expect(host.locator(".rematch")).to_contain_text("Rematch offered")
    in_sight(guest, ".offer")
    guest.click(".decline")
    expect(host.locator(".offer")).to_contain_text("declined")
    host.click("button.rematch")
    in_sight(guest, ".offer")
    guest.click("button.rematch")
    for page in pages:
        reach(page, 0)
    assert [cards(page, "#hand") for page in pages] == [["7S"], ["2C"], []]
    following = watcher.url
    watcher.goto(old[2])
    watcher.click("button.rematch")
    watcher.wait_for_url(following)


def test_the_story_outlives_a_reload_and_a_game_is_stepped_through(site, tmp_path):
    states, actions, choose = [colunas.new_game("story")], [], random.Random(0).choice
    while not states[-1].is_over:  # it opens with many passes, to make the story long
        legal = colunas.legal_actions(states[-1])
        actions.append(choose(legal) if len(actions) >= 24 else colunas.EndTurn())
        states.append(colunas.apply(states[-1], actions[-1]))
    host = start_game(site, states[0], "friend", MARKUP)
    pages = host, join(site, host, **PHONE)
    seats = [site.seat_of(page) for page in pages]
    for state, action in zip(states, actions, strict=False):
        seats[state.to_act].play(colunas.to_data(action))
    reach(host, len(states))
    story = host.locator("#story p").all_text_contents()
    assert len(story) > 80
    host.reload()
    reach(host, len(states))
    assert host.locator("#story p").all_text_contents() == story

    def shows(page, index):
        expect(page.locator("#steps input")).to_have_value(str(index))
        assert cards(page, "#lanes") == on_table(states[index])
        hands = [sorted(map(str, side.hand)) for side in states[index].players]
        assert [cards(page, "#hand"), cards(page, "#far")] == hands

    def step_through(page):
        for key, index in ("End", -1), ("ArrowLeft", -2), ("Home", 0), ("ArrowRight", 1):
            page.keyboard.press(key)
            shows(page, index % len(states))
        for key, index in ("ArrowRight", 2), ("End", -1), ("ArrowLeft", -2):
            page.click(f"[data-key={key}]")
            shows(page, index % len(states))

    with host.expect_download() as download:
        host.click("#buttons .download")
    download.value.save_as(path := tmp_path / "log.json")
    host.click(".look-back")
    shows(host, len(actions))
    step_through(host)
    host.keyboard.press("Escape")
    expect(host.locator("#steps")).to_be_hidden()
    assert host.locator("#story p").all_text_contents() == story

    reader = site.visit(**PHONE)
    reader.wait_for_selector("#presets button")
    reader.set_input_files("#upload", {"name": MARKUP, "mimeType": "text/plain", "buffer": b"{}"})
    expect(reader.locator("#toast")).to_contain_text(f"Não dá para abrir {MARKUP}.")
    reader.set_input_files("#upload", path)
    reader.wait_for_selector("#steps")
    shows(reader, 0)
    step_through(reader)
    in_sight(reader, "#steps")
    reader.click("#language")
    expect(reader.locator("#steps output")).to_have_text(
        f"Move {len(actions) - 1} of {len(actions)}"
    )
    assert MARKUP in reader.inner_text("#story")
    assert reader.locator("img").count() == 0
    reader.click("[data-key=Escape]")
    expect(reader.locator("#lobby")).to_be_visible()
    reader.set_input_files("#upload", path)
    reader.wait_for_selector("#steps")
    reader.go_back()
    expect(reader.locator("#lobby")).to_be_visible()


def test_a_hint_picks_a_card_and_a_slow_request_shows_that_it_is_pending(site):
    start = position(hands=("KS 5C", ""), columns=([], ["9S 9C", "10D 10H"]))
    page = start_game(site, start, "digger", **PHONE)
    held = []
    page.route("**/hint?*", lambda route: held.append(route))
    page.click(".hint")
    in_sight(page, "#pending")
    page.click(".hint")
    (route,) = held
    route.continue_()
    expect(page.locator("#hint")).to_contain_text("Rei de espadas")
    assert page.get_attribute("#hand [aria-pressed=true]", "data-card") == "KS"
    assert not page.is_visible("#pending")


def test_costs_marks_and_the_warning_of_defeat_are_in_sight_before_the_click(site):
    start = position(
        hands=("JK1 JS KH", "2C KD"),
        shown=("", "2C"),
        columns=(["7S"], ["9S 9H", "KC"]),
        discard="4S",
        rules=colunas.Rules(crazy_odds=True),
    )
    page = start_game(site, start, "friend", **PHONE | {"locale": "en"})
    assert page.locator("#legend span").all_inner_texts() == ["Blue dot: both players have seen it"]
    assert page.locator(".hint").count() == 0
    for card, costs in ("JS", ["2"]), ("KH", ["1"]), ("JK1", ["2", "1"]):
        pick(page, card)
        assert page.locator(".cost").all_inner_texts() == [f"Cost: discard {n}" for n in costs]
        in_sight(page, "#dock :text('about to win'):visible")
    in_sight(page, "#legend :text('Red outline')")
    page.locator(".cover.target").first.click()
    in_sight(page, "#faces :text('about to win')")


def test_on_a_phone_a_trade_is_readable_and_confirmed(site):
    theirs = "2C KD 9C 7D 8S 10H"
    start = position(hands=("3C 4D", theirs), shown=("", theirs), phase=phases.Trading("QS"))
    page = start_game(site, start, "friend", **PHONE)
    pick(page, "3C")
    for code in theirs.split():
        in_sight(page, f"[data-card='{code}']")
        assert page.locator(f"[data-card='{code}']").bounding_box()["width"] >= 44
    pick(page, "KD")
    page.click("#buttons .quiet")
    pick(page, "9C")
    assert page.inner_text(".trade").replace("\ufe0e", "") == "Confirmar: dar 3♣, pegar 9♣"
    assert not site.has_played()
    page.click(".trade")
    reach(page, 1)
    assert cards(page, "#hand") == ["4D", "9C"]


def test_on_a_phone_a_long_hand_a_tall_pile_and_the_discard_pile_show_that_they_scroll(site):
    pile = [card for card in colunas.Card if card.suit == "S"]
    rest = [card for card in colunas.Card if card not in pile]
    start = position(hands=(rest[:17], ""), columns=([pile], []), discard=rest[17:])
    page = start_game(site, start, "friend", **PHONE)
    assert page.locator("#far .more").count() == 0
    for part in page.locator("#hand .row"), page.locator("#lanes"):
        expect(part).to_contain_class("more")
        part.evaluate("part => part.scrollTo(1000, 1000)")
        expect(part).not_to_contain_class("more")
    assert not page.is_visible("#more")
    page.click("#piles [aria-expanded]")
    in_sight(page, "#more")
    page.evaluate("document.querySelector('#tray').scrollTop = 1000")
    expect(page.locator("#more")).to_be_hidden()


def test_a_card_that_glides_into_place_is_not_taken_for_one_out_of_sight(site):
    page = start_game(site, START, "friend", **PHONE)
    page.emulate_media(reduced_motion="no-preference")
    pick(page, "7S")
    page.locator(".cover.target").first.click()
    reach(page, 1)
    expect(page.locator(".more")).to_have_count(0)


def test_the_help_covers_the_rules_in_force(site):
    def help_for(rules):
        page = start_game(site, position(rules=rules), "friend")
        page.click("#show-help")
        return page.inner_text("#help")

    plain = help_for(colunas.Rules())
    changed = help_for(
        colunas.Rules(
            crazy_odds=True, cancel_timing="response", both_skip_first_draw=True, max_draws=4
        )
    )
    for always in "starts by drawing a card", "the same rank twice", "Both cards are discarded":
        assert always in plain
        assert always in changed
    for rule in "5: draw 5", "Each play waits", "each player's first", "at most 4":
        assert (rule in plain, rule in changed) == (False, True)
    tuned = help_for(colunas.Rules(turn_draws=2, hand_limit=6))
    assert ("drawing 2 cards" in tuned, "hold at most 6" in tuned) == (True, True)
    assert ("On your turn" in plain, "On your turn" in changed) == (True, False)


@pytest.mark.parametrize("wake", ["online", "visibilitychange", "time"])
def test_a_page_whose_connection_died_in_silence_catches_up(site, wake):
    page = start_game(site, START, "friend")
    page.clock.install()
    page.route_web_socket("**/news", lambda socket: None)  # it stays open, and says nothing
    page.reload()
    reach(page, 0)
    if wake == "online":
        page.context.set_offline(True)
        page.click(".end_turn")
        in_sight(page, "#offline")
    site.seat_of(page).play()
    if wake == "online":
        page.context.set_offline(False)
    elif wake == "time":
        page.clock.fast_forward("00:31")
    else:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_selector("#game[data-version='1']", timeout=25_000)  # sooner than the timer
    assert not page.is_visible("#offline")


def test_six_open_tabs_do_not_stall_a_seventh(site):
    first = start_game(site, START, "friend")
    tabs = [first.context.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(first.url)
        reach(tab, 0)
    tabs[-1].click(".end_turn")
    for tab in first, *tabs:
        tab.wait_for_selector("#game[data-version='1']", timeout=15_000)  # sooner than the timer


def test_an_open_page_goes_on_by_itself_after_the_server_is_killed(site, tmp_path):
    with in_process(cwd=tmp_path) as (_, address):
        host = site.visit(address)
        host.select_option("[name=opponent]", "friend")
        host.click("#start")
        reach(host, 0)
        invitation, hand = host.input_value("#invite input"), cards(host, "#hand")
    in_sight(host, "#offline")
    with in_process("--port", port_of(address), cwd=tmp_path):
        expect(host.locator("#offline")).to_be_hidden()
        site.visit(invitation).click("#start")
        reach(host, 1)
        assert cards(host, "#hand") == hand


def test_a_card_in_play_stays_on_the_table_after_a_resignation(site):
    start = position(hands=("7S", "2C"), discard="9D", phase=phases.Reviving("AS"))
    host = start_game(site, start, "random")
    site.seat_of(host).post("/resign")
    expect(host.locator("#story .resigned")).to_be_visible()
    assert cards(host, "#held") == ["AS"]
