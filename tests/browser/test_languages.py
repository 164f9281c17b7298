"""The site in German."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import click
from tests.browser.pages import PAGE_BUDGET_BYTES, overflows_sideways

pytestmark = pytest.mark.browser


def test_a_german_phone_plays_and_is_refused_in_german(visit, server, transferred):
    page = visit(f"{server.url}/2048/new", "phone", locale="de-DE")
    page.get_by_label("Neue Kacheln").fill("3:1")
    click(page, "Partie starten")
    expect(page.locator(".errorlist")).to_contain_text("ine neue Kachel ist eine Zweierpotenz")
    for path, heading in (("/lab/", "Das Labor"), ("/join", "Einer Klasse"), ("/", "Kannst du")):
        page.goto(server.url + path)
        expect(page.locator("h1")).to_contain_text(heading)
        assert not overflows_sideways(page)
    click(page.locator("#backgammon-start"), "Gegen den Agenten spielen")
    page.wait_for_selector("[data-offer]")

    watcher = visit(page.url, "phone", locale="de-DE")
    expect(watcher.locator("main")).to_contain_text("Spieler 1")
    assert transferred(watcher) < PAGE_BUDGET_BYTES
    assert not overflows_sideways(watcher)

    def as_a_bad_command(socket):
        upstream = socket.connect_to_server()
        upstream.send('{"type": "command", "key": "k", "name": "fly"}')

    watcher.route_web_socket("**/ws/games/**", as_a_bad_command)
    watcher.reload()
    expect(watcher.get_by_text("Den Befehl 'fly' gibt es nicht.").first).to_be_visible()


def test_the_switch_needs_no_script_and_is_remembered(visit, server):
    page = visit(f"{server.url}/backgammon/new?mode=friend", java_script_enabled=False)
    address = page.url
    page.get_by_role("link", name="Deutsch").click()
    expect(page.locator("h1")).to_have_text("Backgammon: neue Partie")
    assert page.url == address
    page.get_by_role("link", name="Meine Partien").click()
    page.get_by_role("link", name="English").click()
    expect(page.locator("h1")).to_have_text("My games")
