"""A room's exercises, without a browser."""

import json
from datetime import UTC, datetime, timedelta

from playground.exercises.catalog import find_exercise
from playground.exercises.exercise import RIGHT
from tests.support.roles import request


def path_of(host):
    return host.path.replace("/class/", "/assignments/")


def in_hours(hours):
    """As a host in UTC types it."""
    return (datetime.now(UTC) + timedelta(hours=hours)).strftime("%Y-%m-%dT%H:%M")


def assign(host, *names, **fields):
    fields = {"exercises": names or ["minimax"], "points": 10, "due": in_hours(24)} | fields
    return host.visitor.post(path_of(host) + "assign", fields)


def grid(host):
    return host.visitor.get(path_of(host) + "grid").json()


def rows(host):
    return {row["name"]: row for row in grid(host)["students"]}


def students_page(host, name):
    return rows(host)[name]["url"]


def answers(visitor, page, mistake=RIGHT, text="# mine"):
    """The body of a check on fresh cases, from code that makes this mistake."""
    sent = visitor.get(page + "cases").json()
    return {"ticket": sent["ticket"], "language": "python", "text": text} | report(
        page, sent["request"]["cases"], mistake
    )


def report(page, cases, mistake=RIGHT):
    exercise = find_exercise(page.split("/")[-2])
    return {"report": {"answers": [exercise.solve(case, mistake) for case in cases]}}


def send(visitor, page, body):
    return request(visitor, "POST", page + "check", json.dumps(body).encode())


def page_of(student, name="minimax"):
    return f"{path_of(student)}solve/{name}/"


def check(student, mistake=RIGHT, text="# mine", name="minimax"):
    page = page_of(student, name)
    answer = send(student.visitor, page, answers(student.visitor, page, mistake, text))
    assert answer.status == 200, answer.text
    return answer.json()
