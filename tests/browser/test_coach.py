"""The tutor, reviews, practice and the analysis board. Seed 2 opens with 3-1 for White."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.backgammon.mat import read_mat
from tests.browser.backgammon import BackgammonPage, start_game
from tests.browser.pages import PAGE_BUDGET_BYTES, overflows_sideways
from tests.support.coach import LAST_ROLL
from tests.support.matches import BLUNDERS

pytestmark = pytest.mark.browser

WRECK = (6, 3), (6, 5)


class Study(BackgammonPage):
    """A coach's page, whose board is the game page's."""

    def settled(self):
        self.page.wait_for_selector("#board .bg-checker")


def test_the_tutor_warns_and_the_finished_game_is_reviewed(visit, server):
    table = start_game(visit, server.url, mode="local", length=3, seed=2, name="Ada").choose()
    page = table.page
    table.open_tab("Settings")
    page.get_by_label("Tutor").select_option("errors")
    table.play(*WRECK)
    expect(page.locator("#tutor")).to_contain_text("That would be a blunder.")
    expect(page.locator(".why")).to_contain_text("makes the 5-point")
    expect(page.locator("#near")).to_contain_text("167 pips")
    table.button("Try again").click()
    table.offered("move")
    assert (table.seq, table.checkers(0).count(6)) == (1, 5)
    table.play(*WRECK)
    table.button("Keep mine").click()

    table.click_until("Roll")
    table.play((6, 3), (6, 4), seat=1)
    table.button("Play the best").click()
    table.offered("roll")
    assert table.checkers(1).count(6) == 5
    table.button("Double").click()
    expect(page.locator("#tutor .verdict")).to_have_text("No double, take")
    page.keyboard.press("u")
    table.resign("match")

    table.result.get_by_role("button", name="Review").click()
    # What was taken back counts as made: Red's play, and White's double.
    blunders = page.locator(".ratings tr", has_text="Errors / blunders").locator("td")
    expect(blunders).to_have_text(["0 / 1", "0 / 1", "0 / 1", "0 / 0"])
    expect(page.locator(".equity-graph .mark")).to_have_count(3)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save as .mat").click()
    assert read_mat(Path(saved.value.path()).read_bytes()).turns[0].action == "move 6/5 6/3"
    page.goto(page.url + "#1")
    expect(page.locator(".taken-back")).to_contain_text(
        "The tutor took back 6/4 6/3. Played instead"
    )


def test_uploads_feed_the_review_the_history_and_practice_on_a_phone(visit, server):
    marked_up = BLUNDERS.replace("Bo Li", "<i>Bo</i>")
    files = {
        "first.mat": marked_up,
        "second.txt": marked_up.replace("8/7 8/7 6/5 6/5", "6/4 6/4").replace("15", "16"),
        "cut.mat": marked_up.partition("5\n  3)")[0],
        "final.xg": "RGMH",
    }
    page = visit(f"{server.url}/coach/", "phone")
    page.get_by_label("Your name in the files").fill("zoë")
    page.set_input_files(
        "#files",
        [{"name": name, "mimeType": "", "buffer": text.encode()} for name, text in files.items()],
    )
    expect(page.locator("#progress")).to_contain_text("From 2 matches")
    expect(page.locator("#history polyline")).to_have_count(2)
    expect(page.locator("#upload-faults li")).to_contain_text(
        ["cut.matGame 1, move 2, line 7: the record is cut off", "Jellyfish match (.mat)"]
    )
    assert not overflows_sideways(page)

    page.get_by_role("link", name="March 15").click()
    study = Study(page)
    expect(page.locator(".ratings thead")).to_contain_text("<i>Bo</i>")
    study.open_tab("Errors")
    page.locator("#moments button").first.click()
    expect(page.locator(".legend span")).to_have_text(["8/5 6/5", "6/2"])
    expect(page.locator(".bg-rival .bg-arrow")).not_to_have_count(0)
    page.get_by_text("The 21 replies").click()
    expect(page.locator(".replies tbody tr")).to_have_count(22)
    assert not overflows_sideways(page)
    study.button("Next error").click()
    expect(study.status).to_have_text("Game 1, move 2")
    expect(page.locator(".why")).to_be_in_viewport(ratio=0.5)

    page.goto(f"{server.url}/coach/practice")
    page.get_by_label("Which decisions").select_option("cube")
    expect(page.locator("#due")).to_have_text("2 due")
    study.button("Double").click()
    expect(page.locator("#feedback")).to_contain_text("Not yet")
    expect(page.locator("#due")).to_have_text("1 due")
    study.button("Next position").click()
    study.button("Roll").click()
    expect(page.locator("#feedback")).to_contain_text("Right!")
    study.button("Next position").click()
    expect(page.locator("#finished")).to_be_visible()

    page.get_by_label("Which decisions").select_option("checker")
    study.offered("move")
    page.evaluate("scrollTo(0, 0)")
    study.play(*{3: [(8, 5), (6, 5)], 6: [(13, 7), (8, 7)]}[max(study.dice)])
    expect(page.locator(".why")).to_contain_text(re.compile("Compared with (6/2|8/2 6/5),"))


def test_a_position_is_pasted_rolled_out_and_shared(visit, server, transferred):
    study = Study(visit(f"{server.url}/coach/board?id=nonsense"))
    page = study.page
    expect(page.locator("#problem")).to_contain_text("ID")
    expect(page.locator(".candidates tbody tr").first).to_contain_text("8/5 6/5")
    assert transferred(page) < PAGE_BUDGET_BYTES

    page.get_by_label("XGID or GNUBG ID").fill(f"What would you do (see {LAST_ROLL})?")
    study.button("Load").click()
    expect(page.locator("#verdict .verdict")).to_have_text("Double, take")
    expect(page.locator(".why")).to_contain_text("With 7 pips to 1, the player on roll wins 52.8%")
    expect(page.locator(".rules")).to_contain_text("Money play")
    study.open_tab("Roll out")
    study.button("Roll out").click()
    expect(page.locator(".rolled-out")).to_contain_text("No double+0.056")

    study.open_tab("Play, share")
    friend = visit(page.get_by_label("Link to this position").input_value(), "phone")
    expect(friend.locator(".rolled-out")).to_contain_text("Double, take+0.111")
    assert not overflows_sideways(friend)


def test_a_position_is_set_up_and_played_on(visit, server):
    study = Study(visit(f"{server.url}/coach/board"))
    page, spot = study.page, "#editor [data-point='{}']".format
    study.open_tab("Set up")
    study.button("Empty board").click()
    page.locator(spot(3)).click(force=True)
    study.button("Evaluate").click()
    expect(page.locator("#problem")).to_contain_text("one player has no checkers left")

    page.get_by_role("radio", name="Red").check()
    page.locator(spot(20)).click(force=True)
    page.locator("#set-up [name=roll]").select_option("21")
    study.button("Evaluate").click()
    expect(page.locator(".candidates tbody tr").first).to_contain_text(re.compile(r"3/off.*\+1\.0"))
    expect(page.locator("#id")).to_have_value(
        "XGID=-----A----------------a---:0:0:-1:21:0:0:0:0:10"
    )

    study.open_tab("Play, share")
    study.button("Play on from here").click()
    table = BackgammonPage(page).choose()
    table.click_until("over")
    expect(table.result).to_contain_text("You win")
