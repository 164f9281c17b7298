"""The analysis board's rolls without a move and its cube rollouts, and help in 2048."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import overflows_sideways

pytestmark = pytest.mark.browser

ON_THE_BAR = "XGID=-b----E-C---eE---c-e----AA:0:0:1:00:0:0:0:0:10"
CHOOSE_SPEED = "speed => localStorage['playground.backgammon.v1'] = JSON.stringify({speed})"
DEADLOCK = "XGID=aBBBBBB------------bbbbbbA:0:0:1:21:0:0:0:0:10"
WON = "XGID=--A-----------------a-----:0:0:1:00:0:0:0:0:10"
DOUBLED = "XGID=--A--A------------------a-:0:0:1:D:0:0:0:0:10"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("speed", ["instant", "fast", "normal", "slow"])
def test_a_roll_without_a_move_waits_for_the_visitor(visit, server, speed):
    page = visit(f"{server.url}/healthz")
    page.evaluate(CHOOSE_SPEED, speed)
    page.clock.install()
    asked = []
    page.on("request", lambda request: "/evaluation" in request.url and asked.append(request.url))
    page.goto(f"{server.url}/coach/board?id={ON_THE_BAR}")
    expect(page.locator("#verdict .verdict")).to_be_visible()
    page.locator("#roll").select_option("66")
    expect(page.locator("#board")).to_contain_text("No legal move")
    expect(page.locator(".candidates tbody tr")).to_have_count(1)
    page.clock.run_for(10_000)
    press(page, "Play it")
    expect(page.locator("#id")).to_have_value(ON_THE_BAR.replace(":1:00", ":-1:00"))
    expect(page.locator("#verdict .verdict")).to_be_visible()
    assert len(asked) == 3


def test_a_position_in_which_nobody_can_move(visit, server):
    page = visit(f"{server.url}/coach/board?id={DEADLOCK}")
    expect(page.locator("#board")).to_contain_text("No legal move")
    press(page, "Play it")
    expect(page.locator("#roll")).to_have_value("00")
    page.locator("#roll").select_option("66")
    expect(page.locator("#board")).to_contain_text("No legal move")
    page.get_by_role("tab", name="Roll out").click()
    press(page, "Roll out")
    expect(page.locator("#problem")).to_contain_text("Neither player can ever move")


@pytest.mark.parametrize(
    ("position", "verdict", "rows"),
    [
        (WON, "Double, pass", ["No double+1.000", "Double, take+2.000", "Double, pass+1.000"]),
        (DOUBLED, "Take", ["Take−0.111", "Pass−1.000−0.889"]),
    ],
)
def test_a_cube_rollout_answers_whoever_decides(visit, server, position, verdict, rows):
    page = visit(f"{server.url}/coach/board?id={position}", "phone")
    expect(page.locator("#verdict .verdict")).to_have_text(verdict)
    page.get_by_role("tab", name="Roll out").click()
    press(page, "Roll out")
    expect(page.locator("#rolled-out .verdict")).to_have_text(verdict)
    expect(page.locator(".rolled-out tbody tr")).to_have_text(rows)
    expect(page.locator(".rolled-out .chosen th")).to_have_text(verdict)
    assert not overflows_sideways(page)


@pytest.mark.parametrize("help_", ["Hint", "Undo"])
def test_help_in_a_2048_game_that_counts_is_confirmed_first(visit, server, help_):
    page = visit(server.url)
    press(page, "Play 2048")
    page.wait_for_selector("#game[data-seq='2']")
    for key in ("ArrowLeft", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#game")).not_to_have_attribute("data-seq", "2")
    press(page, help_)
    expect(page.get_by_role("dialog")).to_contain_text("counts as practice")
    expect(page.locator("#practice")).to_be_hidden()
    page.get_by_role("dialog").get_by_role("button", name=help_).click()
    expect(page.locator("#practice")).to_be_visible()
