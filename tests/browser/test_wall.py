"""A tournament on a small projector."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import Console, click, press
from tests.browser.legibility import PROJECTOR, assert_legible, faults_of
from tests.browser.pages import become
from tests.support.classroom import Host, Student, slide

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
NAMES_ARE_WHOLE = """() =>
  [...document.querySelectorAll("#scene bdi")].every((one) => one.scrollWidth <= one.clientWidth)"""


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
    click(page, "Show standings")
    expect(page.locator(".cls-lane-heads p")).to_have_text(["PointsTie-break"] * 2)
    expect(page.locator(".cls-lane .cls-figure")).to_have_count(2 * 30)
    assert_legible(page, NAMES)
    assert sorted(page.locator(".cls-lane bdi").all_inner_texts()) == sorted(NAMES)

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
    names, games = page.locator("#scene bdi"), page.locator(".cls-tile, .cls-lane")
    expect(names).to_have_count(40)
    for student in students[-12:]:
        student.visitor.close()
    expect(page.locator(".cls-missing")).to_contain_text("12 away")
    expect(games.get_by_title("away")).to_have_count(12)
    expect(names.last).to_have_css("text-decoration-line", "none")
    for height in (720, 620):  # The second is what a notice leaves of the first.
        page.set_viewport_size({"width": 1280, "height": height})
        expect(games.last).to_be_in_viewport(ratio=1)
        page.wait_for_function(NAMES_ARE_WHOLE)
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
    press(page, "Start round 2")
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


# Counts the tunes that a page starts, and notes a countdown, which a slow test might miss.
LISTEN = """window.tunes = 0;
new MutationObserver(() => {
  window.hasCounted ||= Boolean(document.querySelector(".cls-count:not([hidden]) span"));
}).observe(document, { childList: true, subtree: true });
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function () { window.tunes += 1; start.call(this); };"""


def test_keys_run_the_show_and_a_reload_repeats_no_ceremony(server, visit, visitors):
    host = Host(visitors(server))
    ada = Student(visitors(server), host, "Ada")
    wall = open_console(visit, server, host, reduced_motion="no-preference")
    wall.add_init_script(LISTEN)
    wall.reload()
    expect(wall.locator("#arrivals li")).to_have_text(["Ada"])
    offered = wall.get_by_role("button").all_inner_texts()
    assert [text for text in offered if text] == ["Guided lesson", "Quick game", "Menu"]
    for key, count in (("m", 1), ("Escape", 0)):
        wall.keyboard.press(key)
        expect(wall.get_by_role("tablist")).to_have_count(count)

    click(wall, "Quick game")
    expect(wall.locator(".cls-rule")).to_contain_text("The highest score wins.")
    wall.keyboard.press("PageDown")
    slide(ada.open_game(), 12)
    expect(wall.locator(".cls-lane")).to_contain_text("12 moves")
    assert wall.evaluate("hasCounted")
    host.end()
    expect(wall.locator("#scene.fresh .cls-podium")).to_contain_text("Ada")
    expect(wall.locator(".cls-confetti")).to_have_count(1)
    assert wall.evaluate("tunes") > 0

    click(wall, "Sound")
    wall.reload()
    expect(wall.locator("#scene:not(.fresh) .cls-podium")).to_contain_text("Ada")
    expect(wall.locator(".cls-confetti")).to_have_count(0)
    expect(wall.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
    wall.keyboard.press("Space")
    click(wall, "Quick game")
    expect(wall.locator("#scene.fresh .cls-opening")).to_be_visible()
    assert wall.evaluate("tunes") == 0


def test_resigning_warns_and_a_pause_leaves_the_enlarged_board_free(server, visit, visitors):
    host = Host(visitors(server))
    ada, phone = Student(visitors(server), host, "Ada"), visit("about:blank", "phone")
    wall = open_console(visit, server, host)
    (tile,) = host.start("same", "backgammon")["tiles"]
    become(phone, ada.visitor, ada.game_path())
    expect(phone.locator(".cls-playing")).to_contain_text("The best moves win")
    click(phone, "Resign")
    expect(phone.get_by_role("dialog")).to_contain_text("below everyone who plays to the end")
    host.command("enlarge", {"bout": tile["bout"]})
    host.command("pause", True)
    label, board = wall.locator("#paused"), wall.locator(".cls-board")
    expect(label).to_be_visible()
    assert label.bounding_box()["y"] + label.bounding_box()["height"] <= board.bounding_box()["y"]


def test_the_check_of_legibility_finds_small_cut_colliding_and_alike_text(server, visit, visitors):
    wall = open_console(visit, server, Host(visitors(server)))
    expect(wall.locator("#welcome")).to_be_visible()
    wall.evaluate("""() => {
      const add = (text, css, title = text) => {
        const tag = Object.assign(document.createElement("bdi"), { textContent: text, title });
        const line = Object.assign(document.createElement("p"), { className: "cls-name" });
        line.style.cssText = `position: absolute; ${css}`;
        document.querySelector(".cls-stage").appendChild(line).append(tag);
      };
      add("Small", "font-size: 23px");
      add("Clipped", "left: 200px; width: 30px");
      add("Max", "left: 400px", "Max Koch");
      add("Max", "left: 410px", "Max Wendt");
    }""")
    assert sorted(faults_of(wall, ["Ada"])) == [
        "Ada: missing",
        "Clipped: cut off",
        "Max Koch: reads like another name",
        "Max Wendt: reads like another name",
        "Max: collides with Max",
        "Small: 23.0 px",
    ]
