"""KLENT in the lab. All runs have one shape, because JAX compiles anew for each."""

import dataclasses
import hashlib
import math
import subprocess
import sys
import threading
import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.klent.recipe import LAB_DEFAULTS
from agents.lab import Board, get_subject, registry
from agents.lab.contest import compete
from agents.lab.experiments.klent import planned_tests
from games.core import InputError, Seed
from playground.classroom.activities import ActivityForm
from playground.classroom.models import Room, Student
from playground.lab import class_lab, contests, files, players, serializers, training
from playground.lab.models import RoomLab, Run
from playground.lab.training import ProcessorTimer
from playground.live.models import Game
from playground.visitors.models import Visitor
from tests.support.classroom import form_values
from tests.support.server import ROOT

FORM = "/lab/learners/klent/"
TINY = LAB_DEFAULTS | {"board": "hex-5", "network": "dense", "calls": 1000}
HEX = Board("hex", {"size": 5})


def submit(lab, **changes):
    return lab.client.post(FORM, TINY | {"seed": 1, "repeats": 1} | changes)


def finish(lab, **changes):
    submit(lab, **changes)
    lab.work()
    return Run.objects.last()


def vary(lab, run, variant):
    return lab.client.post(f"{run.get_absolute_url()}vary", {"variant": variant})


def change_subject(monkeypatch, **changes):
    changed = dataclasses.replace(get_subject("klent"), **changes)
    monkeypatch.setitem(registry._subjects(), "klent", changed)


def test_a_paused_run_draws_the_same_curves_and_overlays_keep_every_test(lab, at_point):
    whole = finish(lab, calls=4000)
    submit(lab, calls=4000)
    broken = Run.objects.last()
    at_point(2, lambda: lab.steer(broken, "pause"))
    lab.work()
    assert lab.news(broken)["state"] == "paused"
    lab.steer(broken, "resume")
    lab.work()
    ours, theirs = (lab.news(run)["points"] for run in (whole, broken))
    for metric in ("against_random", "against_shipped", "entropy"):
        assert ours[metric] == theirs[metric]
        assert ours[metric][-1] is not None
    (thinned,) = serializers.with_curves([whole], most_points=1)
    tests = [list(filter(None, each["against_random"])) for each in (ours, thinned["points"])]
    assert tests[0] == tests[1]


def test_the_lesson_and_the_board_show_the_networks_own_numbers(lab):
    run = finish(lab, calls=3000, alpha=0.2, beta=0.3, trace_decay=0.6)
    step = lab.client.get(f"{FORM}lesson").context["step"]
    move = step["played"]
    assert step["score"] == pytest.approx((move["q"] + 0.3 * math.log(move["policy"])) / 0.5)
    assert move["improved"] == pytest.approx(math.exp(step["score"] - step["log_total"]), abs=1e-5)
    blend = 0.4 * step["next_value"] + 0.6 * step["next_return"]
    assert step["target"] == pytest.approx(blend, abs=1e-5)
    *_, before, turn = lab.news(run, scenes=0)["scene"]["turns"]
    assert turn["action"] == before["next"]
    assert sum(policy for _, policy, _ in turn["moves"]) == pytest.approx(1, abs=0.02)


def test_every_snapshot_falls_on_a_test_against_random_play():
    marks = {*training._SNAPSHOT_FRACTIONS, *training._SHORT_SNAPSHOT_FRACTIONS}
    assert marks <= set(planned_tests(1000)[0].fractions)


def test_each_ablation_is_one_click_and_joins_the_others(lab, stranger):
    submit(lab, seed=7)
    run = Run.objects.get()
    for variant in (0, 0, 1, 2, 3, 4):
        overlay = vary(lab, run, variant).url
    changes = [dict(each.values.items() - run.values.items()) for each in Run.objects.all()]
    assert changes == [
        {},
        {"alpha": 0},
        {"beta": 0},
        {"trace_decay": 0},
        {"trace_decay": 1},
        {"method": "gumbel-az"},
    ]
    shown = lab.client.get(overlay.replace("overlay", "curves.json")).json()["runs"]
    assert shown[0]["title"].startswith("KLENT (")
    assert [each["title"] for each in shown[1::4]] == ["α = 0", "Gumbel AlphaZero"]
    assert [each["seed"] for each in shown] == [7] * 6
    assert "What if?" in lab.client.get(overlay).text
    assert "What if?" not in stranger.client.get(overlay).text
    assert vary(stranger, run, 0).status_code == 403
    without_alpha = Run.objects.all()[1]
    assert [vary(lab, without_alpha, each).status_code for each in (0, 1, 5, "x")] == [400] * 4


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"alpha": 0, "beta": 0}, "one of them must be above 0"),
        ({"board": "checkers", "method": "gumbel-az"}, "cannot search checkers"),
    ],
)
def test_the_form_refuses_a_bad_combination(lab, changes, cause):
    assert cause in submit(lab, **changes).text
    assert not Run.objects.exists()


def test_a_game_without_shipped_weights_has_no_chart_against_them(lab):
    page = lab.client.get(submit(lab, board="checkers").url)
    curves = page.context["config"]["subject"]["curves"]
    assert [curve["metric"] for curve in curves] == ["against_random", "entropy"]


def test_without_its_extra_it_says_so_and_still_imports_and_plays(lab, monkeypatch):
    weights = lab.weights(finish(lab))
    change_subject(monkeypatch, missing_extra=lambda: "it needs the extra learn")
    assert "Needs an extra" in lab.client.get("/lab/").text
    assert "It needs the extra learn." in lab.client.get(FORM).text
    assert submit(lab).status_code == 400
    file = SimpleUploadedFile("mine.npz", weights)
    lab.client.post("/lab/import", {"learner": "klent", "file": file})
    _trained, imported = Run.objects.all()
    assert imported.board == HEX
    lab.client.post(f"/lab/snapshots/{imported.snapshots.get().id}/use", {"as": "play"})
    assert Game.objects.get().settings == HEX.settings


def test_the_web_server_plays_weights_without_loading_jax(lab):
    program = """
import pathlib, sys, django
django.setup()
import playground.server.urls
from agents.core import Budget
from agents.lab import get_subject
from games.core import get_game
subject, path = get_subject("klent"), pathlib.Path(sys.argv[1])
subject.obstacle, subject.checked({}), subject.experiment_class().check_weights(path)
game, settings = subject.board_of(path)
subject.experiment_class().make_agent(path, 0).decide(get_game(game).start(settings), Budget())
assert "jax" not in sys.modules
"""
    path = files.snapshot_path(finish(lab).snapshots.last())
    subprocess.run([sys.executable, "-c", program, path], cwd=ROOT, check=True)


def test_a_room_offers_a_snapshot_for_its_own_game_alone(lab):
    snapshot, room = finish(lab).snapshots.last(), Room.objects.create()
    agent, guests = players.offer(snapshot, room), players.SnapshotPlayers()
    released = f"lab:samuel:100:{snapshot.id}"
    RoomLab.objects.update(players=[agent, released])
    offered = [guests.offered(room.id, game) for game in ("hex", "go", "checkers")]
    assert offered == [[agent], [], [released]]
    assert (guests.settings(agent), guests.settings(released)) == (HEX.settings, {})
    assert guests.title(agent) == f"KLENT 5×5 after {snapshot.games:,} simulator calls"
    assert guests.title(released) == "Samuel’s checkers after 100 games"
    form = ActivityForm.filled(room, "free", "hex", {"level": agent, "size": 11})
    assert form.options["settings"] == HEX.settings


def test_a_student_trains_on_the_usual_board_and_pays_a_run_for_a_variant(lab):
    submit(lab)
    room = Room.objects.create()
    Student.objects.create(room=room, visitor=Visitor.objects.get(), name="Ada", status="seated")
    class_lab.open_lab(room, "klent", runs_each=5)
    url = class_lab.lab_of(room).get_absolute_url()
    lab.client.post(url, form_values(lab.client.get(url).text) | {"board": "go-9", "alpha": 1})
    run = Run.objects.get(student__name="Ada")
    assert (run.values["board"], run.values["alpha"]) == (LAB_DEFAULTS["board"], 1)
    assert "still under way" in lab.client.get(vary(lab, run, 0).url).text
    lab.steer(run, "stop")
    vary(lab, run, 0)
    assert Run.objects.filter(student=run.student).last().values == run.values | {"alpha": 0}


def test_snapshots_compete_on_their_own_board(lab, monkeypatch):
    monkeypatch.setattr("agents.lab.contest._ROUNDS_IN_PAIRS", 2)
    entrants = [finish(lab, seed=seed).snapshots.last() for seed in (1, 2)]
    result = contests.play(lambda *_: None, "klent", [each.id for each in entrants], "seed")
    assert [each["games"] for each in result["runs"].values()] == [8, 8]
    boards = iter([HEX, Board("hex", {"size": 7})])
    monkeypatch.setattr("agents.lab.Subject.board_of", lambda *_: next(boards))
    with pytest.raises(InputError, match="one board"):
        next(compete(get_subject("klent"), [ROOT, ROOT], Seed.from_text("seed")))


def test_work_on_other_threads_counts_for_a_learner_that_has_them():
    def compute():
        while time.thread_time() < 0.1:
            hashlib.sha256(bytes(10_000))

    with ProcessorTimer(has_threads=True) as pooled, ProcessorTimer(has_threads=False) as lone:
        (helper := threading.Thread(target=compute)).start()
        helper.join()
        assert lone.read() < 0.04 < pooled.read()
