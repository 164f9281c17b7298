"""A teacher adds a class list, and settles what it leaves open."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import click
from tests.support.rosters import workbook_of

pytestmark = pytest.mark.browser


def roster_page(server, visit, screen):
    page = visit(server.url, screen)
    click(page, "Host a class")
    page.wait_for_url("**/host/")
    page.goto(page.url.replace("host/", "roster"))
    return page


def choose_file(page, content):
    file = {"name": "list", "mimeType": "", "buffer": content}
    page.get_by_label("Or choose a file").set_input_files(file)


def expect_names(page, *names):
    expect(page.locator("#chosen")).to_have_value("\n".join(names))


def test_a_sheet_and_a_class_are_chosen_and_names_corrected(server, visit):
    page = roster_page(server, visit, "laptop")
    choose_file(page, b"%PDF-1.7" + bytes(2_000_000))
    expect(page.get_by_role("alert")).to_contain_text("This is a PDF")
    rows = [
        ["Class", "Surname", "First name", "Role"],
        ["8a", "Roth", "Eva", "Teacher"],
        ["8a", "Abel", "Zoë", "Student"],
        ["8a", "Kaya", "Cem", "Student"],
        ["8b", "Li", "Bo", "Student"],
    ]
    choose_file(page, workbook_of({"Last year": [["Name"], ["Al Old"]], "This year": rows}))
    expect_names(page, "Al Old")
    page.get_by_role("radio", name="This year").check()
    expect_names(page, "Zoë Abel", "Cem Kaya", "Bo Li")
    expect(page.locator("#columns summary")).to_contain_text("Surname First name")
    page.get_by_label("Name in row 3").fill("Zoë A.")
    page.get_by_role("checkbox", name="Cem Kaya").uncheck()
    page.get_by_role("list", name="Not a student").get_by_role("checkbox").check()
    page.get_by_role("checkbox", name="8a").check()
    expect_names(page, "Zoë A.", "Eva Roth")
    click(page, "Add these names")
    expect(page.locator("#added")).to_have_text("2 names were added.")
    page.wait_for_url("**/host/")
    expect(page.locator("#student-list li")).to_have_count(2)
    expect(page.get_by_text("names were added")).to_have_count(0)


def test_order_columns_and_letters_are_chosen_on_a_phone(server, visit):
    page = roster_page(server, visit, "phone")

    def paste(text):
        page.get_by_label("Paste the names").fill(text)
        click(page, "Read the names")

    paste("Abel\tZoë\nLi\tBo")
    page.get_by_role("radio", name="Zoë Abel").check()
    expect_names(page, "Zoë Abel", "Bo Li")

    paste("Bonn;Kaya;Cem\nKiel;Li;Bo")
    expect(page.get_by_text("does not say which columns")).to_be_visible()
    page.get_by_label("Column 1").select_option(label="Not used")
    expect_names(page, "Kaya", "Li")
    page.get_by_label("Column 3").select_option(label="Given name")
    expect_names(page, "Cem Kaya", "Bo Li")
    page.get_by_role("radio", name="Kaya Cem").check()
    expect_names(page, "Kaya Cem", "Li Bo")
    assert page.evaluate("document.documentElement.scrollWidth <= 390")

    choose_file(page, "Jürgen Weiß\nKäthe Köhler".encode("cp850"))
    page.get_by_label("Are the letters right?").select_option("mac-roman")
    expect_names(page, "JÅrgen Wei·", "KÑthe Kîhler")

    # Only the last name tells these two code pages apart.
    choose_file(page, "Jörg Weiß\nKäthe Müller\nJürgen Bär\nAna Peña".encode("cp1252"))
    expect(page.locator("#count")).to_have_text("4 names")
    for code_page, last in (("cp1250", "Ana Peńa"), ("cp1252", "Ana Peña")):
        page.get_by_label("Are the letters right?").select_option(code_page)
        expect_names(page, "Jörg Weiß", "Käthe Müller", "Jürgen Bär", last)

    paste("\n".join(f"Player {number}" for number in range(151)))
    expect(page.get_by_role("alert")).to_have_text("A room has at most 150 seats.")
    expect(page.get_by_role("button", name="Add these names")).to_be_disabled()
