"""Stores what a student hands in. A check changes nothing that a loaded room holds."""

import hashlib
from datetime import timedelta
from typing import Any

import msgspec
from django.utils import timezone

from playground.assignments.models import Assignment, Submission
from playground.classroom.models import Student
from playground.common.errors import Refusal
from playground.exercises.solvers import Attempt
from playground.exercises.tickets import VALID_SECONDS

# Longer than a ticket lasts, since the processes' clocks may differ.
_REMEMBERED = timedelta(seconds=2 * VALID_SECONDS)
_LATEST = ("checked_at", "language", "text", "is_right", "mistake")
_PASSED = ("passed_at", "passed_language", "passed_text")


def locked_submission(assignment: Assignment, student_id: int) -> Submission:
    """Until the end of the transaction."""
    rows = Submission.objects.select_for_update()
    return rows.get_or_create(assignment=assignment, student_id=student_id)[0]


def hand_in(assignment: Assignment, student: Student, attempt: Attempt) -> None:
    """In the check's transaction. The same attempt again changes nothing.

    Raises Refusal for other answers to its cases.
    """
    submission, now = locked_submission(assignment, student.id), timezone.now()
    failure, is_right = attempt.verdict["failure"], attempt.verdict["is_right"]
    # Only what is the same in every language, which a student may change between two tries.
    outcome = [is_right, attempt.verdict["passed"], failure and failure["case"]]
    digest = _digest([attempt.language, attempt.text, *outcome])
    cases, seed = submission.used_cases, _digest(attempt.seed)
    if submission.checks:
        earlier = cases.filter(seed_digest=seed).values_list("attempt_digest", flat=True).first()
        if earlier == digest:
            return
        if earlier:
            raise Refusal(
                "stale", "These cases have been handed in already. Check again for new ones."
            )
        cases.filter(at__lt=now - _REMEMBERED).delete()
    cases.create(seed_digest=seed, attempt_digest=digest, at=now)
    submission.checks += 1
    submission.checked_at, submission.is_right = now, is_right
    submission.language, submission.text = attempt.language, attempt.text
    submission.mistake = failure["mistake"]["name"] if failure and failure["mistake"] else ""
    submission.mistakes = _joined(submission.mistakes, submission.mistake)
    if is_right and not submission.passed_at:
        submission.passed_at = now
        submission.passed_language, submission.passed_text = attempt.language, attempt.text
    submission.save()


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()


def _joined(*mistakes: str) -> str:
    return " ".join(dict.fromkeys(" ".join(mistakes).split()))


def merge_submissions(kept: Student, gone: Student, **_signal: Any) -> None:
    """When two seats become one, the earlier pass and the longer extension count."""
    rows = Submission.objects.select_for_update().filter(student=gone)
    if gone.listed_name not in ("", kept.listed_name):
        # That name is somebody else's, and what the host has only granted to it stays with it.
        rows = rows.filter(checks__gt=0)
    for other in rows:
        _merge(locked_submission(other.assignment, kept.id), other)


def _merge(own: Submission, other: Submission) -> None:
    taken: list[str] = []
    if other.checked_at and not (own.checked_at and own.checked_at > other.checked_at):
        taken += _LATEST
    if other.passed_at and not (own.passed_at and own.passed_at < other.passed_at):
        taken += _PASSED
    for name in taken:
        setattr(own, name, getattr(other, name))
    own.checks += other.checks
    own.mistakes = _joined(own.mistakes, other.mistakes)
    own.extended_to = max(filter(None, (own.extended_to, other.extended_to)), default=None)
    if own.corrected_points is None:
        own.corrected_points = other.corrected_points
    own.comment = own.comment or other.comment
    own.save()
    other.used_cases.update(submission=own)
    other.delete()
