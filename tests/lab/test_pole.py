"""What is special about the pole balancers: a goal, trials, and snapshots on the cart."""

import dataclasses

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.core.weights import save_weights
from agents.lab import get_subject
from playground.classroom.standings import places_of
from playground.lab import training
from playground.lab.forms import ShortRunForm
from playground.lab.models import Run


@pytest.fixture
def finish(lab, monkeypatch):
    monkeypatch.setattr(training._Trainer, "_keep_pace", lambda _: None)

    def train(learner, **changes):
        form = get_subject(learner).values(changes) | {"seed": 1, "repeats": 1}
        lab.client.post(f"/lab/learners/{learner}/", form)
        lab.work()
        return Run.objects.last()

    return train


def upload(lab, learner, content):
    file = SimpleUploadedFile("mine.npz", content)
    return lab.client.post("/lab/import", {"learner": learner, "file": file})


def test_a_student_cannot_change_the_goal():
    subject = get_subject("ase-ace")
    form = ShortRunForm(subject, subject.values({"goal": 500_000}) | {"seed": 1}, {})
    assert form.is_valid()
    assert form.values()["goal"] == 100_000


def test_the_race_goes_by_trials_needed_and_then_by_the_longest_trial():
    results = [(100, 300), (90, 1000), (100, 900), (40, 1000), (90, 1000), (0, None)]
    runs = [
        Run(learner="ase-ace", values={"goal": 1000}, games=trials, strength=longest)
        for trials, longest in results
    ]
    places = places_of({at: run.merit for at, run in enumerate(runs)})
    assert list(places.values()) == [5, 2, 4, 1, 2, 6]


def test_both_balancers_say_how_they_ended_and_share_an_overlay(lab, finish):
    boxes, networks = finish("ase-ace", goal=200), finish("anderson", trials=10)
    assert lab.news(boxes)["strength_text"] == f"Balanced at trial {boxes.games}"
    assert lab.news(boxes)["snapshots"][1]["title"] == "After 1 trial"
    news = lab.news(networks)
    assert news["strength_text"] == f"Longest trial: {max(news['points']['steps'][1:]):.0f}"
    heading = lab.client.get("/lab/curves.csv", {"run": [boxes.id, networks.id]}).text.split()[0]
    assert ("trials" in heading.replace("set_trials", ""), "games" in heading) == (True, False)
    assert lab.client.get("/lab/overlay", {"run": [boxes.id, lab.start().id]}).status_code == 400


@pytest.mark.parametrize("learner", ["ase-ace", "anderson"])
def test_a_snapshot_and_its_imported_file_put_the_same_weights_on_the_cart(lab, finish, learner):
    run = finish(learner, trials=10, discount=0.8)
    upload(lab, learner, lab.weights(run))
    snapshots = run.snapshots.first(), run.snapshots.last(), Run.objects.last().snapshots.get()
    first, last, imported = (
        lab.client.get(f"/lab/snapshots/{each.id}/scene").json() for each in snapshots
    )
    assert first != last == imported == lab.news(run)["scene"]
    assert imported["discount"] == 0.8


def test_a_file_whose_recipe_the_cart_cannot_follow_is_refused(lab, tmp_path):
    weights = get_subject("ase-ace").start({}).learner.weights()
    save_weights(dataclasses.replace(weights, recipe={"method": "magic"}), tmp_path / "odd.npz")
    answer = upload(lab, "ase-ace", (tmp_path / "odd.npz").read_bytes())
    assert "method must be one of" in answer.context["import_error"]
