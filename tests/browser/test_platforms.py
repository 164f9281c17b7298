"""What pages do for other browsers and systems, imitated in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import click
from tests.browser.pages import overflows_sideways
from tests.support.editor import add_python, choose_language, write

pytestmark = pytest.mark.browser

WITHOUT = """{
  const supports = CSS.supports;
  CSS.supports = (...words) => !words.join().includes("%s") && supports(...words);
}"""
WITHOUT_LOOKBEHIND = """RegExp = new Proxy(RegExp, {
  construct: (Real, [text, flags]) => new Real(String(text).includes("(?<=") ? "(" : text, flags),
});"""
SHOWS_TOUCH_POINTS = """import js
def choose(board):
    raise ValueError(f"{js.navigator.maxTouchPoints} touch points")
"""


def reopen(page, script):
    page.add_init_script(script)
    page.reload()


@pytest.mark.parametrize(
    ("lacking", "locale", "words"),
    [
        (WITHOUT % "color-mix", "en", "too old for Playground.*Safari or iOS 16.2"),
        (WITHOUT % ":has", "en", "too old for Playground.*Firefox 121"),
        ("delete AbortSignal.timeout", "de", r"zu alt für Playground.*16\.2"),
    ],
    ids=["Safari 16.1", "Firefox 120", "Safari 15, in German"],
)
def test_an_old_browser_is_told_so_without_any_module(server, visit, lacking, locale, words):
    page = visit(f"{server.url}/join", "phone", locale=locale)
    notice = page.locator("#old-browser")
    expect(notice).to_be_hidden()
    page.route(re.compile(r"/static/(?!common/old-browser).*\.js"), lambda route: route.abort())
    reopen(page, lacking)
    expect(notice).to_be_in_viewport()
    expect(notice).to_have_text(re.compile(words))
    assert not overflows_sideways(page)


@pytest.mark.parametrize(
    ("system", "python"), [("Windows NT 10.0", "py"), ("Macintosh", "python3")]
)
def test_the_relays_command_names_the_python_that_the_system_has(server, visit, system, python):
    page = visit(f"{server.url}/bots/2048/", user_agent=f"Mozilla/5.0 ({system})")
    choose_language(page, "python")
    page.get_by_role("tab", name="Relay").click()
    command = re.compile(rf'^{python} relay\.py ".+" "{python} run\.py"$')
    expect(page.get_by_label("To practise")).to_have_value(command)


@pytest.mark.npm
def test_pyodide_sees_an_ipad_and_an_old_safari_is_told_that_it_has_no_python(start_server, visit):
    server = start_server()
    add_python(server)
    page = visit(f"{server.url}/bots/2048/")
    reopen(page, "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
    choose_language(page, "python")
    write(page, SHOWS_TOUCH_POINTS)
    click(page, "Run")
    expect(page.locator("#output")).to_contain_text("ValueError: 5 touch points")

    reopen(page, WITHOUT_LOOKBEHIND)
    choose_language(page, "python")
    click(page, "Run")
    expect(page.locator("#output")).to_contain_text("This browser is too old for Python")
