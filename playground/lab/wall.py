"""What the page of a class's lab is told; static/lab/types.d.ts lists the fields."""

from games.core import Json
from playground.classroom.models import Activity
from playground.jobs.models import UNFINISHED
from playground.lab import classes, contests, describing, ranking

_POINTS_EACH = 50


def news(activity: Activity | None) -> Json:
    """`runs` are for the chart: each student's run under way, or else the one that is ranked."""
    if activity is None:
        return {"learner": "", "state": state_of(None), "runs": [], "contest": None}
    activity_state = classes.state_of(activity)
    results, runs = ranking.results_of(activity_state), classes.short_runs(activity).in_bulk()
    table = ranking.standings(activity_state, results)
    busy = {run.student_id: run for run in runs.values() if run.state in UNFINISHED}
    rows, drawn = [], {}
    for row in table.rows:
        entrant = activity_state.entrants[row.entrant]
        if not activity_state.students[row.students[0]].is_member:
            continue
        run = runs.get(results[entrant].run)
        if shown := (activity_state.is_running and busy.get(entrant.student_id)) or run:
            drawn[entrant.id] = describing.with_curves([shown], _POINTS_EACH)[0]
            drawn[entrant.id]["place"] = row.place
        line = {name: getattr(row, name) for name in ("name", "place", "cells", "note")}
        rows.append(line | {"run": run and describing.summary(run), "drawn": shown and shown.id})
    columns = [
        {"label": each.column.label, "minor": each.column.minor, "share": each.is_share}
        | {"margin": each.is_margin}
        for each in ranking.measures(activity_state, results)
    ]
    return {
        "learner": activity.game,
        "state": state_of(activity),
        "runs": [drawn[entrant] for entrant in sorted(drawn)],  # so that each keeps its colour
        "ranking": {"columns": columns, "rows": rows, "rule": table.rule},
        "contest": contests.describe(activity_state),
    }


def state_of(activity: Activity | None) -> str:
    """A page that was made for another one loads again."""
    return f"{activity.id} {activity.phase} {activity.options['runs_each']}" if activity else ""
