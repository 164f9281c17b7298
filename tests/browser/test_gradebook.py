"""A class list with IDs, as the host and a namesake use it, and the course map on paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import click, follow
from tests.browser.test_rosters import choose_file, expect_names, roster_page

pytestmark = pytest.mark.browser


def test_a_kept_id_seats_a_namesake_and_can_be_mended(server, visit):
    page = roster_page(server, visit, "laptop")
    room = page.url.removesuffix("roster")
    choose_file(page, b"Name,ID,Email\nAl Ash,01,a@x.example\nBo Li,02,b@x.example\nBo Li,03,\n")
    expect(page.get_by_role("radio", name="Only the names")).to_be_checked()
    page.get_by_role("radio", name="ID", exact=True).check()
    page.get_by_label("ID in row 4").fill("003")
    page.get_by_role("checkbox", name="Al Ash").uncheck()
    expect_names(page, "Bo Li", "Bo Li")
    click(page, "Add these names")
    expect(page.locator("#added")).to_have_text("2 names were added.")
    page.wait_for_url("**/host/")

    phone = visit(room, "phone")
    click(phone, "Bo Li")
    phone.get_by_label("Your ID").fill("003")
    click(phone, "Join")
    expect(phone.locator("#own-name")).to_have_text("Bo Li (2)")

    page.goto(room + "gradebook")
    follow(page, "Students’ IDs")
    first = page.get_by_label("Bo Li", exact=True)
    expect(first).to_have_value("02")
    first.fill("002")
    click(page, "Save")
    expect(page.get_by_text("Your changes are saved.")).to_be_visible()
    expect(first).to_have_value("002")
    page.wait_for_load_state()
    click(page, "Remove all IDs")
    click(page.get_by_role("dialog"), "Remove all IDs")
    expect(first).to_have_value("")


def test_the_course_map_prints_on_one_page(server, visit):
    page = visit(server.url + "/help/course-map/")
    for paper in ("A4", "Letter"):
        printed = page.pdf(
            format=paper, margin=dict.fromkeys(("top", "right", "bottom", "left"), "2cm")
        )
        assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1
