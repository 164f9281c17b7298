"""That the benchmarks count what happens. What they measure is no matter for a test."""

import json

from tests.support.command import playground, refusal


def test_the_class_benchmark_times_every_scheduled_action():
    activities = ["--only", "same-2048", "--only", "free-pacman", "--only", "poll-backgammon"]
    size = ["--students", 3, "--rooms", 2, "--seconds", 2]
    done = playground("bench", "class", *size, *activities, "--json")
    report = json.loads(done.stdout)
    slides, maze, votes = report["activities"]
    assert (slides["actions"], votes["actions"]) == (30, 3)
    assert maze["slowest_hz"] > 0
    assert maze["cores"]["server"] > 0
    assert report["p95_ms"] == max(part["p95_ms"] or 0 for part in report["activities"])


def test_the_shootout_benchmark_counts_moves_on_the_wall():
    heat = json.loads(playground("bench", "shootout", "--bots", 2, "--seconds", 1, "--json").stdout)
    assert heat["moves"] > 0
    assert 0 < heat["slowest"] <= heat["pace_held"] <= 1


def test_an_unknown_activity_is_named():
    assert "free-2048" in refusal("bench", "class", "--only", "chess")


def test_a_school_must_fit_its_rooms():
    assert "150 students" in refusal("bench", "school", "--students", 151, "--rooms", 1)
