"""Chromium for the tests in this folder, which also set `pytestmark = pytest.mark.browser`."""

import contextlib
import functools

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.clicks import clicks_wait_for_scripts
from tests.browser.contexts import ContextPool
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
    # A context's pages share one process.
    "--disable-site-isolation-trials",
    "--renderer-process-limit=1",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP classroom.test 127.0.0.1",
]
_TRANSFERRED = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


# Playwright keeps an event loop running, which must be gone before other folders' tests.
@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright, clicks_wait_for_scripts():
        yield playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)


@pytest.fixture(scope="session")
def lan_server(tmp_path_factory):
    """Shared, because each new server loads every game's kernels again."""
    running = Server(tmp_path_factory.mktemp("server"), lan=True).skip_migrating().start()
    yield running
    stop(running)


@pytest.fixture(scope="package")
def pools(browser):
    return {name: ContextPool(functools.partial(_new_context, browser, name)) for name in SCREENS}


@pytest.fixture
def visit(request, browser, pools):
    yield from _visiting(browser, None if "transferred" in request.fixturenames else pools)


@pytest.fixture(scope="module")
def visit_once(browser, pools):
    """Like `visit`, for a page that a whole file of tests can share."""
    yield from _visiting(browser, pools)


@pytest.fixture
def transferred():
    """The bytes that a page has loaded. In a test that asks for this, visitors have no cache."""
    return lambda page: page.evaluate(_TRANSFERRED)


def _new_context(browser, screen, **options):
    context = browser.new_context(**{"reduced_motion": "reduce", **SCREENS[screen], **options})
    context.set_default_timeout(PATIENCE_MILLISECONDS)
    return context


def _visiting(browser, pools):
    """`visit(url, screen)` is a new visitor's page. A script error or CSP breach fails the test.

    Further options are those of Playwright's `new_context`. Without any, the context is a used one,
    so set routes and scripts on the page, or later visitors would have them too.
    """
    faults = []

    def note_error(fault):
        faults.append(fault.error.stack)

    def note_message(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(url, screen="laptop", **options):
        if pools and not options:
            reused = pools[screen].take()
            context, close = reused.context, functools.partial(pools[screen].give_back, reused)
        else:
            context = _new_context(browser, screen, **options)
            close = context.close
        for event, listener in (("weberror", note_error), ("console", note_message)):
            context.on(event, listener)
            afterwards.callback(context.remove_listener, event, listener)
        afterwards.callback(close)
        page = context.new_page()
        page.goto(url)
        return page

    with contextlib.ExitStack() as afterwards:
        yield open_page
    assert not faults
