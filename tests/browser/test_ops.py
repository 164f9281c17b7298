"""A teacher's own host key, and the legal pages."""

import pytest
from playwright.sync_api import expect

from playground.visitors.keys import digest_of

pytestmark = pytest.mark.browser

KEY = "7K2M-9QXW-4HTB-0RZD"


def test_a_teacher_hosts_until_their_key_is_revoked(server, visit):
    server.run_sql(
        "INSERT INTO ops_hostkey (name, digest, created) VALUES ('Ada', ?, '2026-01-01')",
        digest_of(KEY),
    )
    page = visit(f"{server.url}/class/", extra_http_headers={"Via": "1.1 proxy"})
    page.get_by_label("Host key").fill(KEY.lower())
    page.keyboard.press("Enter")
    page.wait_for_url("**/host/")
    page.goto(f"{server.url}/class/")
    expect(page.get_by_label("Host key")).to_have_count(0)

    server.run_sql("DELETE FROM ops_hostkey")
    page.reload()
    page.get_by_label("Host key").fill(KEY)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("revoked")


def test_a_student_finds_the_legal_pages_on_a_phone(server, visit):
    server.run_sql(
        "INSERT INTO ops_legaltext (page, language, markdown) VALUES ('notice', 'en', '# A school')"
    )
    page = visit(f"{server.url}/join", "phone")
    page.get_by_role("link", name="Legal notice").click()
    expect(page.get_by_role("heading", name="A school")).to_be_visible()
    page.get_by_role("link", name="Privacy").click()
    expect(page.get_by_role("cell", name="csrftoken")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
