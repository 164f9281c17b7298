"""Wrong taps, lost cookies and double seats, as students and their host mend them."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import Console, click, follow, slide_by_keys
from tests.browser.pages import overflows_sideways

pytestmark = pytest.mark.browser


def test_a_wrong_tap_a_request_a_merge_and_an_undone_removal(lan_server, visit):
    host = Console(visit, lan_server)
    host.add_names("Ada Lovelace", "Bob Moog", "Lena Koch")
    ada = host.door("phone")
    click(ada, "Bob Moog")
    follow(ada, "Not your name?")
    click(ada, "Ada Lovelace")
    expect(ada.locator("#own-name")).to_have_text("Ada Lovelace")

    again = host.door("phone")
    expect(again.get_by_role("button", name="Bob Moog")).to_be_visible()
    again.locator("#name").fill("ada lovelace")
    click(again, "Join")
    assert not overflows_sideways(again)
    click(again, "Yes, that is me")
    expect(again.locator("#now h1")).to_contain_text("Request")
    asking = host.tab("Students").locator("li", has_text=again.locator("#now h1").inner_text())
    click(asking, "Admit")
    expect(again.get_by_role("heading", name="You are in")).to_be_visible()
    expect(ada.get_by_role("heading", name="Who are you?")).to_be_visible()

    leni = host.join("Leni")
    host.start("Same dice, tiles or ghosts", "2048")
    slide_by_keys(leni, 12)
    host.end_early()
    host.manage("Leni", "Merge with another seat")
    host.page.get_by_role("dialog").get_by_role("listbox").select_option("Lena Koch")
    click(host.page.get_by_role("dialog"), "Merge")
    expect(host.page.locator(".cls-podium [data-place='1']")).to_contain_text("Lena Koch")

    host.manage("Lena Koch", "Remove")
    click(host.page.get_by_role("dialog"), "Remove")
    click(host.tab("Students"), "Undo")
    expect(host.tab("Students").get_by_text("removed")).to_have_count(0)
    host.results()
    expect(host.page.get_by_role("row", name="Lena Koch")).to_contain_text("1")
    expect(host.page.get_by_text("Absent: Bob Moog")).to_be_visible()
