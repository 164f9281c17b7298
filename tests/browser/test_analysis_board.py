"""The cube's explanation, deep searches and set-ups on the analysis board, in one page load."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.backgammon import BackgammonPage
from tests.browser.pages import overflows_sideways
from tests.support.coach import LAST_ROLL, OPENING, SHORT_RACE

pytestmark = pytest.mark.browser


def test_the_cube_is_explained_and_plays_are_searched_deeper(visit, server):
    page = visit(f"{server.url}/coach/board", "phone")
    board = BackgammonPage(page, in_a_game=False)
    verdict, field = page.locator("#verdict .verdict"), page.locator("#id")
    marked = page.locator(".window-zones tr", has_text="here")
    plays = page.locator(".candidates tbody tr")

    # A played blunder is searched deeper than many better plays.
    board.offered("move")
    board.play((6, 3), (6, 5))
    expect(plays.filter(has_text="played")).to_contain_text("6/5 6/3")
    equities = [
        float(text.replace("−", "-")) for text in plays.locator("td:nth-child(2)").all_inner_texts()
    ]
    assert equities == sorted(equities, reverse=True)
    expect(plays.first.locator(".gammons")).to_have_text(re.compile(r"\d+\.\d / \d+\.\d"))

    field.fill(SHORT_RACE)
    board.button("Load").click()
    expect(verdict).to_have_text("Double, take")
    expect(marked).to_contain_text("No double, take")
    expect(page.locator(".cube-window .cube-caveat")).to_contain_text("Doubling now is worth +")
    for drawer in page.locator(".cube-explained summary").all():
        drawer.click()
    expect(page.locator(".take-points tbody tr").first).to_have_text("Dead cube25.0%25.0%")
    expect(page.locator(".cube-race")).to_contain_text("Keith count1411")
    assert not overflows_sideways(page)

    page.get_by_role("link", name=re.compile("^2-away 1-away: Double, pass")).click()
    expect(field).to_have_value(re.compile(":5:6:0:7:10$"))
    expect(verdict).to_have_text("Double, pass")
    expect(marked).to_contain_text("Double, pass")
    expect(page.locator(".cube-window .cube-caveat")).to_have_count(0)
    expect(page.locator(".score-grid [aria-current]")).to_be_focused()
    page.get_by_role("link", name=re.compile("^2-away 1-away, Crawford")).click()
    expect(page.locator("#far")).to_contain_text("Crawford")
    expect(page.locator(".score-grid [aria-current]")).to_have_text("–")

    board.open_tab("Set up")
    board.button("Opening position").click()
    page.locator("#set-up [name=roll]").select_option("31")
    edited = OPENING.replace(":0:0:0:0:10", ":5:6:1:7:10")
    expect(field).to_have_value(edited)
    board.button("Load").click()
    expect(plays.first).to_contain_text("8/5 6/5")
    expect(field).to_have_value(edited)

    field.fill(SHORT_RACE.replace(":00:", ":21:"))
    board.button("Load").click()
    expect(page.locator("#verdict h3")).to_contain_text("2-1")
    page.get_by_label("Depth", exact=True).select_option("4")
    expect(plays.last.locator("td").last).to_have_text("4")
    expect(page.locator("#deepening")).to_be_empty()
    board.button("Flip").click()
    assert page.locator("#verdict").get_attribute("aria-busy") == "false"
    assert plays.last.locator("td").last.inner_text() == "4"
    page.get_by_label("Depth", exact=True).select_option("3")

    # Exactly at the take point.
    field.fill("XGID=------A-----------------a-:0:0:1:00:0:0:0:0:10")
    board.button("Load").click()
    expect(page.locator(".window-mark")).to_have_text("75.0%")
    expect(marked).to_contain_text("Double, take")
    expect(page.locator(".cube-window .cube-caveat")).to_have_count(0)

    field.fill(LAST_ROLL)
    board.button("Load").click()
    expect(verdict).to_have_text("Double, take")
    board.open_tab("Roll out")
    page.get_by_label("Games").select_option("144")
    page.get_by_label("Depth of play").select_option("2")
    page.get_by_label("Length of each game").select_option("10")
    board.button("Roll out").click()
    expect(page.locator("#rolled-out")).to_contain_text(re.compile("at 2-ply.* after 10 turns"))
