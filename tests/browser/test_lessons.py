import re

import pytest
from playwright.sync_api import expect

from playground.lessons.checking import figure_of
from playground.lessons.library import shipped
from tests.browser.classroom import Console, click, follow
from tests.browser.legibility import LEAST_PIXELS, PROJECTOR, assert_legible, faults_of
from tests.browser.test_wall import NAMES, SIMILAR_NAMES, open_console
from tests.support.classroom import Student
from tests.support.lessons import SAMPLE, Teacher, answer, with_step

pytestmark = pytest.mark.browser


@pytest.fixture
def console(visit, lan_server):
    opened = Console(visit, lan_server)
    opened.page.set_viewport_size(PROJECTOR)
    return opened


def beats(step):
    return 0 if step.choices else figure_of(step).get("exhibit", {}).get("beats", 0)


def heading(page):
    return page.locator(".lesson-step h2")


def test_a_teacher_uploads_a_lesson_and_teaches_it_with_a_clicker(console):
    wall, ada = console.page, console.join("Ada", "phone")
    click(wall, "Guided lesson")
    follow(wall, "Write your own lesson")
    file = {"name": "dice.toml", "mimeType": "text/plain", "buffer": SAMPLE.encode()}
    wall.get_by_label("Lesson file").set_input_files(file)
    click(wall, "Upload")
    follow(wall, "Back to the room")
    click(wall, "Guided lesson")
    click(wall, "Dice and discs")
    expect(ada.get_by_text("Größe < 7 & so on")).to_be_visible()
    expect(wall.get_by_role("timer")).to_have_text(re.compile("1:"))

    for title in ("Which sum is commonest?", "Which sum is commonest?", "Which way scores?"):
        wall.keyboard.press("PageDown")
        expect(heading(wall)).to_have_text(title)
    ada.get_by_role("button", name="Up").click()
    expect(wall.get_by_text("1 of 1 has answered")).to_be_visible()
    wall.keyboard.press("n")
    expect(wall.get_by_text("Some will say up.")).to_be_hidden()
    wall.get_by_text("Notes and answer").click()
    expect(wall.get_by_text("Some will say up.")).to_be_visible()
    wall.keyboard.press("n")
    wall.keyboard.press("ArrowRight")
    expect(ada.locator("[data-verdict=wrong]")).to_be_visible()
    expect(wall.locator("#scene [data-right]")).to_contain_text("Left")

    wall.keyboard.press("n")
    wall.get_by_text("Go to another step").click()
    click(wall, "How many rolls have the sum 12?")
    wall.keyboard.press("n")
    ada.get_by_role("button", name="A 1").click()
    expect(wall.get_by_text("1 of 1 has answered")).to_be_visible()
    wall.keyboard.press("PageDown")
    expect(ada.locator("[data-verdict=right]")).to_be_visible()
    console.press("End the lesson")
    click(wall.get_by_role("dialog"), "End the lesson")
    expect(wall.locator(".cls-podium")).to_contain_text("Ada")


def test_someone_takes_a_lesson_alone_and_a_reload_keeps_the_place(visit, lan_server):
    page = visit(f"{lan_server.url}/learn/", "phone")
    follow(page.get_by_role("article", name="From a hunch"), "Take the lesson")
    steps = shipped()["hunch-to-program"].lesson.steps
    for number, step in enumerate(steps, start=1):
        for _ in range(0 if number == 1 else 1 + beats(steps[number - 2])):
            page.keyboard.press("ArrowRight")
        expect(page.locator("#place")).to_have_text(f"Step {number} of {len(steps)}")
        if step.kind == "quiz":
            is_last = step is steps[-1]
            page.locator(".lesson-choice").nth(step.answer - 1 - is_last).click()
            expect(
                page.locator(f"[data-verdict={'wrong' if is_last else 'right'}]")
            ).to_be_visible()
    page.reload()
    expect(page.locator("[data-verdict=wrong]")).to_be_visible()
    click(page, "Next")
    expect(page.get_by_text("Exit quiz: 3 of 4 right")).to_be_visible()


def test_every_step_of_every_lesson_is_legible_on_the_wall_in_german(visit, server, visitors):
    """Its texts are the longer ones. The host goes on over a socket, which spares the keys."""
    teacher = Teacher(visitors(server))
    page = open_console(visit, server, teacher, locale="de")
    faults = {}
    for name, file in shipped().items():
        teacher.begin(name)
        for number, step in enumerate(file.lesson.steps):
            teacher.press("go", number)
            title = step.title if isinstance(step.title, str) else step.title["de"]
            expect(heading(page)).to_have_text(title)
            expect(page.locator(".lesson-figure[aria-busy]")).to_have_count(0)
            found = faults_of(page)
            if step.why:
                teacher.press("next")
                expect(page.locator(".lesson-choice strong").first).to_be_visible()
                found += faults_of(page)
            faults |= {(name, number + 1): found} if found else {}
    assert faults == {}


def test_the_back_row_reads_a_question_s_columns_and_every_winner(visit, server, visitors):
    teacher, names = Teacher(visitors(server)), NAMES[:20] + SIMILAR_NAMES
    students = [Student(visitors(server), teacher, name) for name in names]
    wall = open_console(visit, server, teacher)
    question = 'kind = "quiz"\ntitle = "Where?"\nchoices = ["3", "4"]\nanswer = 2\nwhy = "So."'
    teacher.teach(with_step(question + '\nboard = { game = "connect-four" }'))
    teacher.press("next")
    on_screen = "(text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    assert wall.locator(".lesson-board .grid-name").first.evaluate(on_screen) >= LEAST_PIXELS
    for student in students:
        answer(student, 1, 1)
    teacher.press("next")
    teacher.press("next")
    expect(wall.locator(".cls-podium")).to_be_visible()
    assert_legible(wall, names)


def test_next_stops_a_heat_and_keeps_the_later_ones(visit, server, visitors):
    teacher = Teacher(visitors(server))
    Student(visitors(server), teacher, "Ada")
    wall = open_console(visit, server, teacher)
    activity = 'activity = { format = "shootout", game = "2048", heats = "4x4\\n3x3" }'
    teacher.teach(with_step(f'kind = "game"\ntitle = "Race"\n{activity}'))
    teacher.press("next")
    teacher.press("next")
    teacher.command("begin")
    teacher.command("next")
    primary = wall.locator("#controls .primary")
    expect(primary).to_have_text("Stop the heat")
    wall.keyboard.press("PageDown")
    click(wall.get_by_role("dialog"), "Stop the heat")
    expect(primary).to_have_text("Start heat 2")
