"""Bots in the editor that search a one-file game with its rules."""

import os
import re

import pytest
from playwright.sync_api import expect

from games.core.registry import FILES_VARIABLE
from tests.browser.test_bots import figure, run
from tests.support.editor import add_python, choose_language
from tests.support.server import ROOT

pytestmark = pytest.mark.browser

MATCHES = ROOT / "tests/support/game_files/matches.py"
SOLVER = """from functools import cache
from games.core import IllegalAction

def choose(state, game):
    @cache
    def wins(state):
        return not all(wins(game.apply(state, action)) for action in game.legal_actions(state))
    try:
        game.apply(state, "9")
    except IllegalAction as error:
        print(state, error)
    return {action: not wins(game.apply(state, action)) for action in game.legal_actions(state)}
"""


@pytest.mark.npm
def test_a_python_bot_searches_the_teachers_own_file(start_server, visit, tmp_path):
    needy = MATCHES.read_text().replace('"matches", 1', '"needy", 1')
    (tmp_path / "needy.py").write_text("import numpy\n" + needy)
    server = start_server(
        env={FILES_VARIABLE: os.pathsep.join(map(str, [MATCHES, tmp_path / "needy.py"]))}
    )
    add_python(server)
    page = visit(f"{server.url}/bots/matches/")
    output = page.locator("#output")
    choose_language(page, "python")
    page.get_by_label("Slow motion").uncheck()
    run(page, SOLVER)
    expect(figure(page, "Score")).to_contain_text(re.compile("won", re.IGNORECASE))
    expect(figure(page, "Invalid")).to_have_text("0")
    expect(output).to_contain_text("(21, 0) take one to three")
    run(page, "\nimport numpy")
    expect(output).to_contain_text(re.compile("Line 2.*The bot imports numpy, but Python in the"))

    page.goto(f"{server.url}/bots/needy/")
    choose_language(page, "python")
    run(page, SOLVER)
    expect(output).to_contain_text("The game's file imports numpy, but Python in the browser")


def test_a_javascript_bot_searches_connect_four(server, visit):
    page = visit(f"{server.url}/bots/connect-four/")
    expect(page.locator("#run")).to_be_enabled()
    page.get_by_role("tab", name="Kit").click()
    expect(page.get_by_text("as deep as you like").first).to_be_visible()
    page.get_by_label("Starter").select_option("search")
    page.get_by_role("tab", name="Practice").click()
    page.get_by_label("Slow motion").uncheck()
    run(page)
    expect(page.locator("#practice-status")).to_contain_text("Finished")
    expect(page.locator(".bot-board svg").first).to_be_visible()
    assert int(figure(page, "Moves").inner_text()) >= 4
    assert [figure(page, name).inner_text() for name in ("Invalid", "Crashes")] == ["0", "0"]
