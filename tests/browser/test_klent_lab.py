import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.agents.klent import matrix
from tests.browser.classroom import Console, click, follow
from tests.browser.pages import PAGE_BUDGET_BYTES, overflows_sideways

pytestmark = pytest.mark.browser

ARITHMETIC = """async (settings) => {
  const { orbit, threshold } = await import("/static/lab/matrix/dynamics.js");
  return settings.map((each) => [threshold(each.payoffs), orbit(each, 30)]);
}"""


def drag(page, knob, right, down):
    knob.hover()
    box = knob.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 + right, box["y"] + box["height"] / 2 + down)
    page.mouse.up()


def test_drag_a_matrix_game_from_cycling_to_settling(visit, server):
    page = visit(f"{server.url}/lab/")
    follow(page.get_by_role("region", name="Matrix games"), "Try it")
    fate, condition = page.locator("#fate"), page.locator("#condition")
    # A click that comes before the page's script is lost.
    expect(page.locator("#portrait .mx-knob")).to_be_visible()
    page.get_by_role("button", name="Less α").click()
    expect(condition).to_contain_text("0.69 ≤ 1 =")
    expect(fate).to_contain_text("still move")
    drag(page, page.locator("#map .mx-knob"), 500, 500)
    expect(condition).to_contain_text("4 > 1 =")
    expect(fate).to_contain_text("They settle")
    start = page.locator("#portrait .mx-knob")
    start.press("ArrowRight")
    expect(start).to_have_accessible_name("Start: 62%, 45%")
    drag(page, start, -300, -200)
    expect(start).to_have_accessible_name("Start: 1%, 99%")
    page.get_by_label("α, the pull").fill("0")
    expect(fate).to_contain_text("both 0")

    click(page, "Rock, paper, scissors")
    expect(condition).to_contain_text("0.75")
    expect(page.locator("#portrait .mx-knob")).to_have_count(2)
    payoff = page.get_by_label("Rock against Scissors")
    payoff.fill("99")
    payoff.press("Tab")
    expect(payoff).to_have_value("3")
    edited = matrix.threshold([[0, -1, 3], [1, 0, -1], [-1, 1, 0]])
    expect(condition).to_contain_text(f"{edited:.4g}")
    page.set_viewport_size({"width": 360, "height": 740})
    assert not overflows_sideways(page)


def test_the_pages_arithmetic_is_that_of_the_reference(visit, server):
    random = np.random.default_rng(1)
    games = [matrix.MATCHING_PENNIES, matrix.ROCK_PAPER_SCISSORS, np.zeros((2, 2)), np.eye(3)]
    games += [random.uniform(-3, 3, (size, size)) for size in (2, 3, 3)]
    settings = [
        {
            "payoffs": np.array(game).tolist(),
            "start": random.dirichlet([1] * len(game), 2).tolist(),
            "alpha": alpha,
            "beta": beta,
        }
        for game in games
        for alpha, beta in ((0.5, 1), (0.3, 1), (0.03, 0.1), (0, 0.01), (2, 0))
    ]
    answers = visit(f"{server.url}/lab/matrix/").evaluate(ARITHMETIC, settings)
    for each, (threshold, path) in zip(settings, answers, strict=True):
        expected = matrix.orbit(each["payoffs"], *each["start"], each["alpha"], each["beta"], 30)
        assert threshold == pytest.approx(matrix.threshold(each["payoffs"]))
        assert np.array(path) == pytest.approx(np.stack(expected, axis=1), abs=1e-6)


def test_train_ablate_study_export_and_play_it_in_class(visit, lan_server, tmp_path, transferred):
    console = Console(visit, lan_server)
    page, ada = console.page, console.join("Ada", "phone")
    # The usual shape would be compiled for nothing.
    page.route("**/prepare", lambda route: route.abort())
    page.goto(f"{console.url}/lab/learners/klent/?board=hex-5&network=dense&calls=2000&alpha=0")
    page.get_by_label("KL weight").fill("0")
    click(page, "Start training")
    expect(page.locator(".errorlist")).to_contain_text("one of them must be above 0")
    page.get_by_label("Entropy weight").fill("0.1")
    click(page, "Start training")
    expect(page.locator("#run")).to_have_attribute("data-state", "done")
    expect(page.locator("[data-metric=entropy] strong")).to_have_text(re.compile(r"\d"))
    expect(page.locator(".kl-board .grid-policy").first).to_be_visible()
    click(page, "Q")
    expect(page.locator(".kl-board .grid-q").first).to_be_visible()
    click(page, "Hold")
    click(page, "Go on")
    with page.expect_download() as weights:
        follow(page, "Download the weights")
    weights.value.save_as(tmp_path / "mine.npz")

    click(page, "Show to the class")
    expect(ada.locator(".kl-moves .chosen")).to_be_visible()
    assert not overflows_sideways(ada)
    assert transferred(ada) < PAGE_BUDGET_BYTES
    follow(ada, "How it learns")
    expect(ada.locator("#step-improved .grid-policy").first).to_be_visible()
    expect(ada.locator(".worked")).to_contain_text("With α = 0.1 and β = 0")

    page.get_by_text("What if?").click()
    page.get_by_role("button", name="λ = 1").click()
    expect(page.locator("#legend")).to_contain_text(re.compile(r"λ = 1\s*Seed 1: \d"))
    expect(page.locator("[data-metric=against_shipped] polyline")).to_have_count(2)

    follow(page, "Lab")
    page.get_by_text("Import weights").click()
    page.get_by_label("Learner").select_option("klent")
    page.get_by_label("Weight file").set_input_files(tmp_path / "mine.npz")
    click(page, "Import")
    click(page, "In class")
    page.get_by_role("button", name="Start").click()
    console.press("Start")
    expect(ada.locator("#far")).to_contain_text("KLENT 5×5, imported")
    page.goto(f"{console.url}/lab/")
    follow(page, "mine.npz")
    click(page, "Watch")
    expect(page.locator(".grid-board .grid-stone").nth(1)).to_be_visible()
