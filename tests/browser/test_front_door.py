"""The home page, the header and the manual, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import click, follow
from tests.browser.pages import PAGE_BUDGET_BYTES, overflows_sideways

pytestmark = pytest.mark.browser


def test_a_phone_finds_its_class_at_once_and_every_section_from_a_game(visit, server, transferred):
    page = visit(server.url, "phone")
    expect(page.locator("#twenty48-demo .t48-tile").first).to_be_visible()
    assert transferred(page) < PAGE_BUDGET_BYTES / 2
    expect(page.get_by_label("Room code")).to_be_in_viewport(ratio=1)
    for name in ("Play the agent", "Watch the bot"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    sections = page.get_by_role("navigation", name="Sections")
    follow(sections, "Play")
    expect(sections.locator("[aria-current]")).to_have_text("Play")
    assert not overflows_sideways(page)

    click(page, "Play 2048")
    page.wait_for_selector("#game[data-seq]")
    assert page.locator(".site-header").bounding_box()["height"] < 56
    expect(sections.get_by_role("link")).to_have_count(0)
    menu = sections.locator("summary")
    menu.tap()
    expect(sections.get_by_role("link", name="Lab")).to_be_in_viewport(ratio=1)
    menu.press("Escape")
    expect(sections.get_by_role("link")).to_have_count(0)
    menu.tap()
    follow(sections, "Help")
    expect(page.locator("h1")).to_have_text("2048")


def test_a_phone_searches_reads_and_prints_the_manual(visit, server):
    page = visit(f"{server.url}/help/", "phone")
    page.get_by_role("textbox", name="Search the manual").fill("phones firewall")
    click(page, "Search")
    follow(page, "When phones cannot reach the laptop")
    expect(page.get_by_role("heading", name="When phones cannot reach")).to_be_in_viewport()
    assert not overflows_sideways(page)
    for name in ("start", "figures", "extending"):
        page.goto(f"{server.url}/help/{name}/")
        assert not overflows_sideways(page), name
    page.emulate_media(media="print")
    expect(page.locator(".site-header:visible, .manual-side:visible")).to_have_count(0)
    assert page.locator("pre").evaluate_all(
        "(all) => all.every((each) => each.scrollWidth <= each.clientWidth)"
    )
