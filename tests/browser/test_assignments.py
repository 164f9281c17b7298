"""A host assigns an exercise, a student on a phone solves it, and the host reads the code."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import click, follow, open_tab
from tests.browser.pages import become, overflows_sideways
from tests.support.assignments import check
from tests.support.classroom import Host, Student

pytestmark = pytest.mark.browser

MINIMAX = """function minimax(position, depth) {
  if (depth === 0 || position.isOver) return position.score();
  const values = position.children().map((child) => minimax(child, depth - 1));
  return position.isMax ? Math.max(...values) : Math.min(...values); // <b>mine</b>
}"""


def test_an_exercise_goes_from_the_host_to_a_phone_and_back(server, visit, visitors):
    host = Host(visitors())
    ada, bob = (Student(visitors(), host, name) for name in ("Ada", "Bob"))
    host.add_names(*(f"Absent {number}" for number in range(28)))
    laptop = visit("about:blank", timezone_id="Europe/Berlin")
    phone = visit("about:blank", "phone", timezone_id="Asia/Tokyo")
    become(laptop, host.visitor, host.path + "host/")
    become(phone, ada.visitor, host.path)
    expect(phone.get_by_role("heading", name="You are in")).to_be_visible()

    open_tab(laptop, "Activities").get_by_text("Students write an algorithm").click()
    follow(laptop, "Assign exercises")
    laptop.locator("[name=exercises][value=minimax]").check()
    laptop.get_by_label("Deadline").fill("2099-07-01T12:00")
    click(laptop, "Assign")
    expect(laptop.locator("#grid tbody tr")).to_have_count(30)
    assert laptop.evaluate("grid.getBoundingClientRect().bottom < innerHeight")

    line = phone.locator("#parts").get_by_role("link", name="Minimax")
    expect(line).to_contain_text("Jul 1, 2099, 7:00")
    assert not overflows_sideways(phone)
    line.click()
    expect(phone.locator("#run")).to_be_enabled()
    phone.locator("#language").select_option("javascript")
    expect(phone.locator("#code")).to_contain_text("function minimax")
    phone.evaluate("(text) => ace.edit('code').setValue(text)", MINIMAX)
    phone.locator("#run").click()
    expect(phone.get_by_text("Handed in: 10 points.")).to_be_visible()

    check(bob, "swapped")
    expect(laptop.locator("#mistakes")).to_contain_text("Max and Min swapped")
    laptop.get_by_label("Hide the names").check()
    laptop.reload()
    expect(laptop.locator("#mistakes")).to_contain_text("Max and Min swapped")
    expect(laptop.locator("#grid")).to_be_hidden()
    expect(laptop.locator("#mistakes strong")).to_have_css("font-size", re.compile(r"^2\d"))
    laptop.get_by_label("Hide the names").uncheck()
    laptop.get_by_role("link", name="Minimax: done").click()
    expect(laptop.get_by_role("link", name="Bob")).to_have_attribute("href", re.compile("#minimax"))
    expect(laptop.locator("pre").first).to_contain_text("// <b>mine</b>")
    follow(phone, "Exercises")
    expect(line).to_contain_text("10 of 10 points")
    laptop.get_by_text("Give longer, or set the mark").click()
    laptop.get_by_label("Their own deadline").fill("2099-07-02T12:00")
    laptop.get_by_label("Points").fill("8")
    click(laptop, "Save")
    expect(line).to_contain_text("8 of 10 points")
    expect(line).to_contain_text("Jul 2, 2099, 7:00")
    expect(laptop.get_by_label("Their own deadline")).to_have_value("2099-07-02T12:00")
