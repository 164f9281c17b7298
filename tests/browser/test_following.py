"""Every page of a seated student follows the room, and none loses work over it."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import Console, click, follow
from tests.browser.pages import overflows_sideways
from tests.support.client import PATIENCE_SECONDS
from tests.support.editor import enter_bot
from tests.support.roles import id_in
from tests.support.server import ROOT

pytestmark = pytest.mark.browser

GAME = re.compile(r"/games/\w+/")
# Imported weights spare the test a training run, but their page has no button for this.
SHOW_TO_THE_CLASS = """async (room) => {
    const body = new FormData(document.querySelector("form[action$=delete]"));
    body.set("room", room);
    await fetch("follow", { method: "POST", body });
}"""


@pytest.fixture
def host(visit, lan_server):
    return Console(visit, lan_server)


def go_to(page, url):
    page.goto(url)
    expect(page.locator("#class-bar")).to_be_visible()
    return page


def test_any_page_is_paused_and_called_to_the_next_activity(host):
    pages = [host.room_url + "results", host.url + "/coach/", host.url + "/no-such-page"]
    students = [go_to(host.join(f"Ada {n}", "phone"), url) for n, url in enumerate(pages)]
    expect(students[2].get_by_role("link", name="Back to your class")).to_be_visible()
    host.start("Free play", "2048")
    for student in students:
        expect(student).to_have_url(GAME)
    students[0].wait_for_load_state()
    away = go_to(students[0], host.url + "/pacman/new")
    expect(away.locator(".cls-call")).to_contain_text("Your game is waiting for you.")
    assert not overflows_sideways(away)
    host.press("Pause all")
    expect(away.locator("#class-pause")).to_be_visible()
    host.press("Resume")
    follow(away.locator(".cls-call"), "Go there")
    expect(away).to_have_url(GAME)


def test_one_of_several_tabs_goes_and_the_others_call(host):
    first = go_to(host.join("Ada"), host.url)
    tabs = [first, *(go_to(first.context.new_page(), host.url + "/games/") for _ in range(2))]
    host.start("Free play", "2048")
    # One has gone to the lobby for the card, and calls from there if another gets the game.
    game_or_call = "#game[data-seq], .cls-call:visible, #now a:text('Back to your game')"
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not any(GAME.search(tab.url) for tab in tabs) and time.monotonic() < deadline:
        first.wait_for_timeout(50)  # The lobby shows its link on the way there too.
    for tab in tabs:
        expect(tab.locator(game_or_call).first).to_be_visible()
    assert sum(bool(GAME.search(tab.url)) for tab in tabs) == 1


def test_a_running_bot_and_typed_text_keep_their_pages(host):
    editor, typist = host.join("Ada"), go_to(host.join("Bob"), host.url + "/games/")
    enter_bot(editor)
    typist.get_by_label("Enter a recovery code").fill("Bobby")
    host.start("Your move", "2048")
    for page in (editor, typist):
        with page.context.expect_page() as opened:
            follow(page.locator(".cls-call"), "Open in a new tab")
        expect(opened.value.locator(".cls-question")).to_be_visible()
    expect(editor.locator("#room-status")).to_contain_text("waiting for a game")
    expect(typist.get_by_label("Enter a recovery code")).to_have_value("Bobby")

    typist.goto(host.url + "/2048/advice")
    follow(typist, "Back to the activity")
    expect(typist.locator(".cls-question")).to_be_visible()
    typist.get_by_role("button", name="Rules").click()
    expect(typist.get_by_role("dialog")).to_contain_text("2048: the rules")


def test_nobody_stays_on_a_shown_run_that_is_deleted(host):
    ada, lab = go_to(host.join("Ada"), host.url), host.page.context.new_page()
    lab.goto(host.url + "/lab/")
    lab.get_by_text("Import weights").click()
    lab.locator("#learner").select_option("klent")
    lab.locator("input[type=file]").set_input_files(ROOT / "tests/stored/hex-klent-1.npz")
    click(lab, "Import")
    lab.wait_for_url("**/runs/*/")
    lab.evaluate(SHOW_TO_THE_CLASS, id_in(host.room_url))
    expect(ada).to_have_url(lab.url)
    expect(ada.locator("#class-bar")).to_be_visible()
    click(lab, "Delete the run")
    click(lab.get_by_role("dialog"), "Delete the run")
    expect(ada).to_have_url(host.room_url)


def test_last_weeks_seat_opens_no_socket_until_its_next_lesson(host, lan_server):
    ada, room, sockets = host.join("Ada"), id_in(host.room_url), []
    host.page.goto(host.url)
    lan_server.run_sql("UPDATE classroom_room SET host_active = '2020-01-01' WHERE id = ?", room)
    ada.goto(host.url + "/games/")
    ada.on("websocket", sockets.append)
    ada.reload(wait_until="networkidle")
    expect(ada.locator("#class-bar")).to_be_hidden()
    assert not sockets

    host.page.goto(host.room_url + "host/")
    host.start("Free play", "2048")
    ada.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ada).to_have_url(GAME)
