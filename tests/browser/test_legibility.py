"""Labels, names and clocks that nothing may cut off or cover."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import Console, click, follow
from tests.browser.pages import overflows_sideways
from tests.browser.test_wall import open_console
from tests.support.classroom import Host, Student

pytestmark = pytest.mark.browser

IS_WHOLE = "all => all.every(one => one.scrollWidth <= one.clientWidth)"


def overlap(one, other):
    one, other = one.bounding_box(), other.bounding_box()
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("locale", ["de", "en"])
def test_a_chart_has_room_for_its_labels(visit, server, locale):
    page = visit(server.url + "/lab/", locale=locale)
    labels = page.evaluate("""async () => {
      const { mountChart } = await import("/static/common/chart.js");
      const sheet = { rel: "stylesheet", href: "/static/common/chart.css" };
      const link = Object.assign(document.createElement("link"), sheet);
      await new Promise((loaded) => document.head.appendChild(link).onload = loaded);
      const plot = document.body.appendChild(document.createElement("div"));
      const draw = mountChart(plot, { title: "", across: "" });
      return [0.003, 80_000, 800_000, 2_500_000].flatMap((most) => {
        draw([{ label: "", points: [[most, most]] }]);
        return [...plot.querySelectorAll("svg > text:not(:empty)")].map((text) => {
          const { x, width } = text.getBBox();
          return [text.textContent, x >= 0 && x + width <= plot.firstChild.viewBox.baseVal.width];
        });
      });
    }""")
    assert {"de": "80.000", "en": "80K"}[locale] in dict(labels)
    assert [text for text, fits in labels if not fits] == []


def test_the_lab_ranking_keeps_long_german_words_whole(visit, lan_server):
    console = Console(visit, lan_server)
    wall, anna = console.page, console.join("Anna Berg", "phone")
    lab = console.open_lab("ase-ace")
    click(anna, "Start training")
    expect(anna.locator("#run")).to_have_attribute("data-state", "done")
    follow(anna, "All runs")
    wall.goto(lab)
    wall.set_viewport_size({"width": 1280, "height": 720})
    for page in (anna, wall):
        page.context.add_cookies([{"name": "django_language", "value": "de", "url": console.url}])
        page.reload()
        remark = page.locator(".lab-entrant small")
        expect(remark).to_have_text("Standardeinstellungen")
        assert not overflows_sideways(page)
    assert remark.evaluate_all(IS_WHOLE)
    assert remark.bounding_box()["height"] < 20


def test_the_podium_has_whole_names_and_the_title_once(server, visit, visitors):
    host = Host(visitors(server))
    for name in ("Maximiliane Schulze-Böhmermann", "Maximilian von der Heide"):
        Student(visitors(server), host, name)
    page = open_console(visit, server, host)
    (tile,) = host.start("tournament", "othello", rounds=1)["tiles"]
    host.command("award", {"bout": tile["bout"], "entrant": tile["players"][0]["entrant"]})
    click(page, "Show the winners")
    names = page.locator(".cls-podium bdi")
    expect(names.first).to_be_in_viewport(ratio=1)
    assert names.evaluate_all(IS_WHOLE)
    expect(page.get_by_role("heading", name="Tournament: Othello")).to_have_count(1)


def test_only_half_points_have_a_decimal(visit, server):
    figures = visit(server.url + "/games/").evaluate("""async () => {
      const { figure } = await import("/static/classroom/standings.js");
      return [[2, 1], [1.5, 1], [0, 1], [2, 2]].map(([value, digits]) => figure(value, { digits }));
    }""")
    assert figures == ["2", "1.5", "0", "2.00"]


def test_the_restart_notice_leaves_a_phones_header_and_clocks_free(start_server, visit, visitors):
    server = start_server()
    host = Host(visitors(server))
    rival = Student(visitors(server), host, "Bob")
    page = visit(server.url + host.path, "phone")
    page.locator("#name").fill("Ada")
    click(page, "Join")
    expect(page.locator("#own-name")).to_have_text("Ada")
    host.start("tournament", "othello", delay=0)
    rival.open_game()
    expect(page.locator(".clock.running")).to_be_visible()
    server.kill()
    server.start()
    notice = page.locator("[data-notice=paused]")
    for width, height in ((390, 740), (360, 600), (780, 360)):
        page.set_viewport_size({"width": width, "height": height})
        expect(notice).to_be_in_viewport(ratio=1)
        for each in page.locator(".site-header:visible, #far, #near").all():
            assert not overlap(notice, each)
