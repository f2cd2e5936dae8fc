"""The browser example's pages in Chromium, and what a player does on them."""

from functools import cached_property

import attrs

import colunas
from tests.examples.browser_site import Clock, Seat, client_of, example, new_seat

PHONE = {"viewport": {"width": 360, "height": 560}, "is_mobile": True, "locale": "pt-BR"}
MARKUP = "<img src=x><b>Ana"


class Site:
    """A server that deals `start` and keeps each reply, and the pages that visit it."""

    def __init__(self, browser):
        self.browser, self.start = browser, None
        self.responses, self.contexts, self.errors = [], [], []
        self.clock = Clock()
        self.app = example("server").create_app(deal=self._deal, bot_pause=0, clock=self.clock)
        self.app.add_middleware(self._keeping_replies)

    def _deal(self, rules):
        assert rules == self.start.rules
        return self.start

    def _keeping_replies(self, app):
        async def middleware(scope, receive, send):
            async def keep(message):
                if message["type"] == "http.response.body" and scope["path"].startswith("/api/"):
                    key = dict(scope["headers"]).get(b"key", b"").decode()
                    self.responses.append((scope["path"], key, message["body"].decode()))
                elif message["type"] == "websocket.send" and not message["text"].isdigit():
                    self.errors.append(f"a WebSocket said more than a version: {message}")
                await send(message)

            await app(scope, receive, keep)

        return middleware

    def visit(self, address=None, script=None, **options):
        """A page in a browser profile of its own. The script runs before each page's own."""
        self.contexts.append(self.browser.new_context(reduced_motion="reduce", **options))
        self.contexts[-1].set_default_timeout(30_000)
        self.contexts[-1].on("weberror", lambda error: self.errors.append(error.error))
        if script:
            self.contexts[-1].add_init_script(script)
        page = self.contexts[-1].new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address or self.address)
        return page

    @cached_property
    def client(self):
        return client_of(self.address)

    def seat_of(self, page):
        """To act for a page's seat from outside the page."""
        return Seat(self.client, key_of(page))

    def has_played(self):
        return sum("/play/" in path for path, _, _ in self.responses)

    def reset(self):
        while self.contexts:
            self.contexts.pop().close()
        errors, self.errors, self.responses = self.errors, [], []
        assert not errors


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def key_of(page):
    return page.evaluate("history.state?.key") or page.url.split("#game=")[1]


def cards(page, where):
    found = page.locator(f"{where} [data-card]")
    return sorted(found.evaluate_all("all => all.map(each => each.dataset.card)"))


def in_sight(page, selector):
    expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def set_rules(page, rules):
    changed = [s.name for s in attrs.fields(colunas.Rules) if getattr(rules, s.name) != s.default]
    if changed:
        page.click("summary")
    for name in changed:
        value = getattr(rules, name)
        if type(value) is int:
            page.select_option(f"label:has([name={name}]) select", str(value))
        else:
            page.check(f"[name={name}][value={str(value).lower()}]")


def start_game(site, start, opponent, name="Ana", **options):
    """The page of seat 0, reached by its private link. Other tests go through the lobby."""
    site.start = start
    seat = new_seat(site.client, opponent, colunas.to_data(start.rules), name=name)
    page = site.visit(f"{site.address}#seat={seat.key}", **options)
    page.wait_for_selector("#game[data-version]")
    return page


def join(site, host, **options):
    guest = site.visit(host.input_value("#invite input"), **options)
    guest.click("#start")
    guest.wait_for_selector("#game[data-version]")
    return guest


def reach(page, version):
    page.wait_for_selector(f"#game[data-version='{version}']")


def pick(page, code, where="#felt"):
    # A covered card shows only its top edge.
    page.click(f"{where} [data-card='{code}']:enabled", position={"x": 14, "y": 9})


def click(page, action, view, lang):
    """Do what a player would, to send this action."""

    def column(side, index):
        page.locator(f".column.{side}").nth(index).locator(".cover.target").click()

    choices = colunas.choices(view)
    first = getattr(action, "card", None) or getattr(action, "give", None)
    if first and {choice.card for choice in choices} != {first}:  # an only card is picked already
        pick(page, first)
    match action:
        case colunas.Place():
            if not action.draw and view.draws_left != 0:
                page.uncheck("#buttons input")
            column("near", action.column)
            if action.face:
                pick(page, action.face, "#faces")
        case colunas.Cancel():
            pick(page, action.target)
        case colunas.Trade():
            pick(page, action.take)
            page.click("#buttons .trade")
        case colunas.DestroyColumn():
            column("far", action.column)
        case colunas.SwapColumns():
            column("near", action.mine)
            column("far", action.theirs)
        case _:
            (choice,) = (each for each in choices if each.action == action)
            label = colunas.describe(choice, viewer=view, lang=lang)
            page.click(f"#buttons button:text-is('{label}')")
