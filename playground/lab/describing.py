"""What pages are told about runs; static/lab/types.d.ts lists the fields."""

import math
from collections.abc import Iterable, Sequence

import msgspec
from django.db.models import F, Max, Q
from django.db.models.functions import Mod
from django.utils.translation import gettext as _

from agents.lab import Subject
from games.core import Json
from playground.jobs import service as jobs
from playground.lab import wording
from playground.lab.models import Run, Snapshot

_DIGITS = 5


def describe_subject(subject: Subject, shown: Sequence[Run] = ()) -> Json:
    """Without the curves that none of the `shown` runs measures."""
    values = [run.values for run in shown if run.values]
    curves = [
        {
            "metric": curve.metric,
            "title": _(curve.title),
            "explanation": _(curve.explanation),
            "share": curve.is_share,
            "logarithmic": curve.is_logarithmic,
        }
        for curve in subject.curves
        if not (curve.applies and values) or any(map(curve.applies, values))
    ]
    has_goal = subject.goal is not None
    return {"name": subject.name, "unit": _(subject.unit), "curves": curves, "has_goal": has_goal}


def summary(run: Run) -> Json:
    fields = ("id", "seed", "values", "state", "games", "seconds", "fraction", "strength")
    return {name: getattr(run, name) for name in fields} | {
        "title": wording.title_of(run),
        "learner": _(run.subject.title),
        "amount": wording.amount_text(run.subject, run.games),
        "reached_goal": run.has_reached_goal,
        "changes": wording.changes_text(run),
        "state_text": wording.state_text(run),
        "strength_text": wording.strength_text(run),
        "url": run.get_absolute_url(),
    }


def news(run: Run, known_points: int, known_scene: int) -> Json:
    """Points and scene only as far as the viewer lacks them. A crash can take points back."""
    first = min(known_points, run.points.count())
    fresh = run.points.filter(number__gte=first).values_list("metrics", flat=True)
    return summary(run) | {
        "note": wording.note_on(run) or _hindrance(run),
        "ahead": jobs.ahead_of(run.job) if run.job else 0,
        "seconds_left": run.seconds_left,
        "first_point": first,
        "points": _columns(list(fresh)),
        "snapshots": [_snapshot(run, each) for each in run.snapshots.defer("step")],
        "scenes": run.scenes,
        "scene": None if known_scene == run.scenes else msgspec.Raw(run.scene),
    }


def with_curves(runs: Iterable[Run], most_points: int) -> list[Json]:
    return [summary(run) | {"points": _columns(_thinned(run, most_points))} for run in runs]


def _hindrance(run: Run) -> str:
    """Why its job waits to be tried again."""
    return jobs.failure_of(run.job) if run.job and run.job.unfinished and run.job.error else ""


def _snapshot(run: Run, snapshot: Snapshot) -> Json:
    fields = {name: getattr(snapshot, name) for name in ("id", "games", "strength", "notes")}
    return fields | {"title": wording.snapshot_title(run, snapshot)}


def _thinned(run: Run, most: int) -> list[Json]:
    last = run.points.aggregate(last=Max("number"))["last"] or 0
    points = run.points.alias(offset=Mod(F("number"), math.ceil((last + 1) / most)))
    kept = Q(offset=0) | Q(number=last)
    if sparse := [curve.metric for curve in run.subject.curves if curve.is_sparse]:
        kept |= Q(metrics__has_any_keys=sparse)
    return list(points.filter(kept).values_list("metrics", flat=True))


def _columns(points: Sequence[Json]) -> dict[str, list[float | None]]:
    names = dict.fromkeys(name for point in points for name in point)
    return {
        name: [round(point[name], _DIGITS) if name in point else None for point in points]
        for name in names
    }
