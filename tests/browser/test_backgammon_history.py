"""The historical opponents: their page, and a turn against each family."""

import pytest
from playwright.sync_api import expect

from tests.browser.backgammon import BackgammonPage
from tests.browser.pages import overflows_sideways

pytestmark = pytest.mark.browser


@pytest.mark.parametrize("name", ["TD-Gammon 2.1", "McGammon"])
def test_from_the_comparison_to_a_game(visit, server, name):
    page = visit(f"{server.url}/backgammon/new", "phone")
    page.get_by_text("Opponents from history").click()
    page.get_by_role("link", name="Compare their strength").click()
    expect(page.locator(".contenders li")).to_have_count(9)
    expect(page.locator(".openings tbody tr")).to_have_count(15)
    expect(page.locator(".openings tfoot td").nth(1)).to_have_text("3")
    assert not overflows_sideways(page)

    page.get_by_role("link", name=f"Play {name}", exact=True).click()
    expect(page.get_by_role("radio", name=name, exact=True)).to_be_checked()
    page.get_by_text("Practise with known dice").click()
    page.locator("[name=seed]").fill("2")
    page.get_by_role("button", name="Start the game").click()
    game = BackgammonPage(page).choose()
    game.click_until("Done")
    game.offered("roll")
    expect(page.locator(".analysis h3").first).to_have_text(f"{name} weighed 3-2")
