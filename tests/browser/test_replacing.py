"""Pages keep up when the host replaces the activity or the private link."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import Console, click

pytestmark = pytest.mark.browser

GAME = re.compile(r"/games/\w+/")
# The lobby is slow to come, and a page of the room replaces this one as it sets out for the game.
OVERTAKEN = """(other) => {
    let isOvertaken = false;
    navigation.addEventListener("navigate", (event) => {
        if (isOvertaken) return;
        event.preventDefault();
        isOvertaken = event.destination.url.includes("/games/");
        if (isOvertaken) setTimeout(() => location.assign(other));
    });
}"""


@pytest.fixture
def host(visit, lan_server):
    return Console(visit, lan_server)


@pytest.mark.parametrize("between", ["", "results"])
def test_a_page_that_unloads_on_its_way_to_a_game_leaves_the_way_to_the_next(host, between):
    ada, _bob = host.join("Ada", "phone"), host.join("Bob")
    host.start("Same dice, tiles or ghosts", "2048")
    ada.wait_for_selector("#game[data-seq]")
    expect(ada.locator("#class-bar")).to_be_visible()
    ada.evaluate(OVERTAKEN, host.room_url + between)
    first = ada.url
    click(host.activity("Tournament"), "Othello")
    click(host.page.get_by_role("dialog"), "End it")
    host.press("Start")
    ada.wait_for_url(lambda url: url != first and GAME.search(url))

    expect(ada.locator("#class-bar")).to_be_visible()
    ada.locator("#class-bar").click()
    expect(ada.locator("#own-name")).to_have_text("Ada")
    ada.wait_for_load_state("networkidle")
    assert ada.url == host.room_url


def test_after_replacing_the_link_the_own_wall_goes_on_and_other_browsers_are_refused(host, visit):
    old_link = host.page.locator("#private-link input").input_value()
    other, wall = visit(old_link), host.page.context.new_page()
    wall.goto(host.room_url + "wall/")
    for page in (other, wall):
        page.wait_for_selector("#console[data-phase]")
    wall.evaluate("window.isFirstLoad = true")
    host.tab("Room").get_by_text("Your private link").click()
    click(host.page, "Replace the link")
    with host.page.expect_navigation() as replaced:
        click(host.page.get_by_role("dialog"), "Replace the link")
    assert replaced.value.request.redirected_from

    expect(other.locator("#console")).to_have_count(0)
    expect(other.get_by_text("This is for the room’s host")).to_be_visible()
    host.join("Ada")
    for page in (host.page, wall):
        expect(page.locator("#student-count")).to_have_text("1")
    new_link = host.page.locator("#private-link input").input_value()
    assert wall.locator("#private-link input").input_value() == new_link != old_link
    assert wall.evaluate("window.isFirstLoad")
    with wall.expect_response("**/phones") as polled:
        wall.evaluate("fetch('../phones')")
    assert polled.value.ok
    assert polled.value.header_value("set-cookie") is None
