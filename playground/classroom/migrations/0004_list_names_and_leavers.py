from typing import Any

from django.db import migrations
from django.db.models import F


def fill(apps: Any, _editor: object) -> None:
    """Of those who are gone today, only whoever forfeited by it had left before the close."""
    students = apps.get_model("classroom", "Student").objects
    # The column `picked` was `on_roster` until the migration before.
    students.filter(picked=True).update(listed_name=F("name"), picked=False)
    bouts = apps.get_model("classroom", "Bout").objects
    left = bouts.filter(activity__phase="closed", result__forfeit="left")
    leavers = [
        entrant
        for first, second, result in left.values_list("first_id", "second_id", "result")
        for seat, entrant in enumerate((first, second))
        if entrant and result and seat != result["winner"]
    ]
    entrants = apps.get_model("classroom", "Entrant").objects
    gone = entrants.filter(student__standing__in=["removed", "banned"])
    for entrant in leavers:
        gone.filter(id=entrant).update(left=True)


class Migration(migrations.Migration):
    dependencies = [("classroom", "0003_seats_and_results")]
    operations = [migrations.RunPython(fill)]
