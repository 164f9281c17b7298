"""The host's terms and corrections, and what follows from them."""

import io
import re
from datetime import UTC, datetime

import openpyxl

from tests.support.assignments import (
    assign,
    check,
    grid,
    in_hours,
    page_of,
    path_of,
    rows,
    students_page,
)
from tests.support.bots import editor_path
from tests.support.classroom import Host, exported


def set_terms(host, **fields):
    return host.visitor.post(path_of(host) + "terms/minimax", {"points": 10} | fields)


def correct(host, name, **fields):
    return host.visitor.post(students_page(host, name), {"exercise": "minimax"} | fields)


def own_list(student):
    return student.visitor.get(path_of(student) + "mine").text


def gradebook(host):
    """Each student's mark in minimax, or None if it has no column."""
    file = io.BytesIO(host.visitor.get(host.path + "gradebook/workbook.xlsx").body)
    columns = zip(*openpyxl.load_workbook(file).active.values, strict=True)
    marks = next((each for each in columns if "Minimax" in each[0]), None)
    return marks and list(marks[-len(rows(host)) :])


def test_a_deadline_is_typed_in_the_hosts_time_zone_and_a_faulty_form_changes_nothing(visit):
    host = Host(visit())
    for fields, said in [
        ({"exercises": []}, "Choose at least one exercise."),
        ({"due": in_hours(-1)}, "That deadline has passed already."),
        ({"points": 0}, "greater than or equal to 1"),
    ]:
        refused = assign(host, **fields)
        assert (refused.status, said in refused.text) == (400, True)
    assert grid(host)["exercises"] == []
    assign(host, due="2099-07-01T12:00", zone="Europe/Berlin")
    assert grid(host)["exercises"][0]["due"] == datetime(2099, 7, 1, 10, tzinfo=UTC).timestamp()


def test_late_work_is_kept_and_counts_once_that_student_has_longer(host, join):
    ada, bob, _cy = join("Ada"), join("Bob"), join("Cy")
    set_terms(host, due=in_hours(-1))
    assert "Overdue" in own_list(ada)
    assert "late" in check(ada)["status"]["text"]
    check(bob)
    assert gradebook(host) == [0, 0, None]
    assert correct(host, "Ada", due=in_hours(-2)).status == 400
    assert correct(host, "Ada", due=in_hours(1)).status == 200
    assert [row["cells"][0] for row in rows(host).values()] == [
        {"state": "done", "is_extended": True},
        {"state": "late"},
        {"state": "untried"},
    ]
    assert gradebook(host) == [10, 0, None]
    assert ("extended for you" in own_list(ada), "extended" in own_list(bob)) == (True, False)
    set_terms(host, due="", points=4)
    assert gradebook(host) == [4, 4, None]
    assert exported(host) == []


def test_the_hosts_mark_counts_until_it_is_emptied_and_only_its_student_sees_it(host, join):
    ada, bob = join("Ada"), join("Bob")
    assert "– of 10 points" in host.visitor.get(students_page(host, "Ada")).text
    assert correct(host, "Ada", points="11").status == 400
    correct(host, "Ada", points="7.5", comment="Nearly <there>")
    check(ada)
    assert gradebook(host) == [7.5, None]
    assert "7.5 of 10 points" in own_list(ada)
    assert "Nearly &lt;there&gt;" in own_list(ada)
    assert not re.search(r"Nearly|Ada|7\.5", own_list(bob))
    correct(host, "Ada", points="")
    assert gradebook(host) == [10, None]


def test_withdrawing_keeps_the_work_and_tells_the_lobby(host, join):
    ada = join("Ada")
    [aside] = ada.tab.frame["room"]["asides"]
    check(ada)
    set_terms(host, withdraw="1", key="once")
    [changed] = ada.tab.until(lambda frame: frame["room"]["asides"] != [aside])["room"]["asides"]
    assert not ada.visitor.get(changed["part"]).text.strip()
    assert (grid(host)["exercises"], gradebook(host)) == ([], None)
    assert "Your host has withdrawn" in ada.visitor.get(page_of(ada)).text
    assign(host, points=6)
    set_terms(host, withdraw="1", key="once")
    assign(host, points=99)
    assert gradebook(host) == [6]


def test_an_extension_stays_with_a_listed_name_whose_seat_is_merged_into_another(visit, host, join):
    join("Ada"), join("Bob")
    host.add_names("Ada", "Bob")
    correct(host, "Bob", due=in_hours(48))
    host.command("merge", {"student": host.student("Bob")["id"], "into": host.student("Ada")["id"]})
    assert {name: "is_extended" in row["cells"][0] for name, row in rows(host).items()} == {
        "Ada": False,
        "Bob": True,
    }


def test_a_starter_that_solves_an_open_exercise_is_not_sent_to_its_students(visit, host, join):
    def gets_alpha_beta(visitor, path="/bots/connect-four/"):
        page = visitor.get(path)
        assert page.status == 200
        is_sent = "alpha = max(alpha" in page.text
        assert ('<option value="search">' in page.text) == is_sent
        assert '<option value="python">' in page.text
        return is_sent

    ada, bob = join("Ada"), join("Bob")
    assert not gets_alpha_beta(ada.visitor, editor_path(host, "connect-four"))
    assert "def average" in ada.visitor.get("/bots/2048/").text
    assert gets_alpha_beta(host.visitor)
    ada.tab.command("leave")
    assert not gets_alpha_beta(ada.visitor)
    set_terms(host, due=in_hours(-1))
    correct(host, "Bob", due=in_hours(1))
    assert (gets_alpha_beta(ada.visitor), gets_alpha_beta(bob.visitor)) == (True, False)
    set_terms(host, withdraw="1")
    assert gets_alpha_beta(bob.visitor)
