"""Playing and watching the agent. Seed 2 opens with 3-1 for White, then 3-2 and 4-2."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.backgammon import INSTANT, USUAL, BackgammonPage, open_game
from tests.browser.pages import become, start_unseen
from tests.support.client import Visitor
from tests.support.command import playground

pytestmark = pytest.mark.browser

SETTINGS = 'localStorage["playground.backgammon.v1"]'
AGENT_DOUBLES = "bLttAABs9zYAAA:MAEAAAAAAAAE"
COUNT_KNOCKS = "window.knocks = 0; AudioBufferSourceNode.prototype.start = () => { knocks += 1 }"
CLIPPED = """(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.textContent)"""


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


def test_a_game_that_counts_keeps_the_chances_from_an_open_cube_decision(visit, server):
    visitor, page = Visitor(server.url), visit("about:blank")
    fields = {"id": AGENT_DOUBLES, "seat": 1, "level": "expert"}
    path = visitor.post("/coach/play-on", fields).url.removeprefix(server.url)
    server.run_sql("UPDATE live_game SET practice = ? WHERE id = ?", False, path.split("/")[2])
    page.add_init_script(f'if (location.protocol === "http:") {{ {INSTANT} }}')
    become(page, visitor, path)
    game, analyses = BackgammonPage(page), page.locator("#analyses")
    for phase, title, answer in (("doubled", "Doubles", "Take"), ("roll", "played", "Roll")):
        game.offered(phase)
        expect(analyses).to_contain_text(re.compile(f"{title}.*not to give it away"))
        assert not re.search(r"%|\d\.\d", analyses.text_content())
        game.button(answer).click()
    expect(analyses.locator(".chances").first).to_contain_text("%")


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
    expect(spectator.page.locator("#watch:visible, #hint:visible, [data-offer]")).to_have_count(0)
    expect(spectator.page.get_by_text("You are watching")).to_be_visible()
    expect(game.page.get_by_text("You are watching")).to_be_hidden()

    game.page.set_viewport_size({"width": 667, "height": 375})
    game.page.set_extra_http_headers({"Accept-Language": "de"})
    game.reload()
    expect(game.button("Fortsetzen")).to_be_visible()
    labels = game.page.locator(".tools .button, #status, [role=tab], .player-name bdi")
    assert labels.evaluate_all(CLIPPED) == []
    game.button("Ein Schritt").click()
    expect(game.page.locator("#game")).not_to_have_attribute("data-seq", str(paused_at))
    game.page.locator("#watch select").select_option("0")
    game.button("Fortsetzen").click()
    expect(game.result).to_contain_text("gewinnt das Match")
    expect(spectator.result).to_contain_text("wins the match")


def test_a_beginners_game_on_a_phone(visit, server):
    script = (
        f"{SETTINGS} ??= '{json.dumps({'speed': 'instant', 'tutor': 'errors'})}'; {COUNT_KNOCKS}"
    )
    fields = {"mode": "agent", "level": "expert", "length": 3, "seed": 2}
    game = BackgammonPage(start_unseen(visit, server.url, "backgammon", "phone", script, **fields))
    page, thinking = game.page, game.page.locator("#thinking")
    game.offered("move")
    expect(page.locator("#far img")).to_have_attribute("src", re.compile(r"expert\.svg"))
    expect(thinking).to_contain_text("already thought about your next roll")
    expect(page.locator(".bg-way .track")).to_have_count(1)
    assert game.button("Rules").inner_text() == "Rules"
    page.locator(".bg-cube").tap()
    expect(page.locator(".bg-tip")).to_contain_text("The 64 is the doubling cube")

    game.button("Hint").tap()
    expect(thinking).to_contain_text(re.compile(r"It makes a point.*winning this game 5\d%"))
    game.button("Play it").tap()
    game.offered("roll")
    expect(game.button("Double")).to_have_attribute("data-note", "for 2 points")
    assert page.evaluate("[scrollY, knocks]") == [0, 0]

    game.button("Sound").tap()
    game.button("Roll").tap()
    page.wait_for_function("() => knocks > 0")
    game.play((6, 2), (6, 4))
    expect(thinking).to_contain_text(re.compile(r"much better.*wins \d+% of games instead of"))
    assert not re.search(r"\?\?|\d\.\d", thinking.inner_text())
    assert page.evaluate("scrollY") > 0
    game.button("Try again").tap()
    game.offered("move")
    assert page.evaluate("scrollY") == 0
    game.play((6, 2), (6, 4))
    game.button("Keep mine").tap()

    game.offered("roll")
    game.resign("Gammon: 2")
    result = page.locator("#game-result")
    expect(result).to_contain_text(re.compile("Expert wins this game0–2.*as I had calculated"))
    expect(result).to_contain_text("Best momentThe best play of 3-1")
    result.get_by_role("button", name="Worst moment").tap()
    game.reaches(7)
    expect(thinking).to_contain_text(re.compile(r"The chosen playIt wins \d+% of games"))
    page.get_by_label("Show all the numbers").check()
    expect(page.locator(".candidates")).to_contain_text("??")
    game.button("Back to the game").tap()
    expect(page.locator("#game-number")).to_have_text("Game 1")
    game.button("Next game").tap()
    expect(page.locator("#game-number")).to_have_text("Game 2Crawford")

    game.reload()
    expect(page.get_by_label("Show all the numbers")).to_be_checked()
    expect(game.button("Sound")).to_have_attribute("aria-pressed", "true")
