"""The stepper, as a teacher at a projector and a student on a phone use it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import click
from tests.browser.legibility import PROJECTOR, faults_of
from tests.browser.pages import become, overflows_sideways
from tests.support.client import Visitor

pytestmark = pytest.mark.browser

THREE_EMPTY = "".join(f"&move={move}" for move in ("b2", "a3", "c3", "a1", "a2", "b3"))
# The check of legibility looks at #wall.
AS_WALL = """() => {
  document.querySelector("main").id = "wall";
  for (const each of document.querySelectorAll(".stepper-bar, .stepper-buttons .button")) {
    each.dataset.forHost = "";
  }
}"""
IN_A_BOX = """async ([width, height, options]) => {
  const box = Object.assign(document.createElement("div"), { id: "wall" });
  Object.assign(box.style, { width: `${width}px`, height: `${height}px`, fontSize: "24px" });
  const stage = box.appendChild(document.createElement("div"));
  Object.assign(stage.style, { height: "100%", overflow: "hidden" });
  document.body.replaceChildren(box);
  const { mount } = await import("/static/stepper/exhibit.js");
  window.exhibit = await mount(stage, { options, place: "wall" });
}"""
WITH_A_DIFFERENCE = """async () => {
  const { fetchTrace, mountStepper } = await import("/static/stepper/stepper.js");
  const trace = await fetchTrace({});
  trace.nodes.find(({ move }) => move === "B").differs = { expected: 2, actual: 12 };
  (await mountStepper(document.getElementById("stage"), trace, { fits: true })).show(2);
}"""


def settled(page):
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "false")
    return page


def sentence(page):
    return page.locator(".stepper-sentence")


def test_step_through_an_example_change_it_and_follow_its_link(visit, server):
    page = settled(visit(f"{server.url}/stepper/"))
    for key in ("PageDown", "ArrowRight", "ArrowRight", "PageUp"):
        page.keyboard.press(key)
    expect(sentence(page)).to_have_text("After B my opponent chooses, and takes the lowest: 2.")
    click(page, "Alpha-beta")
    click(page, "Next cut-off")
    expect(sentence(page)).to_contain_text("at most 2 here, but I am sure of 4")
    expect(page.locator(".stepper-corner")).to_have_text("α = 4β = 2")
    expect(page.locator(".stepper-node.skipped")).to_have_text("12")

    click(page, "Position")
    page.get_by_label("Number 3").fill("11")
    page.keyboard.press("Enter")
    expect(page.locator(".stepper-count")).to_have_text("0/9")
    click(page, "Play the search")
    expect(page.locator(".stepper-count")).not_to_have_text("0/9")
    page.get_by_role("slider").fill("9")
    expect(page).to_have_url(re.compile("alpha-beta&leaves=4,9,11,12,6,7&step=9$"))
    page.reload()
    expect(sentence(page)).to_have_text("I play B, because its 11 is the highest.")


def test_answer_for_the_next_value_on_a_phone(visit, server):
    page = settled(visit(f"{server.url}/stepper/?algorithm=expectimax&ask=true", "phone"))
    for answer, verdict, told in (("18,0", "Right!", "= 18."), ("30", "Not 30.", "= 14.")):
        expect(page.locator(".stepper-node.asked .stepper-value")).to_have_text("?")
        page.get_by_label("Which value").fill(answer)
        click(page, "Check the answer")
        expect(page.locator(".stepper-quiz p")).to_contain_text(verdict)
        expect(sentence(page)).to_contain_text(told)
    assert not overflows_sideways(page)


def test_play_moves_on_the_board_and_search_from_there(visit, server):
    page = settled(visit(f"{server.url}/stepper/?game=tic-tac-toe&move=z9"))
    expect(page.get_by_role("alert")).to_contain_text("Move 1 is not legal")
    for game, keys in (("2048", ["ArrowLeft"]), ("checkers", ["ArrowRight", "Enter", "Enter"])):
        page.get_by_label("What to search").select_option(f"game:{game}")
        expect(page).to_have_url(re.compile(f"game={game}"))
        before = settled(page).url
        page.locator("#board").focus()
        for key in keys:
            page.keyboard.press(key)
        expect(page).to_have_url(re.compile(re.escape(before) + "&move="))
        click(page, "Undo")
        expect(page).to_have_url(before)
    click(page, "UCT")
    expect(sentence(page)).to_contain_text("I play Red. I try random games")
    for phase in ("Select", "Expand", "Play out", "Back up"):
        click(page, "Next step")
        expect(sentence(page)).to_contain_text(f"{phase}: ")
    expect(page.locator(".stepper-node .ck-board")).to_have_count(2)


def test_a_replay_links_to_its_position(visit, server):
    player = Visitor(server.url)
    path = player.new_game("boards/tic-tac-toe", mode="local")
    tab = player.open(path)
    for move in ("a1", "b1", "a2", "b2", "a3"):
        tab.act(move)
    player.close()
    page = visit("about:blank")
    become(page, player, path)
    expect(page.locator("#result")).to_be_visible()
    page.keyboard.press("Home")
    page.locator("#replay input").fill("1")
    link = page.locator("[data-follows-replay]")
    expect(link).to_have_attribute("href", re.compile(r"\?step=1$"))
    page.goto(link.evaluate("link => link.href"))
    expect(sentence(page)).to_contain_text("I play O.")
    for told in ("it is my turn", "my opponent chooses"):
        page.keyboard.press("ArrowUp")
        expect(sentence(page)).to_contain_text(told)
    expect(page.locator(".stepper-fold").first).to_have_text(re.compile(r"\+\d"))


def test_the_back_row_can_read_every_kind_of_tree(visit, server):
    page = visit("about:blank", viewport=PROJECTOR)
    for query in (
        "algorithm=alpha-beta&example=deeper&step=5&ask=true",
        "algorithm=uct&step=37",
        f"game=tic-tac-toe{THREE_EMPTY}&step=12",
        "game=connect-four&algorithm=alpha-beta&depth=5&step=90",
        "game=2048&step=300",
    ):
        page.goto(f"{server.url}/stepper/?{query}")
        settled(page).evaluate(AS_WALL)
        assert faults_of(page) == [], query


def test_it_fits_a_lessons_step_and_marks_what_differs(visit, server):
    page = settled(visit(f"{server.url}/stepper/", viewport=PROJECTOR))
    page.evaluate(WITH_A_DIFFERENCE)
    expect(page.locator(".stepper-differs")).to_have_text("≠ 12")
    expect(sentence(page)).to_contain_text("Expected 2, but got 12.")
    for size, options in (
        ((1200, 450), {"algorithm": "uct", "start": 0, "stop": 11}),
        ((1200, 450), {"algorithm": "expectimax", "start": 0, "stop": 3}),
        ((660, 480), {"start": 1, "stop": 1, "ask": True}),
    ):
        page.evaluate(IN_A_BOX, [*size, options])
        page.evaluate("beat => exhibit.show({ beat })", options["stop"] - options["start"])
        assert faults_of(page) == [], options
    expect(page.locator(".stepper-node.asked")).to_have_text("B?")
    expect(sentence(page)).to_be_hidden()
