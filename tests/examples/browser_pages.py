"""The browser example's pages in Chromium, and what a player does on them."""

import attrs

import colunas
from tests.examples.browser_site import example

PHONE = {"viewport": {"width": 360, "height": 560}, "is_mobile": True, "locale": "pt-BR"}
MARKUP = "<img src=x><b>Ana"


class Site:
    """A server that deals `start` and keeps each reply, and the pages that visit it."""

    def __init__(self, browser):
        self.browser, self.start = browser, None
        self.responses, self.contexts, self.errors = [], [], []
        self.app = example("server").create_app(deal=self._deal, bot_pause=0)
        self.app.add_middleware(self._keeping_replies)

    def _deal(self, rules):
        assert rules == self.start.rules
        return self.start

    def _keeping_replies(self, app):
        async def middleware(scope, receive, send):
            async def keep(message):
                if message["type"] == "http.response.body" and scope["path"].startswith("/api/"):
                    self.responses.append((scope["path"], message["body"].decode()))
                elif message["type"] == "websocket.send" and not message["text"].isdigit():
                    self.errors.append(f"a WebSocket said more than a version: {message}")
                await send(message)

            await app(scope, receive, keep)

        return middleware

    def visit(self, address=None, **options):
        """A page in a browser of its own."""
        self.contexts.append(self.browser.new_context(reduced_motion="reduce", **options))
        self.contexts[-1].set_default_timeout(60_000)
        self.contexts[-1].on("weberror", lambda error: self.errors.append(error.error))
        page = self.contexts[-1].new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address or self.address)
        return page

    def reset(self):
        while self.contexts:
            self.contexts.pop().close()
        errors, self.errors, self.responses = self.errors, [], []
        assert not errors


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def set_rules(page, rules):
    changed = [s.name for s in attrs.fields(colunas.Rules) if getattr(rules, s.name) != s.default]
    if changed:
        page.click("summary")
    for name in changed:
        value = getattr(rules, name)
        if type(value) is int:
            page.fill(f"label:has([name={name}]) [type=number]", str(value))
        else:
            page.check(f"[name={name}][value={str(value).lower()}]")


def start_game(site, start, opponent, name="Ana", **options):
    site.start = start
    page = site.visit(**options)
    page.fill("[name=name]", name)
    page.select_option("[name=opponent]", opponent)
    set_rules(page, start.rules)
    page.click("#start")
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
