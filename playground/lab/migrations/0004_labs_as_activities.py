"""Gives a room one activity for each learner that its students have trained."""

import secrets
from collections import defaultdict
from typing import Any

from django.db import migrations

TITLES = {
    "td-gammon": "TD-Gammon",
    "2048": "2048 n-tuples",
    "ase-ace": "Pole balancing",
    "anderson": "Anderson’s networks",
    "samuel": "Samuel’s checkers",
    "klent": "KLENT",
}


def make_activities(apps: Any, editor: Any) -> None:
    labs, runs, activities = (
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("lab.RoomLab", "lab.Run", "classroom.Activity")
    )
    for lab in labs.select_related("contest"):
        own = runs.filter(student__room_id=lab.room_id)
        by_learner = defaultdict(list)
        for run in own.select_related("student").defer("scene").order_by("created"):
            by_learner[run.learner].append(run)
        if lab.is_open or lab.learner in by_learner:  # The room's page shows the last one.
            by_learner[lab.learner] = by_learner.pop(lab.learner, [])
        for learner, trained in by_learner.items():
            is_open = lab.is_open and learner == lab.learner
            activity = activities.create(
                room_id=lab.room_id,
                title=f"The lab: {TITLES.get(learner, learner)}",
                format="lab",
                game=learner,
                options={"runs_each": lab.runs_each},
                seed=secrets.token_hex(32),
                bars_advice=False,
                phase="running" if is_open else "closed",
            )
            if trained:
                activities.filter(id=activity.id).update(started=trained[0].created)
            for student in dict.fromkeys(run.student for run in trained):
                has_left = not is_open and student.standing not in ("seated", "freed")
                activity.entrants.create(student=student, left=has_left)
            own.filter(learner=learner).update(activity=activity)
        if lab.contest and lab.contest.state == "done":
            for run_id, figures in lab.contest.result["runs"].items():
                own.filter(id=run_id).update(contest=figures)


class Migration(migrations.Migration):
    dependencies = [("lab", "0003_run_activity")]

    operations = [migrations.RunPython(make_activities)]
