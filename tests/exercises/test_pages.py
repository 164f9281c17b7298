"""What an exercise's page asks of the server."""

import re

import pytest

from playground.bots import limits
from playground.exercises.catalog import NAMES, find_exercise
from tests.support.assignments import assign, page_of
from tests.support.bots import Editor
from tests.support.classroom import Host, Student

PATH = "/exercises/first-function/"
EXERCISE = find_exercise("first-function")


def answered(page, mistake="", text="# mine"):
    """The body of a check, by code with this mistake."""
    sent = page.get("cases")
    answers = [EXERCISE.solve(case, mistake) for case in sent["request"]["cases"]]
    report = {"answers": answers}
    return {"ticket": sent["ticket"], "language": "python", "text": text, "report": report}


def texts_of_versions(page):
    numbers = [each["number"] for each in page.get("history")["versions"]]
    return [page.get(f"versions/{number}")["text"] for number in numbers]


def progress(visitor):
    return re.search(r">(\d+) of \d+ solved<", visitor.get("/exercises/").text)[1]


@pytest.fixture
def page(visitors):
    return Editor(visitors(), PATH)


@pytest.mark.parametrize("name", NAMES)
def test_a_page_gives_away_no_hint_and_no_mistake(visitors, name):
    config = Editor(visitors(), f"/exercises/{name}/").config
    texts = find_exercise(name).texts("en", config["draft"]["language"])
    assert config["draft"]["text"] == texts.starter
    assert config["hints"]["python"] == []
    assert not [each for each in texts.mistakes.values() if each.title in str(config)]


def test_a_check_names_the_mistake_and_a_pass_is_kept(page):
    mistake = EXERCISE.mistakes[0]
    failure = page.post("check", **answered(page, mistake, "# first")).json()["failure"]
    assert failure["mistake"]["name"] == mistake
    assert progress(page.visitor) == "0"

    body = answered(page, text="# second")
    assert [page.post("check", **body).json()["is_right"] for _ in range(2)] == [True, True]
    page.post("check", **answered(page, mistake, "# third"))
    assert progress(page.visitor) == "1"
    assert Editor(page.visitor, PATH).config["is_solved"]
    assert texts_of_versions(page) == ["# third", "# second", "# first"]


def test_cases_are_fresh_and_a_ticket_holds_for_one_visitor_and_exercise(page, visitors):
    assert page.get("cases")["request"] != page.get("cases")["request"]
    body = answered(page)
    for other in (Editor(visitors(), PATH), Editor(page.visitor, "/exercises/evaluation/")):
        assert other.post("check", **body).json()["code"] == "stale"
    assert page.post("check", **body | {"report": {"answers": []}}).status == 400
    assert progress(page.visitor) == "0"


def test_hints_come_one_at_a_time_and_stay(page):
    def shown(count):
        return len(page.post("hint", count=count).json()["javascript"])

    total = page.config["hint_count"]
    assert [shown(1), shown(1), shown(99)] == [1, 1, 2]
    assert [shown(99) for _ in range(total)][-1] == total
    assert len(Editor(page.visitor, PATH).config["hints"]["python"]) == total


def test_two_tabs_lose_nothing_and_the_next_exercise_begins_in_the_same_language(page):
    other = Editor(page.visitor, PATH)
    assert page.save("# one", "python", keep=False)["rescued"] is None
    assert other.save("// two", keep=False)["rescued"] == 1
    assert texts_of_versions(page) == ["# one"]
    assert Editor(page.visitor, PATH).config["draft"]["text"] == "// two"
    following = Editor(page.visitor, "/exercises/minimax/")
    assert following.config["draft"]["language"] == "javascript"


def test_a_seat_begins_with_its_holders_code_and_merged_seats_lose_nothing(visitors):
    assign(host := Host(visitors()))
    phone, laptop = (Student(visitors(), host, name) for name in ("Ada", "Ada L"))
    Editor(phone.visitor, "/exercises/minimax/").save("// alone")
    first, second = (Editor(each.visitor, page_of(each)) for each in (phone, laptop))
    assert first.config["draft"]["text"] == "// alone"
    second.post("hint", count=1)
    first.save("// earlier", keep=False)
    second.save("// kept")
    second.save("// later", keep=False)
    host.command("merge", {"student": laptop.me["id"], "into": phone.me["id"]})
    holder = next(each for each in (phone, laptop) if each.visitor.get(page_of(each)).status == 200)
    merged = Editor(holder.visitor, page_of(holder))
    assert merged.config["draft"]["text"] == "// later"
    assert texts_of_versions(merged) == ["// earlier", "// kept"]
    assert len(merged.config["hints"]["python"]) == 1


def test_what_cannot_be_kept_is_refused_with_its_cause(page):
    assert "at most" in page.save("x" * (limits.MAX_SOURCE_CHARACTERS + 1))["error"]
    assert "Line 2" in page.post("check", **answered(page, text="\n\0")).json()["error"]
    assert "Python only" in Editor(page.visitor, "/exercises/uct/").save("")["error"]
    assert page.visitor.get("/exercises/no-such/").status == 404
