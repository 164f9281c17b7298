"""All games share one replay player and one set of keys for watching."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import click
from tests.browser.pages import become, start_unseen
from tests.support.pacman import SMALL

pytestmark = pytest.mark.browser

# Drags the slider across every step at once, as the first request is still on its way.
DRAG = """(slider) => {
  for (let step = 0; step < slider.max; step += 1) {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
  }
}"""


def some_checkers(visitor):
    path = visitor.new_game("boards/checkers", mode="local")
    tab = visitor.open(path)
    for action in ("11-15", "22-18", "15x22", "25x18"):
        tab.act(action)
    return path, tab


def some_2048(visitor):
    path = visitor.new_game("2048", seed="one")
    tab = visitor.open(path)
    for _ in range(4):
        tab.act(tab.frame["legal"]["actions"][0])
    return path, tab


def some_pacman(visitor):
    path = visitor.new_game("pacman", maze="own", drawing=SMALL, agent="random")
    tab = visitor.open(path)
    tab.until(lambda frame: frame["seq"] > 4)
    return path, tab


@pytest.mark.parametrize("play", [some_checkers, some_2048, some_pacman])
def test_every_replay_takes_the_same_buttons_and_keys(play, visit, visitors):
    visitor, page = visitors(), visit("about:blank")
    path, tab = play(visitor)
    tab.command("leave")
    last = str(tab.until(lambda frame: frame["status"] == "finished")["seq"])
    become(page, visitor, path)
    slider, result = page.locator("#replay input"), page.locator("#result")
    expect(result).to_be_visible()
    expect(slider).to_have_value(last)

    requests = []
    page.on("request", lambda request: "views=1" in request.url and requests.append(request))
    slider.evaluate(DRAG)
    expect(result).to_be_hidden()
    expect(slider).to_have_value(str(int(last) - 1))
    assert len(requests) == 1

    page.keyboard.press("Home")
    expect(slider).to_have_value("0")
    page.keyboard.press("ArrowRight")
    expect(slider).to_have_value("1")
    click(page, "Previous step")
    expect(slider).to_have_value("0")
    page.get_by_label("Speed of the replay").select_option(label="4×")
    page.get_by_label("Play the replay").press("Enter")
    expect(slider).to_have_value(last)
    expect(page.get_by_label("Play the replay")).to_be_focused()
    page.keyboard.press("Escape")
    expect(result).to_be_visible()
    expect(page.get_by_role("button", name="Show the result")).to_be_hidden()


def test_keys_that_come_after_the_last_move_leave_the_result_on_show(server, visit):
    page = start_unseen(visit, server.url, "2048", size=2, seed="short", no_undo="on")
    page.wait_for_selector("#game[data-seq='2']")
    for key in "asdw" * 15:
        page.keyboard.press(key)
    expect(page.locator("#replay")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#game")).to_have_attribute("data-showing", "present")
    expect(page.locator("#result")).to_be_visible()


def test_two_watched_agents_pause_and_step_by_keys_as_a_show_does(server, visit):
    levels = {"level": "beginner", "second_level": "beginner"}
    page = start_unseen(visit, server.url, "boards/checkers", mode="watch", **levels)
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="One step")).to_be_enabled()
    seq = page.request.get(page.url + "steps?count=0").json()["seq"]
    page.keyboard.press("ArrowRight")
    expect(page.locator("#game")).to_have_attribute("data-seq", str(seq + 1))
