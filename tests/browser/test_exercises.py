import pytest
from playwright.sync_api import expect

from playground.exercises.catalog import find_exercise
from tests.browser.pages import PAGE_BUDGET_BYTES, become, overflows_sideways
from tests.support.bots import Editor
from tests.support.editor import add_python, choose_language, code_of, write
from tests.support.exercises import right_solution, solutions

pytestmark = pytest.mark.browser


@pytest.fixture
def open_in_javascript(visit, visitors):
    """The shared server may have Python, which would then be loaded first."""

    def open_page(name, screen="laptop"):
        page, editor = visit("about:blank", screen), Editor(visitors(), f"/exercises/{name}/")
        editor.save(editor.config["starters"]["javascript"]["simple"], keep=False)
        become(page, editor.visitor, "/exercises/")
        page.get_by_role("link", name=find_exercise(name).texts().title, exact=True).click()
        expect(page.locator("#run")).to_be_enabled()
        return page

    return open_page


def check(page, text):
    write(page, text)
    page.keyboard.press("ControlOrMeta+Enter")
    return page.locator("#verdict[aria-busy=false]")


def test_a_search_from_its_mistakes_to_a_game_and_a_bot(open_in_javascript, transferred):
    page = open_in_javascript("minimax")
    assert transferred(page) < PAGE_BUDGET_BYTES
    page.get_by_role("tab", name="Hints").click()
    page.get_by_role("button", name="Show hint 1").click()
    expect(page.locator("#hint-list li")).to_be_focused()
    page.get_by_role("tab", name="Board").click()
    expect(page.locator("#board")).to_contain_text("once all cases pass")

    verdict = check(page, "function minimax(position) {\n  return position.no;\n}")
    expect(verdict).to_contain_text("TypeError")
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_text("2")
    expect(check(page, "function minimax() { for (;;); }")).to_contain_text("never ends")
    mistake, source = next(iter(solutions("minimax", "wrong", "javascript").items()))
    title = find_exercise("minimax").texts().mistakes[mistake].title
    expect(check(page, source)).to_contain_text(title)
    expect(page.locator(".stepper-differs")).to_be_visible()

    page.route("**/check", lambda route: route.abort(), times=2)
    expect(check(page, right_solution("minimax", "javascript"))).to_contain_text("Right!")
    page.get_by_role("button", name="See it on the board").click()
    page.locator(".file-board[data-offer]").wait_for()
    page.get_by_role("group", name="The arrow keys").press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(page.locator(".ending-columns .chosen")).to_have_count(1)
    page.get_by_role("button", name="Open it as a bot").click()
    page.wait_for_url("**/bots/connect-four/")
    expect(page.locator("#run")).to_be_enabled()
    assert code_of(page).startswith(right_solution("minimax", "javascript"))


def test_no_work_is_lost_and_an_evaluation_plays_2048(open_in_javascript):
    page = open_in_javascript("evaluation", "phone")
    solution = right_solution("evaluation", "javascript")
    page.route("**/save", lambda route: route.abort())
    write(page, solution)
    expect(page.locator("#saved")).to_contain_text("Not saved")
    # A phone closes a tab without a word.
    again = page.context.new_page()
    again.goto(page.url)
    page.close()
    page = again
    expect(page.locator("#saved")).to_have_text("Saved")
    assert code_of(page) == solution

    page.route("**/pyodide/**", lambda route: route.abort())
    choose_language(page, "python")
    choose_language(page, "javascript")
    assert code_of(page) == solution
    page.get_by_role("button", name="Reset").click()
    page.wait_for_function("(text) => ace.edit('code').getValue() !== text", arg=solution)
    page.get_by_role("button", name="Bring it back").last.click()
    page.get_by_role("tab", name="Versions").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "evaluation.js"
    assert download.value.path().read_bytes() == solution.encode()

    page.get_by_role("button", name="Check").click()
    page.get_by_role("button", name="See it on the board").click()
    write(page, "const evaluate = () => Math.random();")  # It loses soon.
    page.get_by_role("button", name="Use the new code").click()
    page.get_by_label("As fast as it can").check()
    page.get_by_role("button", name="Let it play").click()
    expect(page.locator("#ending .chosen td").last).to_have_text("1")
    assert not overflows_sideways(page)


@pytest.mark.npm
def test_python_stays_loaded_through_endless_loops(start_server, visit):
    server = start_server()
    page = visit(f"{server.url}/exercises/first-function/")
    choose_language(page, "python")
    expect(page.get_by_role("link", name="How to get it")).to_be_visible()
    expect(check(page, "")).to_contain_text("cannot run Python")
    expect(page.locator("#saved")).to_have_text("Saved")
    add_python(server)
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    page.reload()
    # The kit watches the lines of the student's file only, so the sandbox must interrupt this.
    verdict = check(page, "def count_empty(board):\n    exec('while True: pass')\n")
    expect(verdict).to_contain_text("never ends")
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_text("2")
    expect(check(page, right_solution("first-function"))).to_contain_text("Right!")
    assert len(workers) == 1
