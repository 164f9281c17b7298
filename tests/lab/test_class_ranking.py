"""One ranking for a class's lab: on its wall, in its contest, in the results and the export."""

import csv
import dataclasses
import io

import pytest
from django.test import Client

from agents.lab import get_subject, registry
from playground.classroom.models import Room
from playground.jobs.models import Job
from playground.lab.models import Ending, Run
from tests.lab.conftest import USUAL


class Class:
    def __init__(self, lab):
        self.lab, self.host, self.students = lab, lab.client, {}
        self.path = self.host.post("/class/").url.removesuffix("host/")
        self.steer(learner="2048", runs_each=2)

    def steer(self, **fields):
        return self.host.post(f"/lab{self.path}steer", fields, follow=True)

    def submit(self, name, **changes):
        if name not in self.students:
            self.students[name] = Client()
            self.students[name].post(self.path, {"name": name})
        return self.students[name].post(f"/lab{self.path}", USUAL | {"learner": "2048"} | changes)

    def train(self, name, **changes):
        assert self.submit(name, **changes).status_code == 302
        return Run.objects.last()

    def finish(self, name, strength, **changes):
        run = self.train(name, **changes)
        self.lab.work()
        Run.objects.filter(id=run.id).update(strength=strength)
        return run

    def news(self, **query):
        return self.host.get(f"/lab{self.path}news", query).json()

    def export(self):
        text = self.host.get(f"{self.path}results.csv").content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))

    def ranking(self):
        """The wall's, after checking that the export has the same."""
        rows = self.news()["ranking"]["rows"]
        wall = {row["name"]: (row["place"], row["note"]) for row in rows}
        exported = {
            row["Student"]: row for row in self.export() if row["Note"] != "did not take part"
        }
        assert wall == {
            name: (int(row["Place"]) if row["Place"] else None, row["Note"])
            for name, row in exported.items()
        }
        return wall


@pytest.fixture
def room(lab, monkeypatch):
    short = dataclasses.replace(get_subject("2048"), short_length=1)
    monkeypatch.setitem(registry._subjects(), "2048", short)
    monkeypatch.setattr("agents.lab.contest._ROUNDS_ALONE", 2)
    return Class(lab)


def test_stopped_and_failed_runs_have_no_place_and_a_leader_may_try_again(room):
    room.finish("Ada", 9000)
    room.finish("Bob", 5000, seed=2)
    for name, fields in (
        ("Stops", {"ending": Ending.STOPPED, "strength": 8000}),
        ("Fails", {"ending": Ending.FAILED, "strength": 7000, "reason": "the run diverged"}),
        ("Slow", {"ending": Ending.STOPPED, "strength": 10, "reason": "a limit"}),
    ):
        Run.objects.filter(id=room.finish(name, 0, seed=3).id).update(**fields)
    trying = room.train("Ada", tuples="rows")
    unranked = {"Stops": (None, "run stopped"), "Fails": (None, "run failed")}
    assert room.ranking() == {"Ada": (1, ""), "Bob": (2, ""), "Slow": (3, ""), **unranked}
    drawn = room.news()["runs"][0]
    assert (drawn["id"], drawn["place"]) == (trying.id, 1)

    room.lab.steer(trying, "stop")
    room.steer(action="compete")
    room.lab.work()
    contest = room.news()["contest"]["rows"]
    assert len({row["mean"] for row in contest}) == 3
    contested = {row["name"]: (place, "") for place, row in enumerate(contest, 1)}
    assert room.ranking() == contested | unranked

    room.finish("Late", 99_000)
    room.finish("Bob", 98_000)
    Job.objects.all().delete()
    assert room.ranking() == contested | unranked | {
        "Late": (4, "not in the contest"),
        "Bob": (contested["Bob"][0], "better run since the contest"),
    }
    [row] = [row for row in room.export() if row["Student"] == contest[0]["name"]]
    assert (row["Activity"], row["Game"][-13:]) == ("The lab: 2048 n-tuples", "2048 n-tuples")
    assert float(row["Contest: mean score"]) == pytest.approx(contest[0]["mean"], abs=0.5)


def test_a_closed_lab_is_history_and_the_next_has_fresh_runs(room):
    best = room.finish("Ada", 9000)
    room.finish("Bob", 5000)
    room.train("Bob")
    room.steer(action="close")
    first, closed = Room.objects.get().activities.get(), room.export()
    room.lab.work()
    room.host.post(f"{best.get_absolute_url()}delete")
    assert room.ranking() == {"Ada": (1, ""), "Bob": (2, "")}
    assert room.export() == closed
    assert "The lab is closed" in room.steer(action="compete").text

    for _click in range(2):
        room.steer(learner="2048", runs_each=1)
    assert room.news()["runs"] == []
    room.finish("Bob", 100)
    assert "You have used your 1 run." in room.submit("Bob").text
    room.steer(action="continue", learner="2048", runs_each=2)
    room.finish("Bob", 200)
    assert room.news()["ranking"]["rows"][0]["cells"] == [200, 2]
    room.steer(learner="ase-ace", runs_each=1)
    assert [each.phase for each in Room.objects.get().activities.all()] == [
        "closed",
        "closed",
        "running",
    ]
    assert [{key: row[key] for key in closed[0]} for row in room.export()[:2]] == closed
    assert f"/lab{room.path}?activity={first.id}" in room.host.get(f"{room.path}results").text
    earlier = room.news(activity=first.id)["ranking"]["rows"]
    assert [(row["name"], row["cells"][0]) for row in earlier] == [("Ada", 9000), ("Bob", 5000)]
    assert room.host.get(f"/lab{room.path}news", {"activity": "x"}).status_code == 404

    ada = first.entrants.get(student__name="Ada")
    room.host.post(f"{room.path}results/{first.id}/void", {"entrant": ada.id})
    assert [(row["Student"], row["Place"]) for row in room.export()[:2]] == [
        ("Bob", "1"),
        ("Ada", ""),
    ]
