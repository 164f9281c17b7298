"""The queue in this process, with the test as its worker. tests/coach runs the real one."""

import errno
from datetime import timedelta

import numpy as np
import pytest
from django.db import OperationalError
from django.utils import timezone
from huey import SqliteHuey

from games.core import InputError
from playground.common.errors import Refusal
from playground.jobs import queue, recovery, running, service
from playground.jobs.models import Job, JobState, Urgency
from playground.jobs.queue import enqueue
from tests.support.jobs import lose_messages, work

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def submit(monkeypatch):
    """Submits a function as a job."""
    tasks = {}
    monkeypatch.setattr(running, "get_task", tasks.get)
    lose_messages()

    def submit_function(task, urgency=Urgency.AWAITED, owner="ada", **arguments):
        tasks[task.__name__] = task
        return service.submit(task.__name__, arguments, owner, urgency, most=2)

    return submit_function


def row(job):
    return Job.objects.get(id=job.id)


def square(_progress, number=3):
    return {"square": number**2}


def test_a_job_runs_once_however_often_its_message_comes(submit):
    job = submit(square, number=7)
    enqueue(job)
    work()
    assert (row(job).state, row(job).run, row(job).result) == ("done", 1, {"square": 49})


def test_a_lost_message_is_sent_again(submit):
    job = submit(square)
    lose_messages()
    recovery.resend_lost_messages()
    work()
    assert row(job).state == "done"


def test_bulk_work_has_a_queue_of_its_own(submit):
    jobs = [submit(square, Urgency.BULK), submit(square, Urgency.BULK), submit(square)]
    assert [service.describe(job, "ada")["ahead"] for job in jobs] == [0, 1, 0]
    work(Urgency.AWAITED)
    assert [row(job).state for job in jobs] == ["queued", "queued", "done"]


def test_an_owner_has_only_so_many_under_way(submit):
    first, _ = submit(square), submit(square)
    with pytest.raises(Refusal, match="2 of these"):
        submit(square)
    submit(square, owner="bo")
    service.cancel(first)
    assert submit(square).unfinished


def test_a_cancelled_job_stops_at_its_next_report_and_keeps_the_last(submit):
    def count(progress):
        progress(0.25, {"count": 1})
        service.cancel(job)
        progress(0.5, {"count": 2})
        return {"count": 4}

    job = submit(count)
    work()
    assert (row(job).state, row(job).progress, row(job).result) == ("cancelled", 0.25, {"count": 1})


@pytest.mark.parametrize(
    ("error", "shown"),
    [
        (InputError("too few"), "too few"),
        (KeyError("a path"), "Something went wrong on the server."),
    ],
)
def test_only_a_fault_of_the_input_is_shown(submit, error, shown):
    def fail(_progress):
        raise error

    job = submit(fail)
    work()
    assert service.describe(row(job), "ada")["error"] == shown


def test_a_stale_job_resumes_from_its_report_and_its_old_run_writes_no_more(submit):
    def resumable(progress):
        if progress.saved:
            return {"resumed at": progress.saved["at"]}
        progress(0.5, {"at": 5})
        progress.row.update(heartbeat=timezone.now() - 2 * recovery.STALE_AFTER)
        recovery.requeue_stale_jobs()
        work()
        return {"from": "the run that was given up"}

    job = submit(resumable)
    work()
    assert (row(job).run, row(job).result) == (2, {"resumed at": 5})


def test_a_job_that_keeps_crashing_fails(submit):
    job, states = submit(square), []
    for _ in range(recovery.MAX_CRASHES):
        long_ago = timezone.now() - 2 * recovery.STALE_AFTER
        Job.objects.update(state=JobState.RUNNING, heartbeat=long_ago)
        recovery.requeue_stale_jobs()
        states.append(row(job).state)
    assert states == ["queued", "queued", "failed"]


@pytest.mark.parametrize(("reached", "crashes"), [(0.5, 2), (0.6, 0)])
def test_crashes_are_forgiven_once_a_job_gets_further(submit, reached, crashes):
    def advance(progress):
        progress(reached, {})

    job = submit(advance)
    Job.objects.update(progress=0.5, crashes=2)
    work()
    assert row(job).crashes == crashes


def test_only_its_owner_may_stop_a_job(submit, client):
    job = submit(square)
    assert client.get(f"/jobs/{job.id}/", SERVER_NAME="localhost").json()["cancel"] is None
    assert client.post(f"/jobs/{job.id}/cancel", SERVER_NAME="localhost").status_code == 404
    assert row(job).state == "queued"


@pytest.fixture
def queue_file(submit, settings, tmp_path):
    """The path of a queue that this process has yet to open."""
    settings.DATA_DIR = tmp_path
    queue.task_of.cache_clear()
    yield tmp_path / "queue.sqlite3"
    queue.task_of.cache_clear()


def test_a_queue_that_is_down_fails_no_request_and_loses_no_job(submit, queue_file):
    queue_file.mkdir()
    jobs = [submit(square), submit(square), submit(square, Urgency.BULK)]
    assert service.queue_depths() == {"bulk": 1, "awaited": 2}
    with pytest.raises(OperationalError):
        recovery.resend_lost_messages()
    queue_file.rmdir()
    recovery.resend_lost_messages()
    work(Urgency.AWAITED)
    assert [row(job).state for job in jobs] == ["done", "done", "queued"]


@pytest.mark.parametrize("intact_bytes", [0, 4096])
def test_a_damaged_queue_file_is_replaced(submit, queue_file, intact_bytes):
    job = submit(square)
    queue.task_of(Urgency.AWAITED).huey.storage.close()
    queue.task_of.cache_clear()
    content = queue_file.read_bytes()
    queue_file.write_bytes(content[:intact_bytes].ljust(len(content), b"x"))
    recovery.resend_lost_messages()
    work()
    assert row(job).state == "done"


def test_jobs_that_an_earlier_release_had_queued_or_started_are_finished(submit, queue_file):
    long_ago = timezone.now() - 2 * recovery.STALE_AFTER
    queued, started = submit(square), submit(square)
    Job.objects.filter(id=started.id).update(state=JobState.RUNNING, run=1, heartbeat=long_ago)
    lose_messages()
    SqliteHuey("awaited", filename=queue_file).task(name="run_job")(running.run_job)(queued.id)
    recovery.requeue_stale_jobs()
    work()
    recovery.resend_lost_messages()
    work()
    assert [(row(job).state, row(job).run) for job in (queued, started)] == [
        ("done", 1),
        ("done", 2),
    ]


def test_only_finished_jobs_are_deleted_with_age(submit):
    submit(square)
    work()
    waiting = submit(square)
    Job.objects.update(created=timezone.now() - timedelta(days=31))
    recovery.delete_old_jobs()
    assert list(Job.objects.all()) == [waiting]


@pytest.mark.parametrize("outage", [OperationalError(), OSError(errno.ENOSPC, "No space left")])
def test_an_outage_starts_a_job_again_but_not_for_ever(submit, monkeypatch, outage):
    def save(_progress, failures):
        if Job.objects.get(state="running").run <= failures:
            raise outage

    monkeypatch.setattr(running, "_PAUSE_SECONDS", 0)
    monkeypatch.setattr(running, "MAX_STARTS", 5)
    lucky, hopeless = submit(save, failures=4), submit(save, failures=5)
    for _ in range(6):
        work()
        recovery.resend_lost_messages()
    assert (row(lucky).state, row(lucky).error, row(hopeless).state) == ("done", "", "failed")
    assert "disk may be full" in service.describe(row(hopeless), "ada")["error"]


def test_what_postgresql_would_refuse_is_made_storable(submit):
    def diverge(progress):
        progress(0.5, {"loss": float("nan"), "margin": np.float32("inf")})
        raise InputError("a\0b\ud800")

    job = submit(diverge)
    work()
    assert (row(job).result, row(job).error) == ({"loss": None, "margin": None}, "a\ufffdb?")
