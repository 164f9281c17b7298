"""A newcomer's way: the course, the first game with its rules, and the check of its dice."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.core import CHANCE, Seed
from tests.browser.backgammon import INSTANT, BackgammonPage
from tests.browser.pages import become, overflows_sideways
from tests.support.client import Visitor

pytestmark = pytest.mark.browser

BAR = 25
# A word is a button, a number a tap and a pair a drag. A sentence must then be on show.
# A task without any is skipped.
COURSE = {
    "direction": ["Roll"],
    "dice": [17, "is blocked:", 13, 13, "Now tap Done.", "Done"],
    "drag": [
        *[(13, 20), "down to 1.", 13, 13, "Tap Undo to try again."],
        *["Done", "checker on 24.", (24, 13), "Done"],
    ],
    "undo": [13, "Now tap Undo.", "Undo"],
    "doubles": [],
    "blocked": [],
    "hit": [],
    "enter": [13, "come in first.", BAR, 22, "Done"],
    "point": [],
    "bear-off": [2, "all of yours are home.", 8, 2, "Done"],
    "win": [],
    "gammon": [(5, 3), 3, "One is left.", "Undo", "Undo", 5, 2, "Done", "Gammon: 2 points!"],
    "double": ["Roll", "before you roll.", "Double"],
    "take": ["Pass", "Try Take.", "Take"],
    "pass": [],
}
_INSTANT = f'if (location.protocol === "http:") {{ {INSTANT} }}'


def do(game, gesture):
    if gesture == BAR:
        game.page.locator(".bg-checker.movable").click()
    elif isinstance(gesture, int):
        game.tap(gesture)
    elif isinstance(gesture, tuple):
        game.drag(*gesture)
    elif gesture.isalpha():
        game.page.locator(".bg-prompt button", has_text=re.compile(f"^{gesture}")).click()
    else:
        expect(game.page.locator("#feedback")).to_contain_text(gesture)


def test_a_newcomer_learns_on_a_phone_and_starts_a_first_game(visit, server):
    page = visit("about:blank", "phone")
    page.add_init_script(_INSTANT)
    page.goto(server.url + "/backgammon/learn")
    game = BackgammonPage(page, in_a_game=False)
    for name, gestures in COURSE.items():
        page.wait_for_selector(f"[data-task={name}] [data-offer]")
        for gesture in gestures:
            do(game, gesture)
        page.locator("#next" if gestures else "#skip").click()
        if name == "drag":
            page.locator("#skip").click()
            page.reload()
            expect(page.locator("#place")).to_have_text("Step 5 of 15")
            expect(page.locator("#progress .solved")).to_have_count(3)
            page.locator("#back").click()
    expect(page.locator("#progress .solved")).to_have_count(sum(map(bool, COURSE.values())))

    game.button("Play your first game").click()
    expect(page.locator("#far")).to_contain_text("Beginner")
    game.button("Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("It shows 64 while the stake is 1.")
    page.wait_for_function("document.querySelector('dialog img').naturalWidth")
    assert not overflows_sideways(page)
    game.button("Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_finished_game_checks_its_dice_over_plain_http(visit, lan_server):
    seed, other = Seed.from_text("2"), Seed.from_text("another")
    visitor, page = Visitor(lan_server.url), visit("about:blank")
    path = visitor.new_game("backgammon", mode="local", length=1, seed=seed.hex)
    visitor.url = lan_server.url.replace("127.0.0.1", "classroom.test")
    page.add_init_script(_INSTANT)
    become(page, visitor, path)
    game, check = BackgammonPage(page), page.locator(".seed-check")
    assert page.evaluate("crypto.subtle") is None
    game.click_until("Roll")
    game.reaches(4)
    game.resign("Forfeit")
    expect(check).to_have_attribute("data-verdict", "holds")
    expect(check).to_contain_text("so it was not swapped")
    expect(check).to_contain_text("All 2 rolls are those that the seed gives.")

    def warning():
        page.reload()
        return expect(page.locator("#notices > .notice"))

    lan_server.run_sql(
        "UPDATE live_logchunk SET entries = ? WHERE game_id = ? AND entries LIKE '%dice%'",
        json.dumps([[1, "roll"], [CHANCE, "dice 6-6"]]),
        path.split("/")[-2],
    )
    warning().to_contain_text("Roll 2 was 6-6, but the seed gives")

    def with_another_seed(socket):
        def swap(text):
            socket.send(
                text.replace(seed.hex, other.hex).replace(seed.commitment, other.commitment)
            )

        socket.connect_to_server().on_message(swap)

    page.route_web_socket("**/ws/games/**", with_another_seed)
    warning().to_contain_text("The seed does not fit the hash")
