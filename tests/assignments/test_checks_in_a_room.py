"""What counts of a student's checks."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from playground.assignments.solver import SeatedSolver
from playground.classroom.models import Room
from playground.common.errors import Refusal
from playground.exercises import drafts, tickets
from playground.exercises.catalog import find_exercise
from playground.exercises.solvers import Attempt, Solver
from tests.support.assignments import (
    answers,
    assign,
    check,
    grid,
    page_of,
    path_of,
    report,
    rows,
    send,
    students_page,
)
from tests.support.bots import unzipped
from tests.support.classroom import Host, Student
from tests.support.roles import id_in, request


def test_a_pass_earns_the_points_and_a_later_failure_changes_neither_them_nor_its_code(host, join):
    ada = join("Ada")
    assert not check(ada, "swapped")["is_right"]
    assert rows(host)["Ada"]["cells"] == [{"state": "tried", "checks": 1}]
    assert check(ada, text="# <b>right</b>")["status"] == {
        "text": "Handed in: 10 points.",
        "due": None,
    }
    check(ada, "always-max", "# broken")
    assert (rows(host)["Ada"]["total"], rows(host)["Ada"]["cells"]) == (10, [{"state": "done"}])
    page = host.visitor.get(students_page(host, "Ada")).text
    assert page.index("# &lt;b&gt;right&lt;/b&gt;") < page.index("# broken")
    files = unzipped(host.visitor.get(path_of(host) + "code.zip").body)
    folder = f"minimax/{ada.me['id']}-ada"
    assert (files[f"{folder}/passed.py"], files[f"{folder}/checked.py"]) == (
        "# <b>right</b>",
        "# broken",
    )


def test_cases_whose_feedback_was_seen_cannot_be_handed_in_again(host, join):
    ada = join("Ada")
    page = page_of(ada)
    sent = ada.visitor.get(page + "cases").json()
    body, cases = (
        {"ticket": sent["ticket"], "language": "python", "text": ""},
        sent["request"]["cases"],
    )
    assert send(ada.visitor, page, body | report(page, cases, "swapped")).status == 200
    refused = send(ada.visitor, page, body | report(page, cases))
    assert (refused.status, refused.json()["code"]) == (403, "stale")
    assert rows(host)["Ada"]["cells"] == [{"state": "tried", "checks": 1}]
    assert ada.visitor.get(page + "cases").json()["request"]["cases"] != cases


def test_a_repeated_check_counts_once(host, join):
    ada = join("Ada")
    body = answers(ada.visitor, page := page_of(ada), "swapped")
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: send(ada.visitor, page, body).json(), range(3))
    assert first["failure"]["mistake"]["name"] == "swapped"
    assert others == [first, first]
    assert rows(host)["Ada"]["cells"] == [{"state": "tried", "checks": 1}]


def test_cases_count_only_for_their_seat_and_the_page_for_practice_does_not_judge_them(host, join):
    ada, bob = join("Ada"), join("Bob")
    page, alone = page_of(ada), "/exercises/minimax/"
    body = answers(ada.visitor, page)
    assert send(bob.visitor, page, body).status == 403
    assert send(ada.visitor, alone, body).status == 403
    assert send(ada.visitor, page, answers(ada.visitor, alone)).status == 403
    assert send(ada.visitor, alone, answers(ada.visitor, alone)).json()["is_right"]
    assert [row["total"] for row in rows(host).values()] == [None, None]
    assert f'href="{page}"' in ada.visitor.get(alone).text
    assert f'href="{page}"' not in host.visitor.get(alone).text
    assert send(ada.visitor, page, body).json()["is_right"]


def test_an_exercise_that_is_not_assigned_is_refused(visit):
    ada = Student(visit(), Host(visit()), "Ada")
    refused = ada.visitor.get(page_of(ada) + "cases")
    assert (refused.status, refused.json()["error"]) == (
        403,
        "That exercise is not assigned in this room.",
    )


def test_the_grid_has_absentees_and_counts_a_student_once_for_a_mistake(host, join):
    ada, bob, cy, di = map(join, ("Ada", "Bob", "Cy", "Di"))
    host.add_names("Absent Abe")
    for student, mistake in [(ada, "swapped"), (ada, "swapped"), (bob, "swapped"), (bob, "")]:
        check(student, mistake)
    check(di, "always-max")
    host.command("remove", di.me["id"])
    draft = {"text": "# begun", "language": "python", "revision": 0}
    request(cy.visitor, "POST", page_of(cy) + "save", json.dumps(draft).encode())
    found = grid(host)
    assert [
        (row["name"], row["has_joined"], row["cells"][0]["state"]) for row in found["students"]
    ] == [
        ("Absent Abe", False, "untried"),
        ("Ada", True, "tried"),
        ("Bob", True, "done"),
        ("Cy", True, "begun"),
    ]
    assert found["mistakes"] == [
        {"title": "Max and Min swapped", "exercise": "Minimax", "count": 2, "stuck": ["Ada"]}
    ]
    assert "# begun" in host.visitor.get(students_page(host, "Cy")).text


def test_checks_go_on_during_a_ranked_activity(host, join):
    ada = join("Ada")
    host.start("same", "2048")
    ada.game_path()
    assert ada.visitor.get("/2048/advice").status == 403
    assert ada.visitor.get(page_of(ada)).status == 200
    assert check(ada)["is_right"]
    assert "10 of 10 points" in ada.visitor.get(path_of(ada) + "mine").text


def test_merged_seats_keep_the_pass_and_deleting_the_room_leaves_nothing(server, host, join):
    phone, laptop = join("Ada"), join("Ada L")
    code = f"# of room {id_in(host.path)}"
    check(laptop, text=code)
    check(phone, "swapped", "# later")
    host.command("merge", {"student": laptop.me["id"], "into": phone.me["id"]})
    [row] = rows(host).values()
    page = host.visitor.get(row["url"]).text
    assert (row["total"], code in page, "# later" in page, "2 checks" in page) == (10, *[True] * 3)
    stored = "SELECT count(*) FROM assignments_submission WHERE passed_text = ?"
    assert server.run_sql(stored, code) == [(1,)]
    assert host.visitor.post(host.path + "delete", {}).status == 200
    assert server.run_sql(stored, code) == [(0,)]


@pytest.mark.one_process
def test_marks_and_cases_outlast_a_restart(start_server, visit):
    server = start_server()
    assign(host := Host(visit(server)))
    ada = Student(visit(server), host, "Ada")
    page = page_of(ada)
    used, unused = answers(ada.visitor, page, "swapped"), answers(ada.visitor, page)
    send(ada.visitor, page, used)
    server.kill()
    server.start()
    send(ada.visitor, page, used)
    assert rows(host)["Ada"]["cells"] == [{"state": "tried", "checks": 1}]
    assert send(ada.visitor, page, unused).json()["is_right"]
    assert rows(host)["Ada"]["total"] == 10


@pytest.mark.django_db
def test_storing_a_check_takes_few_queries_since_all_games_wait_for_them(
    django_assert_max_num_queries,
):
    room, exercise = Room.objects.create(), find_exercise("minimax")
    activity = room.activities.create(format="exercises", options={}, ranked=False)
    activity.assignments.create(exercise="minimax", points=10)
    solver = SeatedSolver("ada", room.students.create(name="Ada"))
    verdict = {"is_right": True, "passed": 1, "failure": None}
    drafts.record(solver, Attempt(exercise, "first", "python", "# one", verdict))
    with django_assert_max_num_queries(13):  # Two of them begin and end the transaction.
        drafts.record(solver, Attempt(exercise, "second", "python", "# two", verdict))
    assert solver.student.submissions.get().checks == 2


def test_cases_expire(monkeypatch):
    solver, exercise, sent = Solver("ada"), find_exercise("minimax"), time.time()
    ticket = tickets.new_ticket(solver, exercise)
    assert tickets.seed_of(ticket, solver, exercise) not in ticket
    later = SimpleNamespace(time=lambda: sent + 2 * tickets.VALID_SECONDS)
    monkeypatch.setattr("django.core.signing.time", later)
    with pytest.raises(Refusal, match="too old"):
        tickets.seed_of(ticket, solver, exercise)
