"""axe over every kind of page, light on a laptop and dark on a phone.

The pages are German, whose words are longer.
"""

import pytest

from tests.browser.conftest import SCREENS
from tests.browser.pages import become, overflows_sideways
from tests.browser.tour import TOURS
from tests.support.bots import Editor
from tests.support.editor import write
from tests.support.exercises import right_solution
from tests.support.server import ROOT

pytestmark = [pytest.mark.browser, pytest.mark.npm]

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
# Only these can turn out differently with other colours and another size.
VISUAL_RULES = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
# These report nothing worse than "moderate", and take long.
MILD_RULES = ["region", "heading-order", "landmark-unique", "page-has-heading-one"]
LOOKS = {
    "laptop": ("light", {"rules": {rule: {"enabled": False} for rule in MILD_RULES}}),
    "phone": ("dark", {"runOnly": VISUAL_RULES}),
}
SERIOUS_FAULTS = """async (chosen) => {
  const options = { resultTypes: ["violations"], preload: false, ...chosen };
  return (await axe.run(options)).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target} ${node.failureSummary}`));
}"""


@pytest.fixture
def page(visit):
    opened = visit("about:blank", locale="de-DE")
    opened.add_init_script(path=AXE)
    return opened


def faults_of(page):
    found = []
    # The size that the page has already comes first, which spares a layout.
    for screen in sorted(LOOKS, key=lambda each: SCREENS[each]["viewport"] != page.viewport_size):
        theme, rules = LOOKS[screen]
        page.set_viewport_size(SCREENS[screen]["viewport"])
        page.evaluate("(theme) => (document.documentElement.dataset.theme = theme)", theme)
        found += [f"{theme}: {fault}" for fault in page.evaluate(SERIOUS_FAULTS, rules)]
        if overflows_sideways(page):
            found.append(f"It is wider than a {screen}")
    return found


@pytest.mark.parametrize("tour", TOURS)
def test_no_page_has_a_serious_fault_or_is_wider_than_a_phone(page, visitors, tour):
    faults = {}
    for visitor, path, ready in tour(visitors):
        become(page, visitor, path)
        page.locator(ready).first.wait_for()
        if found := faults_of(page):
            faults[path] = found
        if page.locator("#lobby").count():  # It would follow the room to its next activity.
            page.goto("about:blank")
    assert not faults


def test_nor_has_an_exercises_feedback_or_board(page, visitors):
    editor = Editor(visitors(), "/exercises/minimax/")
    editor.save(editor.config["starters"]["javascript"]["simple"])
    become(page, editor.visitor, editor.path)
    page.click("#run")
    page.locator(".stepper-node").first.wait_for()
    assert not faults_of(page)
    write(page, right_solution("minimax", "javascript"))
    page.click("#run")
    page.click("#to-board")
    page.locator(".file-board[data-offer]").wait_for()
    assert not faults_of(page)


def test_the_check_finds_a_fault_of_one_theme(page, server):
    page.goto(f"{server.url}/join")
    page.locator("h1").evaluate("(heading) => (heading.style.color = '#444')")
    assert [fault.split()[:3] for fault in faults_of(page)] == [["dark:", "color-contrast", "h1"]]
