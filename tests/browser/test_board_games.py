"""Othello, Hex, Go, Animal shogi and Gardner chess in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser import classroom
from tests.browser.classroom import click
from tests.browser.pages import PAGE_BUDGET_BYTES, become, overflows_sideways
from tests.support.classroom import Host, Student

pytestmark = pytest.mark.browser

# Black then has no move.
OTHELLO_TO_A_PASS = "b3 b2 e4 e3 b1 a1 f3"
# White's a5 then takes a stone, and Black's a4 would repeat a position.
GO_TO_A_REPEAT = "e2 d3 c5 c1 d1 a1 a4 c3 b5 b1 d2 b4 e4 b3 c2 a2 pass c4 pass e3 a3"
CHESS_TO_A_PROMOTION = "c2-c3 b5-a3 d2-d3 a3-b1 d3-e4 d4-c3"


def resume(page, visitor, game, moves="", **fields):
    """A game for two on one screen, after these moves."""
    path = visitor.new_game(f"boards/{game}", mode="local", **fields)
    tab = visitor.open(path)
    for action in moves.split():
        tab.act(action)
    become(page, visitor, path)
    page.wait_for_selector("#board[data-offer]")


def centre(page, cell):
    """Where the column and the row meet that the board's own labels name."""
    return page.evaluate(
        """([letter, number]) => {
          const labels = [...document.querySelectorAll("#board .grid-name")];
          const at = (text, axis) => +labels.find((e) => e.textContent === text).getAttribute(axis);
          const y = at(number, "y");
          const slant = document.querySelector(".grid-hex") ? 52 + y / Math.sqrt(3) : 0;
          const point = new DOMPoint(at(letter, "x") + slant, y);
          const shown = point.matrixTransform(labels[0].ownerSVGElement.getScreenCTM());
          return [shown.x, shown.y];
        }""",
        [cell[0], cell[1:]],
    )


def move(page, *cells):
    page.wait_for_selector("#board[data-offer]")
    for cell in cells:
        page.mouse.click(*centre(page, cell))


def press(page, keys):
    page.wait_for_selector("#board[data-offer]")
    for key in keys.split():
        page.keyboard.press(key)


def piece(page, spot_and_piece):
    return page.locator(f"[data-piece='{spot_and_piece}']")


def test_a_phone_aims_its_stones_and_sees_the_agents_policy_and_q(server, visit, transferred):
    page = visit(f"{server.url}/play/", "phone")
    expect(page.locator(".small-cards svg")).to_have_count(0)
    page.locator(".small-card[href*='/hex/']").scroll_into_view_if_needed()
    expect(page.locator(".grid-hex svg")).to_be_visible()
    page.locator(".small-card[href*='/hex/']").tap()
    click(page, "Start the game")
    page.wait_for_selector("#board[data-offer]")
    for cell in ("f6", "g6"):
        page.touchscreen.tap(*centre(page, cell))
    expect(page.get_by_role("button", name="Play g6")).to_be_visible()
    expect(page.locator(".grid-piece")).to_have_count(0)
    page.touchscreen.tap(*centre(page, "g6"))
    expect(page.get_by_role("heading", name="What Casual weighed")).to_be_visible()
    expect(page.locator("#board .grid-policy").first).to_be_visible()
    click(page, "Q")
    expect(page.locator("#board .grid-q")).to_have_count(121)
    expect(page.locator("#legend")).to_contain_text("+1 wins")
    click(page, "Off")
    expect(page.locator("#board [data-action]")).to_have_count(0)
    assert transferred(page) < PAGE_BUDGET_BYTES
    assert not overflows_sideways(page)


def test_friends_swap_join_their_edges_and_replay_with_advice(visit, visitors):
    black = visitors()
    path = black.new_game("boards/hex", mode="friend", size=5)
    tab, page = black.open(path), visit(black.url + path)
    page.locator("#invite button.primary").click()
    tab.until(lambda frame: frame["status"] == "playing")
    tab.act("c1")
    click(page, "Swap")
    expect(piece(page, "a3 w")).to_be_visible()
    for column in "bcde":
        tab.until(lambda frame: frame["actor"] == 0)
        tab.act(f"{column}1")
        expect(piece(page, f"{column}1 b")).to_be_visible()
        move(page, f"{column}3")
        tab.until(lambda frame: frame["actor"] != 1)
    expect(page.locator("#result")).to_contain_text("White joined left and right")
    expect(page.locator(".hex-chain")).to_be_visible()
    expect(page.get_by_role("img", name="The winning chain: a3, b3, c3, d3, e3")).to_be_visible()

    click(page, "Replay")
    expect(piece(page, "c1 b")).to_be_visible()
    expect(page.locator(".candidates")).to_contain_text("Visits")
    expect(page.locator(".candidates tr", has_text="played")).to_contain_text("Swap")
    expect(page.locator("#board .grid-policy").first).to_be_visible()
    page.keyboard.press("End")
    expect(piece(page, "e3 w")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".candidates tr", has_text="played")).to_contain_text("wins in 1")
    expect(page.locator(".effort")).to_contain_text("The result is proven")


def test_passes_are_made_for_you_in_othello_and_questioned_in_go(visit, visitors):
    page, visitor = visit("about:blank"), visitors()
    resume(page, visitor, "othello", OTHELLO_TO_A_PASS, size=6)
    move(page, "c1")
    expect(page.locator(".grid-prompt")).to_contain_text("your turn passes")
    expect(page.locator(".grid-notes")).to_have_text("Black passed")

    resume(page, visitor, "go", GO_TO_A_REPEAT, size=5)
    move(page, "a5")
    expect(page.locator(".go-repeat")).to_have_count(1)
    move(page, "a4")
    expect(page.get_by_role("dialog")).to_contain_text("This move loses")
    click(page, "Cancel")
    move(page, "d4")
    press(page, "p")
    expect(page.locator(".go-territory").first).to_be_visible()
    click(page, "Pass")
    click(page, "Pass anyway")
    expect(page.locator("#result")).to_contain_text("Both passed: Black 11, White 20.5")


def test_pieces_are_dragged_dropped_and_promoted(visit, visitors):
    page, visitor = visit("about:blank"), visitors()
    resume(page, visitor, "animal-shogi", "b3-b2 b1-b2")
    piece(page, "C*0 C").hover()
    page.mouse.down()
    page.mouse.move(*centre(page, "b3"))
    page.mouse.up()
    expect(page.locator("#status")).to_contain_text("is in check")
    expect(page.locator(".grid-check")).to_be_visible()
    page.get_by_role("tab", name="Game").click()
    click(page, "Turn the board")
    click(page, "Hint")
    expect(page.locator(".grid-sketch")).to_have_count(1)
    click(page, "Play it")
    expect(page.locator("#game")).to_have_attribute("data-seq", "4")

    resume(page, visitor, "gardner-chess", CHESS_TO_A_PROMOTION)
    move(page, "e4", "d5")
    expect(page.locator(".grid-promotions button")).to_have_count(4)
    press(page, "Escape ArrowUp ArrowUp ArrowUp ArrowUp ArrowRight ArrowRight ArrowRight")
    press(page, "ArrowRight ArrowDown Enter")
    expect(page.locator("#announcements")).to_contain_text("It can go to d5")
    press(page, "ArrowUp ArrowLeft Enter")
    expect(page.get_by_role("button", name="White queen")).to_be_focused()
    press(page, "Enter")
    expect(piece(page, "d5 Q")).to_be_visible()
    expect(page.locator("#result")).to_contain_text("Checkmate")


def test_a_class_plays_a_tournament_on_the_board_that_its_host_picks(visit, visitors):
    host = Host(visitors())
    students = [Student(visitors(), host, name) for name in ("Ada", "Bob")]
    wall = visit("about:blank", "projector")
    become(wall, host.visitor, f"{host.path}plan/tournament/go")
    wall.get_by_label("Board").select_option("5")
    click(wall, "Start now")
    classroom.press(wall, "Start")
    [black] = [tab for tab in map(Student.open_game, students) if tab.you["seats"] == [0]]
    assert black.act("c3")["view"]["rows"] == 5
    expect(piece(wall, "c3 b")).to_be_visible()
    wall.locator(".cls-tile").click()
    click(wall, "Show the agent’s opinion")
    expect(wall.locator(".cls-aside tbody tr")).to_have_count(5)
    expect(wall.locator(".grid-marks .grid-policy").first).to_be_visible()
    expect(wall.locator(".grid-legend")).to_be_visible()
