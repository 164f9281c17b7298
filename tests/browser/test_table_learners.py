"""The matchbox machine and the maze, in Chromium."""

import random
import re

import pytest
from playwright.sync_api import expect

from agents.tabular.grid_world import MOVES
from agents.tabular.matchbox import MACHINE, RULES, Machine
from playground.lab import matchbox, maze
from tests.browser.classroom import Console, click, follow
from tests.browser.pages import PAGE_BUDGET_BYTES, overflows_sideways
from tests.lab.test_maze import learner_for

pytestmark = pytest.mark.browser

PRACTICE = """async ([name, numbers]) => {
  const { Machine } = await import("/static/lab/matchbox/machine.js");
  const machine = new Machine(await (await fetch(`/lab/matchbox/${name}/positions`)).json());
  let used = 0;
  const games = Array.from({ length: 500 }, () => machine.practise(() => numbers[used++]));
  return [games, machine.memory];
}"""
WALKS = """async ([options, sarsa, numbers]) => {
  const { GridWorld, QLearner } = await import("/static/lab/maze/learner.js");
  let used = 0;
  const random = () => numbers[used++];
  const learner = new QLearner(new GridWorld(options), random, { ...options, sarsa });
  while (learner.walks < 20) learner.step();
  return [learner.q.map((moves) => [...moves]), learner.route()];
}"""
# Waiting takes no time.
HURRIED = """
const [timeout, interval] = [setTimeout, setInterval];
window.setTimeout = (act) => timeout(act);
window.setInterval = (act) => interval(act, 1);
"""
SEEDED = "{ let n = 1; Math.random = () => (n = (n * 16807) % 2147483647) / 2147483647; } 0"


def numbers(count):
    luck = random.Random(1)
    return [luck.random() for _ in range(count)]


def tap(page, *cells):
    """Cells count row by row from the top."""
    board = page.locator(".matchbox-board .grid-board[data-offer] svg").first
    for cell in cells:
        box = board.bounding_box()
        pitch = min(box["width"], box["height"]) / 3.43
        x, y = (
            box["width"] / 2 + (cell % 3 - 1) * pitch,
            box["height"] / 2 + (cell // 3 - 1) * pitch,
        )
        board.click(position={"x": x, "y": y})


def test_the_pages_learn_exactly_as_the_python_files_do(visit, server):
    page = visit(f"{server.url}/lab/")
    for name in RULES:
        games, memory = page.evaluate(PRACTICE, [name, numbers(4500)])
        options, left = {"game": name}, iter(numbers(4500))
        state = matchbox.start(options)
        for game in games:
            machine = Machine(name, state["boxes"])
            for ply in range(len(game) - 1):
                chance = random.Random()
                chance.random = iter([next(left)]).__next__
                if ply % 2 == MACHINE:
                    assert machine.move(game[ply], ply // 2, chance) == game[ply + 1]
            state = matchbox.act(state, options, game, "Ada")
        assert state == memory

    for preset, sarsa in [("pill", False), ("silly", True), ("cliff", False), ("cliff", True)]:
        options = maze.check({"preset": preset, "discount": 0.9})
        learner = learner_for(options, iter(numbers(4100)).__next__, sarsa)
        for _ in range(20):
            learner.walk()
        table, route = page.evaluate(WALKS, [options, sarsa, numbers(4100)])
        named = {at: {list(MOVES)[move]: q for move, q in table[at]} for at in learner.q}
        assert (named, route) == (learner.q, learner.route())


def test_beat_the_machine_see_a_bead_go_and_teach_it_until_it_cannot_lose(
    visit, server, transferred
):
    page = visit(f"{server.url}/lab/", "phone")
    page.add_init_script(HURRIED + "Math.random = () => 0.99;")
    follow(page.get_by_role("region", name="The matchbox machine"), "Try it")
    status, beads = page.locator(".matchbox-status"), page.locator(".matchbox-shelf .matchbox-bead")
    expect(beads).to_have_count(45)
    assert transferred(page) < PAGE_BUDGET_BYTES
    tap(page, 8, 5)  # c1-c2 opens the box of a1-a2, mirrored. Its last bead answers a3-a2.
    expect(status).to_have_text("It draws bead 3. Your move.")
    tap(page, 5, 1)
    expect(status).to_contain_text("You win! Bead 3 was its last move")
    expect(page.locator(".matchbox-open [data-kind='2']")).to_have_attribute("data-beads", "0")
    expect(beads).to_have_count(44)
    assert not overflows_sideways(page)

    page.reload()
    expect(beads).to_have_count(44)
    expect(page.locator(".matchbox-totals")).to_contain_text("It lost 1")
    page.evaluate(SEEDED)
    for _ in range(20):
        click(page, "Let it practise 50 games")
        expect(status).not_to_contain_text("practises")
        if "No way to beat it" in status.inner_text():
            break
    expect(status).to_contain_text("No way to beat it")
    click(page, "Start again")
    click(page.get_by_role("dialog"), "Start again")
    expect(beads).to_have_count(45)


def test_tic_tac_toe_practises_and_shows_every_box(visit, server):
    page = visit(f"{server.url}/lab/matchbox/")
    page.add_init_script(HURRIED + SEEDED)
    follow(page, "Tic-tac-toe")
    click(page, "Let it practise 200 games")
    expect(page.locator(".matchbox-totals")).to_contain_text("200 games")
    expect(page.locator(".matchbox-status")).to_contain_text("Your move")
    for key in ("ArrowRight", "Enter"):
        page.get_by_role("group", name="Tic-tac-toe").press(key)
    expect(page.locator(".matchbox-open .matchbox-ring")).to_be_visible()
    click(page, "All 289 boxes")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(289)


def test_a_phones_game_teaches_the_machine_on_the_wall(visit, lan_server):
    console = Console(visit, lan_server)
    wall, ada = console.page, console.join("Ada", "phone")
    click(wall, "Guided lesson")
    wall.get_by_role("button", name="A machine learns from losing").click()
    expect(ada.locator(".lesson-step")).to_be_visible()
    wall.keyboard.press("n")
    wall.get_by_text("Go to another step").click()
    click(wall, "Teach one machine")
    expect(wall.locator(".matchbox-totals")).to_contain_text("0 games")
    status = ada.locator(".matchbox-status")
    expect(status).to_contain_text("Your move")
    ada.evaluate("Math.random = () => 0; 0")  # The machine takes the first free cell.
    for cell in (4, 1):
        tap(ada, cell)
        expect(ada.locator(".matchbox-board [data-offer]")).to_have_count(0)
        expect(status).to_contain_text("marked cell. Your move")
    tap(ada, 7)
    expect(status).to_contain_text("You win!")
    expect(wall.locator(".matchbox-totals")).to_contain_text(re.compile("1 game.*It lost 1"))
    expect(wall.locator(".matchbox-shelf [data-beads='1']")).to_have_count(1)


def test_draw_a_maze_step_through_it_spoil_the_rewards_and_pass_on_its_link(
    visit, server, transferred
):
    page = visit(f"{server.url}/lab/maze/?rows=P..-...&exploration=0", "phone")
    page.add_init_script(HURRIED + SEEDED)
    story, squares = page.locator(".maze-story"), page.locator(".maze-squares button")
    for square in (1, 3):
        squares.nth(square).tap()
    expect(story).to_contain_text("walled in")
    expect(page.get_by_role("button", name="One step")).to_be_disabled()
    assert transferred(page) < PAGE_BUDGET_BYTES
    squares.nth(1).click()
    page.get_by_role("radio", name="Pill").check()
    squares.nth(1).press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"rows=P\.o-%23\.\."))

    page.reload()
    expect(squares.nth(2)).to_have_accessible_name("column 3, row 1: Pill")
    click(page, "One step")
    expect(story).to_contain_text("His best guess: →.")
    expect(story).to_contain_text("−1 points now + 0 to come = −1 for →")
    expect(squares.first).to_have_accessible_name("column 1, row 1: Pac-Man −1 →")
    page.get_by_text("More settings").click()
    page.get_by_label("Random moves").select_option("0.3")
    click(page, "Learn fast")
    expect(story).to_have_text("To the pill in 2 steps: +8.")
    page.get_by_label("Each step").select_option("1")
    click(page, "Learn fast")
    expect(story).to_have_text("He walks to and fro for ever.")
    assert not overflows_sideways(page)

    friend = visit(page.get_by_label("Link to this maze").input_value())
    expect(friend.get_by_label("Each step")).to_have_value("1")
    follow(friend, "The cliff")
    expect(friend.locator(".maze-tally b")).to_have_text(["Q-learning", "SARSA"])
