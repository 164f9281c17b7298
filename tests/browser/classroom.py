"""A room's pages, used as a teacher and students use them."""

import re

from playwright.sync_api import expect

from games.twenty48.board import legal_directions
from tests.support.twenty48 import shown_cells

# The countdown may end by itself at any moment, so looking and clicking are one step.
_CUT_SHORT = """(pressed) => {
  const named = (name) =>
    [...document.querySelectorAll("#controls button")].find((each) => each.textContent === name);
  named("Start now")?.click();
  return !named(pressed);
}"""
KEYS = {"S": "s", "W": "a", "E": "d", "N": "w"}


def click(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def follow(within, name):
    within.get_by_role("link", name=name).first.click()


def open_tab(page, name):
    page.wait_for_selector("#console[data-phase]")
    if not page.locator("#panel").is_visible():
        page.locator("#menu").click()
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel", name=name)


def press(page, name):
    """A button below the wall. A countdown that it starts is cut short, as a host can."""
    click(page.locator("#controls"), name)
    if re.fullmatch(r"Start( (round|heat) \d+)?", name):
        page.wait_for_function(_CUT_SHORT, arg=name)


class Console:
    """Opens a room from the home page, at an address that browsers do not trust as localhost."""

    def __init__(self, visit, server):
        self._visit, self.url = visit, f"http://classroom.test:{server.port}"
        page = self.page = visit(self.url)
        assert not page.evaluate("isSecureContext")
        click(page, "Host a class")
        page.get_by_label("Host key").fill(re.search("Host key: (.+)", server.log.read_text())[1])
        click(page, "Open a room")
        self.code = page.locator("#welcome .code").inner_text()
        self.room_url = page.url.removesuffix("host/")

    def door(self, screen="laptop"):
        """A new visitor's page, after they have typed the room's code."""
        page = self._visit(f"{self.url}/join", screen)
        page.get_by_label("Room code").fill(self.code.lower())
        click(page, "Join")
        return page

    def join(self, name, screen="laptop"):
        page = self.door(screen)
        page.locator("#name").fill(name)
        click(page, "Join")
        expect(page.locator("#own-name")).to_have_text(name)
        return page

    def add_names(self, *names):
        token = self.page.locator("[name=csrfmiddlewaretoken]").first.input_value()
        fields = {"csrfmiddlewaretoken": token, "names": "\n".join(names), "add": ""}
        self.page.evaluate(
            "(fields) => fetch('../roster', {method: 'POST', body: new URLSearchParams(fields)})",
            fields,
        )

    def tab(self, name):
        return open_tab(self.page, name)

    def activity(self, title):
        group = self.tab("Activities").get_by_role("group", name=title)
        if group.get_attribute("open") is None:
            group.locator("summary").click()
        return group

    def start(self, title, game):
        click(self.activity(title), game)
        self.press("Start")

    def press(self, name):
        press(self.page, name)

    def open_lab(self, learner, runs=None):
        """Gives the address of the lab's own page, and leaves the host at the wall."""
        follow(self.activity("The lab"), "Open the lab")
        self.page.get_by_label("Learner").select_option(learner)
        if runs:
            self.page.get_by_label("Runs for each student").fill(str(runs))
        address = self.page.url
        click(self.page, "Open it on every screen")
        self.press("Start")
        return address

    def results(self):
        self.tab("Room")
        follow(self.page, "Results")

    def end_early(self):
        self.press("End")
        click(self.page.get_by_role("dialog"), "End it")
        expect(self.page.locator("#console")).to_have_attribute("data-phase", "closed")

    def manage(self, name, choice):
        click(self.tab("Students"), f"Manage {name}")
        click(self.page.get_by_role("dialog"), choice)


def slide_by_keys(page, moves):
    """In a new game of 2048, exactly so many moves."""
    page.wait_for_selector("#game[data-seq]")
    for made in range(1, moves + 1):
        legal = legal_directions(tuple(shown_cells(page)))
        page.keyboard.press(next(key for way, key in KEYS.items() if way in legal))
        expect(page.locator("[data-figure=moves]")).to_have_text(str(made))
