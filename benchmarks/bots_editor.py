"""Seconds from opening the editor to the JavaScript starter's first move in 2048.

    python -m benchmarks.bots_editor

Each round is a new visitor with an empty cache, who presses Run as soon as it can be pressed.
The move counts once the server has played it and the page shows it.
"""

import statistics

from playwright.sync_api import Browser, sync_playwright

from benchmarks.bots_common import settled_server
from tests.browser.conftest import FLAGS, SCREENS
from tests.support.programs import find_chromium

ROUNDS = 7
# The page's own clock starts with the navigation.
PRESS_RUN_AND_WATCH = """
window.firstMove = new Promise((resolve) => {
  let pressed = false;
  new MutationObserver(() => {
    const run = document.querySelector("#run:enabled");
    if (run && !pressed) {
      pressed = true;
      setTimeout(() => run.click());
    }
    const moves = document.querySelectorAll("#practice-monitor dd")[1];
    if (Number(moves?.textContent) > 0) resolve(performance.now() / 1000);
  }).observe(document, { subtree: true, childList: true, attributes: true });
});"""


def first_move(browser: Browser, url: str) -> float:
    with browser.new_context(**SCREENS["laptop"]) as context:
        context.add_init_script(PRESS_RUN_AND_WATCH)
        page = context.new_page()
        page.goto(f"{url}/bots/2048/")
        limit = "new Promise((_, fail) => setTimeout(fail, 60000, 'no move in a minute'))"
        return float(page.evaluate(f"Promise.race([firstMove, {limit}])"))


def main() -> None:
    with settled_server() as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        seconds = [first_move(browser, server.url) for _ in range(ROUNDS)]
    print(f"Rounds: {', '.join(f'{each:.2f}' for each in seconds)}")
    print(f"Opening the editor to the first move: {statistics.median(seconds):.2f} s, median")


if __name__ == "__main__":
    main()
