"""Runs that differ from another by one of its subject's variants, such as an ablation."""

from django.db.models import QuerySet

from agents.lab import Preset
from games.core import Json
from playground.jobs import service as jobs
from playground.lab import class_lab, limits, runs
from playground.lab.models import Ending, Run
from playground.storage.transactions import locked_transaction


def of(run: Run) -> list[tuple[int, Preset, Run | None]]:
    """Those that apply, each with its number and the run that has tried it, if one has."""
    if run.ending == Ending.IMPORTED or not run.subject.variants:
        return []
    twins = list(_twins(run))
    return [
        (number, variant, next((each for each in twins if each.values == values), None))
        for number, variant in enumerate(run.subject.variants)
        if (values := run.subject.varied(run.values, variant))
    ]


def family(run: Run) -> list[Run]:
    """The run first, and then its variants by age, so that each keeps its colour."""
    tried = sorted((each for *_, each in of(run) if each), key=lambda each: each.created)
    return [run, *tried][: limits.RUNS_OVERLAID]


def start(run: Run, values: Json) -> None:
    """For whoever owns `run`, unless they have it already. Raises Refusal."""
    if run.student:  # A room's changes take turns by themselves, on another thread.
        if not _has_twin(run, values):
            class_lab.start_short_run(run.student, run.learner, values, run.seed)
        return
    with locked_transaction(jobs.LOCK):
        if not _has_twin(run, values):
            runs.start(run.owner_id or "", run.subject, values, [run.seed])


def _has_twin(run: Run, values: Json) -> bool:
    return any(each.values == values for each in _twins(run))


def _twins(run: Run) -> QuerySet[Run]:
    """One that was stopped can be tried again."""
    own = runs.all_runs().filter(owner=run.owner_id, student=run.student_id)
    return own.filter(learner=run.learner, seed=run.seed).exclude(ending=Ending.STOPPED)
