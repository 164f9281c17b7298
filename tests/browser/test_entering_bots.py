"""What the editor checks before it enters a bot in a room."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import Console, click
from tests.support.editor import write

pytestmark = pytest.mark.browser


def test_a_bot_whose_answers_the_referee_would_refuse_is_not_entered(visit, lan_server):
    page = Console(visit, lan_server).join("Ada")
    page.locator("a[href^='/bots/room/'][href$='/2048/']").click()
    output, status = page.locator("#output"), page.locator("#room-status")

    def enter(text):
        write(page, text)
        page.get_by_role("tab", name="Room").click()
        page.locator("#enter").click()

    enter('const choose = () => "up";')
    expect(output).to_contain_text("a move is N, E, S or W, not 'up'")
    expect(output).to_contain_text("This code was not entered.")
    enter('let turn = 0;\nfunction choose() { if (!turn++) return "N"; }')
    expect(output).to_contain_text("not 'undefined'")
    expect(page.locator("#withdraw")).to_be_hidden()

    enter('const choose = (board) => kit.slide(board, "up").direction;')
    expect(status).to_contain_text("Version 3: entered")
    expect(output).to_contain_text("It does not always find a move.")
    enter('const choose = (board) => kit.slide(board, "u").direction;')
    expect(output).to_contain_text('a direction is "N" (up)')
    expect(status).to_contain_text("Version 3: entered")
    click(page, "Withdraw")
    expect(status).to_contain_text("No bot is entered.")
