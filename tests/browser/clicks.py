"""A click that leads to another page ends only once that page's scripts have run.

Playwright goes on as soon as the page begins to arrive. On a slow machine, a test's next click or
key would then come before the script that listens for it.
"""

import contextlib
import functools
from unittest import mock

from playwright.sync_api import Locator


def _waiting(press):
    @functools.wraps(press)
    def press_and_wait(locator, **options):
        press(locator, **options)
        if not options.get("no_wait_after"):
            locator.page.wait_for_load_state("domcontentloaded")

    return press_and_wait


@contextlib.contextmanager
def clicks_wait_for_scripts():
    with mock.patch.multiple(Locator, click=_waiting(Locator.click), tap=_waiting(Locator.tap)):
        yield
