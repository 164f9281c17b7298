import json
from dataclasses import replace

import msgspec
import numpy as np
import pytest

from agents.core import make_learner
from agents.core.weights import save_weights
from agents.lab import get_subject
from games.core import InputError

RUNS = [
    ("ase-ace", {"trials": 20}),
    ("ase-ace", {"trials": 20, "method": "boxes"}),
    ("anderson", {"trials": 20}),
    ("samuel", {"games": 30, "depth": 1}),
    ("samuel", {"games": 30, "depth": 1, "rule": "correlation", "setbacks": True}),
]


@pytest.mark.parametrize(("name", "changes"), RUNS)
def test_a_watched_and_resumed_run_repeats_a_plain_one(name, changes):
    plain, first, second = (get_subject(name).start(changes, seed=3) for _ in range(3))
    expected = [report.metrics for report in plain.learner]
    reports = iter(first.learner)
    seen = [next(reports).metrics for _ in range(2)]
    second.learner.resume(first.learner.checkpoint())
    for report in second.learner:
        seen.append(report.metrics)
        json.dumps([second.scene(1), second.step()], allow_nan=False)
    assert seen == expected
    assert second.step() == plain.step() != {}


@pytest.mark.parametrize("name", ["ase-ace", "anderson", "samuel"])
def test_the_lab_and_the_command_agree_and_damaged_weights_are_refused(name, tmp_path):
    subject, path = get_subject(name), tmp_path / "weights.npz"
    learner = make_learner(name, preset="lab")
    assert msgspec.structs.asdict(learner.recipe) == subject.values({}) | {"minutes": None}
    weights = learner.weights()
    save_weights(weights, path)
    subject.experiment_class().check_weights(path)
    for key, array in weights.arrays.items():
        for damaged in (array[1:], np.full_like(array, np.nan), np.full_like(array, 9e307)):
            save_weights(replace(weights, arrays=weights.arrays | {key: damaged}), path)
            with pytest.raises(InputError):
                subject.experiment_class().check_weights(path)


@pytest.mark.parametrize(("name", "rate"), [("ase-ace", 100), ("anderson", 1), ("anderson", 100)])
def test_a_critic_that_diverges_says_so_before_it_reports_a_wild_figure(name, rate):
    errors = []
    with pytest.raises(InputError, match="diverged: choose a lower rate for the critic"):
        errors.extend(
            report.metrics["td_error"]
            for report in get_subject(name).start({"critic_rate": rate}, seed=1).learner
        )
    assert max(errors, default=0) <= 100


def test_the_last_point_of_a_successful_run_is_the_trial_that_reached_the_goal():
    *_, last = get_subject("anderson").start({"goal": 200}, seed=1).learner
    assert (last.metrics["steps"], last.unit) == (200, "trials")
    assert last.games % 100 != 1  # Other trials fell into the same report.


def test_the_lesson_shows_the_update_that_was_made():
    experiment = get_subject("ase-ace").start({})
    next(iter(experiment.learner))
    step, learner = experiment.step(), experiment.learner
    assert (step["failed"], step["reinforcement"]) == (True, -1)
    assert step["new_actor_weight"] == pytest.approx(learner.actor[step["box"]])
    assert step["new_critic_weight"] == pytest.approx(learner.critic[step["box"]])


def test_a_students_checkers_run_is_measured_ten_times():
    subject = get_subject("samuel")
    assert len(list(subject.start({"games": subject.short_length, "depth": 1}).learner)) == 10


def test_no_step_is_offered_in_which_nothing_is_learned():
    experiment = get_subject("ase-ace").start({}, seed=1)
    *steps, balanced = (experiment.step() for _ in experiment.learner)
    assert balanced == {}
    assert min(abs(step["reinforcement"]) for step in steps if step) >= 0.01


def test_samuels_lesson_gives_coefficients_in_men_as_the_panel_does():
    experiment = get_subject("samuel").start({"games": 10, "depth": 1})
    list(experiment.learner)
    step = experiment.step()
    term = step["terms"][0]
    assert term["new"] - term["old"] == pytest.approx(term["count"] * step["factor"] / 0.5)
