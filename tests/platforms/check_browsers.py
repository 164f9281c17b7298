"""The students' main flows in WebKit and Firefox. `.ci/platforms webkit firefox` runs it.

Playwright drives only its own builds of these two, so this uses WebDriver.
"""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import JavascriptException, StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from playground.bots import pyodide
from tests.support.classroom import Host
from tests.support.client import PATIENCE_SECONDS
from tests.support.programs import PYODIDE

SCREENSHOTS = Path(os.environ["PLAYGROUND_PLATFORMS_DIR"]) / "screenshots"
PHONE, LAPTOP = (500, 900), (1366, 800)  # Neither has a narrower window.
NOTE_ERRORS = """window.errors ??= (() => {
  const errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
  return errors;
})()"""
FIND = """const [selector, text] = arguments;
const found = [...document.querySelectorAll(selector)];
return found.find((each) => each.getClientRects().length && each.textContent.includes(text));"""

MIDDLE = """arguments[0].scrollIntoView({ block: "center" });
const { x, y, width, height } = arguments[0].getBoundingClientRect();
return [x + width / 2, y + height / 2];"""


def start_webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.set_preference("network.dns.disabled", True)  # It would call its makers.
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


class Page:
    def __init__(self, driver, name, url):
        self.driver, self._url, self._folder = driver, url, SCREENSHOTS / name
        self._folder.mkdir(parents=True, exist_ok=True)

    def open(self, path, size=PHONE):
        self.driver.set_window_size(*size)
        self.driver.get(self._url + path)

    def forget(self):
        """Becomes a new visitor, away from any page that would notice."""
        self.driver.get(f"{self._url}/join")
        self.driver.execute_script("localStorage.clear(); sessionStorage.clear()")
        self.driver.delete_all_cookies()

    def until(self, condition, what):
        passing = (JavascriptException, StaleElementReferenceException)  # while a page changes
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, passing)
        return wait.until(lambda _driver: condition(), f"{what} at {self.driver.current_url}")

    def look(self, selector, text=""):
        """The first such element that is shown now, if any."""
        return self.driver.execute_script(f"{NOTE_ERRORS}; {FIND}", selector, text)

    def find(self, selector, text=""):
        return self.until(lambda: self.look(selector, text), f"no {selector} {text!r}")

    def click(self, selector, text=""):
        """Where it is drawn, even if another element takes the pointer there."""
        pointer = ActionBuilder(self.driver, duration=0)
        middle = self.driver.execute_script(MIDDLE, self.find(selector, text))
        pointer.pointer_action.move_to_location(*middle).click()
        pointer.perform()

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def photograph(self, name):
        self.driver.save_screenshot(self._folder / f"{name}.png")

    def check(self, name):
        self.photograph(name)
        assert self.driver.execute_script(f"return {NOTE_ERRORS}") == []
        assert not self.driver.find_element(By.ID, "old-browser").is_displayed()
        assert self.driver.execute_script("return document.body.scrollWidth <= innerWidth")


@pytest.fixture(scope="module", params=["webkit", "firefox"])
def engine(request):
    shutil.rmtree(SCREENSHOTS / request.param, ignore_errors=True)
    with {"webkit": start_webkit, "firefox": start_firefox}[request.param]() as driver:
        yield driver, request.param


@pytest.fixture
def page(engine, server, request):
    """A new visitor's."""
    page = Page(*engine, server.url)
    yield page
    page.photograph(f"after-{request.node.name}")
    page.forget()


def test_a_student_joins_is_called_and_plays_2048(page, server, visit):
    host = Host(visit(server))
    page.open("/join")
    page.find("input[name=code]").send_keys(host.code.lower(), Keys.ENTER)
    page.find("#name").send_keys("Zoë", Keys.ENTER)
    page.find("#own-name", "Zoë")
    page.check("lobby")

    host.start("same", "2048")
    page.find("#game[data-seq]")

    def has_scored():
        page.press(Keys.ARROW_LEFT, Keys.ARROW_DOWN, Keys.ARROW_RIGHT)
        return int(page.find("[data-figure=moves]").text) >= 12

    page.until(has_scored, "the tiles do not slide")
    page.check("2048")
    host.end()
    page.find("main", "You finished in place 1.")
    page.check("place")

    page.forget()
    page.open(host.private_link, LAPTOP)
    page.until(lambda: page.look("#console[data-phase]") or page.click("main button"), "no wall")
    page.find(".cls-podium", "Zoë")
    page.check("wall")


def test_backgammon(page):
    page.open("/")
    page.check("home")
    page.open("/backgammon/new")
    page.click("button", "Start the game")
    prompt = ".bg-prompt button:enabled"

    def has_played_two_turns():
        if page.look("#game [data-offer]"):
            labels = ("Done", "Roll", "Take")
            label = next((each for each in labels if page.look(prompt, each)), None)
            page.click(prompt, label) if label else page.click(".movable")
        return len(page.driver.find_elements(By.CSS_SELECTOR, ".move-list button")) >= 4

    page.until(has_played_two_turns, "the checkers do not move")
    page.find("#game [data-offer]")
    page.check("backgammon")


def test_othello(page):
    page.open("/boards/othello/new")
    page.click("button", "Start the game")
    page.find("#board[data-offer]")
    page.click("#board .grid-open")
    page.find("h2, h3", "weighed")
    page.find("#board[data-offer]")
    assert len(page.driver.find_elements(By.CSS_SELECTOR, "#board [data-piece]")) == 6
    page.check("othello")


def test_pacman(page):
    page.open("/play/", LAPTOP)
    page.click("button", "Play Ms. Pac-Man")
    page.find("#banner", "Press an arrow key")
    page.press(Keys.ARROW_RIGHT)
    page.until(lambda: page.find("#score").text != "0", "she eats nothing")
    page.check("pacman")


@pytest.mark.parametrize("language", ["javascript", "python"])
def test_a_bot_runs_in_the_editor(page, server, language):
    pyodide.install(server.folder / "data", str(PYODIDE))
    page.open("/bots/2048/", LAPTOP)
    page.find("#run:enabled")
    page.driver.execute_script(
        """const [field, language] = [document.getElementById("language"), arguments[0]];
        field.value = language;
        field.dispatchEvent(new Event("change", { bubbles: true }));""",
        language,
    )
    page.find(f"#editor[data-language={language}]")
    page.click("label", "Slow motion")
    page.click("#run:enabled")
    page.find("#practice-status", "Finished")
    score = page.find(".bot-figures dd").get_property("textContent")
    assert int(score.replace(",", "")) > 100
    page.check(f"editor-{language}")
