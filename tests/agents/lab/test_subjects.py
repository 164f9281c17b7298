"""What the lab expects of every learner, and the numbers in the first two lessons."""

import itertools

import numpy as np
import pytest

from agents.core import make_learner
from agents.core.weights import load_weights, save_weights
from agents.lab import all_subjects, get_subject
from agents.lab.contest import compete
from agents.td_gammon.versions import VERSIONS
from games.core import InputError, Seed

NAMES = [subject.name for subject in all_subjects()]


def trained(name, reports, seed=1, **changes):
    experiment = get_subject(name).start(changes, seed)
    return experiment, list(itertools.islice(experiment.learner, reports))


@pytest.mark.parametrize("name", NAMES)
def test_the_command_trains_the_labs_defaults_and_every_preset_is_in_range(name):
    subject = get_subject(name)
    ours, theirs = subject.start({}).learner, make_learner(name, preset="lab")
    assert ours.checkpoint().recipe == theirs.checkpoint().recipe
    assert not subject.presets[0].changes
    assert len(subject.suggestions) == 2
    for preset in subject.presets + subject.suggestions:
        subject.values(preset.changes | {subject.length: subject.short_length})


@pytest.mark.parametrize("name", ["td-gammon", "2048"])
def test_looking_into_a_run_changes_nothing_and_another_seed_does(name):
    watched, _ = trained(name, 1)
    for look in (watched.measure, watched.step, watched.notes, lambda: watched.scene(3)):
        look()
    report = next(iter(watched.learner))
    assert report.metrics == trained(name, 2)[1][-1].metrics
    assert report.metrics != trained(name, 2, seed=2)[1][-1].metrics


@pytest.mark.parametrize("trace_decay", [0, 0.7])
def test_td_gammons_lesson_adds_up_to_what_the_kernel_did(trace_decay):
    step = trained("td-gammon", 2, trace_decay=trace_decay)[0].step()
    moved = step["rate"] * step["error"] * step["trace"]
    assert step["new_weight"] - step["weight"] == pytest.approx(moved, rel=0.01)
    assert bool(step["faded_trace"]) == bool(trace_decay)


@pytest.mark.parametrize("method", ["td", "tc"])
def test_the_lesson_of_2048_adds_up_to_what_the_kernel_did(method):
    step = trained("2048", 4, method=method, learning_rate=0.1)[0].step()
    ahead = 0.5 * step["next_value"] + 0.5 * step["next_target"]
    assert step["target"] == pytest.approx(step["points"] + ahead)
    moved = step["uses"] * 0.1 * step["coherence"] * step["error"] / 48
    assert step["new_weight"] - step["weight"] == pytest.approx(moved, rel=0.02, abs=1e-4)
    assert (step["coherence"] == 1) == (method == "td")


def test_an_optimist_values_every_board_at_its_hope():
    values = get_subject("2048").start({"optimism": 160_000}).learner.values
    assert values.of(np.array([0x21, 0x1234], np.uint64)).tolist() == pytest.approx([160_000] * 2)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hidden_units": "2.5"}, "hidden_units must be a whole number from 1 to 160"),
        ({"trace_decay": "nan"}, "trace_decay must be a number from 0 to 1"),
        ({"features": "maybe"}, "features must be on or off"),
        ({"colour": 1}, "has no parameter 'colour'"),
    ],
)
def test_a_bad_parameter_is_named(changes, cause):
    with pytest.raises(InputError, match=cause):
        get_subject("td-gammon").values(changes)


def test_in_a_contest_a_trained_network_beats_an_untrained_one(tmp_path):
    save_weights(trained("td-gammon", 0)[0].learner.weights(), tmp_path / "new.npz")
    assert load_weights(tmp_path / "new.npz").recipe["games"] == 0
    entrants = [tmp_path / "new.npz", VERSIONS["0.0"].weights]
    encounters = compete(get_subject("td-gammon"), entrants, Seed.from_text("contest"))
    fraction, (new, old) = list(itertools.islice(encounters, 6))[-1]
    assert (fraction, new.count, new.mean + old.mean) == (0.06, 6, pytest.approx(1))
    assert old.mean > 0.8
