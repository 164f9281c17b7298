"""Watching and racing 2048 bots, and the contest client's page, in Chromium."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.server import PLAYGROUND, ROOT
from tests.support.twenty48 import after_keys, expect_cells, shown_cells

pytestmark = pytest.mark.browser


def test_one_click_then_pause_step_and_a_second_viewer(server, visit):
    page = visit(server.url)
    page.get_by_role("button", name="Watch the bot").click()
    moves = page.locator("[data-figure=moves]")
    expect(moves).to_have_text(re.compile("[1-9]"))
    expect(page.locator("#values [data-state=chosen]")).to_be_visible()
    page.get_by_text("What each setting buys").click()
    expect(page.locator("#comparison .chosen")).to_have_text(re.compile(r"^2\sms[1-9].*\d%"))
    expect(page.get_by_text("It searches deeply only in danger.")).to_be_visible()
    page.get_by_role("button", name="1 ply").click()
    expect(page.get_by_text("It searches deeply only in danger.")).to_be_hidden()
    expect(page.locator("#bought dd").first).to_have_text("1.0")
    expect(page.locator("#strength")).to_contain_text("Measured over")
    page.get_by_label("Pace").focus()
    page.get_by_label("Pace").select_option(label="3 moves a second")
    page.keyboard.press("Space")
    expect(page.locator("#status")).to_contain_text("paused")
    count = int(moves.inner_text())
    page.get_by_role("button", name="One step").click()
    expect(moves).to_have_text(str(count + 1))
    expect(page.locator(".t48-pointer")).to_be_visible()

    viewer = visit(page.get_by_label("Link for other viewers").input_value(), "phone")
    expect_cells(viewer, shown_cells(page))
    expect(viewer.get_by_role("button", name="Resume")).to_be_hidden()
    page.get_by_role("button", name="Next game").click()
    expect(viewer.locator("#status")).to_contain_text("Game 2")

    opening = shown_cells(viewer)
    viewer.get_by_role("link", name="Play these tiles").click()
    viewer.get_by_role("button", name="Start the game").click()
    viewer.wait_for_selector("#game[data-seq]")
    expect_cells(viewer, opening)


def test_the_endgame_a_replayed_merge_and_taking_over(server, visit):
    page = visit(server.url + "/2048/watch?bots=ntuple-1&seed=far")
    page.get_by_role("button", name="Start watching").click()
    page.get_by_label("Pace").select_option(label="1 move a second")
    page.get_by_role("button", name="Skip to the endgame").click()
    expect(page.locator("[data-mode=live] [data-figure=moves]")).to_have_text(re.compile(r"7,\d+"))
    page.get_by_role("button", name="Take over").click()
    expect(page.get_by_role("button", name="Hand back")).to_be_visible()
    expect(page.locator("#goal")).to_have_text("16384")
    expect(page.locator("#chance")).to_contain_text("%")
    page.get_by_role("button", name="Hint").click()
    advised = page.locator(".t48-pointer:visible").get_attribute("data-direction")
    page.keyboard.press({"N": "w", "E": "d", "S": "s", "W": "a"}[advised])
    expect(page.locator("#remark")).to_have_text("The bot agrees.")

    page.get_by_role("button", name="Making 8192").click()
    page.get_by_role("slider").fill("23")
    expect(page.locator(".t48-tile", has_text="4096")).to_have_count(2)
    expect(page.locator("#goal")).to_have_text("8192")
    before = shown_cells(page)
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".t48-tile", has_text="8192")).to_have_count(1)
    page.keyboard.press("ArrowLeft")
    expect_cells(page, before)
    with page.expect_navigation():
        page.get_by_role("button", name="Take over").click()
    expect_cells(page, before)
    page.get_by_label("Pace").wait_for(state="hidden")
    page.get_by_role("button", name="Hand back").click()
    expect(page.locator(".t48-tile", has_text="8192")).to_have_count(1)


def test_a_race_flat_out_fills_the_tally_and_replays_its_best_game(server, visit):
    page = visit(server.url + "/2048/watch?bots=corner&size=3", "projector")
    for bot in ("Greedy", "Random"):
        page.get_by_label(bot).first.check()
    page.get_by_role("button", name="Start watching").click()
    expect(page.locator(".t48-lane")).to_have_count(3)
    page.get_by_label("Pace").select_option(label="Flat out")
    expect(page.get_by_role("row", name="Mean score")).to_contain_text("±")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#status")).to_contain_text("paused")
    expect(page.get_by_role("row", name="Reached").last).to_contain_text("100%")
    expect(page.locator("#chart polyline")).to_have_count(3)

    best = page.get_by_role("row", name="Replay the best").get_by_role("button").first
    score = best.inner_text()
    best.click()
    expect(page.locator("#game")).to_have_attribute("data-seq", "2")
    page.get_by_role("button", name="To the end").click()
    expect(page.locator("[data-figure=score]")).to_have_text(score)


def test_the_contest_client_shows_its_game(visit, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text("import sys\nfor n, _ in enumerate(sys.stdin): print('WSEN'[n % 4], flush=True)")
    arguments = [
        "--watch",
        "-s",
        "5",
        "--seed",
        "7",
        "--rounds",
        "20",
        f'"{sys.executable}" "{bot}"',
    ]
    with subprocess.Popen(
        [*PLAYGROUND, "2048", "contest", *arguments],
        cwd=ROOT,
        env={**os.environ, "BROWSER": f'"{sys.executable}" -c pass %s'},
        stderr=subprocess.PIPE,
        text=True,
    ) as client:
        try:
            page = visit(re.search(r"http://127\.0\.0\.1:\d+/", client.stderr.readline())[0])
            expect(page.locator("#ended")).to_be_visible()
            expect(page.locator("[data-figure=round]")).to_have_text("20")
            expect_cells(page, after_keys("7", "WSEN" * 5, size=5).cells)
            assert (client.wait(60), client.stderr.read()) == (0, "")
        finally:
            client.kill()
