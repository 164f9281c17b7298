"""The pages around the games, and the site on a classroom's phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.backgammon import BackgammonPage, start_game
from tests.browser.pages import PAGE_BUDGET_BYTES, overflows_sideways

pytestmark = pytest.mark.browser


def test_one_click_starts_a_game_that_the_lists_then_resume(visit, server):
    page = visit(server.url)
    expect(page.locator("#backgammon-demo .bg-arrow")).to_have_count(2)
    page.locator("#backgammon-start").get_by_role("button", name="Play the agent").click()
    page.wait_for_selector("[data-offer]")
    address = page.url
    for path in ("/", "/games/"):
        page.goto(server.url + path)
        expect(page.locator(".game-list")).to_contain_text("Your turn")
        page.get_by_role("link", name="Resume").click()
        expect(page).to_have_url(address)


def test_a_recovery_code_brings_the_games_to_another_browser(visit, server):
    first = start_game(visit, server.url, mode="local", name="Ada").page
    first.get_by_role("link", name="My games").click()
    first.get_by_text("Show my recovery code").click()
    code = first.locator(".recovery-code").inner_text()
    second = visit(f"{server.url}/games/", "phone")
    for typed, answer in (("wrong", "No games on this server"), (code, "Ada – Player 2")):
        second.get_by_label("Enter a recovery code").fill(typed)
        second.get_by_role("button", name="Find my games").click()
        expect(second.locator("main")).to_contain_text(answer)


def test_the_form_names_a_bad_value_and_keeps_the_rest(visit, server):
    page = visit(f"{server.url}/backgammon/new?mode=friend")
    expect(page.get_by_label("Beavers")).to_be_hidden()
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Clock: minutes each").fill("999")
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".errorlist")).to_contain_text("180")
    expect(page.get_by_label("Your name")).to_have_value("Ada")
    expect(page.get_by_role("alert")).to_contain_text("180")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    page.goto(f"{server.url}/boards/checkers/new")
    expect(page.get_by_label("Your name")).to_have_value("Ada")


def test_the_theme_follows_the_system_until_it_is_switched(visit, server):
    page = visit(f"{server.url}/no-such-page", color_scheme="dark")
    expect(page.locator("h1")).to_have_text("There is no such page")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_label("Switch between light and dark").click()
    page.get_by_role("link", name="Home page").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_phones_play_over_plain_http_on_a_lan_name(visit, lan_server, transferred):
    url = f"http://classroom.test:{lan_server.port}"
    host = start_game(visit, url, "phone", mode="friend", name="A" * 30, clock_minutes=9, seed=2)
    assert host.page.evaluate("isSecureContext") is False
    host.page.locator("#invite").get_by_role("button", name="Copy").tap()
    expect(host.page.locator("#invite")).to_contain_text("Copied")
    guest = BackgammonPage(visit(host.page.url, "sideways"))
    assert 0 < transferred(guest.page) < PAGE_BUDGET_BYTES
    guest.button("Join").tap()

    for table in (host, guest):
        table.choose("Bear off to the left").click_until("Done", touch=True)
        assert not overflows_sideways(table.page)
        assert table.spot(1) < table.spot(12)
        for part in (".bg-board", "#near", "#far", "#status", "#hint"):
            expect(table.page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert host.moves(2) == ["3-1 24/23 24/21", "3-2 24/22 24/21"]

    for path in ("/", "/games/", "/backgammon/new"):
        host.page.goto(url + path)
        assert not overflows_sideways(host.page)
