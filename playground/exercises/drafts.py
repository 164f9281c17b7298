"""Keeps the work on an exercise: a draft and versions, as for a bot, and the progress."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.core import Json
from playground.bots import limits, pyodide
from playground.bots.sources import Draft, check_text, surplus_of, version_of
from playground.classroom.models import Student
from playground.common.errors import Refusal
from playground.common.rates import SharedRateLimit
from playground.exercises.exercise import Exercise
from playground.exercises.models import Work
from playground.exercises.solvers import Attempt, Solver, active_language
from playground.live.creation import admit_host
from playground.visitors.identity import lock_visitor

MAX_OWN_WORK = 50_000
"""Exercises begun outside rooms, on the whole site."""

_saves = SharedRateLimit("exercise saves", limits.SAVES_PER_SECOND, burst=60)


def find_work(solver: Solver, exercise: Exercise) -> Work:
    """Not in the database until its first change. It begins as the starter, in the last language.

    A seat's begins as what its holder has written outside the room.
    """
    if work := solver.all_work().filter(exercise=exercise.name).first():
        return work
    work = Work(exercise=exercise.name, **solver.owner)
    own = Solver(solver.visitor).all_work().filter(exercise=exercise.name)
    if solver.student and (outside := own.first()):
        work.language, work.draft = outside.language, outside.draft
        return work
    last = solver.all_work().order_by("-updated").values_list("language", flat=True).first()
    wanted = last or ("python" if pyodide.is_installed(settings.DATA_DIR) else "javascript")
    work.language = wanted if wanted in exercise.programming_languages else "python"
    work.draft = exercise.texts(active_language(), work.language).starter
    return work


def check_source(exercise: Exercise, language: str, text: str) -> None:
    """Raises Refusal."""
    check_text(text)
    if language not in exercise.programming_languages:
        raise Refusal("invalid", "This exercise is in Python only.")


@transaction.atomic
def save(solver: Solver, exercise: Exercise, draft: Draft) -> Json:
    """A draft that another tab saved meanwhile is `rescued` as a version. Raises Refusal."""
    check_source(exercise, draft.language, draft.text)
    work, rescued = _locked_work(solver, exercise), None
    if work.revision and draft.revision != work.revision and draft.text != work.draft:
        rescued = _keep(work, work.draft, work.language)
    if is_changed := (work.draft, work.language) != (draft.text, draft.language):
        work.draft, work.language = draft.text, draft.language
        work.revision += 1
    if is_changed or not work.pk:
        work.save()
    version = _keep(work, work.draft, work.language) if draft.keep else None
    return {"revision": work.revision, "version": version, "rescued": rescued}


@transaction.atomic
def reveal_hints(solver: Solver, exercise: Exercise, count: int) -> int:
    """Gives how many are shown. The page names its count, so that a repeat gives nothing away."""
    work = _locked_work(solver, exercise)
    if work.hints < min(count, len(exercise.texts().hints)):
        work.hints += 1
        work.save()
    return work.hints


@transaction.atomic
def record(solver: Solver, attempt: Attempt) -> None:
    """The checked code becomes a version. Raises Refusal."""
    work = _locked_work(solver, attempt.exercise)
    solver.record(attempt)
    if attempt.verdict["is_right"] and not work.solved:
        work.solved = timezone.now()
    work.save()
    _keep(work, attempt.text, attempt.language)


def _locked_work(solver: Solver, exercise: Exercise) -> Work:
    """It may be new. On SQLite every game's move waits for the queries of this transaction."""
    if not _saves.allow(solver.visitor):
        raise Refusal("rate")
    if not (solver.student or solver.all_work().filter(exercise=exercise.name).exists()):
        admit_host(solver.visitor)
        if Work.objects.filter(student=None).count() >= MAX_OWN_WORK:
            raise Refusal("forbidden", "This server keeps no more exercises outside its rooms.")
    lock_visitor(solver.visitor)
    return find_work(solver, exercise)


def _keep(work: Work, text: str, language: str) -> int:
    number = version_of(work.versions, text, language)
    if surplus := set(surplus_of(work.versions)) - {number}:
        work.versions.filter(number__in=surplus).delete()
    return number


def merge_work(kept: Student, gone: Student, **_signal: Any) -> None:
    """When two seats become one, every text is kept, and so is the further progress."""
    for other in gone.exercise_work.all():
        if own := kept.exercise_work.filter(exercise=other.exercise).first():
            _merge(own, other)
        else:
            gone.exercise_work.filter(id=other.id).update(student=kept)


def _merge(own: Work, other: Work) -> None:
    for version in other.versions.all():
        version_of(own.versions, version.text, version.language, version.created)
    earlier, later = sorted((own, other), key=lambda work: work.updated)
    version_of(own.versions, earlier.draft, earlier.language, earlier.updated)
    own.draft, own.language = later.draft, later.language
    # A page that is still open then keeps this draft before it saves its own.
    own.revision = 1 + max(own.revision, other.revision)
    own.hints = max(own.hints, other.hints)
    own.solved = min(filter(None, (own.solved, other.solved)), default=None)
    own.save()
    other.delete()
