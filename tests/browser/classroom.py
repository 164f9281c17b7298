"""A room's pages, used as a teacher and students use them."""

import re

from playwright.sync_api import expect

from games.twenty48.board import legal_directions
from tests.support.twenty48 import shown_cells

KEYS = {"S": "s", "W": "a", "E": "d", "N": "w"}


def click(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def follow(within, name):
    within.get_by_role("link", name=name).first.click()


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
        self.page.wait_for_selector("#console[data-phase]")
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel", name=name)

    def activity(self, title):
        return self.tab("Activities").get_by_role("region", name=title)

    def press(self, name):
        click(self.page.locator("#controls"), name)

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
