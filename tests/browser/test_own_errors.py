"""From the list of errors to a saved position and its copies, on a phone over plain HTTP."""

import struct
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pages import overflows_sideways
from tests.support.matches import BLUNDERS

pytestmark = pytest.mark.browser


def test_an_error_is_found_copied_saved_and_practised(visit, lan_server):
    url = f"http://classroom.test:{lan_server.port}"
    page = visit(f"{url}/host-key/?next=/coach/", "phone")
    assert not page.evaluate("isSecureContext")

    def press(name):
        page.get_by_role("button", name=name, exact=True).last.click()

    page.get_by_label("Host key").fill(lan_server.read_log().split("Host key: ")[1].split("\n")[0])
    page.keyboard.press("Enter")
    page.wait_for_url(f"{url}/coach/")
    page.get_by_label("Your name in the files").fill("Zoë")
    page.set_input_files("#files", {"name": "a.mat", "mimeType": "", "buffer": BLUNDERS.encode()})
    expect(page.locator(".advice")).to_contain_text("That may still be chance.")
    assert not overflows_sideways(page)
    page.get_by_role("link", name="Your errors 3").click()
    page.wait_for_url(f"{url}/coach/errors")
    page.get_by_label("Decision").select_option("wrong_double")
    expect(page.locator(".positions h3")).to_have_text(["Wrong double"])
    assert "kind=wrong_double" in page.url
    assert not overflows_sideways(page)

    press("Copy")
    text = page.get_by_label("As text").input_value()
    for part in ("XGID=-b--BBBB", "White to roll", "Best: No double, take", "Played: Double (−"):
        assert part in text
    press("Copy text")
    expect(page.locator(".copies")).to_contain_text("Copied")
    expect(page.get_by_role("button", name="Copy image")).to_be_hidden()
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download image").click()
    assert struct.unpack_from(">x3s12xI", Path(saved.value.path()).read_bytes()) == (b"PNG", 1120)
    press("Close")

    press("Save")
    page.get_by_role("textbox", name="Note").fill("<b>Count</b> first")
    press("Save")
    expect(page.locator(".actions")).to_contain_text("Saved")
    page.get_by_role("link", name="Saved positions").click()
    expect(page.locator(".note")).to_have_text("<b>Count</b> first")
    page.get_by_role("link", name="Practise these").click()
    press("Roll")
    expect(page.locator("#feedback")).to_contain_text("Right!<b>Count</b> first")
    press("Save position")
    expect(page.get_by_role("textbox", name="Note")).to_have_value("<b>Count</b> first")
    press("Delete")
    expect(page.locator("dialog")).to_have_count(0)
    press("Next position")
    expect(page.locator("#empty")).to_be_visible()
