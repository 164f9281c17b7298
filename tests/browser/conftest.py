"""Chromium for the tests in this folder, which also set `pytestmark = pytest.mark.browser`."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import stop
from tests.support.client import PATIENCE_SECONDS
from tests.support.programs import find_chromium
from tests.support.server import Server

PATIENCE_MILLISECONDS = 1000 * PATIENCE_SECONDS
SCREENS = {
    "laptop": {"viewport": {"width": 1366, "height": 700}},
    "projector": {"viewport": {"width": 1920, "height": 1080}},
    "phone": {"viewport": {"width": 390, "height": 740}, "is_mobile": True, "has_touch": True},
    "sideways": {"viewport": {"width": 780, "height": 360}, "is_mobile": True, "has_touch": True},
}
FLAGS = [
    "--disable-gpu",
    # Fewer processes exchange fewer messages, which spares a quarter of a new visitor's cost.
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP classroom.test 127.0.0.1",
]


# Playwright keeps an event loop running, which must be gone before other folders' tests.
@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)


@pytest.fixture(scope="session")
def lan_server(tmp_path_factory):
    """Shared, because each new server loads every game's kernels again."""
    running = Server(tmp_path_factory.mktemp("server"), lan=True).skip_migrating().start()
    yield running
    stop(running)


@pytest.fixture
def visit(browser):
    yield from _visiting(browser)


@pytest.fixture(scope="module")
def visit_once(browser):
    """Like `visit`, for a page that a whole file of tests can share."""
    yield from _visiting(browser)


def _visiting(browser):
    """`visit(url, screen)` is a new visitor's page. A script error or CSP breach fails the test."""
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(url, screen="laptop", **options):
        context = browser.new_context(**{"reduced_motion": "reduce", **SCREENS[screen], **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        context.on("console", note)
        page = context.new_page()
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
