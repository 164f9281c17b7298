"""Starts, pauses, stops and deletes runs. After a Refusal, nothing has changed."""

import contextlib
from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.functional import lazy
from django.utils.translation import gettext as _

from agents.lab import Subject, get_subject
from games.core import Json
from playground.common.errors import Refusal
from playground.jobs import service as jobs
from playground.jobs.models import Job, Urgency
from playground.lab import files, limits, wording
from playground.lab.models import Ending, Run
from playground.live.creation import admit_host
from playground.storage.transactions import expiring_transaction, locked_transaction


def all_runs() -> QuerySet[Run]:
    return Run.objects.select_related("job", "student").defer("scene")


@locked_transaction(jobs.LOCK)
def start(
    visitor: str, subject: Subject, values: Json, seeds: Iterable[int], name: str = ""
) -> list[Run]:
    runs = [
        Run(owner_id=visitor, name=name, learner=subject.name, values=values, seed=seed)
        for seed in seeds
    ]
    admit(visitor, len(runs))
    for run in runs:
        queue(run)
    return runs


@locked_transaction(jobs.LOCK)
def compare_presets(visitor: str, subject: Subject, seed: int) -> list[Run]:
    """A short run of each, named after it."""
    short = {subject.length: subject.short_length}
    return [
        run
        for preset in subject.presets
        for run in start(
            visitor, subject, subject.values(preset.changes | short), [seed], _(preset.title)
        )
    ]


def admit(visitor: str, more: int) -> None:
    admit_host(visitor)
    if Run.objects.filter(owner_id=visitor).count() + more > limits.RUNS_KEPT:
        raise Refusal("full", "You can keep %d runs. Delete some first.", limits.RUNS_KEPT)
    files.require_space()


def require_extra(subject: Subject) -> None:
    if subject.obstacle:
        raise Refusal("forbidden", "%s", lazy(wording.obstacle_text, str)(subject))


def queue(run: Run) -> None:
    """Short runs have their own queue, so that they do not wait for the host's."""
    require_extra(run.subject)
    if run.student_id:
        owner, urgency, most = f"student-{run.student_id}", Urgency.AWAITED, 1
    else:
        owner, urgency, most = run.owner_id or "", Urgency.BULK, limits.RUNS_UNDER_WAY
    run.job = jobs.submit("lab run", {"run_id": run.id}, owner, urgency, most=most)
    run.save(update_fields=None if run._state.adding else ["job"])


def prepare(owner: str, learner: str) -> None:
    """Has the worker load a learner while its form is being filled in."""
    with contextlib.suppress(Refusal):  # One is under way, or it cannot train.
        require_extra(get_subject(learner))
        jobs.submit("lab warm-up", {"learner": learner}, owner, Urgency.AWAITED, most=1)


def pause(run: Run) -> None:
    if job := Job.objects.filter(id__in=Run.objects.filter(id=run.id).values("job")).first():
        jobs.cancel(job)  # Not `run.job`: another request may have resumed it since.


@locked_transaction(jobs.LOCK)
def resume(run: Run) -> None:
    if (current := all_runs().filter(id=run.id).first()) and current.state == "paused":
        files.require_space()
        queue(current)


@expiring_transaction()
def stop(run: Run) -> None:
    pause(run)  # First: a worker, too, locks the job before the run.
    Run.objects.filter(id=run.id, ending="").update(ending=Ending.STOPPED)
    files.remove_checkpoints(run.id)


@expiring_transaction()
def delete(run: Run) -> None:
    pause(run)
    run.delete()
