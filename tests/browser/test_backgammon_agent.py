"""Playing and watching the agent. Seed 2 opens with 3-1 for White, then 3-2 and 4-2."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.backgammon import USUAL, Table, start_game
from tests.support.command import playground

pytestmark = pytest.mark.browser


def test_a_whole_match_by_clicking_with_a_double_and_a_reload(visit, server, tmp_path):
    table = start_game(visit, server.url, mode="agent", level="casual", length=3, seed=2).choose()
    table.click_until("Double", ("Double", *USUAL))
    table.click_until("Done")
    table.click_until("Roll")
    table.offered("move")
    before = table.seq, table.dice, table.checkers(0), table.checkers(1)
    table.click_next()

    table.reload()
    table.offered("move")
    assert (table.seq, table.dice, table.checkers(0), table.checkers(1)) == before

    table.click_until("over")
    path, record = table.export(tmp_path)
    scores = record["outcome"]["scores"]
    assert max(scores) >= 3
    assert [0, "double"] in record["log"]
    expect(table.result.locator(".final-score")).to_have_text(f"{scores[0]}–{scores[1]}")
    expect(table.result).to_contain_text("Casual wins" if scores[1] >= 3 else "You win the match")
    assert playground("verify", path).returncode == 0


def test_hints_and_the_agents_thoughts_are_drawn_on_the_board(visit, server):
    table = start_game(visit, server.url, mode="agent", level="expert", length=5, seed=2).choose()
    page, candidates = table.page, table.page.locator(".candidates tbody tr")
    table.offered("move")
    table.button("Hint").click()
    expect(candidates.first).to_contain_text("8/5 6/5")
    expect(page.locator(".chances")).to_contain_text(re.compile(r"You5\d\.\d%1\d\.\d%\d\.\d%"))
    assert table.targets == [5, 5]
    table.button("Play it").click()

    table.offered("roll")
    expect(page.locator(".analysis h3").first).to_have_text("Expert weighed 3-2")
    expect(candidates.first).to_contain_text("played")
    present = table.checkers(1)
    candidates.nth(1).click()
    expect(page.locator(".bg-arrow")).to_have_count(2)
    assert table.dice == [3, 2]
    assert table.checkers(1) != present
    table.button("Back to the game").click()
    table.offered("roll")
    assert table.checkers(1) == present

    table.button("Hint").click()
    expect(page.locator(".verdict")).to_have_text("No double, take")
    expect(page.locator(".cube-equities")).to_contain_text("Double, pass+1.000")
    table.button("Double").click()
    expect(page.locator(".analysis h3")).to_have_text("Expert: Takes")
    expect(page.locator(".chances")).to_contain_text(re.compile(r"You5\d\.\d%"))
    expect(page.locator(".bg-cube")).to_have_text("2")


def test_watching_two_agents(visit, server):
    table = start_game(
        visit, server.url, "projector", mode="watch", level="beginner", second_level="casual"
    ).choose()
    spectator = Table(visit(table.page.url))
    expect(table.page.locator(".candidates")).to_be_visible()
    table.button("Pause").click()
    expect(table.button("One step")).to_be_enabled()
    table.page.wait_for_selector("[data-showing=present]")
    paused_at = table.seq
    spectator.reaches(paused_at)
    expect(spectator.page.locator(".tools button:visible, [data-offer]")).to_have_count(0)

    table.button("One step").click()
    expect(table.page.locator("#game")).not_to_have_attribute("data-seq", str(paused_at))
    table.page.get_by_label("Pace").select_option(label="Flat out")
    table.button("Resume").click()
    expect(table.result).to_contain_text("wins the match")
    expect(spectator.result).to_contain_text("wins the match")
