"""A match that was played over the board is entered, and reviewed."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.backgammon.mat import read_mat
from tests.browser.backgammon import BackgammonPage
from tests.browser.pages import overflows_sideways

pytestmark = pytest.mark.browser

DATE_SET_IN_ANOTHER_TAB = """(date) => {
  const key = "playground.typed-match.v1";
  localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key)), date }));
  dispatchEvent(new StorageEvent("storage", { key }));
  dispatchEvent(new Event("focus"));
}"""


def test_a_match_is_typed_tapped_corrected_and_reviewed(visit, server):
    page = visit(f"{server.url}/coach/enter", "phone")
    table, field = BackgammonPage(page, in_a_game=False), page.get_by_label("Roll and play")
    turns = page.locator("#lines button[class*=seat]")

    def type_in(*texts):
        for text in texts:
            field.fill(text)
            field.press("Enter")

    page.get_by_label("Length").select_option("3")
    page.locator("[name=first]").fill("<i>Ida</i>")
    page.locator("[name=second]").fill("Tom")
    page.get_by_role("radio", name="Tom").check()
    type_in("31 8 5 6 5", "42 8/4 6/5")
    expect(page.locator("#fault")).to_have_text("6/5 does not fit 4-2.")
    expect(field).to_have_value("42 8/4 6/5")
    field.fill("")
    for die in "42":
        table.button(die).click()
    table.play((8, 4), (6, 4))
    table.button("Double").click()
    table.button("Take").click()
    expect(turns).to_have_text(["3-18/5 6/5", "4-28/4 6/4", "Doubles", "Takes"])
    assert not overflows_sideways(page)

    page.reload()
    turns.nth(1).click()
    expect(table.status).to_have_text("<i>Ida</i> to roll")
    type_in("42 13/9 13/11")
    table.button("Redo all").click()
    expect(turns).to_have_text(["3-18/5 6/5", "4-213/11 13/9", "Doubles", "Takes"])
    page.evaluate(DATE_SET_IN_ANOTHER_TAB, "2026-03-15")
    expect(page.locator("[name=date]")).to_have_value("2026-03-15")
    table.button("Resign").click()
    table.button("<i>Ida</i>: Gammon").click()
    expect(table.status).to_contain_text("Tom wins 4 points")

    page.locator("#ending button").click()
    expect(page.locator(".ratings tr", has_text="resignations").locator("td")).to_have_text(
        ["1", "0"]
    )
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save as .mat").click()
    match = read_mat(Path(saved.value.path()).read_bytes())
    assert (match.players, match.final_score) == (("<i>Ida</i>", "Tom"), (0, 4))
    assert str(match.date) == "2026-03-15"
    table.open_tab("Errors")
    page.get_by_role("button", name="Resigns a gammon").click()
    expect(page.locator("#verdict")).to_contain_text("<i>Ida</i> offers to resignBlunder")
