"""Curves as a table for spreadsheets: one row for each run and point."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from playground.classroom.export import Cell
from playground.lab.models import Run
from playground.lab.wording import title_of

_TOTALS = ("games", "seconds", "fraction")


def table_of(runs: Sequence[Run]) -> list[list[Cell]]:
    points = [(run, each) for run in runs for each in run.points.values_list("metrics", flat=True)]
    # Not in the order of the stored keys, which PostgreSQL does not keep.
    known = (each.name for run in runs for each in run.subject.parameters)
    parameters = _ordered({name for run in runs for name in run.values}, known)
    drawn = (curve.metric for run in runs for curve in run.subject.curves)
    measured = {*_TOTALS, *(name for _, point in points for name in point)}
    metrics = _ordered(measured, [*_TOTALS, *drawn])
    about = {
        run: [title_of(run), run.learner, run.seed, *map(run.values.get, parameters)]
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
