"""Playing against one's own bot, challenging a classmate's, the ladder, and a season's run."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.backgammon import BackgammonPage
from tests.browser.classroom import Console, click
from tests.browser.pages import become, overflows_sideways
from tests.support.bots import editor_path
from tests.support.classroom import Host, Student
from tests.support.client import Visitor
from tests.support.editor import write
from tests.support.server import ROOT, free_port

pytestmark = pytest.mark.browser

WEIGHING = """function choose(state) {
  return state.actions.map((action, at) => [action, 100 - at]);
}"""


def test_an_author_plays_their_backgammon_bot_and_sees_its_candidates(visit, lan_server):
    editor = visit(f"{lan_server.url}/bots/backgammon/")
    write(editor, WEIGHING)
    editor.get_by_role("tab", name="Duel").click()
    with editor.expect_popup() as opened:
        click(editor, "Play against it")
    game = BackgammonPage(opened.value)
    game.click_until("Done")
    candidates = game.page.locator("#analyses [data-kind=values]")
    expect(candidates).to_contain_text("Bot weighed")
    expect(candidates.locator("tbody tr").first).to_contain_text(re.compile(r"played\s*100"))
    expect(editor.locator("#challenge-games")).to_contain_text(re.compile(r"You\s*still playing"))


def test_on_a_phone_the_board_lies_over_the_editor_and_shades_the_bots_values(visit, lan_server):
    editor = visit(f"{lan_server.url}/bots/tic-tac-toe/", "phone")
    write(editor, WEIGHING)
    editor.get_by_role("tab", name="Duel").click()
    editor.get_by_label("You play").select_option("1")
    click(editor, "Play against it")
    board = editor.frame_locator("dialog iframe")
    expect(board.locator("#analyses thead")).to_have_text(re.compile(r"Move\s*Value"))
    expect(tiles := board.locator("#board .grid-value")).to_have_count(9)
    tints = tiles.evaluate_all("all => all.map(each => each.style.getPropertyValue('--tint'))")
    assert len(set(tints)) == 9
    click(editor, "Back to the editor")
    expect(editor.locator("iframe")).to_have_count(0)

    people = Visitor(lan_server.url)
    page = people.get(people.new_game("boards/tic-tac-toe", mode="local"))
    assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


def test_a_bot_that_draws_random_numbers_repeats_its_practice_on_a_seed(visit, lan_server):
    page = visit(f"{lan_server.url}/bots/hexapawn/")
    write(page, "console.log('drew', Math.random()); const choose = ({ actions }) => actions[0];")
    page.locator("#slow").uncheck()
    page.get_by_text("Games and seeds").click()
    page.get_by_label("Games", exact=True).last.fill("2")
    drawn = []
    for runs in (1, 2):
        click(page, "Run")
        expect(page.locator("#runs > details")).to_have_count(runs)
        expect(page.locator("#practice-status")).to_contain_text("Finished")
        drawn.append(re.findall(r"drew 0\.\d+", page.locator("#output").inner_text()))
    assert drawn[0] == drawn[1] and len(set(drawn[0])) == 2


def test_a_classmate_challenges_a_bot_whose_author_comes_and_goes(visit, lan_server):
    console = Console(visit, lan_server)
    editor, phone = console.join("Ada"), console.join("Ben", "phone")
    editor.get_by_text("More games").click()
    editor.get_by_role("link", name="Othello").click()
    write(editor, WEIGHING)
    editor.get_by_role("tab", name="Duel").click()
    editor.get_by_label("Name your bot").fill("Flipper")
    click(editor, "Make a challenge link")
    link, editor_url = editor.get_by_label("Challenge link").input_value(), editor.url
    editor.goto("about:blank")

    phone.goto(link)
    expect(phone.get_by_role("heading", level=1)).to_have_text("Can you beat Flipper?")
    assert not overflows_sideways(phone)
    phone.get_by_label("You play").select_option("1")
    click(phone, "Start the game")
    expect(phone.locator("[data-notice=bot-away]")).to_be_visible()
    editor.goto(editor_url)
    expect(phone.locator("#status")).to_have_class("yours")
    expect(phone.locator("[data-notice]")).to_have_count(0)
    expect(phone.locator("#analyses")).to_contain_text("100")
    expect(phone.locator("#board")).not_to_contain_text("What the agent weighed")

    click(phone, "Resign")
    click(phone, "Give up the game")
    finished = phone.url
    click(phone, "Rematch")
    expect(phone).not_to_have_url(finished)
    editor.get_by_role("tab", name="Duel").click()
    expect(editor.locator("#challenge-games")).to_contain_text(re.compile(r"Ben\s*your bot won"))
    click(editor, "Revoke the link")
    expect(editor.get_by_label("Challenge link")).to_be_hidden()
    phone.goto(link)
    expect(phone.locator("main")).to_contain_text("This challenge is over")


def test_beating_an_agent_is_celebrated_and_kept(visit, lan_server):
    page = visit(f"{lan_server.url}/bots/2048/")
    expect(page.locator(".bot-task")).to_contain_text("choose gets the board")
    expect(page.locator("#ladder-goal")).to_contain_text("Random averages 1,021")
    click(page, "Take on Random")
    expect(page.locator("#ladder-outcome")).to_contain_text("Your bot has beaten Random!")
    page.reload()
    expect(page.locator("#rungs .beaten")).to_have_count(1)
    expect(page.locator("#climb")).to_have_text("Take on Greedy")
    expect(page.locator("#ladder-outcome")).to_be_hidden()

    page.locator("#picker summary").click()
    page.get_by_role("link", name="Hex", exact=True).click()
    expect(page.locator("#ladder-goal")).to_contain_text("take 8 of 10 points from Random")


def test_one_button_starts_a_ranked_run(visit, server):
    host = Host(Visitor(server.url))
    ada = Student(Visitor(server.url), host, "Ada")
    assert host.submit_plan("season", "2048", games=2, size=2).status == 200
    page = visit(server.url)
    become(page, ada.visitor, editor_path(host))
    page.get_by_role("tab", name="Room").click()
    season = page.locator(".bot-season")
    expect(season).to_contain_text("5 ranked runs are left. You would play alone.")
    click(page, "Start a ranked run")
    expect(season).to_contain_text("4 ranked runs are left. Your team is Ada.")
    expect(page.locator("#room-games a")).to_have_count(2)
    link = season.get_by_role("link", name="Teams and standings").get_attribute("href")
    assert "Ada" in ada.visitor.get(link).text
    host.visitor.close(), ada.visitor.close()


def test_playground_play_shows_an_error_and_goes_on_once_the_file_is_mended(visit, tmp_path):
    (agent := tmp_path / "my.py").write_text("def choose(state):\n    return columns[3]\n")
    options = ["--second", "--no-browser", "--port", str(free_port())]
    command = [sys.executable, "-m", "playground", "play", "connect-four", str(agent), *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    environment = os.environ | {"PLAYGROUND_DATA_DIR": str(tmp_path / "data")}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **pipes) as running:
        try:
            page = visit(running.stdout.readline().removeprefix("The board is at ").strip())
            failure = page.locator("[data-notice=bot-failed]")
            expect(failure).to_contain_text("my.py, line 2: NameError")
            game = page.url
            agent.write_text("def choose(state):\n    return {'4': 0.75, '3': 0.25}\n")
            expect(page.locator("#status")).to_have_class("yours")
            expect(page.locator("#analyses")).to_contain_text("0.75")
            expect(failure).to_be_hidden()
            assert page.url == game
        finally:
            running.terminate()
        assert "my.py, line 2: NameError" in running.stderr.read()
