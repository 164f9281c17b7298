"""Runs and a class's lab as JSON, whose fields static/lab/types.d.ts lists, and as a table."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import msgspec
from django.db.models import F, Max, Q
from django.db.models.functions import Mod
from django.utils.translation import gettext as _

from agents.lab import Subject
from games.core import Json
from playground.classroom.export import Cell
from playground.classroom.models import Activity
from playground.jobs import service as jobs
from playground.jobs.models import UNFINISHED
from playground.lab import class_lab, contests, ranking, wording
from playground.lab.models import Run, Snapshot

_DIGITS = 5

_WALL_POINTS_EACH = 50

_TOTALS = ("games", "seconds", "fraction")


def describe_subject(subject: Subject, shown: Sequence[Run] = ()) -> Json:
    """Without the curves that none of the `shown` runs measures."""
    values = [run.values for run in shown if run.values]
    curves = [
        {
            "metric": curve.metric,
            "title": _(curve.title),
            "explanation": _(curve.explanation),
            "share": curve.is_share,
            "for_experts": curve.is_for_experts,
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


def wall_news(activity: Activity | None) -> Json:
    """`runs` are for the chart: each student's run under way, or else the one that is ranked."""
    if activity is None:
        return {"learner": "", "state": wall_state(None), "runs": [], "contest": None}
    activity_state = class_lab.state_of(activity)
    results, runs = ranking.results_of(activity_state), class_lab.short_runs(activity).in_bulk()
    table = ranking.standings(activity_state, results)
    busy = {run.student_id: run for run in runs.values() if run.state in UNFINISHED}
    rows, drawn = [], {}
    for row in table.rows:
        entrant = activity_state.entrants[row.entrant]
        if not activity_state.students[row.students[0]].is_member:
            continue
        run = runs.get(results[entrant].run)
        if shown := (activity_state.is_running and busy.get(entrant.student_id)) or run:
            drawn[entrant.id] = with_curves([shown], _WALL_POINTS_EACH)[0]
            drawn[entrant.id]["place"] = row.place
        line = {name: getattr(row, name) for name in ("name", "place", "cells", "note")}
        rows.append(line | {"run": run and summary(run), "drawn": shown and shown.id})
    columns = [
        {"label": each.column.label, "minor": each.column.minor, "share": each.is_share}
        | {"margin": each.is_margin}
        for each in ranking.measures(activity_state, results)
    ]
    return {
        "learner": activity.game,
        "state": wall_state(activity),
        "runs": [drawn[entrant] for entrant in sorted(drawn)],  # so that each keeps its colour
        "ranking": {"columns": columns, "rows": rows, "rule": table.rule},
        "contest": contests.describe(activity_state),
    }


def wall_state(activity: Activity | None) -> str:
    """A page reloads when this differs from what it was rendered with."""
    return f"{activity.id} {activity.phase} {activity.options['runs_each']}" if activity else ""


def table_of(runs: Sequence[Run]) -> list[list[Cell]]:
    """For spreadsheets: one row for each run and point."""
    points = [(run, each) for run in runs for each in run.points.values_list("metrics", flat=True)]
    # Not in the order of the stored keys, which PostgreSQL does not keep.
    known = (each.name for run in runs for each in run.subject.parameters)
    parameters = _ordered({name for run in runs for name in run.values}, known)
    drawn = (curve.metric for run in runs for curve in run.subject.curves)
    measured = {*_TOTALS, *(name for _, point in points for name in point)}
    metrics = _ordered(measured, [*_TOTALS, *drawn])
    about = {
        run: [wording.title_of(run), run.learner, run.seed, *map(run.values.get, parameters)]
        for run in runs
    }
    heading: list[Cell] = ["run", "learner", "seed", *(f"set_{name}" for name in parameters)]
    rows = [
        [*map(_cell, about[run]), *map(_cell, map(point.get, metrics))] for run, point in points
    ]
    unit = runs[0].subject.unit if runs else "games"
    return [[*heading, unit, *metrics[1:]], *rows]


def _ordered(names: set[str], first: Iterable[str]) -> list[str]:
    return [name for name in dict.fromkeys([*first, *sorted(names)]) if name in names]


def _cell(value: Any) -> Cell:
    if value is None or isinstance(value, str):
        return value
    return Decimal(f"{value:.10g}")
