"""Playing and watching the agent. Seed 2 opens with 3-1 for White, then 3-2 and 4-2."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.backgammon import USUAL, BackgammonPage, open_game
from tests.support.command import playground

pytestmark = pytest.mark.browser


def test_a_whole_match_by_clicking_with_a_double_and_a_reload(visit, server, tmp_path):
    game = open_game(visit, server.url, mode="agent", level="casual", length=3, seed=2)
    game.click_until("Double", ("Double", *USUAL))
    game.click_until("Done")
    game.click_until("Roll")
    game.offered("move")
    before = game.seq, game.dice, game.checkers(0), game.checkers(1)
    game.click_next()

    game.reload()
    game.offered("move")
    assert (game.seq, game.dice, game.checkers(0), game.checkers(1)) == before

    game.choose("Roll when I cannot double", "Play forced moves", "Bear off once contact is over")
    game.click_until("over")
    path, record = game.export(tmp_path)
    scores = record["outcome"]["scores"]
    assert max(scores) >= 3
    assert [0, "double"] in record["log"]
    expect(game.result.locator(".final-score")).to_have_text(f"{scores[0]}–{scores[1]}")
    expect(game.result).to_contain_text("Casual wins" if scores[1] >= 3 else "You win the match")
    assert playground("verify", path).returncode == 0


def test_hints_and_the_agents_thoughts_are_drawn_on_the_board(visit, server):
    game = open_game(visit, server.url, mode="agent", level="expert", length=5, seed=2)
    page, candidates = game.page, game.page.locator(".candidates tbody tr")
    game.offered("move")
    game.button("Hint").click()
    expect(candidates.first).to_contain_text("8/5 6/5")
    expect(page.locator(".chances")).to_contain_text(re.compile(r"You5\d\.\d%1\d\.\d%\d\.\d%"))
    assert game.targets == [5, 5]
    game.button("Play it").click()

    game.offered("roll")
    expect(page.locator(".analysis h3").first).to_have_text("Expert weighed 3-2")
    expect(candidates.first).to_contain_text("played")
    present = game.checkers(1)
    candidates.nth(1).click()
    expect(page.locator(".bg-arrow")).to_have_count(2)
    assert game.dice == [3, 2]
    assert game.checkers(1) != present
    game.button("Back to the game").click()
    game.offered("roll")
    assert game.checkers(1) == present

    game.button("Hint").click()
    expect(page.locator(".verdict")).to_have_text("No double, take")
    expect(page.locator(".cube-equities")).to_contain_text("Double, pass+1.000")
    game.button("Double").click()
    expect(page.locator(".analysis h3")).to_have_text("Expert: Takes")
    expect(page.locator(".chances")).to_contain_text(re.compile(r"You5\d\.\d%"))
    expect(page.locator(".bg-cube")).to_have_text("2")


def test_watching_two_agents(visit, server):
    game = open_game(
        visit, server.url, mode="watch", length=1, level="beginner", second_level="casual"
    )
    spectator = BackgammonPage(visit(game.page.url))
    expect(game.page.locator(".candidates")).to_be_visible()
    game.button("Pause").click()
    expect(game.button("One step")).to_be_enabled()
    game.page.wait_for_selector("[data-showing=present]")
    paused_at = game.seq
    spectator.reaches(paused_at)
    expect(spectator.page.locator(".tools button:visible, [data-offer]")).to_have_count(0)

    game.button("One step").click()
    expect(game.page.locator("#game")).not_to_have_attribute("data-seq", str(paused_at))
    game.page.get_by_label("Pace").select_option(label="Flat out")
    game.button("Resume").click()
    expect(game.result).to_contain_text("wins the match")
    expect(spectator.result).to_contain_text("wins the match")
