"""Seconds from pressing Check to the feedback on the page, for every exercise and language.

    python -m benchmarks.exercise_feedback [NAME...]

The interpreter is loaded, and has made one check. Right solutions take turns with wrong ones, whose
failing case must be drawn before the clock stops. The processor time is that of the browser and
the server together. It needs `npm install`, for Pyodide.
"""

import argparse
import contextlib
import itertools
import statistics
from typing import NamedTuple

import psutil
from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.bots_common import settled_server
from playground.exercises.catalog import NAMES, find_exercise
from tests.browser.conftest import FLAGS, SCREENS
from tests.support.editor import add_python, choose_language, write
from tests.support.exercises import solutions
from tests.support.programs import find_chromium

ROUNDS = 2
PATIENCE_MILLISECONDS = 120_000
PRESS_CHECK_AND_WATCH = """() => new Promise((resolve) => {
  const [began, verdict] = [performance.now(), document.getElementById("verdict")];
  document.getElementById("run").click();
  new MutationObserver((_changes, observer) => {
    if (verdict.getAttribute("aria-busy") !== "false") return;
    observer.disconnect();
    const isRight = Boolean(verdict.querySelector(".right"));
    requestAnimationFrame(() => resolve([(performance.now() - began) / 1000, isRight]));
  }).observe(verdict, { attributeFilter: ["aria-busy"] });
})"""


class Timing(NamedTuple):
    seconds: float
    processor_seconds: float


def processor_times() -> dict[int, float]:
    found = {}
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            found[child.pid] = sum(child.cpu_times()[:2])
    return found


def timed_check(page: Page, source: str, is_right: bool) -> Timing:
    write(page, source)
    before = processor_times()
    seconds, was_right = page.evaluate(PRESS_CHECK_AND_WATCH)
    used = sum(total - before.get(pid, 0) for pid, total in processor_times().items())
    if was_right != is_right:
        raise RuntimeError(f"an unexpected verdict: {page.inner_text('#verdict')}")
    return Timing(seconds, used)


def timed_checks(page: Page, name: str, language: str) -> list[Timing]:
    right, wrong = (
        itertools.cycle(solutions(name, kind, language).values()) for kind in ("right", "wrong")
    )
    if page.locator("#editor").get_attribute("data-language") != language:
        choose_language(page, language)
    timed_check(page, next(right), True)
    return [
        timed_check(page, next(sources), sources is right)
        for _ in range(ROUNDS)
        for sources in (wrong, right)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    every = []
    with settled_server() as server, sync_playwright() as driver:
        add_python(server)
        browser = driver.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        page = browser.new_context(**SCREENS["laptop"]).new_page()
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        expect.set_options(timeout=PATIENCE_MILLISECONDS)
        for name in parser.parse_args().names or NAMES:
            page.context.clear_cookies()  # One visitor may not check so often.
            page.goto(f"{server.url}/exercises/{name}/")
            page.locator("#run:enabled").wait_for()
            for language in find_exercise(name).programming_languages:
                every += (timings := timed_checks(page, name, language))
                print(f"{name:16} {language:11} {summary(timings)}", flush=True)
    print(f"{f'All {len(every)} checks':28} {summary(every)}")


def summary(timings: list[Timing]) -> str:
    wall, processor = (
        f"median {statistics.median(each):.2f} s, most {max(each):.2f} s"
        for each in zip(*timings, strict=True)
    )
    return f"{wall}; processor time: {processor}"


if __name__ == "__main__":
    main()
