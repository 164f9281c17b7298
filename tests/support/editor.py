"""The bot editor, in a browser."""

from playwright.sync_api import expect

from playground.bots import pyodide
from tests.support.programs import PYODIDE


def add_python(server):
    """From the npm package. A test that calls this has the mark `npm`."""
    pyodide.install(server.folder / "data", str(PYODIDE))


def code_of(page):
    return page.evaluate("ace.edit('code').getValue()")


def write(page, text):
    expect(page.locator("#run")).to_be_enabled()
    page.evaluate("text => ace.edit('code').setValue(text, -1)", text)


def choose_language(page, language):
    expect(page.locator("#run")).to_be_enabled()
    page.get_by_label("Language").select_option(language)
    expect(page.locator("#editor")).to_have_attribute("data-language", language)


def enter_bot(page, game="2048", language="javascript", text=None):
    """From a student's lobby, until the bot waits in the room. By default it is the starter."""
    page.locator(f"a[href^='/bots/room/'][href$='/{game}/']").click()
    choose_language(page, language)
    if text is not None:
        write(page, text)
    page.get_by_role("tab", name="Room").click()
    page.get_by_role("button", name="Enter this bot").click()
    expect(page.locator("#room-status")).to_contain_text("waiting for a game")
