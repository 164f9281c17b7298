"""A drawn maze is kept, and Best is the visitor's own."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pages import start_unseen
from tests.support.pacman import HOPELESS, SMALL

pytestmark = pytest.mark.browser


def test_a_drawing_outlasts_a_reload_and_comes_back_from_its_game(visit, server):
    page = visit(f"{server.url}/pacman/new")
    drawing, unfinished = page.get_by_label("Your maze"), SMALL.replace("P", ".")
    page.get_by_label("First maze").select_option("own")
    page.get_by_label("Ghosts", exact=True).select_option("starter")
    drawing.fill(unfinished)
    page.reload()
    expect(drawing).to_have_value(unfinished)
    expect(page.locator("#maze-error")).to_be_visible()
    expect(page.get_by_role("button", name="Start")).not_to_be_in_viewport()  # It covers no fault.
    drawing.fill(SMALL)
    page.get_by_role("button", name="Start").click()

    expect(page.locator("#banner")).to_be_visible()
    page.get_by_role("tab", name="Game").click()
    game = page.url
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this maze").click()
    assert Path(download.value.path()).read_text() == SMALL
    page.get_by_role("link", name="Edit this maze").click()
    expect(drawing).to_have_value(SMALL.rstrip())
    expect(page.get_by_label("Ghosts", exact=True)).to_have_value("starter")
    drawing.fill(HOPELESS)
    page.reload()
    expect(drawing).to_have_value(HOPELESS)
    page.get_by_role("button", name="Discard my changes").click()
    page.get_by_role("button", name="Discard them").click()
    expect(drawing).to_have_value(SMALL.rstrip())
    drawing.fill(HOPELESS)
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#banner")).to_be_visible()
    mazes = [url.replace("/games/", "/pacman/") + "maze.txt" for url in (game, page.url)]
    assert [page.request.get(url).text() for url in mazes] == [SMALL, HOPELESS]

    page.goto(f"{server.url}/pacman/new?maze=own")
    expect(drawing).to_have_value(SMALL)


def test_best_follows_neither_a_replay_nor_somebody_elses_game(visit, server):
    page = start_unseen(visit, server.url, "pacman", maze="own", drawing=SMALL, rules="competition")
    expect(page.locator("#banner")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#score")).not_to_have_text("0")
    page.get_by_role("tab", name="Game").click()
    page.get_by_role("button", name="End this game").click()
    page.get_by_role("button", name="End it").click()
    expect(page.get_by_role("heading", name="Game over")).to_be_visible()
    score = page.locator("#score").inner_text()
    page.get_by_role("button", name="Replay", exact=True).click()
    page.get_by_label("Pause the replay").click()
    page.get_by_label("Tick", exact=True).press("Home")
    expect(page.locator("#score")).to_have_text("0")
    expect(page.locator("#best")).to_have_text(score)

    stranger = visit(page.url, "phone")
    expect(stranger.locator("#score")).to_have_text(score)
    expect(stranger.locator("#best")).to_have_text("0")
