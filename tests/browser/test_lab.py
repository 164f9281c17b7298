import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import Console, click, follow
from tests.browser.pages import PAGE_BUDGET_BYTES, overflows_sideways

pytestmark = pytest.mark.browser


def reaches(page, state):
    expect(page.locator("#run")).to_have_attribute("data-state", state)


def test_train_td_gammon_steer_it_study_a_step_and_play_it(visit, server, transferred):
    page = visit(server.url, "phone")
    follow(page, "Open the lab")
    follow(page.get_by_role("region", name="TD-Gammon"), "Train it")
    page.get_by_text("All settings").click()
    page.get_by_label("Hidden units").fill("0")
    click(page, "Start training")
    expect(page.locator(".errorlist")).to_contain_text("greater than or equal to 1")
    page.get_by_label("Hidden units").fill("20")
    page.get_by_label("Name of the run").fill("<b>Small</b>")
    click(page, "Start training")
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Small</b>")
    expect(page.locator("[data-metric=td_error] strong")).to_have_text(re.compile(r"0\.\d"))
    click(page, "Pause")
    reaches(page, "paused")
    expect(page.locator(".td-openings tbody tr")).to_have_count(15)
    page.get_by_label("Snapshot", exact=True).fill("0")
    expect(page.locator("#panel")).to_contain_text("After 0 games")
    assert not overflows_sideways(page)
    assert transferred(page) < PAGE_BUDGET_BYTES
    click(page, "Resume")
    click(page, "Stop")
    click(page.get_by_role("dialog"), "Stop it")
    reaches(page, "stopped")

    follow(page, "How it learns")
    expect(page.locator(".worked")).to_contain_text(re.compile(r"δ = 0\.\d{4} − 0\.\d{4} ="))
    expect(page.locator("#step-board .bg-board")).to_be_visible()
    follow(page, "The run")
    click(page.locator("#snapshots li").last, "Play it")
    expect(page.locator("#far")).to_contain_text("TD-Gammon after 0 games")
    page.wait_for_selector(".bg-board[data-offer]")


def test_clone_a_run_overlay_seeds_and_take_its_weights_out_and_in(visit, server, tmp_path):
    page = visit(f"{server.url}/lab/learners/2048/")
    page.get_by_text("All settings").click()
    follow(page, "Plain TD")
    page.get_by_label("Millions of moves").fill("1")
    click(page, "Start training")
    reaches(page, "done")
    expect(page.locator("#panel")).to_contain_text(re.compile(r"[1-9]\d* points"))
    before, after = page.locator("#progression strong").all_inner_texts()
    assert int(before.replace(",", "")) < int(after.replace(",", ""))
    expect(page.locator("#progression").get_by_role("button", name="Watch")).to_have_count(2)
    expect(page.get_by_role("heading", name="TD error")).to_have_count(0)
    page.get_by_text("More charts").click()
    expect(page.locator("[data-metric=td_error] polyline")).to_be_visible()
    with page.expect_download() as weights:
        follow(page, "Download the weights")
    weights.value.save_as(tmp_path / "mine.npz")

    follow(page, "Clone with a change")
    expect(page.get_by_label("Learning rate")).to_have_value("0.1")
    page.get_by_label("Tuple shapes").select_option("Pairs")
    page.get_by_label("Number of seeds").fill("2")
    page.get_by_label("Name of the run").fill("Tiny")
    click(page, "Start training")
    expect(page.locator("#legend")).to_contain_text(re.compile(r"Tiny.*Seed 1: \d.*Seed 2: \d"))
    follow(page, "Lab")
    click(page, "Overlay the ticked runs")
    chart = page.locator("[data-metric=mean_score]")
    expect(chart.locator("polyline")).to_have_count(2)
    expect(chart.locator("polygon")).to_have_count(1)
    with page.expect_download() as table:
        follow(page, "CSV")
    assert "mean_score" in table.value.path().read_text("utf-8-sig")

    follow(page, "Lab")
    page.get_by_text("Import weights").click()
    page.get_by_label("Learner").select_option("2048")
    page.get_by_label("Weight file").set_input_files(tmp_path / "mine.npz")
    click(page, "Import")
    click(page, "Watch")
    expect(page.locator("#watching")).to_have_text("2048 n-tuples, imported")
    expect(page.locator("[data-figure=moves]")).not_to_have_text("0")
    page.go_back()
    click(page, "Delete the run")
    click(page.get_by_role("dialog"), "Delete the run")
    expect(page.locator(".lab-runs li")).to_have_count(3)


def test_a_class_trains_competes_follows_a_run_and_plays_a_snapshot(visit, lan_server):
    console = Console(visit, lan_server)
    wall, ada, ben = console.page, console.join("Ada", "phone"), console.join("Ben")
    lab = console.open_lab("samuel")
    for student in (ada, ben):
        follow(student, "Not at all" if student is ben else "A little")
        expect(student.get_by_label("Learning rate")).to_be_hidden()
        student.get_by_text("All settings").click()
        student.get_by_label("Search depth").fill("1")
        click(student, "Start training")
    for student in (ada, ben):
        reaches(student, "done")
    assert not overflows_sideways(ada)
    expect(wall.locator(".cls-lane .cls-curve")).to_have_count(2)
    console.press("Let the snapshots compete")
    expect(wall.locator(".cls-lane-heads")).to_contain_text("Contest: share of points")
    wall.goto(lab)
    expect(wall.locator("#charts polyline")).to_have_count(2)
    expect(wall.locator("#ranking .series-mark")).to_have_text([re.compile("Ad|Be")] * 2)
    expect(wall.get_by_role("button", name="Let the snapshots compete")).to_be_visible()
    ranked = re.compile(r"Contest: share of points.*1\.(AdAda|BeBen).*%")
    expect(wall.locator("#ranking")).to_contain_text(ranked)
    expect(wall.locator("#contest")).to_be_hidden()
    follow(ada, "All runs")
    expect(ada.locator("#ranking")).to_contain_text(ranked)
    assert not overflows_sideways(ada)

    follow(wall.locator("#ranking"), "Ben")
    click(wall, "Show to the class")
    expect(ada.get_by_role("heading", level=1)).to_have_text("Ben")
    expect(ada.get_by_role("button", name="Delete the run")).to_have_count(0)
    click(wall.locator("#snapshots li").first, "In class")
    wall.get_by_role("button", name="Start").click()
    console.press("Start")
    expect(ada.locator("#far")).to_contain_text("after 100 games")


def start_again_with_a_late_answer(wall):
    """The page hears of the change before its form is answered."""
    held = []
    wall.route("**/steer?announce", lambda route: held.append(route))
    wall.get_by_role("button", name="Start again with fresh runs").click(no_wait_after=True)
    wall.route("**/news", lambda route: route.fulfill(json={"state": "another"}))
    for _ in range(2):
        wall.wait_for_event("request", lambda request: request.url.endswith("/news"))
    held[0].continue_()
    wall.wait_for_url("**/host/")
    wall.unroute_all()


def test_a_deleted_run_sends_the_class_back_and_the_lab_ends_in_the_results(visit, lan_server):
    console = Console(visit, lan_server)
    wall, ada = console.page, console.join("Ada", "phone")
    lab = console.open_lab("ase-ace", runs=1)
    click(ada, "Start training")
    reaches(ada, "done")
    follow(ada, "All runs")
    expect(ada.get_by_text("You have used all your runs.")).to_be_visible()
    wall.goto(lab)
    start_again_with_a_late_answer(wall)
    console.press("Start")
    click(ada, "Start training")
    reaches(ada, "done")
    shown = ada.url
    console.press("Show the winners")
    click(wall.get_by_role("dialog"), "Show the winners")
    expect(wall.locator(".cls-podium [data-place='1']")).to_contain_text("Ada")
    expect(ada.locator(".cls-verdict strong")).to_have_text("You won!")
    console.results()
    reports = wall.locator("section", has_text="The lab: Pole balancing")
    expect(reports.get_by_role("row", name=re.compile("^1 Ada"))).to_have_count(2)

    wall.goto(lab)
    follow(wall.locator("#ranking"), "Ada")
    ben = console.join("Ben")
    click(wall, "Show to the class")
    expect(ben).to_have_url(shown)
    click(wall, "Delete the run")
    click(wall.get_by_role("dialog"), "Delete the run")
    for student in (ada, ben, console.join("Late")):
        expect(student).to_have_url(console.room_url)
    expect(wall.locator("#ranking")).to_contain_text("1.Ada")


def test_seeds_that_all_sweep_still_have_a_band(visit, server):
    bands = visit(f"{server.url}/lab/").evaluate("""async () => {
      const { overlaid } = await import("/static/lab/series.js");
      const run = (wins) => ({ points: { games: [9], wins: [wins], wins_margin: [0.25] } });
      const groups = [[run(1), run(1)], [run(0.5), run(1)]];
      return overlaid(groups, "games", { metric: "wins", share: true }).map(({ band }) => band);
    }""")
    assert bands == [[[9, 0.75, 1]], [[9, 0.5, 1]]]
