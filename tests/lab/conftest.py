"""The lab in this process, with the test as its worker. tests/browser runs the real one."""

import pytest
from django.test import Client

from playground.lab import training
from playground.lab.models import Run
from playground.storage.files import file_store
from tests.support.jobs import lose_messages, work

USUAL = {
    "tuples": "pairs",
    "method": "tc",
    "learning_rate": 1,
    "trace_decay": 0.5,
    "optimism": 0,
    "million_moves": 1,
    "seed": 1,
    "repeats": 1,
}


def run_folder(run):
    return file_store().path(f"lab/runs/{run.id}")


class Lab:
    """One visitor, who trains 2048 for a fraction of a second."""

    def __init__(self):
        self.client = Client()

    def submit(self, **changes):
        return self.client.post("/lab/learners/2048/", USUAL | changes)

    def start(self, **changes):
        answer = self.submit(**changes)
        assert answer.status_code == 302, answer.context["form"].errors
        return Run.objects.last()

    def finish(self, **changes):
        run = self.start(**changes)
        self.work()
        return run

    def work(self):
        work()

    def steer(self, run, action):
        return self.client.post(f"{run.get_absolute_url()}steer", {"action": action})

    def news(self, run, **known):
        return self.client.get(f"{run.get_absolute_url()}news", known).json()

    def weights(self, run):
        return self.client.get(f"/lab/snapshots/{run.snapshots.last().id}/weights.npz").content


@pytest.fixture
def lab(transactional_db, settings, tmp_path, monkeypatch):
    lose_messages()
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(training, "_LAST_SCENE_SECONDS", 1)
    monkeypatch.setattr("playground.jobs.tasks._REPORT_SECONDS", 0)
    return Lab()


@pytest.fixture
def stranger(lab):
    return Lab()


@pytest.fixture
def at_point(monkeypatch):
    """`at_point(n, act)` calls `act` once, when a run has written its point `n`."""

    def arrange(number, act):
        add_point, pending = training.RunRecorder.add_point, [act]

        def add_and_act(recorder, *arguments, **fields):
            add_point(recorder, *arguments, **fields)
            if recorder.point == number and pending:
                pending.pop()()

        monkeypatch.setattr(training.RunRecorder, "add_point", add_and_act)

    return arrange
