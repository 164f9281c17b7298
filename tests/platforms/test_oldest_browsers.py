import json
import re
import subprocess

import pytest

from tests.support.server import ROOT

CHECKER = ROOT / "tests/platforms/too-new.js"


def too_new(folder):
    done = subprocess.run(["node", CHECKER, folder], capture_output=True, encoding="utf-8")
    assert not done.stderr
    return done.stdout.splitlines()


@pytest.mark.npm
def test_scripts_and_styles_keep_to_the_oldest_browsers():
    assert too_new(ROOT / "static") == []


@pytest.mark.npm
def test_the_checker_finds_what_is_too_new(tmp_path):
    (tmp_path / "new.js").write_text(
        "document.querySelector('form')?.showPopover(); AbortSignal.any([]); new Set().union(x);"
        "requestIdleCallback(x); [1].findLast(x); ({ showPopover() {} }).showPopover();"
    )
    (tmp_path / "new.css").write_text(
        "a { user-select: none; color: light-dark(red, blue); & b { color: red } }"
        "b { -webkit-user-select: none; user-select: none } @starting-style { a { top: 0 } }"
    )
    assert [line.split()[1] for line in too_new(tmp_path)] == [
        *("showPopover", "any", "union", "requestIdleCallback"),
        *("user-select", "light-dark", "NestingSelector", "starting-style"),
    ]


@pytest.mark.parametrize("browser", ["safari", "chrome", "firefox"])
def test_the_manual_and_the_notice_name_the_checked_versions(browser):
    version = json.loads(re.search(rf"\b{browser}: ([\d.]+)", CHECKER.read_text("utf-8"))[1])
    assert f'{browser}="{version}"' in (ROOT / "templates/common/old_browser.html").read_text(
        "utf-8"
    )
    manual = (ROOT / "docs/platforms.md").read_text("utf-8")
    assert re.search(rf"^\| {browser.title()}[^|]*\| {version}\b", manual, re.MULTILINE)
