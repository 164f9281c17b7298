"""A tournament on a small projector."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import Console, click
from tests.browser.legibility import PROJECTOR, assert_legible
from tests.support.classroom import Host, Student

pytestmark = pytest.mark.browser

NAMES = [
    f"{given} {family}"
    for given in ("Maximilian", "Ada", "Ayse", "Charlotte", "Jörg", "Leon")
    for family in ("Koch", "Müller", "Öz", "Schneider", "Wendt")
]
SIMILAR_NAMES = [
    *("Lena Koch", "Lena Koch (2)", "Lena Kowalski", "Anna Lena Berg", "Anna Maria Berg"),
    *("Maximilian von der Heide", "Maximiliane Schulze-Böhmermann", "Charlotte Schneiders"),
    *("Supercalifragilistic1", "Supercalifragilistic2"),
]


def open_console(visit, server, host, **options):
    page = visit(server.url + "/games/", viewport=PROJECTOR, **options)
    cookies = [{"name": each.name, "value": each.value} for each in host.visitor.cookies]
    page.context.add_cookies([each | {"url": server.url} for each in cookies])
    page.goto(server.url + host.path + "host/")
    return page


def award_round(host):
    for tile in host.activity()["tiles"]:
        winner = min(tile["players"], key=lambda player: player["name"])
        host.command("award", {"bout": tile["bout"], "entrant": winner["entrant"]})


def test_thirty_students_and_their_tie_breaks_fit(server, visit, visitors):
    host = Host(visitors(server))
    for name in NAMES:
        Student(visitors(server), host, name)
    page = open_console(visit, server, host)
    host.start("tournament", "othello", rounds=2)
    award_round(host)
    host.command("next")
    award_round(host)
    table = page.locator("#standings table")
    expect(table.get_by_role("columnheader", name="Tie-break")).to_be_in_viewport(ratio=1)
    expect(table.locator("tbody tr")).to_have_count(30)
    expect(table.locator("tbody tr").last.locator("td").nth(2)).to_be_in_viewport(ratio=1)
    assert table.evaluate("table => parseFloat(getComputedStyle(table).fontSize)") >= 14
    assert table.locator("bdi").evaluate_all(
        "names => names.every(name => name.scrollWidth <= name.clientWidth)"
    )

    click(page, "Show the winners")
    first = page.locator(".cls-podium [data-place='1'] .step")
    expect(first).to_contain_text("Points: 2")
    expect(first).to_contain_text("Tie-break: ")


@pytest.mark.parametrize("activity", [("same", "2048"), ("tournament", "othello")])
def test_forty_students_fit_and_no_two_names_read_alike(server, visit, visitors, activity):
    host = Host(visitors(server))
    students = [Student(visitors(server), host, name) for name in NAMES + SIMILAR_NAMES]
    page = open_console(visit, server, host)
    host.start(*activity)
    names = page.locator(".cls-tile bdi")
    expect(names).to_have_count(40)
    for student in students[-12:]:
        student.visitor.close()
    expect(page.locator(".cls-missing")).to_contain_text("12 away")
    expect(page.locator(".cls-tile").get_by_title("away")).to_have_count(12)
    expect(names.last).to_have_css("text-decoration-line", "none")
    for height in (720, 620):  # The second is what a notice leaves of the first.
        page.set_viewport_size({"width": 1280, "height": height})
        expect(page.locator(".cls-tile").last).to_be_in_viewport(ratio=1)
        assert names.evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")
        assert len(set(names.all_inner_texts())) == 40
        expect(names.filter(has_text="(2)")).to_have_count(1)


def test_the_wall_tells_of_a_restart_and_of_who_is_missing(start_server, visit, visitors):
    server = start_server()
    host = Host(visitors(server))
    students = [Student(visitors(server), host, name) for name in ("Ada", "Bob", "Cem", "Dee")]
    page = open_console(visit, server, host)
    host.start("tournament", "othello", delay=0)
    expect(page.get_by_text("Waiting for players")).to_have_count(2)
    expect(page.locator(".cls-missing")).to_be_empty()
    for student in students:
        student.open_game()
    expect(page.locator(".cls-tile .clock.running")).to_have_count(2)

    server.kill()
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    expect(page.locator(".cls-stage")).to_have_css("opacity", "0.35")
    server.start()
    for student in students[:3]:
        student.connect()
    expect(page.get_by_text("2 games were interrupted")).to_be_visible()
    expect(page.locator(".cls-missing")).to_have_text("1 awayDee")
    click(page, "Resume the games")
    expect(page.locator(".cls-tile .clock.running")).to_have_count(2)
    expect(page.locator(".cls-alerts")).to_be_empty()

    host.connect()
    award_round(host)
    click(page, "Start round 2")
    expect(page.locator("#headline")).to_contain_text("Round 2")
    expect(page.locator(".cls-tile bdi")).to_have_count(3)
    students[3].connect()
    expect(page.locator(".cls-tile bdi")).to_have_count(4)
    expect(page.locator(".cls-missing")).to_be_empty()

    host.end()
    click(page, "Back to the code")
    expect(page.locator("#welcome")).to_be_visible()
    server.run_sql(
        "CREATE TRIGGER down BEFORE UPDATE ON classroom_room "
        "BEGIN SELECT RAISE(FAIL, 'disk I/O error'); END"
    )
    expect(page.locator(".cls-alerts")).to_contain_text("its database is down")


def test_before_an_activity_the_host_sees_who_has_not_joined(lan_server, visit):
    host = Console(visit, lan_server)
    host.add_names("Ada Koch", "Bob Wendt", "Cem Öz")
    click(host.door("phone"), "Ada Koch")
    missing = host.page.locator(".cls-missing")
    expect(missing).to_contain_text("2 not joined")
    expect(missing.locator("bdi")).to_have_text(["Bob Wendt", "Cem Öz"])
    host.tab("Students").get_by_label("made-up names").check()
    expect(missing).to_have_text("2 not joined")
