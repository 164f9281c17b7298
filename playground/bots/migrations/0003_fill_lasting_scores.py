"""Apart from the new columns, since PostgreSQL cannot alter a table with pending changes."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

STOPPED, FINISHED = 1, 2


def fill(apps: Any, editor: Any) -> None:
    desks, runs, trials, students = (
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("bots.Desk", "bots.Run", "bots.Trial", "classroom.Student")
    )
    token = students.filter(id=OuterRef("student_id")).values("bot_token")
    desks.filter(student__isnull=False).update(seat_token=Subquery(token))
    for run, tally in list(trials.filter(result__isnull=False).values_list("run_id", "tally")):
        if tally.get("moves"):
            reached = STOPPED if tally.get("stopped") else FINISHED
            runs.filter(id=run, reached__lt=reached).update(reached=reached)


class Migration(migrations.Migration):
    dependencies = [("bots", "0002_lasting_scores")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
