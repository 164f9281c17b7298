"""Playing 2048 and asking for advice, in Chromium."""

import random

import pytest
from playwright.sync_api import expect

from games.core.record import read_record, verify
from games.twenty48 import DIRECTIONS, slide
from tests.browser.pages import become, overflows_sideways, start_unseen
from tests.support.client import Visitor
from tests.support.twenty48 import (
    after_keys,
    careless_keys,
    expect_cells,
    play_through,
    shown_cells,
)

pytestmark = pytest.mark.browser

ARROWS = {"N": "ArrowUp", "E": "ArrowRight", "S": "ArrowDown", "W": "ArrowLeft"}
LETTERS = {"N": "w", "E": "d", "S": "s", "W": "a"}
SLOW_SENDING = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  setTimeout(() => send.call(this, data), 250);
};"""


def start(visit, url, query, screen="laptop"):
    page = visit(f"{url}/2048/new?{query}", screen)
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector("#game[data-seq='2']")
    return page


def figure(page, name):
    return page.locator(f"[data-figure={name}]")


def test_fast_fingers_lose_no_key_on_a_slow_network(server, visit):
    page = start_unseen(visit, server.url, "2048", script=SLOW_SENDING, size=5, seed="fast")
    page.emulate_media(reduced_motion="no-preference")
    page.wait_for_selector("#game[data-seq='2']")
    keys = random.Random(1).choices(DIRECTIONS, k=90)
    for number, key in enumerate(keys):
        page.keyboard.press((ARROWS if number % 2 else LETTERS)[key])
    expected = after_keys("fast", keys, size=5)
    expect(figure(page, "moves")).to_have_text(str(expected.moves))
    expect_cells(page, expected.cells)
    expect(page.locator(".t48-ghost")).to_have_count(0)
    page.reload()
    expect_cells(page, expected.cells)


def test_the_page_slides_as_the_rules_do(server, visit):
    chooser = random.Random(2)
    boards = [chooser.choices([0, 2, 2, 4], k=size**2) for size in range(2, 9) for _ in range(20)]
    cases = [(board, direction) for board in boards for direction in DIRECTIONS]
    slid = visit(server.url + "/games/").evaluate(
        """async (cases) => {
          const { slide } = await import("/static/play/twenty48/slide.js");
          return cases.map(([board, direction]) => slide(board, direction)?.cells ?? board);
        }""",
        cases,
    )
    assert slid == [list(slide(tuple(board), direction).cells) for board, direction in cases]


def test_swiping_on_a_phone_over_plain_http(lan_server, visit):
    url = lan_server.url.replace("127.0.0.1", "classroom.test")
    page = start(visit, url, "seed=swipe", "phone")
    touch, box = page.context.new_cdp_session(page), page.locator("#board").bounding_box()
    assert box["y"] + box["height"] < page.viewport_size["height"]
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for right, down in [(-1, 0), (0, 1), (1, 0), (0, -1)]:
        for kind, far in [("touchStart", 0), ("touchMove", 40), ("touchMove", 90)]:
            point = {"x": x + far * right, "y": y + far * down}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_cells(page, after_keys("swipe", "WSEN").cells)
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]


def test_hint_undo_and_the_bot(server, visit):
    page = visit(server.url)
    page.get_by_role("button", name="Play 2048").click()
    page.wait_for_selector("#game[data-seq='2']")
    opening = shown_cells(page)
    expect(page.locator("#practice")).to_be_hidden()
    page.keyboard.press("h")
    advised = page.locator("#thinking [data-state=chosen]").get_attribute("data-direction")
    expect(page.locator(".t48-pointer")).to_have_attribute("data-direction", advised)
    page.keyboard.press(ARROWS[advised])
    expect(figure(page, "moves")).to_have_text("1")
    expect(page.locator(".t48-pointer")).to_be_hidden()

    expect(page.locator("#practice")).to_be_visible()
    page.get_by_role("button", name="Undo", exact=True).click()
    expect_cells(page, opening)

    page.get_by_role("button", name="Let the bot play").click()
    expect(page.get_by_role("heading", name="The bot’s last move")).to_be_visible()
    page.wait_for_function("() => document.querySelector('#game').dataset.seq > 12")
    page.get_by_role("button", name="Take the game back").click()
    expect(page.get_by_role("button", name="Let the bot play")).to_be_visible()
    page.reload()
    seq = page.wait_for_selector("#game[data-seq]").get_attribute("data-seq")
    for arrow in ARROWS.values():
        page.keyboard.press(arrow)
    expect(page.locator("#game")).not_to_have_attribute("data-seq", seq)


def test_play_goes_on_after_2048(server, visit):
    page = start_unseen(visit, server.url, "2048", spawn="1024:1", seed="win")
    page.wait_for_selector("#game[data-seq='2']")
    for key in "WSWSESE":
        page.keyboard.press(ARROWS[key])
    expect(page.locator("#milestone")).to_contain_text("You made")
    expect_cells(page, after_keys("win", "WSWSESE", spawn=[[1024, 1]]).cells)


def test_a_game_ends_replays_exports_and_starts_again(server, visit):
    page = start(visit, server.url, "size=2&seed=short")
    keys = "WSEN" * 15
    for key in keys:
        page.keyboard.press(ARROWS[key])
    last = after_keys("short", keys, size=2)
    expect(page.locator("#result")).to_contain_text(f"{last.score} points")
    page.get_by_role("button", name="Replay", exact=True).click()
    expect_cells(page, after_keys("short", "", size=2).cells)
    page.get_by_role("button", name="Next step").click()
    expect(figure(page, "moves")).to_have_text("1")
    page.keyboard.press("End")
    expect_cells(page, last.cells)

    page.get_by_text("Share, export and check").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the game").click()
    assert verify(read_record(download.value.path().read_bytes())).outcome.scores == (last.score,)
    finished = page.url
    page.reload()
    page.get_by_role("button", name="Play again").click()
    page.wait_for_url(lambda url: url != finished)
    expect(page.locator(".t48-tile")).to_have_count(4)
    expect(page.locator("#practice")).to_be_hidden()


def test_a_finished_game_is_reviewed_and_tried_again_from_its_costliest_move(server, visit):
    visitor, keys = Visitor(server.url), careless_keys("short")
    game = visitor.new_game("2048", seed="short")
    tab = visitor.open(game)
    play_through(tab, [next(key for key in "NE" if key in tab.frame["legal"]["actions"]), "undo"])
    play_through(tab, keys)
    visitor.close()
    page = visit("about:blank", "phone")
    become(page, visitor, game)
    page.get_by_role("link", name="Review").tap()

    expect(page.locator("#verdict")).to_contain_text("raised the danger")
    number = int(page.locator("#move").inner_text().split()[-1])
    expect(page.locator("#costly [aria-current]")).to_contain_text(f"1Move {number}")
    before = after_keys("short", keys[: number - 1]).cells
    better = page.locator("#other .t48-pointer").get_attribute("data-direction")
    for board, cells in [
        ("before", before),
        ("played", slide(before, keys[number - 1]).cells),
        ("other", slide(before, better).cells),
    ]:
        expect_cells(page.locator(f"#{board}"), cells)
    assert better != keys[number - 1] and not overflows_sideways(page)

    page.locator("#curve .t48-plot").click(position={"x": 0, "y": 30})
    expect(page.locator("#move")).to_have_text("Before move 1")
    expect(page.locator("#played .t48-pointer")).to_have_attribute("data-direction", keys[0])
    page.keyboard.press("ArrowRight")
    expect(page.locator("#move")).to_have_text("Before move 2")
    page.locator("#costly button").first.tap()
    page.get_by_role("button", name="Try again from here").tap()
    expect_cells(page, before)


def test_advice_on_a_typed_and_a_pasted_board(server, visit):
    page = visit(f"{server.url}/play/")
    page.get_by_role("link", name="Ask about a board").click()
    expect(page.get_by_label("Row 4, column 1")).to_have_value("256")
    page.get_by_role("button", name="Clear").click()
    page.get_by_label("Size").select_option("2")
    expect(page.locator("#verdict")).to_have_text("Type some tiles")
    page.get_by_label("Row 1, column 1").click()
    page.keyboard.type("2 3")
    expect(page.locator("#problem")).to_contain_text("Row 1 has 3")
    page.get_by_label("Row 1, column 2").fill("4")
    expect(page.locator("#verdict")).to_have_text("Down")
    page.get_by_role("button", name="Make this move").click()
    expect(page.get_by_label("Row 2, column 2")).to_have_value("4")

    page.get_by_label("Or paste one").fill("([2, 0, 0],[4, 0, 0],[8, 0, 0])")
    expect(page.locator("#verdict")).to_have_text("Right")
    page.reload()
    expect(page.get_by_label("Row 3, column 1")).to_have_value("8")
    expect(page.get_by_label("Size")).to_have_value("3")
