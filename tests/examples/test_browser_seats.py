"""In headless Chromium: an address gives no seat away, and no player is locked out or stranded."""

import json
import os
import shutil
import socket
import subprocess

import pytest

from tests.examples.browser_pages import (
    PHONE,
    cards,
    expect,
    in_sight,
    join,
    key_of,
    reach,
    start_game,
)
from tests.examples.browser_site import new_seat, open_game, port_of, until
from tests.support import position

pytestmark = pytest.mark.integration

START = position(hands=("7S QH", "2C 5H"), deck="9D")
NO_STORAGE = (
    """Object.defineProperty(window, "localStorage", { get() { throw new Error("no"); } })"""
)
NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    access_log access.log;
    server {
        listen 127.0.0.1:%d;
        location /colunas/ {
            proxy_pass http://127.0.0.1:%d/;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
        }
    }
}
"""


def hand(page):
    page.wait_for_selector("#game[data-version]")
    return cards(page, "#hand")


def invite_a_friend(page, time="10 minutes"):
    page.select_option("[name=opponent]", "friend")
    page.select_option("[name=move_seconds]", label=time)
    page.click("#start")
    reach(page, 0)
    return page


def having(site, seats):
    """A browser profile that has saved these seats."""
    saved = [{"name": "seats", "value": json.dumps(seats)}]
    return {"origins": [{"origin": site.address.rstrip("/"), "localStorage": saved}]}


def private_link(page):
    page.click("#device")
    assert "private" in page.inner_text("#share p")
    link = page.input_value("#share textarea")
    page.keyboard.press("Escape")
    return link


def test_the_address_shows_others_the_spectators_view_and_a_private_link_the_seat(site):
    site.start = START
    host = invite_a_friend(site.visit())
    assert key_of(host) not in host.url
    assert host.url == host.input_value("#watch input")
    stranger = site.visit(host.url, **PHONE)
    assert hand(stranger) == []
    in_sight(stranger, "#watching")
    assert (stranger.is_visible("#device"), host.is_visible("#watching")) == (False, False)

    (tab := host.context.new_page()).goto(host.url)
    other_device = site.visit(private_link(host))
    assert hand(tab) == hand(other_device) == ["7S", "QH"]
    assert other_device.url == host.url


def test_the_links_and_the_saved_seats_of_0_2_0_still_work(site):
    site.start = START
    host, guest, watch = open_game(site.client)
    safe = f"{site.address}#game={watch.key}"
    for seat, held in (host, ["7S", "QH"]), (watch, []):
        page = site.visit(f"{site.address}#{seat.key}")
        assert (hand(page), page.url) == (held, safe)
    seats = [{"key": guest.key, "invite": None, "hosts": True}]
    page = site.visit(safe, storage_state=having(site, seats))
    assert hand(page) == ["2C", "5H"]


@pytest.mark.parametrize("script", [None, NO_STORAGE], ids=["with storage", "without"])
def test_a_guest_whose_reply_was_lost_still_gets_the_seat(site, script):
    site.start = START
    host = invite_a_friend(site.visit(script=script))
    guest = site.visit(host.input_value("#invite input"), script)
    expect(guest.locator("#invitation small")).to_contain_text("10 minutes")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    guest.route("**/invitation?*", lose_the_reply, times=1)
    guest.click("#start")
    expect(guest.locator("#toast")).to_contain_text("does not answer")
    reach(host, 1)
    guest.reload()
    assert hand(guest) == ["2C", "5H"]
    assert ("cannot remember" in guest.text_content("#toast")) == bool(script)
    guest.click("#language")
    guest.reload()
    assert hand(guest) == ["2C", "5H"]


@pytest.mark.parametrize(("button", "winner"), [("#claim", 1), ("#call-off", None)])
def test_when_a_friend_walks_away_the_game_is_claimed_or_called_off(site, button, winner):
    host = start_game(site, START, "friend")
    guest = join(site, host, **PHONE | {"locale": "en"})
    expect(guest.locator("#clock")).to_contain_text("Ana is here")
    site.seat_of(host).play({"type": "place", "card": "7S", "column": 0})
    reach(guest, 2)
    assert not guest.is_visible(button)
    site.clock.now += 2 * 86_400
    host.close()
    expect(guest.locator("#clock")).to_have_text("Ana is away · moved 2 days ago · out of time")
    in_sight(guest, button)
    guest.click(button)
    reach(guest, 3)
    assert site.seat_of(guest).log().result.winner == winner
    assert not guest.is_visible(button)


def test_withdrawing_an_invitation_calls_the_game_off(site):
    host = start_game(site, START, "friend")
    guest = site.visit(host.input_value("#invite input"))
    guest.wait_for_selector("#invitation h2")
    host.click("button:text('Withdraw the invitation')")
    expect(host.locator("#prompt")).to_have_text("The game was called off.")
    guest.click("#start")
    expect(guest.locator("#invitation h2")).to_have_text("This invitation was withdrawn.")


def test_the_lobby_keeps_up_and_drops_no_game(site):
    site.start = START
    host, guest, _ = open_game(site.client)
    seats = [{"key": each.key} for each in (*(new_seat(site.client) for _ in range(59)), host)]
    page = site.visit(storage_state=having(site, seats))
    expect(page.locator("#my-games a")).to_have_count(60)
    assert "2030" in page.inner_text("#my-games small")
    guest.post("/resign")
    host.post("/rematch")
    guest.post("/rematch")
    expect(page.locator("#my-games .urgent:has-text('João · you won')")).to_have_count(1)
    page.click("#my-games a:has-text('Rematch')")
    assert (hand(page), key_of(page)) == (["7S", "QH"], host.report()["rematch"])
    assert page.evaluate("JSON.parse(localStorage.seats).length") == 61


@pytest.fixture
def proxy(site, tmp_path):
    """The site's address behind nginx, whose logs are in `tmp_path`."""
    if not (nginx := shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")):
        pytest.skip("needs nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "nginx.conf").write_text(NGINX % (port, port_of(site.address)))
    with subprocess.Popen(
        [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "error.log"]
    ) as process:
        try:
            until((tmp_path / "nginx.pid").exists)  # it is written once the port is bound
            yield f"http://127.0.0.1:{port}/colunas/"
        finally:
            process.terminate()


def test_a_proxy_logs_no_key_invitation_or_cursor(site, proxy, tmp_path):
    site.start = START
    host = invite_a_friend(site.visit(proxy))
    invite = host.input_value("#invite input").split("=")[1]
    guest = join(site, host)
    pages = host, guest, site.visit(host.url), site.visit(private_link(host))
    expect(host.locator("#clock")).to_contain_text("is here")  # so the WebSocket passes
    host.click(".end_turn")
    reach(guest, 2)
    guest.click("#resign")
    with host.expect_download():
        host.click(".download")
    keys = [key_of(page) for page in pages]
    host.click(".logo")
    host.wait_for_selector("#my-games a")
    for page in pages:
        page.close()

    until(lambda: (tmp_path / "access.log").read_text().count('/news HTTP/1.1" 101') >= len(pages))
    logged = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    for route in "seat/play/1", "seat/log", "invitation", "summaries":
        assert f"/colunas/api/{route}" in logged
    replies = [json.loads(text) for path, _, text in list(site.responses) if path == "/api/seat"]
    for secret in invite, *keys, *(reply["cursor"] for reply in replies):
        assert secret not in logged
