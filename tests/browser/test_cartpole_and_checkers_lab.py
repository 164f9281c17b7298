"""The adaptive critics in the lab, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from agents.cartpole.anderson import inputs_of, output
from agents.cartpole.boxes import box_of
from agents.lab import get_subject
from games.cartpole import Cart, advance
from tests.browser.classroom import click
from tests.browser.pages import overflows_sideways

pytestmark = pytest.mark.browser

ONE_STEP = """async ([scene, cart]) => {
  const { advance } = await import("/static/lab/pole/physics.js");
  const { boxOf, brainOf } = await import("/static/lab/pole/brains.js");
  return [...advance(cart, 1, true), boxOf(cart), brainOf(scene).value(cart)];
}"""
LINES = """async (groups) => {
  const { overlaid } = await import("/static/lab/series.js");
  const run = ([state, steps]) => ({ state, points: { games: [1], steps: [steps] } });
  const curve = { metric: "steps", logarithmic: true };
  const lines = overlaid(groups.map((runs) => runs.map(run)), "games", curve);
  return lines.map(({ points }) => points[0][1]);
}"""


def train(visit, server, name, screen, **fields):
    page = visit(f"{server.url}/lab/learners/{name}/", screen)
    page.get_by_text("All settings").click()
    for field, value in fields.items():
        page.locator(f"[name={field}]").fill(str(value))
    click(page, "Start training")
    expect(page.locator("#run")).to_have_attribute("data-state", "done")
    return page


def worked_step(page):
    page.get_by_role("link", name="How it learns").click()
    return page.locator(".worked")


def test_shove_the_cart_balance_it_by_hand_and_study_a_step(visit, server):
    page = train(visit, server, "ase-ace", "phone", trials=10)
    expect(page.locator(".pole-boxes span")).to_have_count(162)
    expect(page.locator(".pole-boxes .here")).to_have_attribute("title", re.compile("Box 85: −0"))
    assert not overflows_sideways(page)
    click(page, "Shove →")
    expect(page.locator(".pole-status")).to_contain_text(re.compile("its best here [1-9]"))
    expect(page.locator(".pole-worse")).to_have_attribute("d", re.compile("^M"))
    click(page, "Try it yourself")
    page.keyboard.down("ArrowRight")
    expect(page.locator(".pole-status")).to_contain_text(re.compile("yours (9|10)$"))
    page.keyboard.up("ArrowRight")
    click(page.locator("#snapshots li").last, "Watch")
    expect(page.locator("#watched")).to_contain_text("After 0 trials")
    expect(page.locator(".pole-boxes .here")).to_have_attribute("title", "Box 85: 0.000")
    click(page, "Back to the newest")
    expect(page.locator(".pole-boxes .here")).to_have_attribute("title", re.compile("Box 85: −0"))
    expect(worked_step(page)).to_contain_text(re.compile(r"w = \S+ \+ 1000 × \(−?\d"))
    expect(page.locator(".worked")).to_contain_text(f"box {page.inner_text('.pole-boxes .here')},")


def test_the_page_runs_the_same_cart_and_networks_as_the_learner(visit, server):
    page = train(visit, server, "anderson", "laptop", trials=10)
    expect(page.get_by_role("heading", name="The critic’s map")).to_be_visible()
    experiment = get_subject("anderson").start({})
    for cart in (Cart(0.9, -0.7, 0.05, 1.1), Cart(-1.0, 0.2, -0.12, -0.3)):
        value = output(experiment.learner.critic, inputs_of(cart))
        expected = [*advance(cart, True, True), box_of(cart), value]
        assert page.evaluate(ONE_STEP, [experiment.scene(1), list(cart)]) == pytest.approx(expected)
    seeds, diverged = [["done", 10], ["done", 1000]], [["failed", 1e9]]
    assert page.evaluate(LINES, [seeds, diverged]) == pytest.approx([100, 1000])
    expect(worked_step(page)).to_contain_text(re.compile(r"p = 0\.\d{3}"))


def test_train_samuel_step_through_his_search_and_play_him(visit, server):
    page = train(visit, server, "samuel", "laptop", games=10, depth=1)
    expect(page.locator(".samuel-terms")).to_contain_text(re.compile(r"\+0\.\d{3}"))
    sentence = page.locator(".stepper-sentence")
    expect(sentence).to_contain_text(re.compile(r"I play \d+.\d+"))
    seen = re.search(r"looked at: (\d+)", page.locator(".stepper-words").inner_text())[1]
    expect(page.locator(".samuel-search")).to_contain_text(f"looked at {seen} positions; without")
    click(page, "To the start")
    expect(page.locator(".stepper-corner")).to_contain_text(re.compile(r"α = −∞.*β = \+∞"))
    click(page, "Next step")
    expect(sentence).to_contain_text("I look no further")
    click(page, "Next cut-off")
    expect(sentence).to_contain_text(re.compile(r"Cut-off: I get at \w+ −?\d"))
    expect(page.locator(".stepper-node.skipped .ck-piece").first).to_be_visible()

    expect(worked_step(page)).to_contain_text("V = tanh(")
    expect(page.locator("[data-term]").first).to_have_text(re.compile("[a-z]"))
    expect(page.locator("#step .ck-piece").first).to_be_visible()
    page.go_back()
    click(page.locator("#snapshots li").first, "Play it")
    page.wait_for_selector(".ck-board[data-offer]")
    expect(page.locator("#far")).to_contain_text("after 10 games")
