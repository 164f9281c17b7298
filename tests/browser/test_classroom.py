"""A lesson in Chromium, over plain HTTP at an address that is not localhost."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.backgammon import BackgammonPage
from tests.browser.classroom import Console, click, slide_by_keys
from tests.browser.pages import PAGE_BUDGET_BYTES, overflows_sideways

pytestmark = pytest.mark.browser


def test_a_lesson_with_a_host_and_three_students(lan_server, visit, transferred):
    host = Console(visit, lan_server)
    wall = host.page
    phone, bob, cem = students = [host.join("Ada", "phone"), host.join("Bob"), host.join("<i>Cem")]
    expect(wall.locator("#arrivals li")).to_have_text(["Ada", "Bob", "<i>Cem"])
    assert transferred(phone) < PAGE_BUDGET_BYTES

    host.start("Your move", "Backgammon")
    for page, hops in ((phone, [(8, 5), (6, 5)]), (bob, [(8, 5), (6, 5)]), (cem, [(24, 20)])):
        expect(page.get_by_role("heading", name="How do you play 3-1?")).to_be_visible()
        BackgammonPage(page, in_a_game=False).play(*hops)
        expect(page.get_by_text("Your answer:")).to_be_visible()
    expect(wall.get_by_text("3 of 3 have answered")).to_be_visible()
    wall.get_by_role("button", name="Show the votes").dblclick(delay=120)
    for page in (wall, phone):
        expect(page.locator(".cls-aside tbody tr").first).to_contain_text("8/5 6/5")
    expect(phone.locator(".cls-verdict strong")).to_have_text("Right!")
    expect(cem.locator(".cls-verdict")).to_have_text("WrongThe agent’s choice: 8/5 6/5")
    counts = [each.bounding_box() for each in wall.locator(".cls-votes strong").all()]
    assert len({(each["x"], each["width"]) for each in counts}) == 1
    assert not overflows_sideways(phone)
    host.end_early()

    host.start("Same dice, tiles or ghosts", "2048")
    for page, moves in zip(students, (24, 12, 1), strict=True):
        slide_by_keys(page, moves)
    expect(bob.get_by_role("button", name="Hint")).to_be_hidden()
    expect(phone.locator(".cls-playing")).to_contain_text("Same tiles: 2048 All get the same luck")
    expect(wall.locator(".cls-lane", has_text="Ada")).to_contain_text("24 moves")
    expect(wall.locator(".t48-grid")).to_have_count(0)
    host.press("Show boards")
    expect(wall.locator(".cls-tile .t48-grid")).to_have_count(3)
    host.press("Pause all")
    expect(phone.locator("#class-pause")).to_be_visible()

    lan_server.kill()
    lan_server.start()
    phone.reload()
    expect(phone.locator("#class-pause")).to_be_visible()
    host.press("Resume")
    expect(phone.locator("#class-pause")).to_be_hidden()
    expect(phone.locator("[data-figure=moves]")).to_have_text("24")
    host.end_early()
    expect(wall.locator(".cls-podium [data-place='1']")).to_contain_text("Ada")
    expect(phone.get_by_text("You finished in place 1.")).to_be_visible()
    expect(phone.locator(".cls-verdict strong")).to_have_text("You won!")

    host.start("Free play", "Backgammon")
    table = BackgammonPage(phone)
    table.click_until("checker", touch=True)
    wall.locator(".cls-tile", has_text="Ada").click()
    expect(wall.locator(".cls-aside tbody tr").first).to_be_visible()
    click(wall, "Keep this position")
    expect(wall.get_by_text("Kept for")).to_be_visible()

    host.results()
    with wall.expect_download() as started:
        wall.get_by_role("link", name="CSV, German style").click()
    assert '"Ada";"";"2";"Same tiles: 2048"' in Path(started.value.path()).read_text("utf-8-sig")
    report = wall.locator("[id^=activity-]", has_text="Same tiles")
    report.get_by_role("link", name="Replay").first.click()
    expect(wall.locator("[data-figure=moves]")).to_have_text("24")


def test_a_roster_a_new_device_a_tournament_and_the_end_of_a_room(lan_server, visit, tmp_path):
    host = Console(visit, lan_server)
    page, roster = host.page, tmp_path / "9b.csv"
    roster.write_bytes("Nachname;Vorname\r\nMüller;Jörg\r\nÖz;Ayse\r\n".encode("cp1252"))
    host.tab("Students").get_by_role("link", name="Add a roster").click()
    page.get_by_label("Or choose a file").set_input_files(roster)
    click(page, "Read the names")
    click(page, "Add these names")
    old, other = host.door("phone"), host.door()
    click(old, "Jörg Müller")
    click(other, "Ayse Öz")

    host.manage("Jörg Müller", "Show the personal code")
    code = page.get_by_role("dialog").get_by_role("heading").inner_text()
    page.keyboard.press("Escape")
    new = host.door("phone")
    new.get_by_text("I already have a seat here").click()
    new.get_by_label("Personal code").fill(code)
    click(new, "Take my seat")
    expect(old.get_by_role("heading", name="Who are you?")).to_be_visible()
    host.manage("Jörg Müller", "Rename")
    page.get_by_role("textbox", name="New name").fill("Jörg")
    page.keyboard.press("Enter")
    expect(new.locator("#own-name")).to_have_text("Jörg")

    host.activity("Tournament").get_by_role("link", name="Options").click()
    page.get_by_label("Title").fill("The final")
    page.get_by_label("System").select_option("knockout")
    click(page, "Save for later")
    click(host.tab("Activities"), "The final")
    host.press("Start")
    table = BackgammonPage(new)
    expect(new.locator(".clock:visible")).to_have_count(2)
    page.locator(".cls-tile").click()
    click(page, "Award the match…")
    click(page.get_by_role("dialog"), "Jörg")
    expect(table.result).to_contain_text("awarded this match to you.")
    host.press("All games")
    host.press("Show the winners")
    expect(page.locator(".cls-podium [data-place='1']")).to_contain_text("Jörg")

    host.tab("Room")
    click(page, "Delete the room")
    click(page.get_by_role("dialog"), "Delete the room")
    expect(page.get_by_text("The room is deleted")).to_be_visible()
    expect(other.get_by_text("The host has deleted this room.")).to_be_visible()
