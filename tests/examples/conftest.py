"""Fixtures for the browser example."""

import contextlib
import shutil

import pytest

from tests.examples.browser_pages import Site
from tests.examples.browser_site import example, in_thread

FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture
def serve():
    """A function that starts the application with these options, and gives a client of it.

    The client's `stop()` stops it early.
    """
    create_app = example("server").create_app
    pytest.importorskip("httpx")
    from fastapi.testclient import TestClient

    def start(**options):
        own = stack.enter_context(contextlib.ExitStack())
        client = own.enter_context(TestClient(create_app(**options)))
        client.stop = own.close
        return client

    with contextlib.ExitStack() as stack:
        yield start


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS.split())


@pytest.fixture(scope="module")
def running_site(browser):
    site = Site(browser)
    with in_thread(site.app) as site.address:
        yield site
        site.client.close()


@pytest.fixture
def site(running_site):
    yield running_site
    running_site.reset()
