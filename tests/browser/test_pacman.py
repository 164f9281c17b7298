import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PAGE_BUDGET_BYTES, overflows_sideways, set_off, start_unseen
from tests.support.pacman import HOPELESS, SMALL

pytestmark = pytest.mark.browser

RIGHT = "1"


def board_reaches(page, tick):
    page.wait_for_function(
        "(tick) => document.getElementById('board').dataset.tick >= tick", arg=tick
    )


def start(visit, server, button, screen="laptop"):
    page = visit(f"{server.url}/play/", screen)
    page.get_by_role("button", name=button).click()
    page.wait_for_selector("#board[data-tick]")
    return page


def test_keys_steer_and_a_hidden_tab_or_a_reload_pauses(visit, server):
    page = start(visit, server, "Play Ms. Pac-Man")
    expect(page.locator("#banner")).to_have_text("Press an arrow key to start")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#banner")).to_have_text("Ready!")
    expect(page.locator("#board")).to_have_attribute("data-heading", RIGHT)
    expect(page.locator("#score")).not_to_have_text("0")
    page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    expect(page.locator("#banner")).to_contain_text("Paused")
    score = page.locator("#score").inner_text()
    page.reload()
    expect(page.locator("#banner")).to_contain_text("Paused")
    expect(page.locator("#score")).to_have_text(score)


def test_a_phone_plays_by_swiping(visit, server, transferred):
    page = start_unseen(visit, server.url, "pacman", "phone")
    expect(page.locator("#banner")).to_have_text("Swipe to start")
    for part in ("#board canvas", "#score", "#pause", "#pad"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert not overflows_sideways(page)
    touch, box = page.context.new_cdp_session(page), page.locator("#pad").bounding_box()
    for kind, points in ("touchStart", [100]), ("touchMove", [160]), ("touchEnd", []):
        places = [{"x": x, "y": box["y"] + 40} for x in points]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": places})
    expect(page.locator("#board")).to_have_attribute("data-heading", RIGHT)
    spectator = visit(page.url, "sideways")
    expect(spectator.locator("#board[data-tick] canvas")).to_be_in_viewport(ratio=0.99)
    expect(spectator.locator("#pause")).to_be_hidden()
    assert 0 < transferred(spectator) < PAGE_BUDGET_BYTES
    page.get_by_role("button", name="Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("Eat all the pills")


def test_a_teachers_maze_is_checked_played_ranked_and_replayed(visit, server):
    page = visit(f"{server.url}/play/")
    page.get_by_role("link", name="Draw a maze").click()
    drawing, verdict = page.get_by_label("Your maze as text"), page.locator("#maze-verdict")
    expect(drawing).to_have_value(re.compile("GGGGG"))
    page.get_by_text("Type, load or save it").click()
    drawing.fill(SMALL.replace("#.......#", "#..x....#"))
    expect(verdict).to_contain_text("Line 6, column 4: 'x' means nothing")
    page.get_by_role("button", name="Show me where").click()
    assert drawing.evaluate("(field) => field.selectionStart") == SMALL.index("#.......#") + 3
    picture = {"name": "cat.png", "mimeType": "image/png", "buffer": b"\x89PNG\0"}
    page.locator("#maze-file").set_input_files(picture)
    expect(page.locator("#file-error")).to_contain_text("cat.png: line 1, column 1")
    expect(drawing).to_have_value(re.compile("GGG"))
    saved = HOPELESS.replace("\n", "\r\n").encode("utf-16")
    page.locator("#maze-file").set_input_files(
        {"name": "m.txt", "mimeType": "text/plain", "buffer": saved}
    )
    expect(verdict).to_contain_text("Ready to play")
    page.get_by_label("Ghosts", exact=True).select_option("starter")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#banner")).to_be_visible()
    set_off(page, "a")

    expect(page.get_by_role("heading", name="Game over")).to_be_visible()
    score = page.locator("#score").inner_text()
    page.get_by_label("Your name for the high scores").fill("<i>Wanda</i>")
    page.keyboard.press("Enter")
    expect(page.locator("#high-scores .chosen")).to_have_text(f"<i>Wanda</i>{score}")
    page.get_by_role("button", name="Replay", exact=True).click()
    expect(page.locator("#lives")).to_have_text("3")
    page.get_by_label("Tick", exact=True).press("End")
    expect(page.locator("#lives")).to_have_text("0")
    expect(page.locator("#score")).to_have_text(score)
    page.get_by_role("button", name="Show the result").click()
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("#banner")).to_have_text("Press an arrow key to start")


def test_a_teacher_pauses_steps_tunes_and_walks_through_a_simulation(visit, server):
    page = start(visit, server, "Watch the search")
    board_reaches(page, 5)
    expect(page.locator("#tactic")).to_have_text("Eat pills")
    page.get_by_label("Pace").focus()
    page.get_by_label("Pace").select_option(label="Half speed")
    page.keyboard.press("Space")
    expect(page.locator("#game")).to_have_attribute("data-phase", "paused")
    tick = page.request.get(page.url + "steps?count=0").json()["seq"]
    page.get_by_role("button", name="One step").click()
    expect(page.locator("#board")).to_have_attribute("data-tick", str(tick + 1))

    page.get_by_role("tab", name="Parameters").click()
    page.get_by_label("Least visits").fill("1")
    student = visit(page.url, "phone")
    student.get_by_role("tab", name="Parameters").tap()
    expect(student.get_by_label("Least visits")).to_have_value("1")
    expect(student.get_by_label("Least visits")).to_be_disabled()
    expect(student.locator("#banner")).to_have_text("Paused")
    student.get_by_role("tab", name="Search").tap()

    page.get_by_role("tab", name="Search").click()
    page.get_by_role("button", name="Walk through a simulation").click()
    expect(page.locator("#lesson-text")).to_contain_text("UCB")
    stages = []
    for _ in range(12):
        stages.append(page.locator("#lesson-steps [aria-current]").inner_text())
        if stages[-1] == "Backup":
            break
        page.keyboard.press("ArrowRight")
    expect(student.locator("#lesson-steps [aria-current]")).to_have_text("Backup")
    expect(student.get_by_role("button", name="Next")).to_be_hidden()
    student.get_by_role("button", name="Back").tap()
    student.get_by_role("button", name="Next").tap()
    expect(student.get_by_text("The host starts the next simulation")).to_be_visible()
    student.close()
    assert list(dict.fromkeys(stages)) == ["Selection", "Expansion", "Playout", "Backup"]
    page.get_by_role("button", name="Start from an empty tree").click()
    expect(page.locator("#lesson-text")).to_contain_text("the choice is random")
    page.get_by_role("button", name="Resume").click()
    expect(page.locator("#lesson")).to_be_hidden()
    board_reaches(page, tick + 5)
