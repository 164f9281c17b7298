"""A backgammon page, used as a player uses it."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.pages import start_unseen

# Where a player who is offered a turn clicks next: a wanted button, or the rearmost checker.
# Between the games of a match, they go on to the next.
NEXT_CLICK = """(wanted) => {
  if (document.querySelector("#result:not([hidden])")) return { what: "over" };
  const next = document.querySelector("#game-result:not([hidden]) #next-game");
  if (next) return next.click() ?? null;
  const game = document.querySelector("#game");
  if (!game.querySelector("[data-offer]")) return null;
  const buttons = [...game.querySelectorAll(".bg-prompt button:enabled")];
  const [button] = wanted.flatMap((label) => buttons.filter((each) => each.textContent === label));
  const checkers = [...game.querySelectorAll(".movable")];
  const [rearmost] = checkers.sort((a, b) => b.dataset.place - a.dataset.place);
  const { x, y, width, height } = (button ?? rearmost).getBoundingClientRect();
  return { what: button?.textContent ?? "checker", x: x + width / 2, y: y + height / 2 };
}"""
USUAL = ("Done", "Roll", "Take", "Accept")
INSTANT = """localStorage["playground.backgammon.v1"] ??= '{"speed": "instant", "numbers": true}'"""


def open_game(visit, url, screen="laptop", **fields):
    """A new game with all numbers and no animations, started without a look at the form."""
    page = start_unseen(visit, url, "backgammon", screen, INSTANT, **fields)
    return BackgammonPage(page)


def start_game(visit, url, screen="laptop", *, mode, level=None, **fields):
    """Fill in the form for a new game; `fields` are its inputs, by name."""
    page = visit(f"{url}/backgammon/new", screen)
    page.check(f"[name=mode][value={mode}]")
    if level:
        page.check(f"[name=level][value={level}]")
    page.get_by_text("Practise with known dice").click()
    for name, value in fields.items():
        control = page.locator(f"[name={name}]")
        if name in ("length", "second_level"):
            control.select_option(str(value))
        elif value is True:
            control.check()
        else:
            control.fill(str(value))
    page.get_by_role("button", name="Start the game").click()
    return BackgammonPage(page)


class BackgammonPage:
    def __init__(self, page, *, in_a_game=True):
        self.page = page
        self.status = page.locator("#status")
        self.result = page.locator("#result")
        if in_a_game:
            self.settled()

    def settled(self):
        self.page.wait_for_selector("#game[data-showing]")

    def reload(self):
        self.page.reload()
        self.settled()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def choose(self, *labels, speed="Instant"):
        """Set the animation speed, tick these settings, and leave the beginner's view."""
        self.open_tab("Settings")
        self.page.get_by_label("Animation").select_option(label=speed)
        for label in labels:
            self.page.get_by_label(label).check()
        self.open_tab("Thinking")
        self.page.get_by_label("Show all the numbers").evaluate("box => box.checked || box.click()")
        self.page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
        return self

    def offered(self, phase):
        self.page.wait_for_selector(f"[data-offer={phase}]")

    def reaches(self, seq):
        self.page.wait_for_selector(f"#game[data-seq='{seq}']:not([data-showing=motion])")

    @property
    def seq(self):
        return int(self.page.get_attribute("#game", "data-seq"))

    @property
    def dice(self):
        return self._numbers(".bg-die", "value")

    @property
    def targets(self):
        return sorted(self._numbers(".bg-landing", "target"))

    def checkers(self, seat):
        """The place of each of a seat's checkers, from the rearmost."""
        return sorted(self._numbers(f".bg-checker.seat-{seat}", "place"), reverse=True)

    def spot(self, place, seat=0):
        """The middle of a point in this seat's numbering, or of its tray."""
        point = 25 - place if seat else place
        selector = f"[data-point='{point}']" if place else f"[data-tray='{seat}']"
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *places, seat=0):
        for place in places:
            self.page.mouse.click(*self.spot(place, seat))

    def drag(self, origin, target, seat=0):
        self.page.mouse.move(*self.spot(origin, seat))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(target, seat), steps=3)
        self.page.mouse.up()

    def play(self, *drags, seat=0):
        self.offered("move")
        for origin, target in drags:
            self.drag(origin, target, seat)
        self.button("Done").click()

    def click_next(self, wanted=USUAL, *, touch=False):
        """Wait for the turn and click once. Says what was clicked, or "over"."""
        found = self.page.wait_for_function(NEXT_CLICK, arg=list(wanted)).json_value()
        if found["what"] != "over":
            press = self.page.touchscreen.tap if touch else self.page.mouse.click
            press(found["x"], found["y"])
        return found["what"]

    def click_until(self, what, wanted=USUAL, *, touch=False):
        clicked = []
        while what not in clicked[-1:]:
            assert len(clicked) < 2000 and "over" not in clicked, clicked
            clicked.append(self.click_next(wanted, touch=touch))
        return clicked

    def resign(self, offer):
        self.button("Resign").click()
        self.page.get_by_role("dialog").get_by_role("button", name=offer).click()

    def moves(self, count):
        """The move list, once it has this many entries."""
        entries = self.page.locator(".move-list button")
        expect(entries).to_have_count(count)
        return entries.evaluate_all(
            "(all) => all.map((each) => [...each.children].map((c) => c.textContent).join(' '))"
        )

    def export(self, folder):
        """Download the finished game. Gives the file and its content."""
        with self.page.expect_download() as started:
            self.result.get_by_role("link", name="Export").click()
        path = Path(folder, started.value.suggested_filename)
        started.value.save_as(path)
        return path, json.loads(path.read_text(encoding="utf-8"))

    def _numbers(self, selector, name):
        script = f"(all) => all.map((each) => Number(each.dataset.{name}))"
        return self.page.locator(selector).evaluate_all(script)
