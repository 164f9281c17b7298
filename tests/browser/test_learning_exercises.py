"""The failures and the endings of the learning exercises, on their boards."""

import pytest
from playwright.sync_api import expect

from playground.exercises.catalog import find_exercise
from playground.exercises.judge import judge
from playground.exercises.process import running_solution
from tests.browser.pages import overflows_sideways
from tests.support.editor import add_python, write
from tests.support.exercises import right_solution, solutions

pytestmark = [pytest.mark.browser, pytest.mark.npm]

_MOUNT = """async ([path, options]) => {
  window.mounted?.close();
  const element = document.createElement("div");
  document.getElementById("ending").replaceChildren(element);
  const { mount } = await import(`/static/${path}`);
  const call = () => new Promise((resolve) => setTimeout(resolve, 0, options.frame));
  window.mounted = await mount(element, { ...options, call });
}"""


def test_failures_are_drawn_and_right_code_learns(lan_server, visit):
    add_python(lan_server)
    page = visit(f"{lan_server.url}/exercises/n-tuple/", "phone", locale="en")
    write(page, solutions("n-tuple", "wrong")["rate-not-shared"])
    page.click("#run")
    expect(page.locator(".learning-boards li.wrong")).to_contain_text("A[(")
    expect(page.locator(".learning-tuple")).to_have_count(12)

    write(page, right_solution("n-tuple"))
    page.click("#run")
    page.click("#to-board")
    ending = page.locator("#ending")
    ending.get_by_role("button", name="Start learning").click()
    expect(ending).to_contain_text("games it scores about")
    ending.get_by_role("button", name="Let it play").click()
    expect(ending).to_contain_text("It is showing you a game.")
    ending.get_by_role("button", name="Start again").click()
    expect(ending).to_contain_text("It learns for another")
    ending.get_by_role("button", name="Let it play").click()

    # The others are mounted in the same page, since starting Python takes most of the time.
    # Each gets its first frame again and again, so that it cannot end before it is paused.
    for name, marked, progress in (
        ("value-iteration", ".maze-squares .wrong", "The largest change was"),
        ("q-learning", ".maze-squares .wrong", "Walk "),
        ("actor-critic", ".learning-steps figure", "what it has learned so far"),
    ):
        exercise = find_exercise(name)
        answers = [exercise.solve(case, "no-discount") for case in exercise.cases(1)]
        failure = judge(exercise, 1, {"answers": answers})["failure"]
        page.evaluate(_MOUNT, [exercise.failure_view, {"failure": failure}])
        expect(ending.locator(marked)).to_have_count(1)
        expect(ending.locator(".learning-comparison")).to_contain_text("Expected")
        assert not overflows_sideways(page)

        with running_solution(exercise, "python", right_solution(name)) as solution:
            frame = solution.ask({"call": "train", "seed": 1, "seconds": 100})["result"]
        page.evaluate(_MOUNT, [exercise.ending, {"data": exercise.ending_data(), "frame": frame}])
        ending.get_by_role("button", name="Start learning").click()
        expect(ending).to_contain_text(progress)
        ending.get_by_role("button", name="Pause").click()
        expect(ending.get_by_role("button", name="Go on learning")).to_be_visible()
