"""The shoot-out and the season, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import Console, click, slide_by_keys
from tests.browser.pages import overflows_sideways
from tests.support.bots import Relay
from tests.support.editor import add_python, enter_bot

pytestmark = pytest.mark.browser


@pytest.mark.npm
def test_two_heats_with_two_browser_bots_a_relay_and_a_person(start_server, visit, tmp_path):
    server = start_server(lan=True)
    add_python(server)
    host = Console(visit, server)
    wall, person = host.page, host.join("Person", "phone")
    editors = [host.join("Script"), host.join("Snake")]
    for page, language in zip(editors, ("javascript", "python"), strict=True):
        enter_bot(page, language=language)
    host.start("Your move", "2048")  # Neither its start nor its end may close an editor.
    for page in editors:
        expect(page.get_by_role("link", name="Open in a new tab")).to_be_visible()
    link = host.room_url.replace(host.url, server.url)
    with Relay(tmp_path, link, "--name", "Relayed", "--games", "2") as relay:
        host.press("Admit 1 latecomer")
        expect(wall.locator("#student-list .cls-name .icon")).to_have_count(3)
        host.activity("Shoot-out").get_by_role("link", name="Options").click()
        wall.get_by_label("Heats").fill("4x4\n5x5 2:1 4:1")
        wall.get_by_label("Least seconds a move").fill("0.02")
        wall.get_by_label("Moves a heat").fill("20")
        click(wall, "Start now")
        click(wall.get_by_role("dialog"), "Start now")
        host.press("Start")
        expect(wall.locator("#scene li")).to_have_count(4)
        for heat, size in ((1, 4), (2, 5)):
            host.press(f"Start heat {heat}")
            expect(wall.locator(".cls-tile .t48-grid")).to_have_count(5)
            expect(person.locator("[data-figure=moves]")).to_have_text("0")
            expect(person.locator("#class-countdown")).to_be_visible()
            expect(wall.locator("#headline")).to_contain_text(f"Heat {heat} of 2 · {size}×{size}")
            slide_by_keys(person, 20)
            expect(wall.locator("#scene h2")).to_have_text(f"Heat {heat}")
            expect(wall.locator(".cls-podium")).to_be_visible()
        relayed = sum(result["score"] for result in relay.results())
    host.press("Show the winners")
    rows = wall.locator("#standings tbody tr")
    for name in ("Person", "Script", "Snake", "Relayed", "Corner"):
        cells = rows.filter(has_text=name).locator("td").all_text_contents()
        _place, points, score, *heats = cells
        assert int(points) == sum(map(int, heats)) >= 2 * 6
        assert name != "Relayed" or int(score) == relayed
    expect(person.get_by_text("You finished in place")).to_be_visible()


def test_a_team_plays_a_ranked_run_of_a_season(lan_server, visit):
    host = Console(visit, lan_server)
    page, ada, bob = host.page, host.join("Ada"), host.join("Bob", "phone")
    host.activity("Season").get_by_role("link", name="2048").click()
    page.get_by_label("Board").select_option("3")
    page.get_by_label("Games a run").fill("3")
    page.get_by_label("Runs can start until").fill("2099-03-01T18:00")
    click(page, "Start now")
    expect(page.locator("time")).to_contain_text("Mar 1, 2099, 6:00")
    expect(page.get_by_label("Runs can start until")).to_have_value("2099-03-01T18:00")

    for student in (ada, bob):
        student.get_by_role("link", name="Season: 2048").click()
    ada.get_by_label("Start a team").fill("Owls")
    click(ada, "Start")
    bob.get_by_label("Join a team").fill(ada.locator("#team code").inner_text())
    click(bob, "Join")
    editor = ada.context.new_page()
    editor.goto(host.room_url)
    enter_bot(editor)
    ada.bring_to_front()
    click(ada, "Start a ranked run")
    click(ada.get_by_role("dialog"), "Start a ranked run")
    for each in (bob, page):
        expect(each.locator(".cls-runs")).to_contain_text("counts")
        expect(each.locator("#table tr", has_text="Owls").locator("td").first).to_have_text("1")
    assert not overflows_sideways(bob)
    click(page, "Rename the team")
    page.get_by_role("dialog").get_by_role("textbox").fill("Larks")
    page.keyboard.press("Enter")
    expect(bob.locator("#team h2")).to_have_text("Larks")
