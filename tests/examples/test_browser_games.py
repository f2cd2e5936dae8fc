"""Whole games, by clicks in headless Chromium."""

import json
import random
import re

import pytest

import colunas
from colunas import phases
from tests.examples.browser_pages import (
    MARKUP,
    PHONE,
    click,
    expect,
    join,
    key_of,
    pick,
    reach,
    start_game,
)
from tests.support import position, run_colunas
from tests.views.corpus import hidden_cards

pytestmark = pytest.mark.integration

RULES = colunas.Rules(crazy_odds=True, cancel_timing="both")


def features(state, action):
    found = {(type(state.phase).__name__, type(action).__name__), getattr(action, "effect", None)}
    if isinstance(action, colunas.Place):
        found |= {"face" if action.face else None, None if action.draw else "no draw"}
    return found - {None}


def a_game_with(wanted):
    """The first short seeded game that reaches all of these features."""
    for number in range(5000):
        choose = random.Random(number).choice
        states, actions, met = [colunas.new_game(f"secret-{number}", rules=RULES)], [], set()
        while not states[-1].is_over and len(actions) < 36:
            legal = colunas.legal_actions(states[-1])
            fresh = [each for each in legal if features(states[-1], each) & wanted - met]
            actions.append(choose(fresh or legal))
            met |= features(states[-1], actions[-1])
            states.append(colunas.apply(states[-1], actions[-1]))
        if states[-1].is_over and wanted <= met:
            return states, actions
    raise AssertionError(f"no game has {wanted}")


def assert_no_secret(text, seat, states, declared):
    """No card that the seat has never been able to place, as a code or in words."""
    assert states[0].rng.seed not in text
    data = json.loads(text, object_hook=lambda fields: fields | {"face": None, "faces": None})
    so_far = states[: max(1, data.get("version", 0))]  # joining is version 1
    secret = set.intersection(*(hidden_cards(state, seat) for state in so_far))
    flat = json.dumps(data, ensure_ascii=False).lower()
    for card in secret:
        assert not re.search(rf'"{card}"', flat, re.IGNORECASE)
        if card not in declared:
            assert colunas.describe(card).lower() not in flat
            assert colunas.describe(card, lang="pt").lower() not in flat


def downloaded(page, tmp_path):
    with page.expect_download() as download:
        page.click("#buttons .download")
    download.value.save_as(path := tmp_path / "log.json")
    assert run_colunas(["validate", "--require-finished", "--require-seeded", str(path)]) == 0
    return colunas.loads(path.read_bytes(), colunas.GameLog)


@pytest.mark.parametrize(
    "wanted",
    [
        {"face", "roll", ("Trading", "Trade"), ("Responding", "Cancel"), ("Shielding", "Place")},
        {("SwappingColumns", "SwapColumns"), ("Reviving", "Place"), "roll", "destroy", "no draw"},
    ],
    ids=["face, trade, response and roll", "swap, revive and destroy"],
)
def test_two_friends_play_a_whole_game_and_learn_no_secret(site, tmp_path, wanted):
    states, actions = a_game_with(wanted)
    host = start_game(site, states[0], "friend", MARKUP)
    guest = join(site, host, **PHONE)
    watcher = site.visit(host.input_value("#watch input"))
    pages = {0: host, 1: guest, None: watcher}

    for number, (state, action) in enumerate(zip(states, actions, strict=False)):
        page = pages[state.to_act]
        if number == len(actions) // 2:
            page.reload()
        reach(page, number + 1)
        click(page, action, colunas.view(state, state.to_act), "pt" if page is guest else "en")

    for page in pages.values():
        reach(page, len(actions) + 1)
    seats = {key_of(page): seat for seat, page in pages.items()}
    declared = {getattr(action, "face", None) for action in actions}
    checked = []
    for _, key, text in list(site.responses):
        checked.append(seats.get(key))
        assert_no_secret(text, checked[-1], states, declared)
    assert min(map(checked.count, pages)) > 10

    assert [move.action for move in downloaded(guest, tmp_path).moves] == actions
    assert ("Você venceu" in guest.inner_text("#prompt")) == (states[-1].winner == 1)
    assert MARKUP in guest.inner_text("#far")
    assert MARKUP in watcher.inner_text("#story")
    assert guest.locator("img").count() == watcher.locator("img, #hand [data-card]").count() == 0
    assert guest.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_secrecy_check_notices_a_leak():
    state = colunas.new_game("secret")
    card = state.players[1].hand[0]
    for leak in "secret", card.value, f"Drew the {colunas.describe(card)}":
        with pytest.raises(AssertionError):
            assert_no_secret(json.dumps({"x": leak}), 0, [state], set())


def test_a_bot_beats_a_player_who_only_passes(site, tmp_path):
    page = start_game(site, colunas.new_game("bot", first_player=1), "greedy")
    warned = False
    while (
        button := page.wait_for_selector(".end_turn, #buttons a")
    ).inner_text() == "End the turn":
        warned = "will win if nobody" in page.inner_text("#prompt")
        button.click()
        button.wait_for_element_state("hidden")
    assert warned
    assert downloaded(page, tmp_path).result == colunas.Result(1, "columns")


def test_a_card_shows_where_it_can_go_and_why_not_elsewhere(site):
    start = position(hands=("9C", "2C"), columns=(["4C", "7S 7H"], ["", "", "9H"]))
    page = start_game(site, start, "friend")
    assert page.locator(".verdict.near").all_inner_texts() == ["unopposed", "unopposed"]
    assert page.get_attribute(".verdict.far", "aria-label").startswith("Your opponent leads")
    page.click("#hand .card")
    assert page.locator(".cover.target").all_inner_texts() == ["Stack here", "Place here"]
    assert page.get_attribute(".cover.target", "aria-label") == "Stack on your first column"
    assert page.get_attribute(".card.target", "data-card") == "9H"
    page.click(".cover:not(.target)")
    assert "does not fit your second column" in page.wait_for_selector("#toast").inner_text()


def test_a_card_with_no_use_says_why_and_nothing_is_sent(site):
    spades = [card for card in colunas.Card if card.suit == "S"]
    start = position(hands=("9C JK1", "2C"), columns=([spades, "7H 7D", "2D"], []))
    page = start_game(site, start, "friend")
    page.click("#hand [data-card='9C']")
    assert page.inner_text("#toast") == colunas.describe(colunas.why_unplayable(start, "9C"))
    page.click("#hand [data-card=JK1]")
    page.click(".cover:not(.target)")
    assert "cannot hold a rank twice" in page.inner_text("#toast")
    assert not site.has_played()


@pytest.mark.parametrize(("width", "height"), [(360, 560), (375, 667), (390, 844), (1280, 720)])
@pytest.mark.parametrize("pile", ["2H 4H 6H 10H JH", "AH 2H 3H 4H 5H 6H 8H 9H 10H JH QH"])
def test_the_hand_and_the_columns_that_a_card_can_go_to_are_in_sight(site, width, height, pile):
    start = position(
        hands=("7H JK1 QS 9D 3C KH JK2", "2C KD 9C 7D 8S"),
        shown=("", "2C KD"),
        columns=(["7S", "8D 8C", "5C 6C"], ["9S", pile, "AC"]),
        discard="4S",
        rules=RULES,
    )
    page = start_game(site, start, "friend", viewport={"width": width, "height": height})

    def boxes(selector):
        return [each.bounding_box() for each in page.locator(selector).all()]

    assert len({box["y"] for box in boxes("#hand .card")}) == 1
    assert len({box["y"] for box in boxes("#far .name, #far .count")}) == 1
    for card in "3C", "JK1":
        page.click(f"#hand [data-card='{card}']", position={"x": 14, "y": 9})
        (dock,) = boxes("#dock")
        assert dock["y"] + dock["height"] <= height
        assert max(box["y"] + box["height"] for box in boxes(".cover.target")) <= dock["y"]


@pytest.mark.parametrize(("width", "height"), [(360, 560), (375, 667), (667, 375)])
def test_a_phone_shows_every_card_of_a_usual_table_while_one_is_revived(site, width, height):
    start = position(
        hands=("JK1 QS 7H 9D KH AS", "5C 7S AD 9H"),
        columns=(["7D", "3S 4S 8S"], ["9S", "7C 8C JC QC", "KS KD"]),
        discard="5S 6D",
        phase=phases.Reviving("2C"),
    )
    page = start_game(
        site, start, "greedy", **PHONE | {"viewport": {"width": width, "height": height}}
    )
    page.click("#tray [data-card='6D']")
    lanes = page.locator("#lanes").bounding_box()
    for each in page.locator("#lanes .index").all():
        box = each.bounding_box()
        assert lanes["y"] <= box["y"] <= lanes["y"] + lanes["height"] - box["height"]
    hand = page.locator("#hand").bounding_box()
    assert hand["y"] + hand["height"] <= height


def test_a_friend_sees_the_rules_and_reads_a_waiting_play_once(site):
    rules = colunas.Rules(ace_high=True, cancel_timing="response")
    host = start_game(site, position(hands=("9C", "2C"), rules=rules), "friend")
    guest = join(site, host, **PHONE)
    reach(host, 1)
    click(host, colunas.Place("9C", 0), colunas.view(site.start, 0), "en")
    reach(guest, 2)
    assert guest.inner_text("#dock").count("Ana quer colocar") == 1
    guest.click("#rules")
    assert guest.locator("#help li").all_inner_texts() == [
        "só dá para cancelar em resposta, na hora da jogada",
        "o Ás vale 14",
    ]


def test_a_covered_card_can_be_destroyed(site):
    start = position(
        columns=([], ["4C 9C KC"]), phase=phases.DestroyingCards("JK1", [0]), rules=RULES
    )
    page = start_game(site, start, "friend", **PHONE)
    click(page, colunas.DestroyCard("9C"), colunas.view(start, 0), "pt")
    reach(page, 1)
    assert "Você destruiu o 9 de paus" in page.inner_text("#latest")


def test_a_double_click_plays_once(site):
    start = position(hands=("2C 3C", "2D"), phase=phases.Discarding("JS", 0, 1))
    page = start_game(site, start, "friend")
    page.click("#hand .card")
    page.dblclick("#buttons button", delay=200)
    reach(page, 1)
    assert site.has_played() == 1


def test_the_newer_house_rules_are_played_by_clicks(site):
    rules = colunas.Rules(
        crazy_odds=True,
        cancel_timing="both",
        max_draws=1,
        answer_effects_only=True,
        no_revive_draw=True,
        jokers_alone=True,
        joker_rolls_only=True,
        swap_facing_only=True,
    )
    start = position(
        hands=("JK1 AS 7H 7C", "2C"),
        columns=(["7S", "4D"], ["9S", "9H"]),
        discard="7D",
        deck="KC KD",
        phase=phases.Reviving("2S"),
        rules=rules,
    )
    page = start_game(site, start, "friend")

    def play(version, action):
        nonlocal start
        click(page, action, colunas.view(start, 0), "en")
        start = colunas.apply(start, action)
        reach(page, version)

    assert page.locator(".cover.target").all_inner_texts() == ["Place here"] * 3
    assert page.locator("#buttons input").count() == 0  # a revived card earns no draw
    play(1, colunas.Place("7D", 0))
    assert page.inner_text("#turn") == "Turn 1 · Draws left: 1"
    pick(page, "JK1")
    assert page.locator(".play_effect").all_inner_texts() == ["Roll the die"]
    pick(page, "AS")
    assert page.locator(".play_effect").first.inner_text() == "Draw 1 card instead of 2"
    play(2, colunas.Place("7H", 0))  # nobody is asked to answer a placing
    assert page.inner_text("#turn") == "Turn 1 · Draws left: 0"
    pick(page, "7C")
    assert page.locator("#buttons input").count() == 0  # there is no draw to decline
    page.locator(".cover.target").first.click()
    expect(page.locator("#story")).to_contain_text("You missed 1 card")

    start = position(
        columns=(["JK1=7S JK2=7H 7D"], ["9S 9H 9D 9C"]), hands=("2C", "2D"), rules=rules
    )
    assert start_game(site, start, "friend").locator(".verdict.far").inner_text() == "more cards"

    start = position(
        columns=(["7S"], ["9S", "9H"]), phase=phases.SwappingColumns("JK1"), rules=rules
    )
    page = start_game(site, start, "friend")
    page.locator(".near .cover").nth(1).click()
    assert page.locator(".far .cover.target").count() == 1
    page.click(".far .cover.target")
    page.wait_for_selector(".near [data-card='9H']")
