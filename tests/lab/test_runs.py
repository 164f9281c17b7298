import csv
import dataclasses
import errno
import io
import shlex

import numpy as np
import pytest
from django.utils import timezone, translation

from agents.core.weights import load_weights
from agents.lab import Preset, get_subject, registry
from playground.common.rates import RateLimit
from playground.jobs import recovery
from playground.jobs.models import Job
from playground.lab import files, limits, training, wording
from playground.lab.models import Run
from tests.lab.conftest import run_folder
from tests.support.in_process import playground


def curve(lab, run):
    points = lab.news(run)["points"]
    return points["games"], points["mean_score"], points["td_error"]


def crash():
    raise RuntimeError("as if the worker had been killed")


def test_a_run_learns_and_a_viewer_gets_only_what_is_new(lab):
    news = lab.news(run := lab.finish())
    scores, count = news["points"]["mean_score"], len(news["points"]["games"])
    assert (news["state"], news["fraction"]) == ("done", 1)
    assert scores[-1] > 2 * scores[1]
    assert [news["snapshots"][at]["games"] for at in (0, -1)] == [0, news["games"]]
    assert news["scene"]["turns"]
    assert not files.checkpoints(run.id)
    later = lab.news(run, points=count - 1, scenes=news["scenes"])
    assert (later["points"]["mean_score"], later["scene"]) == (scores[-1:], None)
    assert lab.news(run, points=count + 5)["first_point"] == count


def test_a_paused_run_goes_on_as_if_unbroken(lab, at_point):
    unbroken, run = lab.finish(), lab.start()
    at_point(5, lambda: lab.steer(run, "pause"))
    lab.work()
    assert (lab.news(run)["state"], files.checkpoints(run.id)) == ("paused", [5])
    kept = list(run.points.values_list("id", flat=True))
    for _twice in range(2):
        lab.steer(run, "resume")
    lab.work()
    assert curve(lab, run) == curve(lab, unbroken)
    assert run.points.filter(id__in=kept).count() == 6
    elapsed = lab.news(run)["points"]["elapsed"]
    assert elapsed == sorted(set(elapsed))


@pytest.mark.parametrize("damaged", [False, True])
def test_after_a_crash_a_run_repeats_from_its_checkpoint(lab, at_point, monkeypatch, damaged):
    unbroken, run = lab.finish(), lab.start()
    at_point(3, lambda: monkeypatch.setattr(training, "_CHECKPOINT_SECONDS", 0))
    at_point(4, lambda: monkeypatch.setattr(training, "_CHECKPOINT_SECONDS", 1000))
    at_point(7, crash)
    lab.work()
    assert files.checkpoints(run.id) == [3]
    assert lab.news(run)["note"] == "Something went wrong on the server."
    before = list(run.points.values_list("id", flat=True))
    if damaged:
        files.checkpoint_path(run.id, 3).write_bytes(b"torn")
    lab.steer(run, "resume")
    lab.work()
    assert curve(lab, run) == curve(lab, unbroken)
    assert run.points.filter(id__in=before).count() == (0 if damaged else 4)


def test_a_stopped_run_keeps_its_last_weights_and_cannot_resume(lab, at_point):
    run = lab.start()
    at_point(6, lambda: lab.steer(run, "stop"))
    lab.work()
    lab.steer(run, "resume")
    assert lab.news(run)["state"] == "stopped"
    assert (run.snapshots.last().point, files.checkpoints(run.id)) == (6, [])


def test_a_run_deleted_while_it_trains_leaves_nothing(lab, at_point, caplog):
    run = lab.start()
    at_point(4, lambda: lab.client.post(f"{run.get_absolute_url()}delete"))
    lab.work()
    assert not (Run.objects.exists() or run_folder(run).exists() or caplog.records)


def test_a_run_that_diverges_stops_and_says_so(lab):
    news = lab.news(lab.finish(method="td", learning_rate=4))
    assert news["state"] == "failed"
    assert news["note"] == "The run diverged: choose a lower learning rate."


@pytest.mark.parametrize("wild", [1e40, float("nan")])
def test_any_learner_has_diverged_once_a_metric_is_wild(lab, monkeypatch, wild):
    monkeypatch.setattr("agents.lab.Experiment.measure", lambda _: {"anything": wild})
    assert lab.news(lab.finish())["note"] == "The run diverged: choose a lower learning rate."


def test_a_run_stops_at_its_time_limit(lab, monkeypatch):
    monkeypatch.setattr(limits, "PROCESSOR_SECONDS", 0)
    news = lab.news(run := lab.finish())
    assert (news["state"], len(news["points"]["games"])) == ("stopped", 2)
    assert "may compute for 0 seconds" in news["note"]
    with translation.override("de"):
        assert "darf 0 Sekunden" in wording.note_on(Run.objects.get(id=run.id))


def test_a_full_disk_pauses_a_run_and_refuses_new_ones(lab, monkeypatch):
    run = lab.start()
    monkeypatch.setattr(training, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(limits, "DISK_BYTES", 1)
    lab.work()
    assert (lab.news(run)["state"], files.checkpoints(run.id)) == ("paused", [1])
    assert "Delete some runs" in lab.news(run)["note"]
    assert "Delete some runs" in lab.submit().text


def test_seeds_start_together_or_not_at_all(lab, monkeypatch):
    monkeypatch.setattr(limits, "RUNS_UNDER_WAY", 4)
    assert "/lab/overlay?run=" in lab.submit(seed=7, repeats=3).url
    assert "4 of these under way" in lab.submit(repeats=2).text
    assert [run.seed for run in Run.objects.all()] == [7, 8, 9]
    monkeypatch.setattr(limits, "RUNS_KEPT", 3)
    assert "You can keep 3 runs" in lab.submit().text


@pytest.mark.parametrize("bad", [{"learning_rate": "nan"}, {"optimism": -1}, {"tuples": "x"}])
def test_a_bad_value_is_marked_and_the_rest_is_kept(lab, bad):
    answer = lab.submit(name="Mine", **bad)
    assert (answer.status_code, list(answer.context["form"].errors)) == (400, list(bad))
    assert 'value="Mine"' in answer.text
    assert not Run.objects.exists()


def test_on_a_network_training_takes_the_host_key(lab, settings):
    settings.LAN = True
    assert "not the host key" in lab.submit(key="guess").text
    assert lab.client.post("/lab/import").url.startswith("/host-key/")
    assert not Run.objects.exists()
    lab.start(key=settings.HOST_KEY)
    lab.start()


def test_others_may_watch_but_not_steer(lab, stranger):
    run = lab.start()
    assert stranger.steer(run, "stop").status_code == 403
    assert stranger.client.post(f"{run.get_absolute_url()}delete").status_code == 403
    assert stranger.news(run)["state"] == "queued"


def test_the_csv_has_every_point_and_keeps_a_name_as_text(lab):
    run = lab.finish(name='=1+1,"ü"')
    text = lab.client.get("/lab/curves.csv", {"run": run.id}).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [int(row["games"]) for row in rows] == lab.news(run)["points"]["games"]
    assert (rows[0]["run"], rows[0]["set_trace_decay"]) == ('\'=1+1,"ü"', "0.5")
    assert ';"0,5";' in lab.client.get("/lab/curves.csv", {"run": run.id, "comma": ""}).text


def test_the_command_on_a_runs_page_trains_the_same_weights(lab, tmp_path):
    run = lab.finish(seed=3, optimism=500)
    playground(*shlex.split(wording.command_of(run))[1:], "--out", tmp_path / "same.npz")
    ours = load_weights(files.snapshot_path(run.snapshots.last())).arrays
    theirs = load_weights(tmp_path / "same.npz").arrays
    assert all(np.array_equal(ours[name], theirs[name]) for name in theirs)


def test_a_stalled_worker_that_wakes_up_changes_nothing(lab, at_point):
    def stored():
        rows = [Run.objects.values(), run.points.values(), run.snapshots.values()]
        return [*map(list, rows), files.checkpoints(run.id), files.used_bytes()]

    def stall():
        Job.objects.update(heartbeat=timezone.now() - 2 * recovery.STALE_AFTER)
        recovery.requeue_stale_jobs()
        at_point(9, lambda: lab.steer(run, "pause"))
        lab.work()
        left.append(stored())

    run, left = lab.start(), []
    at_point(4, stall)
    lab.work()
    assert files.checkpoints(run.id) == [9]
    assert [stored()] == left


def test_a_disk_that_fills_up_delays_a_run_and_says_why(lab, at_point, monkeypatch):
    def no_space(*_arguments, **_options):
        raise OSError(errno.ENOSPC, "No space left on device")

    unbroken, run = lab.finish(), lab.start()
    monkeypatch.setattr("playground.jobs.running._PAUSE_SECONDS", 0)
    with monkeypatch.context() as full:
        at_point(3, lambda: full.setattr("playground.lab.recorder.save_weights", no_space))
        lab.work()
    assert lab.news(run)["state"] == "queued"
    assert "disk may be full" in lab.news(run)["note"]
    recovery.resend_lost_messages()
    lab.work()
    assert (curve(lab, run), lab.news(run)["note"]) == (curve(lab, unbroken), "")


def test_one_visitor_cannot_flood_the_costly_routes(lab, stranger, monkeypatch):
    monkeypatch.setattr("playground.lab.views.access._costly", RateLimit(1e-6, 2))
    run = lab.start()
    assert [lab.steer(run, "pause").status_code for _ in range(3)] == [200, 200, 429]
    assert stranger.client.get("/lab/curves.csv", {"run": run.id}).status_code == 200


def test_a_variant_takes_the_host_key_too(lab, settings, monkeypatch):
    varied = dataclasses.replace(
        get_subject("2048"), variants=(Preset("TD", "", {"method": "td"}),)
    )
    monkeypatch.setitem(registry._subjects(), "2048", varied)
    vary = f"{lab.start().get_absolute_url()}vary"
    settings.LAN = True
    assert "takes the host key" in lab.client.post(vary, {"variant": 0}, follow=True).text
    assert Run.objects.count() == 1
