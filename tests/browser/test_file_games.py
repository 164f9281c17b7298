"""One-file games in Chromium: ours, and those of a teacher."""

import os

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import click
from tests.browser.pages import PAGE_BUDGET_BYTES, become, overflows_sideways
from tests.conftest import stop
from tests.support.classroom import Host, Student
from tests.support.client import Visitor
from tests.support.server import Server
from tests.support.teachers_games import HEAPS, LAMPS, PIG, THREE_IN_FIVE, write_game

pytestmark = pytest.mark.browser

SCRIPTED_ART = """class Game:
    art = {"pieces": {2: '<circle r="40"/><script>document.title = "ran"</script>'}}"""


@pytest.fixture(scope="module")
def teachers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    three = THREE_IN_FIVE.replace("class Game:", SCRIPTED_ART)
    sources = {"three": three, "pig": PIG, "heaps": HEAPS, "lamps": LAMPS}
    files = os.pathsep.join(str(write_game(folder, *each)) for each in sources.items())
    yield (server := Server(folder, env={"PLAYGROUND_GAMES": files}).skip_migrating().start())
    stop(server)


def begin(page, visitor, game, mode="local"):
    become(page, visitor, visitor.new_game(f"boards/{game}", mode=mode))


def tap(page, *cells):
    """Each is a row and a column of the screen, from 0."""
    page.wait_for_selector(".file-board[data-offer]")
    for cell in cells:
        place = page.locator(".grid-field > svg").evaluate(
            """(picture, [row, column]) => {
              const point = new DOMPoint(100 * column, 100 * row);
              const shown = point.matrixTransform(picture.getScreenCTM());
              return [shown.x, shown.y];
            }""",
            cell,
        )
        page.mouse.click(*place)


def press(page, keys):
    page.wait_for_selector(".file-board[data-offer]")
    for key in keys.split():
        page.keyboard.press(key)


def piece(page, spot_and_piece):
    return page.locator(f"[data-piece='{spot_and_piece}']")


def test_a_phone_drops_discs_and_sees_what_the_agent_weighed(teachers, visit, transferred):
    page = visit(f"{teachers.url}/play/", "phone")
    page.locator(".small-card", has_text="Connect Four").tap()
    click(page, "Start the game")
    tap(page, (0, 3))
    expect(piece(page, "column 4, row 6 r")).to_be_visible()
    expect(page.get_by_role("heading", name="What Casual weighed")).to_be_visible()
    expect(page.locator("#board .grid-value")).to_have_count(7)
    assert transferred(page) < PAGE_BUDGET_BYTES
    assert not overflows_sideways(page)


def test_the_keyboard_wins_connect_four_and_the_replay_goes_back(teachers, visit):
    page = visit("about:blank")
    begin(page, Visitor(teachers.url), "connect-four")
    for seq, key in enumerate(["Enter", *["ArrowRight", "ArrowLeft"] * 3], start=1):
        press(page, f"{key} Enter")
        expect(page.locator("#game")).to_have_attribute("data-seq", str(seq))
    expect(page.locator("#result")).to_contain_text("Player 1 wins")
    expect(page.get_by_role("img", name="The winning line: column 4, row 3;")).to_be_visible()
    expect(page.locator(".file-line")).to_have_count(1)
    click(page, "Replay")
    expect(page.locator(".grid-piece")).to_have_count(1)


def test_a_teachers_games_are_played_on_a_grid_and_by_buttons(teachers, visit):
    page, visitor = visit("about:blank"), Visitor(teachers.url)
    begin(page, visitor, "three")
    tap(page, (1, 4))
    expect(page.locator(".file-facts")).to_contain_text("<b>player 2</b>")
    tap(page, (3, 0))
    expect(piece(page, "1,4 1")).to_be_visible()
    expect(piece(page, "3,0 2").locator("image")).to_be_visible()
    assert "ran" not in page.title()

    begin(page, visitor, "heaps")
    page.get_by_label("Find a move").fill("90 from C")
    page.keyboard.press("Enter")
    expect(page.locator(".file-recent")).to_contain_text("Blue 90 from C")
    expect(page.locator(".file-buttons button")).to_have_count(270)
    expect(page.locator("#status")).to_have_text("Player 1 to move")

    begin(page, visitor, "pig")
    press(page, "ArrowRight Enter")
    expect(page.locator(".file-recent")).to_contain_text("Chance")

    begin(page, visitor, "lamps", "solo")
    tap(page, (1, 1))
    expect(page.locator(".grid-piece")).to_have_count(3)
    for left in range(4, -1, -1):
        click(page, "wait")
        expect(page.locator(".file-facts dd")).to_have_text(str(left))
    expect(page.locator("#result")).to_contain_text("Final score: 6")


def test_a_class_answers_a_position_and_plays_a_tournament(teachers, visit):
    host = Host(Visitor(teachers.url))
    students = [Student(Visitor(teachers.url), host, name) for name in ("Ada", "Bob")]
    wall, phone = visit("about:blank", "projector"), visit("about:blank", "phone")
    become(wall, host.visitor, f"{host.path}host/")
    become(phone, students[0].visitor, host.path)
    host.start("poll", "hexapawn", set="typed", typed="a1-a2 b3-b2")
    tap(phone, (2, 2), (1, 2))
    expect(phone.get_by_text("Your answer: c1-c2")).to_be_visible()
    host.command("reveal")
    expect(wall.locator(".grid-sketch")).to_be_visible()

    phone.close()
    host.start("tournament", "three")
    tabs = [student.open_game(after=host.path) for student in students]
    [first] = [tab for tab in tabs if tab.you["seats"] == [0]]
    first.act("(2, 3)")
    expect(piece(wall, "2,3 1")).to_be_visible()
    for visitor in (host.visitor, *(each.visitor for each in students)):
        visitor.close()
