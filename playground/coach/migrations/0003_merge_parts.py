"""Makes a match that was uploaded in part and whole count once."""

from typing import Any

from django.db import migrations

from playground.coach.merging import merge_parts


def merge(apps: Any, _schema_editor: Any) -> None:
    reviews = apps.get_model("coach", "Review").objects.defer("source")
    for review_id in list(reviews.filter(ratings__isnull=False).values_list("id", flat=True)):
        merge_parts(reviews.get(id=review_id))


class Migration(migrations.Migration):
    dependencies = [("coach", "0002_attempts_and_parts")]

    operations = [migrations.RunPython(merge, migrations.RunPython.noop, elidable=True)]
